import { afterEach, expect, test, vi } from 'vitest';
import { nextRepeat } from '../src/reminders/calendar.ts';
import { readAnswer, readReminder } from '../src/reminders/request.ts';
import { describeWhen } from '../src/reminders/wording.ts';

afterEach(() => vi.unstubAllEnvs());

/** A Friday, at two in the afternoon. */
const now = () => new Date(2026, 11, 25, 14, 0);
const local = (at) => new Date(at).toLocaleString('sv').slice(0, 16);

function summary(request) {
  if (request?.kind !== 'set') return request?.kind ?? 'not a reminder';
  const often = describeWhen(request).en.split(', then ')[1];
  return [local(request.dueAt).replace('2026-', ''), request.text, often].filter(Boolean).join(' | ');
}

// Model-labelled: a message, and what it should set.
const CASES = `
明早 8 点提醒我交报告 → 12-26 08:00 | 交报告
提醒我明天下午三点半给妈妈打电话。 → 12-26 15:30 | 给妈妈打电话
请在明天１５：３０提醒我一下开会好吗？ → 12-26 15:30 | 开会
一个半小时后提醒我关火 → 12-25 15:30 | 关火
1小时20分钟后提醒我喝一点水 → 12-25 15:20 | 喝一点水
过十分钟叫我 → 12-25 14:10
半小时后提醒我去3号楼 → 12-25 14:30 | 去3号楼
3点提醒我开会 → 12-25 15:00 | 开会
8点一刻提醒我看书 → 12-25 20:15 | 看书
今晚12点提醒我睡觉 → 12-26 00:00 | 睡觉
明天中午1点提醒我吃药 → 12-26 13:00 | 吃药
傍晚6点提醒我收衣服 → 12-25 18:00 | 收衣服
明天6点叫我起床 → 12-26 06:00 | 起床
凌晨2点提醒我看球 → 12-26 02:00 | 看球
后天提醒我还书 → 12-27 09:00 | 还书
明晚提醒我订票 → 12-26 20:00 | 订票
周五上午9点提醒我交周报 → 2027-01-01 09:00 | 交周报
下週一兩點提醒我開會 → 12-28 14:00 | 開會
下下周二提醒我复诊 → 2027-01-05 09:00 | 复诊
28号上午10点提醒我交房租 → 12-28 10:00 | 交房租
下个月5号提醒我还款 → 2027-01-05 09:00 | 还款
月底提醒我报销 → 12-31 09:00 | 报销
1月3日9点提醒我考试 → 2027-01-03 09:00 | 考试
3天后提醒我续费 → 12-28 09:00 | 续费
明天提醒我下午3点开会 → 12-26 15:00 | 开会
明天8点提醒我3点开会 → 12-26 08:00 | 3点开会
晚上8点提醒我明天交报告 → 12-25 20:00 | 明天交报告
明天8点提醒我准备周一的会 → 12-26 08:00 | 准备周一的会
明天8点提醒我写每周的总结 → 12-26 08:00 | 写每周的总结
明天8点提醒我写每日总结 → 12-26 08:00 | 写每日总结
明天8点提醒我买5号电池 → 12-26 08:00 | 买5号电池
明天下午3点开会，记得提醒我 → 12-26 15:00 | 开会
明天下午3点开会，2点提醒我 → 12-26 14:00 | 明天下午3点开会
明天下午3点开会，提前半小时提醒我 → 12-26 14:30 | 明天下午3点开会
每天早上8点提醒我吃药 → 12-26 08:00 | 吃药 | every day
每晚10点提醒我写日记 → 12-25 22:00 | 写日记 | every day
提醒我吃药，每天8点 → 12-26 08:00 | 吃药 | every day
每周一八点提醒我开例会 → 12-28 08:00 | 开例会 | every Monday
每周一三五晚上7点提醒我跑步 → 12-25 19:00 | 跑步 | every Monday, Wednesday, Friday
工作日9点提醒我打卡 → 12-28 09:00 | 打卡 | every Monday, Tuesday, Wednesday, Thursday, Friday
每月1号提醒我交房租 → 2027-01-01 09:00 | 交房租 | every month on day 1
每月底提醒我对账 → 12-31 09:00 | 对账 | every month on the last day
每隔两小时提醒我喝水 → 12-25 16:00 | 喝水 | every 2 hours
每年3月8日提醒我买花 → 2027-03-08 09:00 | 买花 | every year
remind me every Monday at 9 → 12-28 09:00 | every Monday
Remind me tomorrow at 8 am to hand in the report → 12-26 08:00 | hand in the report
Could you remind me to call May at 5pm, please? → 12-25 17:00 | call May
remind me to run for 20 minutes at 6pm → 12-25 18:00 | run for 20 minutes
remind me tomorrow to call Bob at 5 → 12-26 17:00 | call Bob
remind me to prepare Monday's slides tomorrow morning → 12-26 09:00 | prepare Monday's slides
remind me in 1 hour 20 minutes about the oven → 12-25 15:20 | the oven
remind me on the 28th at 8 in the evening to pay rent → 12-28 20:00 | pay rent
remind me on Jan 3 to renew the visa → 2027-01-03 09:00 | renew the visa
remind me at midnight to sleep → 12-26 00:00 | sleep
remind me at 5pm to plan next week → 12-25 17:00 | plan next week
Tomorrow at noon, remind me to eat → 12-26 12:00 | eat
remind me to send the weekly report on Monday → 12-28 09:00 | send the weekly report
remind me to stretch every 30 minutes → 12-25 14:30 | stretch | every 30 minutes
remind me every evening to lock up → 12-25 20:00 | lock up | every day
remind me every other Tuesday at 10am to water the plants → 12-29 10:00 | water the plants | every 2 weeks on Tuesday
remind me on the 5th of every month to pay → 2027-01-05 09:00 | pay | every month on day 5
set a reminder for tomorrow at 7:30 to pack → 12-26 07:30 | pack
明天提醒我问老师什么时候考试 → 12-26 09:00 | 问老师什么时候考试
设置一个明天9点的提醒 → 12-26 09:00
一周后提醒我还钱 → 2027-01-01 09:00 | 还钱
remind me at eight tomorrow to run → 12-26 08:00 | run
remind me 明天8点 交报告 → 12-26 08:00 | 交报告
Can you remind me the capital of France? → not a reminder
今天上午9点提醒我开会 → past
remind me yesterday at 9 to call → past
提醒我交报告 → no-time
remind me to buy milk → no-time
2月30日9点提醒我交税 → unclear
国庆节8点提醒我出发 → unclear
remind me on Feb 30 at 9 to pay → unclear
remind me what we said on Monday → not a reminder
You remind me of my sister → not a reminder
提醒我一下昨天说了什么 → not a reminder
以后叫我小王 → not a reminder
他明天叫我去吃饭，怎么拒绝 → not a reminder
老板叫我明天交报告 → not a reminder
老师提醒我明天交作业，我该先做哪科？ → not a reminder
第二天早上，母亲又提醒我带伞。 → not a reminder
这件事提醒我要经常备份 → not a reminder
She had to remind me to call at 5 → not a reminder
明天下午3点去接妈妈提醒我 → 12-26 15:00 | 去接妈妈
我怕忘了，提醒我交报告 → no-time
每周五晚上12点提醒我备份 → 12-26 00:00 | 备份 | every Saturday
明天不要提醒我了 → not a reminder
翻译：明天8点提醒我交报告 → not a reminder
帮我写个周报，然后明天8点提醒我交 → not a reminder
写一封邮件提醒我的同事明天开会 → not a reminder`;

