import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { answering, lastMessage, startKohana } from '../../../test/support/kohana.ts';
import { startReader, unsure } from '../../../test/support/scripted-reader.ts';

beforeEach(() => vi.useFakeTimers({ now: new Date(2026, 11, 25, 14), toFake: ['Date', 'setTimeout', 'clearTimeout'] }));
afterEach(() => vi.useRealTimers());

const answer = answering({
  提醒我交报告: 'remind: | | | 交报告',
  '我有哪些提醒？': 'list',
  '[just set] 我有哪些提醒？': 'list',
});
const fired = (k) => k.events.filter(({ type }) => type === 'reminder.due');
const cards = (k, chatId = k.chatId) =>
  k.host.chats.get(chatId).turns.flatMap(({ steps }) => steps.filter(({ kind }) => kind === 'reminder.due'));
const listed = async (k) => (await k.handle('reminder.list')).reminders;

test('a reminder is set with no model, echoes its exact date, and fires once', async () => {
  const k = await startKohana({ start: true });
  expect((await k.send('明早 8 点提醒我交报告')).answer).toContain('2026年12月26日（周六）08:00 提醒你：交报告');
  expect(k.model.requests).toEqual([]);
  vi.setSystemTime(new Date(2026, 11, 26, 7, 59));
  vi.advanceTimersByTime(59_000);
  expect(fired(k)).toEqual([]);
  vi.advanceTimersByTime(1000);
  expect(fired(k)).toMatchObject([{ chatId: k.chatId, missed: false, text: { zh: '提醒：交报告' } }]);
  await k.restart();
  vi.advanceTimersByTime(120_000);
  expect([fired(k).length, cards(k).length, await listed(k)]).toEqual([1, 1, []]);
});

test('after a long sleep a repeat is delivered once, as missed, and goes on', async () => {
  const k = await startKohana({ start: true });
  await k.send('remind me every Monday at 9 to plan the week');
  vi.setSystemTime(new Date(2027, 0, 13, 12));
  vi.advanceTimersByTime(60_000);
  expect(fired(k).map(({ text }) => text.en)).toEqual([
    'Missed reminder (due Monday 28 December 2026 at 09:00): plan the week',
  ]);
  expect((await listed(k))[0].when.en).toBe('Monday 18 January 2027 at 09:00, then every Monday');
});

test('only a started engine delivers, a window that opens later is told, and a crash after the card logs no second one', async () => {
  const k = await startKohana();
  await k.send('remind me in 5 minutes to stretch');
  const path = join(k.home, 'reminders.json');
  const pending = readFileSync(path);
  vi.advanceTimersByTime(600_000);
  expect(fired(k)).toEqual([]);
  await k.engine.start();
  expect(fired(k)).toMatchObject([{ missed: true }]);
  expect((await k.handle('reminder.takeUnseen')).notices).toHaveLength(1);
  expect((await k.handle('reminder.takeUnseen')).notices).toEqual([]);
  writeFileSync(path, pending);
  await k.restart();
  await k.engine.start();
  expect([fired(k).length, cards(k).length, await listed(k)]).toEqual([1, 1, []]);
});

test('a reminder outlives its chat', async () => {
  const k = await startKohana({ start: true });
  await k.send('remind me in 5 minutes to stretch');
  await k.handle('chat.delete', { chatId: k.chatId });
  vi.advanceTimersByTime(300_000);
  expect(cards(k, fired(k)[0].chatId)).toMatchObject([{ text: { en: 'Reminder: stretch' } }]);
});

test('a missing time is asked for, an edited message moves its reminder, and /reminders cancels', async () => {
  const k = await startKohana({ answer });
  expect((await k.send('提醒我交报告')).answer).toMatch(/^什么时候/);
  await k.send('明早8点');
  const { id } = await k.send('今晚8点提醒我跑步');
  await k.ended((await k.handle('chat.resend', { chatId: k.chatId, turnId: id, text: '今晚9点提醒我跑步' })).turnId);
  expect((await k.send('我有哪些提醒？')).answer).toMatch(/^1\. .*21:00 · 跑步\n2\. .*08:00 · 交报告\n\n/);
  await k.send('/reminders cancel 1');
  expect(await listed(k)).toMatchObject([{ text: '交报告' }]);
});

test('改成9点 and 算了 act on the reminder just set, with no model', async () => {
  const k = await startKohana();
  await k.send('后天8点提醒我还书');
  await k.send('明早8点提醒我交报告');
  expect((await k.send('改成9点')).answer).toContain('12月26日（周六）09:00 提醒你：交报告');
  expect((await k.send('算了')).answer).toMatch(/^已取消：.*09:00 · 交报告$/);
  expect([await listed(k), k.model.requests]).toMatchObject([[{ text: '还书' }], []]);
});

