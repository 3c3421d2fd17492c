// Finds Electron and opens the desktop window with it.

import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { type Localized, systemLanguage, verbatim } from '@kohana/core';

type NotOpened = { opened: false; reason: Localized };

const DOWNLOADING: Localized = {
  zh: '正在下载窗口程序 Electron（只需一次）。不想等的话，可以用 kohana serve 在浏览器里打开。',
  en: 'Downloading Electron for the window (once only). To use a browser instead, run: kohana serve',
};

function notOpened(zh: string, en: string): NotOpened {
  return { opened: false, reason: { zh: `${zh}，改用浏览器。`, en: `${en}, so Kohana will use a browser.` } };
}

export function hasDisplay(): boolean {
  const { DISPLAY, WAYLAND_DISPLAY, SSH_CONNECTION } = process.env;
  if (process.platform === 'darwin' || process.platform === 'win32') return !SSH_CONNECTION;
  return Boolean(DISPLAY || WAYLAND_DISPLAY);
}

function electronPackage(appRoot: string): string | undefined {
  try {
    return dirname(createRequire(join(appRoot, 'package.json')).resolve('electron/package.json'));
  } catch {
    return undefined;
  }
}

/** Where Electron's installer leaves the binary. Importing the package would start a download that nothing can stop. */
export function electronBinary(appRoot: string): string | undefined {
  const folder = electronPackage(appRoot);
  const record = folder && join(folder, 'path.txt');
  if (!record || !existsSync(record)) return undefined;
  const binary = join(folder, 'dist', readFileSync(record, 'utf8'));
  return existsSync(binary) ? binary : undefined;
}

function causeIn(stderr: string | undefined): string {
  const lines = (stderr ?? '').split('\n').filter((line) => line.trim());
  return (lines.find((line) => /fatal|error/i.test(line)) ?? lines.at(-1) ?? '').trim().slice(0, 200);
}

async function download(appRoot: string): Promise<string | NotOpened> {
  const folder = electronPackage(appRoot);
  if (!folder || process.env.ELECTRON_SKIP_BINARY_DOWNLOAD) {
    return notOpened('没有安装 Electron', 'Electron is not installed');
  }
  console.error(DOWNLOADING[systemLanguage()]);
  const { downloadElectron } = await import('./electron-download.ts');
  const { stderr, wasSilent } = await downloadElectron(folder);
  const cause = wasSilent ? { zh: '一直没有收到数据', en: 'no data came' } : verbatim(causeIn(stderr));
  return (
    electronBinary(appRoot) ??
    notOpened(
      `没能下载 Electron（${cause.zh}；可以用 ELECTRON_MIRROR 指定镜像）`,
      `Electron could not be downloaded (${cause.en}; ELECTRON_MIRROR can name a mirror)`,
    )
  );
}

/** Runs the Electron shell until it quits. Where there can be no window, it says why in one line. */
export async function openWindow(appRoot: string): Promise<{ opened: true } | NotOpened> {
  if (!hasDisplay()) return notOpened('这里没有图形界面', 'There is no display');
  const binary = electronBinary(appRoot) ?? (await download(appRoot));
  if (typeof binary !== 'string') return binary;
  const { execa } = await import('execa');
  const result = await execa(binary, [join(appRoot, 'dist', 'shell')], {
    // The engine runs on this Node, as it does from the terminal. An editor's terminal may have set
    // ELECTRON_RUN_AS_NODE, which would keep the window from opening.
    env: { KOHANA_NODE: process.execPath, ELECTRON_RUN_AS_NODE: undefined },
    stdin: 'ignore',
    stdout: 'inherit',
    windowsHide: false,
    reject: false,
  });
  if (!result.failed || result.signal === 'SIGINT' || result.signal === 'SIGTERM') return { opened: true };
  const cause = causeIn(result.stderr) || result.signal || result.code || `exit ${result.exitCode}`;
  return notOpened(`Electron 没能运行（${cause}）`, `Electron could not run (${cause})`);
}
