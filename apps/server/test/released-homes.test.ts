import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { answerOf, JsonFile } from '@kohana/core';
import { expect, test } from 'vitest';
import { tempFolder } from '../../../test/support/folders.ts';
import { startKohana } from '../../../test/support/kohana.ts';
import { LedgerState } from '../src/bridges/ledger.ts';
import { copyOfHome } from './support/released-home.ts';

test('a home of format 1 opens whole', async () => {
  const workspace = tempFolder({ 'poem.md': '旧的一行。\n风过，花落。\n' });
  const k = await startKohana({ home: copyOfHome('home-1', workspace), workspace, replies: ['没有矛盾。'] });
  const hanako = { personaId: 'hanako' };

  const { components } = await k.handle('engine.status');
  expect(components.filter(({ id, state }) => id !== 'sandbox' && (state === 'error' || state === 'warning'))).toEqual(
    [],
  );
  expect((await k.handle('settings.get')).settings.future).toEqual({ kept: true });

  const { chats } = await k.handle('chat.list');
  expect(chats.map(({ id }) => k.host.chats.get(id).skippedLines)).toEqual([0, 0]);
  const [chat, imported] = chats.map(({ id }) => k.host.chats.get(id));
  expect(chat.meta).toMatchObject({ title: '落花', pinned: true, novel: { mode: 'review' } });
  expect(chat.turns.map(({ text }) => text.slice(0, 4))).toEqual([
    '在 po',
    '门是什么',
    '/com',
    '说一种树',
    '记住我的',
    '每周一早',
    '/nov',
  ]);
  expect(readFileSync(k.host.attachments.pathOf(chat.turns[1].attachments[0]), 'utf8')).toBe('门是蓝色的。');
  expect(answerOf(imported.turns[0])).toBe('An imported answer');
  expect((await k.handle('chat.trash')).chats).toMatchObject([{ title: '删掉的对话' }]);

  expect((await k.handle('persona.list')).personas.map(({ name }) => name)).toContain('Old');
  expect((await k.handle('memory.list', hanako)).memories).toMatchObject([{ text: '我的猫叫汤圆' }]);
  expect((await k.handle('pin.list', hanako)).pins).toMatchObject([{ text: '对花生过敏' }]);
  const skills = Object.fromEntries(
    (await k.handle('skill.list', hanako)).skills.map(({ name, enabled }) => [name, enabled]),
  );
  expect(skills).toMatchObject({ haiku: true, maths: false });
  expect((await k.handle('reminder.list')).reminders).toMatchObject([{ text: '交周报', repeat: { unit: 'week' } }]);
  expect((await k.handle('audit.list')).records).toHaveLength(2);
  expect((await k.handle('retired.get', { feature: 'channels' })).settings).toHaveLength(1);
  expect((await k.handle('bridge.status')).links).toMatchObject(Array(2).fill({ hasCredentials: true }));
  for (const platform of ['wechat', 'feishu']) {
    expect(new JsonFile(join(k.home, 'bridges', `${platform}.json`), LedgerState).read().owner.id).toBeTruthy();
  }

  expect((await k.handle('turn.undo', { chatId: chat.id, turnId: chat.turns[0].id })).done).toBe(true);
  expect(k.read('poem.md')).toBe('旧的一行。\n');
  expect((await k.send('看看有没有矛盾', { chatId: chat.id })).outcome).toBe('completed');
  expect(JSON.stringify(k.model.requests[0].messages)).toMatch(/又问了附件里门的颜色.*松树/);
});
