// Starts a command so that it and all its children can be killed together, and die with the engine.

import { type ChildProcess, spawn, spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';

const isWindows = process.platform === 'win32';

const bash = () => (existsSync('/bin/bash') ? '/bin/bash' : 'bash');

/**
 * Leads the command's process group. Descriptor 3 closes when the engine ends, however it ends, and the first line
 * then kills the group. The two `cat`s give the command real pipes: Node's are sockets, on which /dev/stdout fails.
 */
const SUPERVISOR = `
( read -r _ <&3; kill -KILL 0 ) </dev/null >/dev/null 2>&1 &
exec 3<&- 4<&0
"$@" 2>&1 < <(cat <&4 2>/dev/null) 4<&- | cat
exit "\${PIPESTATUS[0]}"`;

/** PowerShell, and the console programs under it, otherwise write in the system's code page: GBK in China. */
const SPEAK_UTF8 = '$OutputEncoding = [Console]::OutputEncoding = [Text.UTF8Encoding]::new($false)';

/** The shell waits for what the command put in the background, so that it too has an id, a time limit and an end. */
export function shellFor(command: string): string[] {
  if (process.platform === 'win32') return ['powershell.exe', '-NoProfile', '-Command', `${SPEAK_UTF8}\n${command}`];
  return [bash(), '--norc', '-c', 'trap wait EXIT; eval "$1"', 'bash', command];
}

export function spawnTree(argv: string[], cwd: string, env: NodeJS.ProcessEnv): ChildProcess {
  if (isWindows) return spawn(argv[0] ?? '', argv.slice(1), { cwd, env, windowsHide: true });
  return spawn(bash(), ['--norc', '-c', SUPERVISOR, 'kohana', ...argv], {
    cwd,
    env,
    detached: true,
    stdio: ['pipe', 'pipe', 'ignore', 'pipe'],
  });
}

function descendantsOf(pid: number): number[] {
  const table = spawnSync('ps', ['-A', '-o', 'pid=', '-o', 'ppid='], { encoding: 'utf8' }).stdout ?? '';
  const pairs = [...table.matchAll(/(\d+)\s+(\d+)/g)].map(
    ([, child, parent]) => [Number(child), Number(parent)] as const,
  );
  const found = new Set([pid]);
  for (const known of found) for (const [child, parent] of pairs) if (parent === known) found.add(child);
  return [...found];
}

/** Also reaches children that moved to a process group of their own. */
export function killTree({ pid, exitCode, signalCode }: ChildProcess): void {
  if (pid === undefined || exitCode !== null || signalCode !== null) return;
  if (isWindows) {
    spawnSync('taskkill', ['/pid', String(pid), '/t', '/f'], { windowsHide: true });
    return;
  }
  for (const target of [-pid, ...descendantsOf(pid)]) {
    try {
      process.kill(target, 'SIGKILL');
    } catch {
      // It ended by itself in the meantime.
    }
  }
}
