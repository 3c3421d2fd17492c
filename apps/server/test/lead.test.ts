import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { lastMessage, startKohana } from '../../../test/support/kohana.ts';

const SMALL = { model: 'tiny', kind: 'vllm', dialect: 'json' };
const CLOSE = '"}}]</tool_call>';

test('a plain request has its call opened, and code has the last word', async () => {
  const k = await startKohana({ endpoint: SMALL, replies: [`Rain.${CLOSE}`] });
  expect((await k.send('把“Rain.”保存为 雨.md')).answer).toBe('已保存 `雨.md`。');
  expect(lastMessage(k.model.requests[0])).toBe(
    '<tool_call>[{"name": "write", "arguments": {"path": "雨.md", "content": "',
  );
  expect(JSON.stringify(k.model.requests)).not.toContain('Today is');
  expect([k.read('雨.md'), k.model.requests.length]).toEqual(['Rain.', 1]);
});

test('a named file is read ahead, through the audit log', async () => {
  const k = await startKohana({ endpoint: SMALL, files: { 'a.md': 'The door is blue.' }, replies: ['Blue.'] });
  await k.send('What colour is the door in a.md?');
  expect(lastMessage(k.model.requests[0])).toContain('The door is blue.');
  expect((await k.handle('audit.list')).records.map(({ action }) => action)).toContain('read');
});

test('a script is run, its failing line is opened for an edit, and it is run again', async () => {
  const files = { 'a.js': 'const width = 6;\nconsole.log(widht * 7);\n' };
  const k = await startKohana({ endpoint: SMALL, files, replies: ['}}]', `console.log(width * 7);${CLOSE}`, '}}]'] });
  k.subscribe(({ request }) => request && k.handle('approval.answer', { id: request.id, decision: 'once' }));
  expect((await k.send('Fix a.js and run it')).answer).toBe('Updated `a.js`. It printed:\n\n    42');
  expect(lastMessage(k.model.requests[1])).toContain('"old_text": "console.log(widht * 7);"');
});

test.each([
  ['Tidy up this folder', ['}}]', '}}]'], ['Documents/c.md', 'Pictures/a.jpg', 'd.odd']],
  ['Move the jpg files into a folder for my trip', [`/home/user/trip/*.jpg${CLOSE}`], ['c.md', 'd.odd', 'trip/a.jpg']],
  [
    'Tidy up this folder but leave the jpg files',
    ['"}}]', 'I could not.', '"}}]', 'I could not.'],
    ['a.jpg', 'c.md', 'd.odd'],
  ],
])('tidying goes by kind of file: %s', async (request, replies, paths) => {
  const k = await startKohana({ endpoint: SMALL, files: { 'a.jpg': 'a', 'c.md': 'c', 'd.odd': 'd' }, replies });
  await k.send(request);
  expect(
    readdirSync(k.workspace, { recursive: true })
      .filter((path) => path.includes('.'))
      .sort(),
  ).toEqual(paths);
});

test('a declined call is not opened again', async () => {
  const k = await startKohana({ endpoint: SMALL, approvalMode: 'ask', replies: [`Rain.${CLOSE}`, 'As you wish.'] });
  k.subscribe(({ request }) => request && k.handle('approval.answer', { id: request.id, decision: 'decline' }));
  expect(await k.send('Save a line as a.md')).toMatchObject({ answer: 'As you wish.', changes: [] });
});

test('MiniCPM is not led', async () => {
  const k = await startKohana({ endpoint: { kind: 'vllm' }, files: { 'a.md': 'Blue.' }, replies: ['Which word?'] });
  await k.send('Change a word in a.md');
  expect(k.model.requests[0].messages.at(-1)).toEqual({ role: 'user', content: expect.not.stringContaining('Blue.') });
});

test('a piece is composed as prose with no tools in view, and code makes the call', async () => {
  const k = await startKohana({ endpoint: SMALL, replies: ['Here is your poem:\n\nRain falls.\nLeaves follow.'] });
  expect((await k.send('Write a poem about rain and save it as rain.md')).answer).toBe('Saved `rain.md`.');
  expect(k.read('rain.md')).toBe('Rain falls.\nLeaves follow.\n');
  expect(JSON.stringify(k.model.requests)).not.toMatch(/<tools>|SKILL|rain\.md/);
});

test('a piece that reaches the output limit is not saved by half, but left to an opened call', async () => {
  const k = await startKohana({
    endpoint: SMALL,
    replies: [{ text: 'Rain fa', finish: 'length' }, `Rain falls.${CLOSE}`],
  });
  await k.send('Write a poem about rain and save it as rain.md');
  expect(k.read('rain.md')).toBe('Rain falls.');
});

test('a question about an attachment is asked with no tools and no frame to copy', async () => {
  const k = await startKohana({ endpoint: SMALL, replies: ['Blue.'] });
  await k.send('What colour?', { attachments: [k.host.attachments.add('a.txt', Buffer.from('The door is blue.'))] });
  expect(lastMessage(k.model.requests[0])).toBe('The door is blue.\n\nWhat colour?');
});

test('after an opened call, the calls that the model adds of its own do not run', async () => {
  const more = '"}}, {"name": "file", "arguments": {"action": "delete", "path": "a.md"}}]</tool_call>';
  const k = await startKohana({ endpoint: SMALL, files: { 'a.md': 'A\n' }, replies: [`B${more}`] });
  expect((await k.send('Add B to a.md')).results).toHaveLength(1);
  expect(k.read('a.md')).toBe('A\nB');
});
