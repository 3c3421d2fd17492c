import { expect, test } from 'vitest';
import { writeFiles } from '../../../test/support/folders.ts';
import { startKohana } from '../../../test/support/kohana.ts';

const MESSAGES = {
  zh: ['你好', '谢谢', '再见', '现在几点', '今天几号', '你是谁', '状态', '帮助', '6乘7等于几'],
  en: ['hello', 'thanks', 'bye', 'what time is it', 'what day is it', 'who are you', 'status', 'help', 'what is 6*7'],
};

test.each(['zh', 'en'])(
  'nine kinds are answered in %s with no model, in a voice for each persona',
  async (language) => {
    const k = await startKohana();
    const voices = [];
    for (const personaId of ['hanako', 'butter', 'ming']) {
      await k.newChat({ personaId });
      const answers = [];
      for (const message of MESSAGES[language]) {
        const turn = await k.send(message);
        expect(turn.steps).toMatchObject([{ source: 'reflex' }]);
        expect(turn.answer).not.toMatch(/\{\w+\}|[,，] ?[.。]/);
        expect(/\p{sc=Han}/u.test(turn.answer) || /^\d/.test(turn.answer)).toBe(
          language === 'zh' || /^\d/.test(turn.answer),
        );
        answers.push(turn.answer);
      }
      const [, , , time, date, identity, status, help, sum] = answers;
      expect(time).toMatch(/\d:\d\d/);
      expect(date).toMatch(/20\d\d/);
      expect(identity.toLowerCase()).toContain(personaId);
      expect(status).toMatch(/Memory|记忆/);
      expect(help).toContain('/skill');
      expect(sum).toContain('6 × 7 = 42');
      voices.push(...answers);
    }
    expect(new Set(voices).size).toBe(27);
    expect(k.model.requests).toEqual([]);
  },
);

test('an instant reply can be asked of the model, and reflexes can be turned off', async () => {
  const k = await startKohana({ replies: ['One.', 'Two.', 'Three.'], settings: { userName: '$& {name}' } });
  const instant = await k.send('hello');
  expect(instant.answer).toContain('$& {name}');
  const again = await k.handle('chat.resend', {
    chatId: k.chatId,
    turnId: instant.id,
    options: { skipReflexes: true },
  });
  expect((await k.ended(again.turnId)).answer).toBe('One.');
  expect((await k.send('hello', { attachments: [k.host.attachments.add('a.txt', Buffer.from('text'))] })).answer).toBe(
    'Two.',
  );
  k.host.settings.update({ reflexes: false });
  expect((await k.send('1+1')).answer).toBe('Three.');
});

test.each([
  ['Shall I go on?', 'ok thanks', 'model'],
  ['要我继续吗？', '好的，谢谢', 'model'],
  ['Which column do you mean?', 'status', 'model'],
  ['How are the teams split?', '3+4', 'model'],
  ['会议在周五。', '几点？', 'model'],
  ['Shall I go on?', 'what time is it?', 'reflex'],
  ['There it is. Anything else?', 'thanks', 'reflex'],
  ['There it is.', 'thanks', 'reflex'],
])('after %j, %j is for the %s', async (reply, message, source) => {
  const k = await startKohana({ replies: [reply, 'More.'] });
  await k.send('Tell me a story');
  expect((await k.send(message)).steps).toMatchObject([{ source }]);
});

test('a persona made by hand has its own wording, or a plain one', async () => {
  const k = await startKohana();
  const text = '---\nname: Gull\nreplies:\n  greeting: Ahoy, {user}!\n  time: No idea.\n---\nA sailor.';
  writeFiles(k.host.home.persona('gull'), { 'persona.md': text });
  await k.newChat({ personaId: 'gull' });
  expect((await k.send('Hi, Gull')).answer).toBe('Ahoy!');
  expect((await k.send('what time is it')).answer).toMatch(/^It's \d/);
});

test('reflexes and memory come back after /novel off', async () => {
  const k = await startKohana({ files: { 'book.md': 'Mara rowed out.' } });
  await k.send('/novel open book.md');
  await k.send('/novel off');
  expect(k.host.chats.get(k.chatId).meta.novel).toMatchObject({ mode: null });
  expect((await k.send('hello')).steps).toMatchObject([{ source: 'reflex' }]);
  expect((await k.send('记住：我对花生过敏')).cards).toMatchObject([{ kind: 'memory' }]);
});

test('a follow-up gets the sum just before it, but no greeting and no older sum', async () => {
  const k = await startKohana({ replies: () => 'Fine.' });
  const instant = async (text) => (await k.send(text)).briefing.notes.filter(({ kind }) => kind === 'instant');
  await k.send('23*47');
  expect(await instant('再乘以 2')).toMatchObject([{ text: expect.stringMatching(/23\*47.*1,?081/s) }]);
  expect(await instant('Name a tree')).toEqual([]);
  await k.send('hello');
  expect(await instant('Name a fish')).toEqual([]);
});
