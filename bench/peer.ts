/** pi, the agent that Kohana is raced against. It is installed in a scratch folder on first use. */
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const PEER = '@mariozechner/pi-coding-agent';

/** The path of its command. */
export function installPeer(): string {
  const folder = join(tmpdir(), 'kohana-bench-peer');
  const cli = join(folder, 'node_modules', PEER, 'dist', 'cli.js');
  mkdirSync(folder, { recursive: true });
  if (!existsSync(cli))
    execFileSync('npm', ['install', '--prefix', folder, '--ignore-scripts', PEER], {
      stdio: ['ignore', 'ignore', 'inherit'],
    });
  return cli;
}
