import { execFileSync } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { lstatSync, readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { call, startKohana } from '../../../../test/support/kohana.ts';
import { need } from '../../../../test/support/needs.ts';

export const exec = (cmd, more = {}) => call('exec_command', { cmd, ...more });
export const write = (path, content) => call('write', { path, content });

/** An engine with no small-model guards, whose `act` is one turn of these calls, and `begin` the same not waited for. */
export async function startActing(options = {}) {
  const k = await startKohana({ ...options });
  const script = (calls) => k.model.replies.splice(0, Number.POSITIVE_INFINITY, ...calls, 'Done.');
  return Object.assign(k, {
    act(...calls) {
      script(calls);
      return k.send('Go on.');
    },
    async begin(...calls) {
      script(calls);
      const chatId = k.chatId ?? (await k.newChat());
      return (await k.handle('chat.send', { chatId, text: 'Go on.' })).turnId;
    },
    async asked() {
      const { approvals } = await k.handle('chat.open', { chatId: k.chatId });
      return approvals[0] ?? (await k.nextEvent('approval.requested')).request;
    },
    answer: ({ id }, decision, reason = undefined) => k.handle('approval.answer', { id, decision, reason }),
    undo: ({ id }, options = {}) => k.handle('turn.undo', { chatId: k.chatId, turnId: id, ...options }),
  });
}

export async function startSandboxed(context, options = {}) {
  const k = await startActing(options);
  const { sandbox } = await k.handle('safety.state');
  need(context, sandbox.kind !== 'none', sandbox.detail.en);
  return k;
}

/** Every name, byte, mode and link target under a folder, read without any of the code under test. */
export function treeOf(folder, prefix = '') {
  const lines = {};
  for (const name of readdirSync(folder, 'buffer')) {
    const path = Buffer.concat([Buffer.from(folder), Buffer.from('/'), name]);
    const key = prefix + name.toString('latin1');
    const stats = lstatSync(path);
    const mode = (stats.mode & 0o7777).toString(8);
    if (stats.isSymbolicLink()) lines[key] = `link to ${readlinkSync(path)}`;
    else if (stats.isDirectory()) Object.assign(lines, { [key]: `folder ${mode}` }, treeOf(path, `${key}/`));
    else lines[key] = stats.isFile() ? `${mode} ${readFileSync(path, 'latin1')}` : 'special';
  }
  return lines;
}

/** A `sleep` that can be told from every other process. */
export function sleeper() {
  const command = `sleep 600.${randomInt(1e6, 1e7)}`;
  const count = () =>
    execFileSync('ps', ['-A', '-o', 'args='], { encoding: 'utf8' })
      .split('\n')
      .filter((line) => line.trim() === command).length;
  return { command, count };
}
