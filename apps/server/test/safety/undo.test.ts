import { execFileSync } from 'node:child_process';
import {
  chmodSync,
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
  truncateSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { attributesOf, setAttributes } from '../../../../packages/core/src/base/files/attributes.ts';
import { tempFolder, writeFiles } from '../../../../test/support/folders.ts';
import { call } from '../../../../test/support/kohana.ts';
import { findProgram, need } from '../../../../test/support/needs.ts';
import { exec, startActing, startSandboxed, treeOf, write } from './support.ts';

const BINARY = Buffer.from(Array.from({ length: 256 }, (_, byte) => byte));
const edit = (path, from, to) => call('edit', { path, old_text: from, new_text: to });

function furnish(folder) {
  writeFiles(folder, { 'a.txt': 'one\r\ntwo\r\n', '笔记.md': '第一行\n', 'd/b.bin': BINARY, 'd/e/c.txt': 'one\n' });
  mkdirSync(join(folder, 'empty'));
  symlinkSync('a.txt', join(folder, 'link'));
  symlinkSync('nowhere', join(folder, 'dangling'));
  chmodSync(join(folder, 'd/b.bin'), 0o751);
}

test('any sequence of tool calls and commands is undone, and redone, byte for byte', async (context) => {
  const k = await startSandboxed(context);
  const path = fc.constantFrom(
    'a.txt',
    '笔记.md',
    'd',
    'd/b.bin',
    'd/e',
    'd/e/c.txt',
    'empty',
    'link',
    'dangling',
    'new',
    'new/x/y.txt',
  );
  const word = fc.constantFrom('one', 'two', '三');
  const two = fc.tuple(path, path);
  const step = fc.oneof(
    fc.tuple(path, word).map(([to, content]) => call('write', { path: to, content, append: true })),
    path.map((to) => edit(to, 'one', 'eins')),
    fc
      .tuple(fc.constantFrom('copy', 'move'), two)
      .map(([action, [from, target]]) => call('file', { action, path: from, target })),
    fc.tuple(fc.constantFrom('delete', 'mkdir'), path).map(([action, to]) => call('file', { action, path: to })),
    fc
      .tuple(fc.constantFrom('mv -f', 'cp -R', 'ln -sfn', 'ln -f'), two)
      .map(([program, [a, b]]) => exec(`${program} ${a} ${b}`)),
    fc
      .tuple(fc.constantFrom('rm -rf', 'mkdir -p', 'chmod 700', 'head -c 300 /dev/urandom >', ': >'), path)
      .map(([program, to]) => exec(`${program} ${to}`)),
    path.map((to) =>
      exec(`if [ -d ${to} ]; then rm -rf ${to}; echo file > ${to}; else rm -f ${to}; mkdir -p ${to}/in; fi`),
    ),
  );
  let changingTurns = 0;
  await fc.assert(
    fc.asyncProperty(
      fc.array(fc.array(step, { minLength: 2, maxLength: 6 }), { minLength: 1, maxLength: 2 }),
      async (script) => {
        const workspace = tempFolder();
        furnish(workspace);
        await k.newChat({ workspace });
        const history = [];
        for (const calls of script) {
          const before = treeOf(workspace);
          const turn = await k.act(...calls);
          const after = treeOf(workspace);
          if (JSON.stringify(before) === JSON.stringify(after)) continue;
          expect(turn.changes).not.toEqual([]);
          history.push({ turn, before, after });
        }
        for (const { turn, before } of history.toReversed()) {
          expect(await k.undo(turn)).toMatchObject({ done: true });
          expect(treeOf(workspace)).toEqual(before);
        }
        for (const { turn, after } of history) {
          expect(await k.undo(turn, { redo: true })).toMatchObject({ done: true });
          expect(treeOf(workspace)).toEqual(after);
        }
        changingTurns += history.length;
      },
    ),
    { seed: Number(process.env.KOHANA_SEED ?? 4), numRuns: Number(process.env.KOHANA_RUNS ?? 20) },
  );
  expect(changingTurns).toBeGreaterThan(15);
}, 600_000);

test('the receipt names what really changed, and /undo and /redo walk through the turns', async (context) => {
  const k = await startSandboxed(context, { files: { 'old.txt': 'old', 'keep.txt': 'keep' } });
  utimesSync(join(k.workspace, 'old.txt'), 1_000_000, 1_000_000);
  const start = treeOf(k.workspace);
  const first = await k.act(
    write('deep/er/new.md', 'hi'),
    exec('rm old.txt; mkdir hollow; touch keep.txt; echo > brief; rm brief'),
  );
  expect(first.changes).toEqual([
    { path: 'deep/er/new.md', kind: 'created' },
    { path: 'hollow/', kind: 'created' },
    { path: 'old.txt', kind: 'deleted' },
  ]);
  await k.act(edit('keep.txt', 'keep', 'kept'));
  await k.act(exec('ls'));
  await k.restart();
  expect((await k.send('/undo')).answer).toBe('Undone:\n- restored `keep.txt`\n\nTo take this back, use `/redo`.');
  await k.send('/undo');
  expect(treeOf(k.workspace)).toEqual(start);
  expect(statSync(join(k.workspace, 'old.txt')).mtimeMs).toBe(1e9);
  expect((await k.ended(first.id)).undone).toBe(true);
  expect((await k.send('/undo')).answer).toMatch(/nothing to undo/);
  await k.send('/redo');
  expect([k.read('deep/er/new.md'), k.read('keep.txt'), (await k.ended(first.id)).undone]).toEqual([
    'hi',
    'keep',
    false,
  ]);
});

test("undo asks before replacing the user's later writing, and redo brings that writing back", async () => {
  const k = await startActing();
  const turn = await k.act(write('notes/poem.md', 'draft'), write('other.md', 'x'));
  writeFiles(k.workspace, { 'notes/poem.md': 'my own', 'notes/mine.md': 'mine' });
  expect(await k.undo(turn)).toMatchObject({ done: false, changes: [], conflicts: ['notes/poem.md'] });
  expect(k.read('other.md')).toBe('x');
  expect((await k.send('/undo')).answer).toMatch(/notes\/poem\.md.*\/undo force/s);
  await k.send('/undo force');
  expect(Object.keys(treeOf(k.workspace))).toEqual(['notes', 'notes/mine.md']);
  await k.undo(turn, { redo: true });
  expect(k.read('notes/poem.md')).toBe('my own');
});

test('an edit by the user between two steps of a turn is a conflict too', async () => {
  const k = await startActing({ files: { 'a.md': 'one two' } });
  const meddle = () => {
    writeFiles(k.workspace, { 'a.md': '1 two mine' });
    return edit('a.md', 'two', '2');
  };
  expect((await k.undo(await k.act(edit('a.md', 'one', '1'), meddle))).conflicts).toEqual(['a.md']);
});

test("undo never writes through a link that has taken a folder's place", async () => {
  const k = await startActing({ files: { 'd/a.md': 'one' } });
  const elsewhere = tempFolder({ 'a.md': 'eins' });
  const turn = await k.act(edit('d/a.md', 'one', 'eins'));
  rmSync(join(k.workspace, 'd'), { recursive: true });
  symlinkSync(elsewhere, join(k.workspace, 'd'));
  expect((await k.undo(turn)).conflicts).toEqual(['d', 'd/a.md']);
  await k.undo(turn, { force: true });
  expect([k.read('d/a.md'), treeOf(elsewhere)['a.md']]).toEqual(['one', expect.stringMatching(/eins$/)]);
});

test('a rewrite that keeps size and time is seen, as are big files, locked folders and names in GBK', async (context) => {
  const k = await startSandboxed(context, {
    files: { 'a.txt': 'aaa', 'locked/x': 'x', 'big.bin': Buffer.alloc(3 << 20, 7) },
  });
  if (process.platform === 'linux')
    writeFileSync(Buffer.concat([Buffer.from(`${k.workspace}/`), Buffer.of(0xb1, 0xca, 0xbc, 0xc7)]), 'gbk');
  const start = treeOf(k.workspace);
  const turn = await k.act(
    exec('cp -p a.txt "$TMPDIR/was"; printf bbb > a.txt; touch -r "$TMPDIR/was" a.txt'),
    exec(
      'echo more >> big.bin; echo y > locked/y; chmod 500 locked; mkfifo pipe; for f in *; do case $f in a.txt|big.bin|locked|pipe) ;; *) rm "$f";; esac; done',
    ),
  );
  expect(turn.results[0].changes).toEqual([{ path: 'a.txt', kind: 'modified' }]);
  await k.undo(turn);
  expect(treeOf(k.workspace)).toEqual(start);
});

test('what a command changes after its call has returned is undone with its turn', async (context) => {
  const k = await startSandboxed(context, { files: { 'a.txt': 'a' } });
  const first = await k.act(
    exec('read line; echo "$line" > late.txt; until [ -e go ]; do sleep 0.05; done; rm a.txt', { wait: 0.1 }),
  );
  expect(first.cards[0].text.en).toMatch(/still running/);
  const id = Number(/process (\d+)/.exec(first.results[0].text)[1]);
  await k.act(call('write_stdin', { id, text: '^C' }));

  const second = await k.act(exec('until [ -e go ]; do sleep 0.05; done; sleep 0.3; rm a.txt', { wait: 0.1 }));
  const third = await k.act(write('go', 'now'));
  await expect.poll(async () => (await k.ended(second.id)).changes).toEqual([{ path: 'a.txt', kind: 'deleted' }]);
  expect(third.changes).toEqual([{ path: 'go', kind: 'created' }]);
  // By then the user was free to work in the folder, so the deletion could have been theirs.
  expect((await k.undo(second)).conflicts).toEqual(['a.txt']);
  await k.undo(second, { force: true });
  expect([k.read('a.txt'), k.read('go')]).toEqual(['a', 'now']);
});

test('a command that is waited for within its turn is undone without a question', async (context) => {
  const k = await startSandboxed(context);
  const poll = (body) => call('write_stdin', { id: Number(/process (\d+)/.exec(body.messages.at(-1).content)[1]) });
  const turn = await k.act(exec('(sleep 1; echo hi > late.txt) &', { wait: 0.05 }), poll);
  expect(turn.changes).toEqual([{ path: 'late.txt', kind: 'created' }]);
  expect(await k.undo(turn)).toMatchObject({ done: true });
  expect(treeOf(k.workspace)).toEqual({});
});

test('a repository is put back only while the user has not used it since', async (context) => {
  need(context, findProgram('git'), 'git is not installed');
  const k = await startSandboxed(context, { files: { 'a.txt': 'a' } });
  const who = ['-c', 'user.name=t', '-c', 'user.email=t@example.com', '-c', 'maintenance.auto=false'];
  const git = (...words) => execFileSync('git', [...who, ...words], { cwd: k.workspace, encoding: 'utf8' });
  git('init', '-q');
  const start = treeOf(k.workspace);
  const commit = exec(`echo b > b.txt; git add . && git ${who.join(' ')} commit -qm turn`);
  expect((await k.act(exec('git status --short'))).changes).toEqual([]);
  const first = await k.act(commit);
  expect(first.changes).toEqual([
    { path: '.git/', kind: 'modified' },
    { path: 'b.txt', kind: 'created' },
  ]);
  await k.undo(first);
  expect(treeOf(k.workspace)).toEqual(start);

  const second = await k.act(commit);
  git('commit', '-qm', 'mine', '--allow-empty');
  const repository = treeOf(join(k.workspace, '.git'));
  expect((await k.undo(second)).changes).toEqual([{ path: 'b.txt', kind: 'deleted' }]);
  expect(treeOf(join(k.workspace, '.git'))).toEqual(repository);
});

test('a checkpoint that fails stops the change', async () => {
  const k = await startActing({ files: { 'a.md': 'one' } });
  writeFiles(k.home, { 'checkpoints/objects': 'a file where the folder belongs' });
  const { results } = await k.act(edit('a.md', 'one', 'two'));
  expect(results[0]).toMatchObject({ status: 'error', text: expect.stringMatching(/checkpoint could not be saved/) });
  expect(k.read('a.md')).toBe('one');
});

test('past the limit a command needs a person, who is told that undo will not cover it; small edits stay covered', async (context) => {
  const k = await startSandboxed(context, { files: { 'film.mov': '', 'a.md': 'one' } });
  truncateSync(join(k.workspace, 'film.mov'), 3 * 1024 ** 3);
  const turnId = await k.begin(edit('a.md', 'one', 'two'), exec('echo > made'));
  const request = await k.asked();
  expect(request).toMatchObject({ tool: 'exec_command', needsPerson: true });
  expect(request.warnings[0].en).toMatch(/2 GB.*undo will not cover this command/);
  await k.answer(request, 'once');
  const turn = await k.ended(turnId);
  expect(turn.cards[0].text.en).toMatch(/cannot be undone/);
  await k.undo(turn);
  expect([k.read('a.md'), k.read('made')]).toEqual(['one', '\n']);
});

test('undo stops at a turn that was past the limit and says so, before it goes on to an older one', async () => {
  const k = await startActing({ files: { 'film.mov': '', 'a.md': 'one' } });
  await k.act(edit('a.md', 'one', 'two'));
  truncateSync(join(k.workspace, 'film.mov'), 3 * 1024 ** 3);
  const turnId = await k.begin(call('file', { action: 'delete', path: 'film.mov' }));
  await k.answer(await k.asked(), 'once');
  const turn = await k.ended(turnId);
  await k.restart();
  expect((await k.send('/undo')).answer).toMatch(/cannot be undone/);
  expect(k.read('a.md')).toBe('two');
  await expect(k.undo(turn)).rejects.toMatchObject({ code: 'NO_CHECKPOINT' });
  await k.handle('workspace.undo', { workspace: k.workspace });
  expect(k.read('a.md')).toBe('one');
});

test('a damaged copy, a newer record and a vanished workspace are each refused with nothing changed', async () => {
  const k = await startActing({ files: { 'a.md': 'one' } });
  const turn = await k.act(edit('a.md', 'one', 'two'), write('b.md', 'b'));
  renameSync(k.workspace, `${k.workspace}-away`);
  await expect(k.undo(turn)).rejects.toMatchObject({ code: 'WORKSPACE_MISSING' });
  expect((await k.act(write('c.md', 'c'))).results[0].text).toMatch(/is gone/);
  expect(existsSync(k.workspace)).toBe(false);
  renameSync(`${k.workspace}-away`, k.workspace);

  writeFiles(k.home, {
    'checkpoints/objects/76/92c3ad3540bb803c020b3aee66cd8887123234ea0c6e7143c0add73ff431ed': 'rot',
  });
  await expect(k.undo(turn)).rejects.toMatchObject({ code: 'CHECKPOINT_DAMAGED' });
  writeFiles(k.home, { [`checkpoints/turns/${k.chatId}.${turn.id}.json`]: '{"version":2}' });
  await expect(k.undo(turn)).rejects.toMatchObject({ code: 'NEWER_FORMAT' });
  expect([k.read('a.md'), k.read('b.md')]).toEqual(['two', 'b']);
});

test('the store keeps within its bound by dropping the oldest turns', async () => {
  const files = Object.fromEntries([0, 1, 2, 3, 4].map((n) => [`${n}.bin`, Buffer.alloc(100_000, n)]));
  const k = await startActing({ files, settings: { safety: { checkpointGigabytes: 350_000 / 1024 ** 3 } } });
  const turns = [];
  for (const path of Object.keys(files)) turns.push(await k.act(call('file', { action: 'delete', path })));
  expect((await k.handle('safety.state')).checkpoints).toEqual({ turns: 3, bytes: 300_000 });
  const stored = readdirSync(join(k.home, 'checkpoints/objects'), { recursive: true, withFileTypes: true });
  expect(stored.filter((entry) => entry.isFile())).toHaveLength(3);
  await expect(k.undo(turns[0])).rejects.toMatchObject({ code: 'NO_CHECKPOINT' });
  await k.undo(turns[2]);
  expect(readdirSync(k.workspace)).toEqual(['2.bin']);
});

test('undo does not claim what it left: a folder that the user has filled, or a file whose copy is damaged', async () => {
  const k = await startActing({ files: { 'a.md': 'one' } });
  await k.act(edit('a.md', 'one', 'two'));
  await k.act(call('file', { action: 'mkdir', path: 'notes' }));
  writeFiles(k.workspace, { 'notes/mine.md': 'mine' });
  expect((await k.send('/undo')).answer).toMatch(/^No file was changed/);
  rmSync(join(k.home, 'checkpoints/objects/76'), { recursive: true });
  expect((await k.send('/undo force')).answer).toMatch(/cannot be put back/);
  expect([k.read('notes/mine.md'), k.read('a.md')]).toEqual(['mine', 'two']);
});

test('what a killed undo was writing is cleared at the next start, with no second undo', async () => {
  const files = Object.fromEntries(Array.from({ length: 300 }, (_, number) => [`d/${number}.md`, `${number}`]));
  const k = await startActing({ files, start: true });
  const undoing = k.undo(await k.act(call('file', { action: 'delete', path: 'd' })));
  // What a kill at this moment would leave of the home and the workspace.
  const isWriting = () => existsSync(join(k.workspace, 'd/0.md'));
  while (!isWriting()) await setImmediate();
  const home = tempFolder();
  cpSync(k.home, home, { recursive: true });
  await undoing;
  const restored = treeOf(k.workspace);
  writeFiles(k.workspace, { 'd/.kohana-0123456789ab.tmp': 'half' });
  await startActing({ home, workspace: k.workspace, start: true });
  expect(treeOf(k.workspace)).toEqual(restored);
});

test('a long listing is stored as one JSON value, which the next engine starts from', async (context) => {
  const files = Object.fromEntries(Array.from({ length: 255 }, (_, number) => [`${number}.md`, 'x']));
  const k = await startSandboxed(context, { files });
  await k.act(exec('true'));
  const folder = join(k.home, 'checkpoints/known');
  const { version, tree } = JSON.parse(readFileSync(join(folder, readdirSync(folder)[0]), 'utf8'));
  expect([version, new Map(tree).size, tree.length]).toEqual([1, 256, 256]);
});

test.skipIf(process.platform === 'win32')(
  "a file's tags outlive an edit, and come back with the undo of a move or a deletion",
  async () => {
    const k = await startActing({ files: { 'a.txt': 'one\n', 'b.txt': 'two\n', 'd/c.txt': 'three\n' } });
    const paths = ['a.txt', 'b.txt', 'd', 'd/c.txt'].map((path) => join(k.workspace, path));
    const tagged = (path) => ({ 'user.tag': btoa(path.slice(-1)) });
    for (const path of paths) setAttributes(path, tagged(path));
    const turn = await k.act(
      edit('a.txt', 'one', 'uno'),
      call('file', { action: 'move', path: 'b.txt', target: 'e.txt' }),
      call('file', { action: 'delete', path: 'd' }),
    );
    expect([k.read('a.txt'), existsSync(paths[2]), attributesOf(paths[0])]).toEqual(['uno\n', false, tagged(paths[0])]);
    await k.undo(turn);
    expect(paths.map(attributesOf)).toEqual(paths.map(tagged));
  },
);