test('the model says what other words want, and in doubt nothing changes', async () => {
  vi.useRealTimers().useFakeTimers({ now: new Date(2026, 11, 25, 14), toFake: ['Date'] });
  let form = '';
  const k = await startKohana({ answer: () => form, replies: () => '好的。' });
  const say = async (message, wish, when, what) => {
    form = `${wish}: | | ${when} | ${what}`;
    return (await k.send(message)).answer;
  };
  await k.send('明早8点提醒我交报告');
  expect(await say('帮我定个后天早上7点的闹钟', 'remind', '后天早上7点', '')).toContain('12月27日（周日）07:00');
  expect(await say('张总提醒我明天开会，怎么回复', 'none', '', '')).toBe('好的。');
  expect(await say('把交报告的提醒改到10点', 'reschedule', '10点', '交报告')).toContain('12月26日（周六）10:00');
  expect(await say('明早10点那个挪到9点', 'reschedule', '9点', '')).toContain('12月26日（周六）09:00');
  expect(await say('取消买菜的提醒', 'cancel', '', '买菜')).toMatch(/^提醒还没有改动[\s\S]*1\. .*交报告/);
  expect(await say('取消提醒', 'cancel', '', '')).toMatch(/^提醒还没有改动/);
  expect(await say('明天不用提醒我了', 'cancel', '明天', '')).toMatch(/^已取消.*交报告$/);
  expect(await listed(k)).toMatchObject([{ text: '' }]);
});

test("an edited answer to 'when?' moves its reminder, and a later turn's reminder stays", async () => {
  const k = await startKohana({ answer });
  await k.send('提醒我交报告');
  const { id } = await k.send('明早8点');
  await k.send('今晚8点提醒我跑步');
  await k.ended((await k.handle('chat.resend', { chatId: k.chatId, turnId: id, text: '明早9点' })).turnId);
  expect((await k.send('我有哪些提醒？')).answer).toMatch(/^1\. .*20:00 · 跑步\n2\. .*09:00 · 交报告\n\n/);
});

test('a request inside a larger job goes to the model, which is told that nothing was set', async () => {
  vi.useRealTimers();
  const k = await startKohana({ replies: ['It means…'], answer: () => 'none' });
  await k.send('Explain tides, then remind me at 5 to swim');
  expect(lastMessage(k.model.requests[0])).toContain('cannot set a reminder');
  expect(await listed(k)).toEqual([]);
});

test('the reading leads to a reminder, also from a label that looks like it, and talk is handed back', async () => {
  vi.useRealTimers().useFakeTimers({ now: new Date(2026, 11, 25, 14), toFake: ['Date'] });
  const k = await startReader({
    says: ['remind', unsure({ remind: 0.85, ask: 0.15 }), '那你早点睡。', unsure({ edit: 0.8, remind: 0.2 })],
    answer: answering({
      后天七点戳我一下去晨跑: 'remind: | 后天 | 七点 | 晨跑',
      奶奶总催我睡觉: 'none',
      晨跑那个改到八点: 'reschedule: | | 八点 | 晨跑',
    }),
  });
  expect((await k.send('后天七点戳我一下去晨跑')).answer).toContain('12月27日（周日）07:00 提醒你：晨跑');
  await k.newChat();
  expect((await k.send('奶奶总催我睡觉')).answer).toBe('那你早点睡。');
  const moved = await k.send('晨跑那个改到八点');
  expect(moved).toMatchObject({ outcome: 'completed', answer: expect.stringContaining('12月27日（周日）08:00') });
  expect(await listed(k)).toHaveLength(1);
});

test('a plan that is only mentioned sets nothing, and a wish that may be new moves nothing', async () => {
  const replies = {
    明天下午三点开会: [unsure({ remind: 0.8, none: 0.2 })],
    后天十点叫我去答辩: [unsure({ reschedule: 0.6, remind: 0.4 }), 'reschedule: | 后天 | 十点 | 答辩'],
  };
  vi.useRealTimers();
  const k = await startReader({
    says: [unsure({ remind: 0.6, chat: 0.4 }), '好的。', 'remind'],
    answer: (text) => replies[text].shift(),
  });
  expect((await k.send('明天下午三点开会')).answer).toBe('好的。');
  await k.send('后天十点叫我去答辩');
  expect(await listed(k)).toMatchObject([{ text: '答辩' }]);
});

test.each(['{"reminders": [', '{"version": 2}'])(
  'a file that holds %s is reported and never saved over',
  async (content) => {
    const k = await startKohana();
    const path = join(k.home, 'reminders.json');
    writeFileSync(path, content);
    await k.engine.start();
    expect(await k.send('remind me at 5 to swim')).toMatchObject({
      outcome: 'failed',
      problem: { message: { en: expect.stringContaining(path) } },
    });
    expect(readFileSync(path, 'utf8')).toBe(content);
  },
);
