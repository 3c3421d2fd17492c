import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { RemoteEngine } from '../../apps/server/src/http/remote-engine.ts';

export const appRoot = fileURLToPath(new URL('../..', import.meta.url));

/** The built engine in a process of its own, reached over its WebSocket as a page reaches it. */
export async function serve(folder: string, model: string, generation: object) {
  const [home, workspace] = [join(folder, 'home'), join(folder, 'workspace')];
  for (const made of [home, workspace]) mkdirSync(made, { recursive: true });
  const settings = {
    language: 'en',
    workspace,
    generation,
    safety: { approvalMode: 'auto' },
    model: { active: model, runtime: 'llama' },
  };
  writeFileSync(join(home, 'settings.json'), JSON.stringify(settings));
  const child = spawn(process.execPath, [join(appRoot, 'dist/engine/cli.js'), 'serve'], {
    env: { ...process.env, KOHANA_HOME: home },
    stdio: 'ignore',
  });
  const exited = once(child, 'exit');
  while (!existsSync(join(home, 'engine.json'))) {
    if (child.exitCode !== null) throw new Error('The engine did not start. Is it built?');
    await sleep(50);
  }
  const { url, token } = JSON.parse(readFileSync(join(home, 'engine.json'), 'utf8'));
  const engine = await RemoteEngine.connect(url, token, { guest: true });
  engine.subscribe((event) => {
    if (event.type === 'approval.requested')
      void engine.handle('approval.answer', { id: event.request.id, decision: 'decline' });
  });
  async function close() {
    engine.close();
    child.kill();
    await exited;
  }
  return { engine, workspace, pid: child.pid ?? 0, close };
}
