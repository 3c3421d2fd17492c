import { existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { tempFolder, writeFiles } from '../../../../test/support/folders.ts';
import { call, lastMessage } from '../../../../test/support/kohana.ts';
import { exec, startActing, treeOf, write } from './support.ts';

const asking = (files = {}) => startActing({ approvalMode: 'ask', files });
const timesAsked = (k) => k.events.filter(({ type }) => type === 'approval.requested').length;

test('a change waits with its diff, a read does not, and "once" covers one call', async () => {
  const k = await asking({ 'a.md': 'one\n' });
  const turnId = await k.begin(call('read', { path: 'a.md' }), write('a.md', 'two\n'), write('b.md', 'b'));
  const request = await k.asked();
  expect(request.preview.diff).toMatch(/-one\n\+two/);
  expect((await k.handle('chat.open', { chatId: k.chatId })).approvals).toEqual([request]);
  expect(k.read('a.md')).toBe('one\n');
  await k.answer(request, 'once');
  await expect(k.answer(request, 'once')).rejects.toMatchObject({ code: 'NOT_FOUND' });
  await k.answer(await k.asked(), 'decline', 'put it in a.md');
  expect((await k.ended(turnId)).results.map(({ status }) => status)).toEqual(['ok', 'ok', 'declined']);
  expect(lastMessage(k.model.requests.at(-1))).toContain('put it in a.md');
  expect([k.read('a.md'), existsSync(join(k.workspace, 'b.md'))]).toEqual(['two\n', false]);
});

test('"for the rest of this turn" ends with the turn, and a stop withdraws the question', async () => {
  const k = await asking();
  const first = await k.begin(write('a.md', 'a'), write('b.md', 'b'));
  await k.answer(await k.asked(), 'turn');
  await k.ended(first);
  expect([timesAsked(k), k.read('b.md')]).toEqual([1, 'b']);
  const second = await k.begin(write('c.md', 'c'));
  const { id } = await k.asked();
  await k.handle('chat.stop', { chatId: k.chatId });
  expect(await k.ended(second)).toMatchObject({ outcome: 'stopped', results: [{ status: 'stopped' }], changes: [] });
  expect(k.events).toContainEqual({ type: 'approval.settled', chatId: k.chatId, id });
  expect((await k.handle('chat.open', { chatId: k.chatId })).approvals).toEqual([]);
});

test.each([
  ['an edit', call('edit', { path: 'a.md', old_text: 'one', new_text: '1' })],
  ['a deletion', call('file', { action: 'delete', path: 'a.md' })],
])('%s of a file that changed since the preview is asked about again', async (_, change) => {
  const k = await asking({ 'a.md': 'one\n' });
  const turnId = await k.begin(change);
  const first = await k.asked();
  writeFiles(k.workspace, { 'a.md': 'one\nmine\n' });
  await k.answer(first, 'turn');
  const second = await k.asked();
  expect(second.warnings[0].en).toMatch(/changed since/);
  await k.answer(second, 'once');
  await k.undo(await k.ended(turnId));
  expect(k.read('a.md')).toBe('one\nmine\n');
});

test('read-only mode denies a change, also one that was already waiting', async () => {
  const k = await asking();
  const turnId = await k.begin(write('a.md', 'a'), call('file', { action: 'mkdir', path: 'd' }));
  const request = await k.asked();
  await k.handle('chat.update', { chatId: k.chatId, patch: { approvalMode: 'read-only' } });
  await k.answer(request, 'once');
  expect((await k.ended(turnId)).results.map(({ status }) => status)).toEqual(['denied', 'denied']);
  expect(treeOf(k.workspace)).toEqual({});
});

test('auto mode still asks outside the workspace, where a change is undone too and nothing is deleted', async () => {
  const k = await startActing();
  const shared = tempFolder({ 'a.md': 'a' });
  await k.handle('safety.addFolder', { path: shared, access: 'read-write' });
  const turnId = await k.begin(
    call('file', { action: 'delete', path: join(shared, 'a.md') }),
    write(join(shared, 'b.md'), 'b'),
  );
  await k.answer(await k.asked(), 'once');
  const turn = await k.ended(turnId);
  expect(turn.results.map(({ status }) => status)).toEqual(['denied', 'ok']);
  await k.undo(turn);
  expect(Object.keys(treeOf(shared))).toEqual(['a.md']);
  await expect(k.handle('safety.addFolder', { path: k.home, access: 'read-only' })).rejects.toMatchObject({
    code: 'PATH_DENIED',
  });
});

test.runIf(process.platform === 'linux').each(['auto', 'read-only'])(
  'with no sandbox, %s mode asks a person about every command',
  async (approvalMode) => {
    vi.stubEnv('KOHANA_BWRAP', join(tempFolder(), 'missing'));
    onTestFinished(() => vi.unstubAllEnvs());
    const k = await startActing({ approvalMode });
    const { components } = await k.handle('engine.status');
    expect(components.find(({ id }) => id === 'sandbox')).toMatchObject({ state: 'warning' });
    const turnId = await k.begin(exec('echo > one'), exec('echo > two'));
    const request = await k.asked();
    expect(request).toMatchObject({ needsPerson: true, preview: { command: 'echo > one' } });
    await k.answer(request, 'turn');
    await k.answer(await k.asked(), 'decline');
    const turn = await k.ended(turnId);
    expect(turn.changes).toEqual([{ path: 'one', kind: 'created' }]);
    await k.undo(turn);
    expect(treeOf(k.workspace)).toEqual({});
  },
);

test('the audit log has every call, decision and outcome, and no secret', async () => {
  const k = await asking();
  k.host.secrets.set('service', 'plain-stored-secret');
  const content = 'plain-stored-secret sk-abcdefghijklmnopqrstuvwx password=hunter2 https://me:opensesame@example.com';
  const turnId = await k.begin(call('ls'), call('read', { path: '../x' }), call('teleport'), write('a.md', content));
  await k.answer(await k.asked(), 'once');
  await k.undo(await k.ended(turnId));
  const { path, records } = await k.handle('audit.list');
  expect(records.toReversed().map(({ action, verdict }) => `${action} ${verdict}`)).toEqual([
    ...['ls allowed', 'ls ok', 'read denied', 'teleport refused', 'write approved', 'write ok', 'undo ok'],
  ]);
  expect(records[1].arguments.content).toBe('[secret] [secret] password=[secret] https://me:[secret]@example.com');
  expect(readFileSync(path, 'utf8')).not.toMatch(/plain-stored|abcdefgh|hunter2|opensesame/);
  expect(statSync(path).mode & 0o777).toBe(0o600);
});
