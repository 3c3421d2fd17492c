import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { exec, startActing, startSandboxed, write } from './support.ts';

/** A turn whose command writes out.txt, and during which the user does something. */
async function turnDuring(k, userActs) {
  const turnId = await k.begin(exec('echo made > out.txt; until [ -e go ]; do sleep 0.05; done; rm go'));
  await expect.poll(() => existsSync(join(k.workspace, 'out.txt'))).toBe(true);
  await userActs();
  writeFileSync(join(k.workspace, 'go'), '');
  return k.ended(turnId);
}

test('a file saved elsewhere during a command is listed first, and can be kept or brought back', async (context) => {
  const k = await startSandboxed(context, { files: { '论文.md': 'old' } });
  const save = (text) => () => writeFileSync(join(k.workspace, '论文.md'), text);
  const first = await turnDuring(k, save('my evening'));
  expect(await k.undo(first)).toMatchObject({ done: false, conflicts: ['论文.md'] });
  const { answer } = await k.send('/undo');
  for (const part of ['removed `out.txt`', '/undo keep', '/undo force']) expect(answer).toContain(part);
  expect((await k.send('/undo keep')).answer).toContain('use `/redo`');
  expect([k.read('论文.md'), existsSync(join(k.workspace, 'out.txt'))]).toEqual(['my evening', false]);

  const second = await turnDuring(k, save('my night'));
  await k.undo(second, { force: true });
  expect(k.read('论文.md')).toBe('my evening');
  await k.undo(second, { redo: true });
  expect(k.read('论文.md')).toBe('my night');
});

test("what is done on the desk during a command is not the turn's", async (context) => {
  const k = await startSandboxed(context, { files: { 'a.md': 'old', 'b.md': 'b' } });
  const turn = await turnDuring(k, async () => {
    const { preview } = await k.handle('desk.open', { path: 'a.md' });
    await k.handle('desk.save', { path: 'a.md', text: 'mine', version: preview.version });
    await k.handle('desk.rename', { path: 'b.md', name: 'c.md' });
  });
  expect(turn.changes).toEqual([{ path: 'out.txt', kind: 'created' }]);
  expect(await k.undo(turn)).toMatchObject({ done: true });
  expect([k.read('a.md'), k.read('c.md')]).toEqual(['mine', 'b']);
});

test('a dry run lists what would be put back, and changes nothing', async () => {
  const k = await startActing();
  const turn = await k.act(write('a.md', 'a'));
  expect(await k.undo(turn, { dryRun: true })).toMatchObject({
    done: false,
    planned: [{ path: 'a.md', kind: 'deleted' }],
  });
  expect([k.read('a.md'), (await k.ended(turn.id)).undone]).toEqual(['a', false]);
});

test.each([
  ['damaged', (path) => writeFileSync(path, '{"version":1,"del')],
  ['missing', (path) => rmSync(path)],
])('where the latest checkpoint is %s, no earlier turn is undone in its place', async (fault, spoil) => {
  const k = await startActing();
  await k.act(write('first.md', '1'));
  const { id } = await k.act(write('second.md', '2'));
  spoil(join(k.home, 'checkpoints/turns', `${k.chatId}.${id}.json`));
  await expect(k.handle('workspace.undo', { workspace: k.workspace })).rejects.toThrow(fault);
  expect((await k.send('/undo')).problem.code).toBe('CHECKPOINT_DAMAGED');
  expect(k.read('first.md')).toBe('1');
  expect((await k.send('/undo force')).answer).toContain('removed `first.md`');
});
