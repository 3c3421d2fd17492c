import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { createInterface } from 'node:readline';
import { z } from 'zod';

const Address = z.object({ url: z.string().regex(/^http:\/\/127\.0\.0\.1:\d+$/), token: z.string().min(1) });
export type Address = z.infer<typeof Address>;

const DEFAULT_TIMING = {
  /** Before each new try. An engine that fails once more than this in a row is given up on. */
  pauses: [100, 500, 2000],
  /** An engine that lived this long was healthy, so its death starts the count anew. */
  healthy: 30_000,
  start: 60_000,
  stop: 8000,
};

export interface LaunchOptions {
  /** The folder that holds dist/engine. */
  appRoot: string;
  /** Node, or Electron's binary with ELECTRON_RUN_AS_NODE in `env`. */
  node: string;
  env: Record<string, string>;
  onReady(address: Address): void;
  /** It kept failing, for this reason. `start` tries again. */
  onGiveUp(reason: string): void;
  /** In milliseconds. */
  timing?: Partial<typeof DEFAULT_TIMING>;
}

function addressIn(line: string): Address | undefined {
  try {
    return Address.parse(JSON.parse(line));
  } catch {
    return undefined;
  }
}

/** An app started from the Dock gets only the system's folders, and so would find neither uv nor a recent Python. */
function widenedPath(): { PATH?: string } {
  if (process.platform === 'win32') return {};
  const usual = ['/opt/homebrew/bin', '/usr/local/bin', join(homedir(), '.local/bin')];
  return { PATH: [...new Set([...(process.env.PATH?.split(delimiter) ?? []), ...usual])].join(delimiter) };
}

/** Keeps one engine running. The engine ends when its stdin closes, so it cannot outlive this process. */
export class EngineLauncher {
  private child: ChildProcess | undefined;
  private current: Address | undefined;
  private readonly waiting: ((address: Address) => void)[] = [];
  private failures = 0;
  private retry: NodeJS.Timeout | undefined;
  private stopped = false;
  private readonly timing: typeof DEFAULT_TIMING;

  constructor(private readonly options: LaunchOptions) {
    this.timing = { ...DEFAULT_TIMING, ...options.timing };
  }

  /** While the engine is down, this waits for the next one. */
  address(): Promise<Address> {
    return this.current ? Promise.resolve(this.current) : new Promise((resolve) => this.waiting.push(resolve));
  }

  start(): void {
    if (this.stopped || this.child) return;
    const { appRoot, node, env } = this.options;
    const child = spawn(node, [join(appRoot, 'dist/engine/cli.js'), 'serve', '--json', '--parent-pipe'], {
      cwd: appRoot,
      env: { ...process.env, ...widenedPath(), ...env },
      windowsHide: true,
    });
    this.child = child;
    let complaints = '';
    let readySince: number | undefined;
    const patience = setTimeout(() => {
      complaints += '\nThe engine did not become ready in time.';
      child.kill('SIGKILL');
    }, this.timing.start);

    child.stderr.setEncoding('utf8').on('data', (text: string) => {
      complaints = (complaints + text).slice(-2000);
    });
    child.stdin.on('error', () => {});
    createInterface(child.stdout).on('line', (line) => {
      const address = addressIn(line);
      if (!address || this.child !== child) return;
      clearTimeout(patience);
      readySince = Date.now();
      this.current = address;
      for (const resolve of this.waiting.splice(0)) resolve(address);
      this.options.onReady(address);
    });

    const ended = (cause: string) => {
      if (this.child !== child) return;
      clearTimeout(patience);
      if (readySince !== undefined && Date.now() - readySince > this.timing.healthy) this.failures = 0;
      this.tryAgain(() => complaints.trim() || cause);
    };
    // Not `close`, which a program that the engine left behind could put off by holding its stderr.
    child.on('exit', (code, signal) => ended(`The engine ended with ${signal ?? `code ${code}`}.`));
    child.on('error', (error) => ended(error.message));
  }

  /** Resolves once the engine has ended: by itself if it can, so that it closes its files. */
  async stop(): Promise<void> {
    this.stopped = true;
    clearTimeout(this.retry);
    const { child } = this;
    if (child?.pid === undefined) return;
    const patience = setTimeout(() => child.kill('SIGKILL'), this.timing.stop);
    child.stdin?.end();
    await once(child, 'exit');
    clearTimeout(patience);
  }

  private tryAgain(reason: () => string): void {
    this.child = undefined;
    this.current = undefined;
    if (this.stopped) return;
    const pause = this.timing.pauses[this.failures++];
    if (pause === undefined) this.failures = 0;
    // Giving up waits a moment too, for the last of stderr.
    this.retry = setTimeout(() => (pause === undefined ? this.options.onGiveUp(reason()) : this.start()), pause ?? 100);
  }
}
