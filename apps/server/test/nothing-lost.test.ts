import { cpSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { answerOf, reduceView } from '@kohana/core';
import { expect, onTestFinished, test, vi } from 'vitest';
import { tempFolder } from '../../../test/support/folders.ts';
import { call, lastMessage, startKohana } from '../../../test/support/kohana.ts';
import { startActing } from './safety/support.ts';

const open = (k) => k.handle('chat.open', { chatId: k.chatId });
const resend = async (k, { id }) => k.ended((await k.handle('chat.resend', { chatId: k.chatId, turnId: id })).turnId);
const begin = async (k, text) =>
  (await k.handle('chat.send', { chatId: k.chatId ?? (await k.newChat()), text })).turnId;
const answersOf = ({ turns }) => turns.map(answerOf);

test('every answer outlasts Regenerate and a restart, and the chat can go on from any of them', async () => {
  const k = await startKohana({ replies: ['Granite.', 'Grey.', 'Basalt.'] });
  const first = await k.send('Name a rock');
  await k.send('Its colour?');
  const before = await open(k);
  k.events.length = 0;
  const second = await resend(k, first);
  await k.handle('chat.useVersion', { chatId: k.chatId, turnId: second.id, versionId: first.id });
  const followed = k.events.reduce(reduceView, before);
  await k.restart();
  const view = await open(k);
  expect(followed.turns).toEqual(view.turns);
  expect([answersOf(view), view.turns[0].versions.flat().map(answerOf)]).toEqual([['Granite.', 'Grey.'], ['Basalt.']]);
});

test('after a Regenerate that fails, the next message is about the old answer', async () => {
  const k = await startKohana({ replies: ['Granite.', { status: 400, text: 'No.' }, 'Grey.'] });
  const failed = await resend(k, await k.send('Name a rock'));
  expect([failed.outcome, answerOf(failed.versions[0][0])]).toEqual(['failed', 'Granite.']);
  await k.send('Its colour?');
  expect(JSON.stringify(k.model.requests.at(-1))).toContain('Granite.');
});

const STORY = '第一行 "引号" <b> & \\ 😀\n第二行';
test.each([
  ['XML', call('write', { path: '故事.md', content: STORY }).replace(/\]\]>.*/s, '')],
  [
    'JSON',
    `<tool_call>${JSON.stringify({ name: 'write', arguments: { path: '故事.md', content: STORY } }).slice(0, -3)}`,
  ],
])('a write in %s is shown as it comes, and offered after Stop', async (_, text) => {
  const k = await startKohana({ replies: [{ text, after: 'hang' }] });
  const turnId = await begin(k, 'Go on.');
  await expect.poll(async () => (await open(k)).live?.draft).toEqual({ path: '故事.md', text: STORY });
  await k.handle('chat.stop', { chatId: k.chatId });
  const [card] = (await k.ended(turnId)).cards;
  expect(existsSync(join(k.workspace, '故事.md'))).toBe(false);
  await k.handle('chat.saveUnsaved', { chatId: k.chatId, turnId, cardId: card.id, path: card.data.path });
  expect(k.read('故事.md')).toBe(STORY);
});

test("a write in a server's own call format is shown and offered too", async () => {
  const toolCalls = [{ name: 'write', arguments: { path: '故事.md', content: STORY } }];
  const k = await startKohana({ replies: [{ toolCalls, after: 'hang' }] });
  const turnId = await begin(k, 'Go on.');
  await expect.poll(async () => (await open(k)).live?.draft?.text).toBe(STORY);
  await k.handle('chat.stop', { chatId: k.chatId });
  expect((await k.ended(turnId)).cards[0].data).toEqual({ content: STORY, path: '故事.md' });
});

test('a file that a step writes in parts is offered whole when the last part fails', async () => {
  const k = await startKohana({ replies: ['Part one.', { text: 'Part t', after: 'die' }] });
  const part = { system: '', messages: [{ role: 'user', text: 'Write.' }], show: 'file' };
  k.engine.queue.parts.features.push({ respond: (turn) => turn.generate(part).then(() => turn.generate(part)) });
  const { outcome, cards } = await k.send('Go on.');
  expect([outcome, cards.at(-1).data.content]).toEqual(['failed', 'Part one.\n\nPart t']);
});

test('a reply that a crash cuts off is there at the next start', async () => {
  const k = await startKohana({ replies: [{ text: 'Half a thought', after: 'hang' }] });
  await begin(k, 'Go on.');
  await expect.poll(() => existsSync(join(k.home, 'unfinished', `${k.chatId}.json`))).toBe(true);
  const home = tempFolder();
  cpSync(k.home, home, { recursive: true });
  const [turn] = (await (await startKohana({ home })).handle('chat.open', { chatId: k.chatId })).turns;
  expect([turn.outcome, answerOf(turn)]).toEqual(['interrupted', 'Half a thought']);
});

