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

  /** Sends a message and gives the first event that matches. It fails if the turn, or the engine, ends before one. */
  async function sendUntil(message, matches) {
    const turnId = crypto.randomUUID();
    const seen = new Promise((resolve, reject) => {
      const fail = (why) =>
        reject(new Error(`The event awaited after "${message.text.slice(0, 60)}" never came: ${why}`));
      child.then(({ stderr }) => fail(`the engine ended. ${stderr}`));
      engine.subscribe((event) => {
        const { entry } = event;
        if (matches(event, turnId)) resolve(event);
        else if (entry?.type === 'end' && entry.turnId === turnId)
          fail(`the turn ended as ${entry.outcome}. ${entry.problem?.message.en ?? ''}`);
      });
    });
    const [event] = await Promise.all([seen, engine.handle('chat.send', { ...message, turnId })]);
    return { event, turnId };
  }

  async function say(chatId, text) {
    const isEnd = ({ entry }, turnId) => entry?.type === 'end' && entry.turnId === turnId;
    return (await sendUntil({ chatId, text }, isEnd)).event.entry;
  }
  return { child, engine, sendUntil, say };
}
