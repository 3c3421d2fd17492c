import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { onTestFinished } from 'vitest';
import { projectRoot } from '../../../../test/support/folders.ts';
import { scriptedModel } from '../../../../test/support/scripted-server.ts';
import { RemoteEngine } from '../../src/http/remote-engine.ts';

export const CLI = join(projectRoot, 'dist/engine/cli.js');

export function settingsFor(model, workspace) {
  return { language: 'en', workspace, safety: { approvalMode: 'auto' }, model: scriptedModel(model) };
}

export function writeSettings(home, model, workspace) {
  writeFileSync(join(home, 'settings.json'), JSON.stringify(settingsFor(model, workspace)));
}

/** The built engine as a process of its own, inside `wrapper` if one is given, and a client of it. */
export async function spawnEngine(home, wrapper = []) {
  const [program, ...args] = [...wrapper, process.execPath, CLI, 'serve', '--json'];
  const child = execa(program, args, { env: { KOHANA_HOME: home }, reject: false });
  onTestFinished(() => void child.kill('SIGKILL'));
  const failed = child.then(({ stderr }) => Promise.reject(new Error(`The engine did not start: ${stderr}`)));
  const [line] = await Promise.race([once(child.stdout, 'data'), failed]);
  const { url, token } = JSON.parse(line);
  const engine = await RemoteEngine.connect(url, token);
  const next = (matches) => new Promise((resolve) => engine.subscribe((event) => matches(event) && resolve(event)));

  async function say(chatId, text) {
    const turnId = crypto.randomUUID();
    const ended = next(({ entry }) => entry?.type === 'end' && entry.turnId === turnId);
    await engine.handle('chat.send', { chatId, turnId, text });
    return (await ended).entry;
  }
  return { child, engine, next, say };
}