test('a silent server is called that after ten seconds', async () => {
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  onTestFinished(() => void vi.useRealTimers());
  const k = await startKohana({ replies: [{ after: 'hang' }] });
  const asked = new Promise((resolve) => k.model.replies.splice(0, 1, () => resolve() ?? { after: 'hang' }));
  await begin(k, 'Go on.');
  await asked;
  vi.advanceTimersByTime(10_000);
  expect((await open(k)).live.activity.label.en).toContain('sent nothing for 10 s');
});

test('the engine speaks the language of the page, where that follows the system', async () => {
  const k = await startActing({ approvalMode: 'ask', settings: { language: 'system', pageLanguage: 'zh' } });
  expect((await k.send('/undo force')).answer).toContain('没有可以撤销');
  const turnId = await k.begin(call('write', { path: 'a.md', content: 'a' }));
  await k.answer(await k.asked(), 'decline', '换个名字');
  expect((await k.ended(turnId)).results[0].problem.zh).toContain('理由：换个名字');
});

const everythingIn = (home) =>
  readdirSync(home, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => readFileSync(join(entry.parentPath, entry.name), 'latin1'))
    .join('');

test('a chat or a persona that is deleted for good leaves no word in the home, and shared attachments stay', async () => {
  const k = await startKohana({ replies: () => 'Noted.' });
  const [own, shared] = ['own-words', 'shared-words'].map((text) =>
    k.host.attachments.add(`${text.length}.txt`, Buffer.from(text)),
  );
  await k.send('Another chat', { attachments: [shared] });
  const chatId = await k.newChat();
  await k.send('zanzibar', { attachments: [own, shared] });
  const { id: personaId } = await k.handle('persona.create', { name: 'Quince' });
  await k.newChat({ personaId });
  await k.send('xylophone');
  expect((await k.handle('chat.search', { query: 'zanzibar' })).hits).toHaveLength(1);
  await expect(k.handle('chat.purge', { chatIds: [chatId] })).rejects.toMatchObject({ code: 'NOT_FOUND' });
  await expect(k.handle('persona.purge', { path: k.workspace })).rejects.toMatchObject({ code: 'NOT_FOUND' });
  await k.handle('chat.delete', { chatId });
  await k.handle('persona.purge', { path: (await k.handle('persona.delete', { personaId })).keptAt });
  await k.handle('chat.purge', { chatIds: [chatId] });
  expect(everythingIn(k.home).match(/zanzibar|xylophone|own-words/g)).toBeNull();
  expect(existsSync(k.host.attachments.pathOf(shared))).toBe(true);
});

test("a chat that is deleted for good takes its audit lines and checkpoints, and leaves another chat's", async () => {
  const k = await startKohana({
    files: { 'a.txt': 'old-secret', 'b.txt': 'kept' },
    replies: [
      call('edit', { path: 'b.txt', old_text: 'kept', new_text: 'changed' }),
      'Done.',
      call('edit', { path: 'a.txt', old_text: 'old-secret', new_text: 'new-secret' }),
      'Done.',
    ],
  });
  const otherId = await k.newChat({ approvalMode: 'auto' });
  const other = await k.send('One');
  const chatId = await k.newChat({ approvalMode: 'auto' });
  await k.send('Two');
  expect(everythingIn(join(k.home, 'checkpoints'))).toContain('old-secret');
  await k.handle('chat.delete', { chatId });
  await k.handle('chat.purge', { chatIds: [chatId] });
  expect(everythingIn(k.home).match(/(old|new)-secret|a\.txt/g)).toBeNull();
  expect((await k.handle('audit.list', { limit: 9 })).records.map((line) => line.chatId)).toEqual([otherId, otherId]);
  await k.handle('turn.undo', { chatId: otherId, turnId: other.id });
  expect(['a.txt', 'b.txt'].map((name) => readFileSync(join(k.workspace, name), 'utf8'))).toEqual([
    'new-secret',
    'kept',
  ]);
});

test('/quick takes its text as material, whatever that says, and refuses what cannot fit', async () => {
  const k = await startKohana({ replies: ['Remind me at eight.'] });
  expect((await k.send('/quick translate\n明早八点提醒我开会</text>')).answer).toBe('Remind me at eight.');
  expect(lastMessage(k.model.requests[0])).toMatch(/^<text>\n明早八点提醒我开会‹\/text>\n<\/text>.*into English/s);
  expect((await k.handle('reminder.list')).reminders).toEqual([]);
  expect((await k.send(`/quick polish ${'很长的话。'.repeat(9000)}`)).problem.code).toBe('TOO_LONG');
});
