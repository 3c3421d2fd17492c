// Gets a command its engine: the one that is already running on this home, or else a new one in this process.

import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  type EngineClient,
  type Home,
  homeAt,
  KohanaError,
  type Language,
  lockHome,
  writeAtomically,
} from '@kohana/core';
import { z } from 'zod';
import { findAppRoot } from '../app-root.ts';
import { assemble } from '../assemble.ts';
import { RemoteEngine } from '../http/remote-engine.ts';
import { startServer } from '../http/server.ts';
import { terminal } from './terminal.ts';

/** Kept between runs, so that an open page finds a restarted engine, and its drafts their origin. */
const EngineFile = z.object({ url: z.url(), token: z.string().min(32) });

const JOIN_ATTEMPTS = 100;

export interface Connection {
  engine: EngineClient;
  url: string;
  token: string;
  /** Set where the engine is another process's: it resolves when that one has gone. */
  gone?: Promise<void>;
  /** With `waitForOthers`, an engine of our own first lets other commands that joined it finish. */
  close(options?: { waitForOthers: boolean }): Promise<void>;
}

export interface ConnectOptions {
  port?: number;
  /** The engine will be up for long, so its bridges and reminders run. */
  staysUp?: boolean;
}

function readEngineFile(home: Home) {
  try {
    return EngineFile.parse(JSON.parse(readFileSync(home.engine, 'utf8')));
  } catch {
    return undefined;
  }
}

async function own(home: Home, unlock: () => void, { port, staysUp }: ConnectOptions): Promise<Connection> {
  const last = readEngineFile(home);
  const token = last?.token ?? randomBytes(24).toString('base64url');
  const engine = assemble(home, findAppRoot());
  const ports = port === undefined ? [last ? Number(new URL(last.url).port) : 0, 0] : [port];
  const server = await startServer(engine, { token, ports });
  if (last?.url !== server.url) writeAtomically(home.engine, `${JSON.stringify({ url: server.url, token })}\n`, 0o600);
  if (staysUp) void engine.start();
  return {
    engine,
    url: server.url,
    token,
    async close(options) {
      if (options?.waitForOthers) await server.guestsGone().then(() => engine.idle());
      await engine.close();
      await server.close();
      unlock();
    },
  };
}

/** One engine to a home: this process starts it, or joins the one that is running. */
async function connect(options: ConnectOptions = {}): Promise<Connection> {
  const home = homeAt();
  for (let attempt = 0; attempt < JOIN_ATTEMPTS; attempt++) {
    const unlock = await lockHome(home);
    if (unlock) return own(home, unlock, options);
    const address = readEngineFile(home);
    // The holder may still be starting, or already closing.
    const remote =
      address &&
      (await RemoteEngine.connect(address.url, address.token, { guest: !options.staysUp }).catch(() => undefined));
    if (remote) return { engine: remote, ...address, gone: remote.gone, close: async () => remote.close() };
    await sleep(100);
  }
  throw new KohanaError('HOME_IN_USE', {
    zh: `另一个 Kohana 正在使用 ${home.root}，但没有响应。请先退出它。`,
    en: `Another Kohana is using ${home.root} and does not answer. Quit that one first.`,
  });
}

/** Connects, and makes the terminal speak the language of the settings. */
export async function connectTerminal(options?: ConnectOptions): Promise<Connection> {
  const connection = await connect(options);
  const { settings, problem } = await connection.engine.handle('settings.get', {});
  if (settings.language !== 'system') terminal.language = settings.language;
  if (problem) terminal.tell(problem.message);
  return connection;
}

export async function withEngine<T>(
  work: (engine: EngineClient, language: Language, connection: Connection) => Promise<T>,
): Promise<T> {
  const connection = await connectTerminal();
  try {
    return await work(connection.engine, terminal.language, connection);
  } finally {
    await connection.close({ waitForOthers: true });
  }
}