test.each(
  CASES.trim()
    .split('\n')
    .map((line) => line.split(' → ')),
)('%s', async (message, expected) => {
  expect(summary(await readReminder(message, now()))).toBe(expected);
});

test('only a message that is nothing but a time answers "when?"', async () => {
  expect(summary(await readAnswer('那就明早8点吧', '交报告', now()))).toBe('12-26 08:00 | 交报告');
  expect(summary(await readAnswer('tomorrow at 8', 'call', now()))).toBe('12-26 08:00 | call');
  expect(await readAnswer('明天天气好不好', '交报告', now())).toBeUndefined();
});

test('repeats keep their local time over a change of the clocks, and their day over a short month', () => {
  vi.stubEnv('TZ', 'America/New_York');
  const following = (repeat, first, count) => {
    const times = [first.getTime()];
    while (times.length <= count)
      times.push(nextRepeat({ every: 1, hour: 9, minute: 0, ...repeat }, times.at(-1), times.at(-1)));
    return times.slice(1);
  };
  const saturday = new Date(2027, 2, 13, 9);
  expect(following({ unit: 'day' }, saturday, 1)).toEqual([saturday.getTime() + 23 * 3_600_000]);
  expect(following({ unit: 'month', day: 31 }, new Date(2027, 0, 31, 9), 2).map(local)).toEqual([
    '2027-02-28 09:00',
    '2027-03-31 09:00',
  ]);
  expect(following({ unit: 'week', every: 2, weekdays: [1, 5] }, new Date(2027, 0, 4, 9), 2).map(local)).toEqual([
    '2027-01-08 09:00',
    '2027-01-18 09:00',
  ]);
});
