// Starts an engine that stays up, with its pages and API, for `kohana serve` and for the window.

import { openOutside } from '@kohana/core';
import { findAppRoot } from '../app-root.ts';
import { engineGone } from '../http/remote-engine.ts';
import { connectTerminal } from './connect.ts';
import { terminal } from './terminal.ts';

export interface ServeFlags {
  port?: number;
  json?: boolean;
  /** The shell holds our stdin, so its end means that the shell has gone, however it went. */
  parentPipe?: boolean;
  /** Opens the page in the user's browser. */
  browser?: boolean;
}

function untilToldToQuit(parentPipe: boolean | undefined): Promise<'quit'> {
  return new Promise((resolve) => {
    const quit = () => resolve('quit');
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, quit);
    if (parentPipe) process.stdin.once('end', quit).once('error', quit).resume();
  });
}

export async function serve({ port, json, parentPipe, browser }: ServeFlags): Promise<void> {
  const toldToQuit = untilToldToQuit(parentPipe);
  const connection = await connectTerminal({ port, staysUp: true });
  const { url, token, gone } = connection;
  if (gone) terminal.tell({ zh: 'Kohana 已经在运行。', en: 'Kohana is running already.' });
  terminal.print(`${json ? JSON.stringify({ url, token }) : `${url}/#token=${token}`}\n`);
  // Where no browser opens, the printed address is the way in.
  if (browser) await openOutside(`${url}/#token=${token}`).catch(() => undefined);
  if (gone && !parentPipe) return connection.close();
  if (!json)
    terminal.tell({
      zh: '在浏览器里打开上面的地址。按 Ctrl-C 退出。',
      en: 'Open that address in a browser. Ctrl-C quits.',
    });
  const ending = await Promise.race(gone ? [toldToQuit, gone] : [toldToQuit]);
  await connection.close();
  if (ending !== 'quit') throw engineGone();
}

export async function openApp(): Promise<void> {
  const { hasDisplay, openWindow } = await import('./window.ts');
  const result = await openWindow(findAppRoot());
  if (result.opened) return;
  terminal.tell(result.reason);
  await serve({ browser: hasDisplay() });
}
