import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { installPeer } from './peer.ts';
import { median, type Row } from './row.ts';

interface Program {
  args: string[];
  /** Sent at once; the program is ready when it first prints. */
  input?: string;
}

async function startOnce({ args, input }: Program, home: string, idleMilliseconds: number) {
  const began = performance.now();
  const env = { PATH: process.env.PATH, HOME: home, PI_OFFLINE: '1' };
  const child = spawn(process.execPath, args, { cwd: home, env, stdio: ['pipe', 'pipe', 'inherit'] });
  const exited = once(child, 'exit');
  if (input) child.stdin.write(input);
  await Promise.race([
    once(child.stdout, 'data'),
    exited.then(() => Promise.reject(new Error(`${args[0]} did not start.`))),
  ]);
  const milliseconds = performance.now() - began;
  await sleep(idleMilliseconds);
  const mebibytes = Number(execFileSync('ps', ['-o', 'rss=', '-p', String(child.pid)])) / 1024;
  child.kill('SIGKILL');
  await exited;
  return { milliseconds, mebibytes };
}

/** Start to ready and idle memory, taking turns with the peer. A smoke run installs nothing, and races Kohana against itself. */
export async function startUpRows(appRoot: string, home: string, smoke: boolean): Promise<Row[]> {
  const kohana: Program = { args: [join(appRoot, 'bin', 'kohana.js'), 'serve', '--json'] };
  const peer = smoke ? kohana : { args: [installPeer(), '--mode', 'rpc'], input: '{"type":"get_state"}\n' };
  const runs: Record<'ours' | 'theirs', Awaited<ReturnType<typeof startOnce>>>[] = [];
  for (let run = 0; run < (smoke ? 1 : 5); run++) {
    const idle = smoke ? 0 : 3000;
    runs.push({ ours: await startOnce(kohana, home, idle), theirs: await startOnce(peer, home, idle) });
  }
  const compare = (what: string, key: 'milliseconds' | 'mebibytes', unit: string, most: number): Row => {
    const [ours, theirs] = [median(runs.map((run) => run.ours[key])), median(runs.map((run) => run.theirs[key]))];
    const measured = `${(ours / theirs).toFixed(2)} (${ours.toFixed(0)} against ${theirs.toFixed(0)} ${unit})`;
    return {
      what: `${what}, against pi's \`--mode rpc\``,
      measured,
      target: `${most} or less`,
      met: ours / theirs <= most,
    };
  };
  return [compare('Engine start to ready', 'milliseconds', 'ms', 0.5), compare('Idle memory', 'mebibytes', 'MiB', 0.6)];
}
