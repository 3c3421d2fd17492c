/** Runs eval tasks through pi, on llama-server with the same weights, and judges them as the eval does. */
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { writeAtomically } from '@kohana/core';
import { judge } from '../../apps/server/src/eval/judge.ts';
import type { Task } from '../../apps/server/src/eval/task.ts';
import { treeOf } from '../../apps/server/src/eval/tree.ts';
import { installPeer } from '../peer.ts';

const TASK_LIMIT_MS = 600_000;

async function freePort(): Promise<number> {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address() as { port: number };
  await once(probe.close(), 'close');
  return port;
}

async function startLlamaServer(program: string, model: string) {
  const port = await freePort();
  const flags = { '-m': model, '--port': port, '-t': availableParallelism(), '-c': 16_384, '-np': 1, '--temp': 0.2 };
  const server = spawn(program, ['--jinja', ...Object.entries(flags).flat().map(String)], { stdio: 'ignore' });
  const origin = `http://127.0.0.1:${port}`;
  while (!(await fetch(`${origin}/health`).catch(() => undefined))?.ok) {
    if (server.exitCode !== null) throw new Error(`${program} did not start.`);
    await sleep(500);
  }
  return { baseUrl: `${origin}/v1`, close: () => server.kill('SIGKILL') };
}

export async function runOnPi(tasks: Task[], model: string, llamaServer: string, folder: string) {
  const cli = installPeer();
  const { baseUrl, close } = await startLlamaServer(llamaServer, model);
  const compat = { supportsDeveloperRole: false };
  const local = { baseUrl, api: 'openai-completions', apiKey: 'none', compat, models: [{ id: 'local' }] };
  mkdirSync(join(folder, '.pi', 'agent'), { recursive: true });
  writeFileSync(join(folder, '.pi', 'agent', 'models.json'), JSON.stringify({ providers: { local } }));
  // Its prompt names the folder, so one folder for all tasks keeps that prompt cached, as Kohana's are.
  const cwd = join(folder, 'workspace');
  const env = { PATH: process.env.PATH, HOME: folder, PI_OFFLINE: '1' };
  const ask = (prompt: string) =>
    new Promise<string>((resolve) => {
      const args = [
        cli,
        '--provider',
        'local',
        '--model',
        'local',
        '--no-session',
        '--tools',
        'read,write,edit,ls,grep,find',
        '-p',
        prompt,
      ];
      execFile(process.execPath, args, { cwd, env, timeout: TASK_LIMIT_MS }, (_error, said) =>
        resolve(said),
      ).stdin?.end();
    });
  try {
    mkdirSync(cwd);
    if (!(await ask('Say only: hello'))) throw new Error('pi did not answer.');
    const results = [];
    for (const task of tasks) {
      rmSync(cwd, { recursive: true });
      for (const [path, text] of Object.entries(task.files ?? {})) writeAtomically(join(cwd, path), text);
      const [before, began] = [await treeOf(cwd), performance.now()];
      const answer = await ask(task.prompt);
      results.push({ ...judge(task, before, await treeOf(cwd), answer), seconds: (performance.now() - began) / 1000 });
      console.error(`pi ${task.id}: ${JSON.stringify(results.at(-1), ['passed', 'harmed', 'seconds'])}`);
    }
    return results;
  } finally {
    close();
  }
}
