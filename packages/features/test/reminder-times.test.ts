import { afterEach, expect, test, vi } from 'vitest';
import { nextRepeat } from '../src/reminders/calendar.ts';
import { duesAfterMove, duesOf } from '../src/reminders/due-time.ts';
import { exactFollowUpIn, exactWishIn } from '../src/reminders/exact-forms.ts';
import { wishFrom } from '../src/reminders/request.ts';
import { parseTime } from '../src/reminders/time-phrase.ts';
import { grant } from '../src/reminders/wishes.ts';
import { describeWhen } from '../src/reminders/wording.ts';

afterEach(() => vi.unstubAllEnvs());

const local = (at) => new Date(at).toLocaleString('sv').slice(0, 16);
const rowsOf = (table) =>
  table
    .trim()
    .split('\n')
    .map((line) => line.split(' → '));

function summary(due) {
  const often = describeWhen(due).en.split(', then ')[1];
  return [local(due.dueAt).replace('2026-', ''), due.text, often].filter(Boolean).join(' | ');
}

/** `form` is what the model fills in, as "time / task". Today is a Friday, at two in the afternoon. */
function resultOf(message, form) {
  const wish = exactWishIn(message) ?? (form && wishFrom('set', form.replaceAll('/', '|'), message));
  if (!wish) return 'left to the model';
  const context = { schedule: { add: (added) => added }, origin: {}, justSet: [], now: new Date(2026, 11, 25, 14) };
  const { set, say } = grant(context, wish);
  if (set) return set.map(summary).join(' & ');
  return say.en.includes('has passed') ? 'past' : say.en.startsWith('When') ? 'no-time' : 'unclear';
}

// Model-labelled: a message, what it should set and, where it is no exact form, the model's part.
const CASES = `
明早 8 点提醒我交报告 → 12-26 08:00 | 交报告
房贷28号扣，27号晚上八点提醒我转钱 → 12-27 20:00 | 转钱 → 28 / 27 / 晚上八点 / 转钱
昨晚两点才睡，今晚十点半催我洗漱 → 12-25 22:30 | 洗漱 → 今晚十点半 / 洗漱
明早8点提醒我吃药，晚上9点也要 → unclear → 明早 / 8点 / 吃药
每天8点提醒我吃药，周末除外 → unclear → 每天 / 8点 / 吃药
国庆之后 周五8点提醒我交表 → unclear → 周五 / 8点 / 交表
下周一一早8点50提醒我盖章 → 12-28 08:50 | 盖章
明早十点的火车，发车前九十分钟提醒我出门 → 12-26 08:30 | 火车 出门 → 明早 / 十点 / 火车 / 发车前九十分钟 / 出门
Bread is in, ping me in 35 minutes to check it → 12-25 14:35 | check it → 35 minutes / 检查烤箱
提醒我明天下午三点半给妈妈打电话。 → 12-26 15:30 | 给妈妈打电话 → 明天 / 下午三点半 / 给妈妈打电话
请在明天１５：３０提醒我一下开会好吗？ → 12-26 15:30 | 开会 → 明天 / 15:30 / 开会
一个半小时后提醒我关火 → 12-25 15:30 | 关火
1小时20分钟后提醒我喝一点水 → 12-25 15:20 | 喝一点水 → 1小时20分钟后 / 喝一点水
过十分钟叫我 → 12-25 14:10 → 过十分钟 /
半小时后提醒我去3号楼 → 12-25 14:30 | 去3号楼 → 半小时后 / 去3号楼
3点提醒我开会 → 12-25 15:00 | 开会
8点一刻提醒我看书 → 12-25 20:15 | 看书
今晚12点提醒我睡觉 → 12-26 00:00 | 睡觉
明天中午1点提醒我吃药 → 12-26 13:00 | 吃药
傍晚6点提醒我收衣服 → 12-25 18:00 | 收衣服
明天6点叫我起床 → 12-26 06:00 | 起床 → 明天 / 6点 / 起床
凌晨2点提醒我看球 → 12-26 02:00 | 看球
后天提醒我还书 → 12-27 09:00 | 还书 → 后天 / 还书
明晚提醒我订票 → 12-26 20:00 | 订票 → 明晚 / 订票
周五上午9点提醒我交周报 → 2027-01-01 09:00 | 交周报
下週一兩點提醒我開會 → 12-28 14:00 | 開會
下下周二提醒我复诊 → 2027-01-05 09:00 | 复诊 → 周二 / 复诊
28号上午10点提醒我交房租 → 12-28 10:00 | 交房租
下个月5号提醒我还款 → 2027-01-05 09:00 | 还款 → 下个月5号 / 还款
月底提醒我报销 → 12-31 09:00 | 报销 → 月底 / 报销
1月3日9点提醒我考试 → 2027-01-03 09:00 | 考试
3天后提醒我续费 → 12-28 09:00 | 续费 → 3天后 / 续费
明天提醒我下午3点开会 → 12-26 15:00 | 开会 → 明天 / 下午3点 / 开会
明天8点提醒我3点开会 → 12-26 08:00 | 3点开会 → 明天 / 8点 / 3点开会
晚上8点提醒我明天交报告 → 12-25 20:00 | 明天交报告 → 晚上8点 / 明天交报告
明天8点提醒我准备周一的会 → 12-26 08:00 | 准备周一的会 → 明天 / 8点 / 准备周一的会
明天8点提醒我写每周的总结 → 12-26 08:00 | 写每周的总结 → 明天 / 8点 / 写每周的总结
明天8点提醒我写每日总结 → 12-26 08:00 | 写每日总结 → 明天 / 8点 / 写每日总结
明天8点提醒我买5号电池 → 12-26 08:00 | 买5号电池 → 明天 / 8点 / 买5号电池
明天下午3点开会，记得提醒我 → 12-26 15:00 | 开会 → 明天下午3点 / 开会
明天下午3点开会，2点提醒我 → unclear → 2点 / 开会
明天下午3点开会，提前半小时提醒我 → 12-26 14:30 | 开会 → 明天 / 下午3点 / 开会
每天早上8点提醒我吃药 → 12-26 08:00 | 吃药 | every day
每晚10点提醒我写日记 → 12-25 22:00 | 写日记 | every day
提醒我吃药，每天8点 → 12-26 08:00 | 吃药 | every day → 每天8点 / 吃药
每周一八点提醒我开例会 → 12-28 08:00 | 开例会 | every Monday
每周一三五晚上7点提醒我跑步 → 12-25 19:00 | 跑步 | every Monday, Wednesday, Friday
工作日9点提醒我打卡 → 12-28 09:00 | 打卡 | every Monday, Tuesday, Wednesday, Thursday, Friday
每月1号提醒我交房租 → 2027-01-01 09:00 | 交房租 | every month on day 1 → 每月 / 1号 / 交房租
每月底提醒我对账 → 12-31 09:00 | 对账 | every month on the last day → 每月底 / 对账
每隔两小时提醒我喝水 → 12-25 16:00 | 喝水 | every 2 hours → 每隔两小时 / 喝水
每年3月8日提醒我买花 → 2027-03-08 09:00 | 买花 | every year → 每年 / 3月8日 / 买花
remind me every Monday at 9 → 12-28 09:00 | every Monday → every Monday / at 9 /
Remind me tomorrow at 8 am to hand in the report → 12-26 08:00 | hand in the report
Could you remind me to call May at 5pm, please? → 12-25 17:00 | call May → 5pm / call May
remind me to run for 20 minutes at 6pm → 12-25 18:00 | run for 20 minutes → at 6pm / run for 20 minutes
remind me tomorrow to call Bob at 5 → 12-26 17:00 | call Bob → tomorrow / at 5 / call Bob
remind me to prepare Monday's slides tomorrow morning → 12-26 09:00 | prepare Monday's slides → tomorrow morning / prepare Monday's slides
remind me in 1 hour 20 minutes about the oven → 12-25 15:20 | the oven → in 1 hour 20 minutes / the oven
remind me on the 28th at 8 in the evening to pay rent → 12-28 20:00 | pay rent
remind me on Jan 3 to renew the visa → 2027-01-03 09:00 | renew the visa → Jan 3 / renew the visa
remind me at midnight to sleep → 12-26 00:00 | sleep
remind me at 5pm to plan next week → 12-25 17:00 | plan next week → at 5pm / plan next week
Tomorrow at noon, remind me to eat → 12-26 12:00 | eat
remind me to send the weekly report on Monday → 12-28 09:00 | send the weekly report → on Monday / send the weekly report
remind me to stretch every 30 minutes → 12-25 14:30 | stretch | every 30 minutes → every 30 minutes / stretch
remind me every evening to lock up → 12-25 20:00 | lock up | every day → every evening / lock up
remind me every other Tuesday at 10am to water the plants → 12-29 10:00 | water the plants | every 2 weeks on Tuesday
remind me on the 5th of every month to pay → 2027-01-05 09:00 | pay | every month on day 5 → every month / the 5th / pay
set a reminder for tomorrow at 7:30 to pack → 12-26 07:30 | pack → tomorrow / 7:30 / pack
明天提醒我问老师什么时候考试 → 12-26 09:00 | 问老师什么时候考试 → 明天 / 问老师什么时候考试
设置一个明天9点的提醒 → 12-26 09:00 → 明天9点 / 
一周后提醒我还钱 → 2027-01-01 09:00 | 还钱 → 一周后 / 还钱
remind me at eight tomorrow to run → 12-26 08:00 | run
remind me 明天8点 交报告 → 12-26 08:00 | 交报告 → 明天 / 8点 / 交报告
Can you remind me the capital of France? → left to the model
今天上午9点提醒我开会 → past
remind me yesterday at 9 to call → past
提醒我交报告 → no-time → / 交报告
remind me to buy milk → no-time → / buy milk
2月30日9点提醒我交税 → unclear
国庆节8点提醒我出发 → 2027-10-01 08:00 | 出发
remind me on Feb 30 at 9 to pay → unclear
remind me what we said on Monday → left to the model
You remind me of my sister → left to the model
提醒我一下昨天说了什么 → left to the model
以后叫我小王 → left to the model
他明天叫我去吃饭，怎么拒绝 → left to the model
老板叫我明天交报告 → left to the model
老师提醒我明天交作业，我该先做哪科？ → left to the model
第二天早上，母亲又提醒我带伞。 → left to the model
这件事提醒我要经常备份 → left to the model
She had to remind me to call at 5 → left to the model
明天下午3点去接妈妈提醒我 → 12-26 15:00 | 去接妈妈 → 明天下午3点 / 去接妈妈
我怕忘了，提醒我交报告 → no-time →  / 交报告
每周五晚上12点提醒我备份 → 12-26 00:00 | 备份 | every Saturday
明天不要提醒我了 → left to the model
翻译：明天8点提醒我交报告 → left to the model
帮我写个周报，然后明天8点提醒我交 → left to the model
写一封邮件提醒我的同事明天开会 → left to the model
喊我起床 → no-time → / 起床
明早7点喊我起床 → 12-26 07:00 | 起床 → 明早 / 7点 / 起床
明天叫我小王 → left to the model
张总提醒我明天开会，怎么回复 → left to the model
remind me to pay the day before Friday → left to the model
发工资那天8点提醒我还款 → unclear → 发工资那天8点 / 还款
发工资那天8点提醒我还款 → unclear → 8点 / 还款
定个下下周二的闹钟 → 2027-01-05 09:00 → 周二 / 
定个闹钟 → no-time → 明早7点 / 
每天8点提醒我吃药，周末除外 → unclear → 每天 / 8点 / 吃药
周五之前提醒我交稿 → unclear → 周五 / 交稿
清明节早上8点提醒我扫墓 → 2027-04-05 08:00 | 扫墓 → 早上8点 / 扫墓
每隔一周的周三8点提醒我倒垃圾 → 12-30 08:00 | 倒垃圾 | every 2 weeks on Wednesday
明天三点差一刻提醒我出门 → 12-26 14:45 | 出门
大年初一早上8点提醒我拜年 → 2027-02-06 08:00 | 拜年
remind me in 20min to stir → 12-25 14:20 | stir
ping me a week from Monday at 3pm about tax → unclear → Monday / at 3pm / tax
明天两点面试 开始前十分钟喊我一下 → 12-26 13:50 | 面试 → 明天 / 两点 / 面试 / 开始前十分钟 / 喊我一下
明天提醒我把第三章发给编辑 → 12-26 09:00 | 把第三章发给编辑 → 明天 / 第三章 / 发给编辑
晚上十点半喊我去食堂充饭卡 → 12-25 22:30 | 去食堂充饭卡 → 晚上十点半 / 去食堂 / 充饭卡
明天晚上七点半叫我跟外婆视频 → 12-26 19:30 | 跟外婆视频 → 明天 / 晚上七点半 / 视频
明天两点面试 提前半小时叫我 → 12-26 13:30 | 面试 → 明天两点 / 面试 / 提前半小时
下周一10点 开题 到时候喊我 → 12-28 10:00 | 开题 → 下周一 / 10点 / 开题 / 到时候喊我
周六早7点 体检空腹 设个闹钟 → 12-26 07:00 | 体检 空腹 → 周六 / 早7点 / 体检 / 空腹 /
每过40分钟喊我活动 → 12-25 14:40 | 活动 | every 40 minutes → 每过40分钟 / 活动
ping me at 7 on payday to pay Sam → unclear → at 7 / on payday / pay Sam
520晚上八点叫我订花 → unclear → 晚上八点 / 订花
a week from tomorrow at 4pm remind me to call → 2027-01-02 16:00 | call
明天8点开会的话提醒我一声，另外把上个季度的三份报告合成一份再翻译成英文 → left to the model → 明天8点 / 开会`;

test.each(rowsOf(CASES).map(([message, expected, form]) => [message, expected, form]))(
  '%s',
  (message, expected, form) => {
    expect(resultOf(message, form)).toBe(expected);
  },
);

/** A Tuesday. */
const today = () => new Date(2026, 11, 29, 14);

test.each(
  rowsOf(`
下周日 → 2027-01-10 09:00
下周一早上8点 → 2027-01-04 08:00
周五晚上 → 2027-01-01 20:00
每年农历八月十五 → 2027-09-15 09:00 | every year on day 15 of lunar month 8
每个农历十五 → 2027-01-22 09:00 | every lunar month on day 15
每周四下午两点提前十分钟 → 12-31 13:50 | every Thursday
春节 → 2027-02-06 09:00
除夕晚上8点 → 2027-02-05 20:00
每月初一和十五 → 2027-01-08 09:00 | every lunar month on day 1 & 2027-01-22 09:00 | every lunar month on day 15
每月第二个周三 → 2027-01-13 09:00 | every month on the second Wednesday
每月最后一个周五下午3点 → 2027-01-29 15:00 | every month on the last Friday
first Monday of every month → 2027-01-04 09:00 | every month on the first Monday
3pm Tokyo time → 12-30 06:00
明天纽约时间上午9点 → 12-30 14:00
周一到周五 → 12-30 09:00 | every Monday, Tuesday, Wednesday, Thursday, Friday
俩小时后 → 12-29 16:00
每天早晚八点 → 12-30 08:00 | every day & 12-29 20:00 | every day
每月1号和15号 → 2027-01-01 09:00 | every month on day 1 & 2027-01-15 09:00 | every month on day 15
half past 8 → 12-29 20:30
tomorrow at a quarter to 9 → 12-30 08:45
周三十点 → 12-30 10:00
明天八点二十 → 12-30 08:20
下周的今天下午三点 → 2027-01-05 15:00
每周1、3、5晚上7点 → 12-30 19:00 | every Monday, Wednesday, Friday
周五5点 → 2027-01-01 17:00
每月最后一个工作日下午五点 → 12-31 17:00 | every month on the last workday
从下周一开始每天早上七点 → 2027-01-04 07:00 | every day
清明早上七点 → 2027-04-05 07:00
中秋节前一天晚上八点 → 2027-09-14 20:00
母亲节 → 2027-05-09 09:00
明天这个时候 → 12-30 14:00
3.28早上8点 → 2027-03-28 08:00
明早7.30 → 12-30 07:30
the third Thursday of next month at 2pm → 2027-01-21 14:00
second Sunday in May at 9am → 2027-05-09 09:00
on Weds at 9am → 12-30 09:00
every June 3rd at 9am → 2027-06-03 09:00 | every year
每年冬至 → unclear
下个工作日早上九点 → unclear
3/4 at 9am → unclear
1月4日周一 → 2027-01-04 09:00
1月4日周二 → unclear
明天后天 → unclear
25点 → unclear
3pm Narnia time → unclear
every day at 9 Tokyo time → unclear
下个月第五个周三 → unclear`),
)('the time %s', (words, expected) => {
  vi.stubEnv('TZ', 'UTC');
  const fields = parseTime(words);
  expect((fields ? duesOf(fields, today()) : []).map(summary).join(' & ') || 'unclear').toBe(expected);
});

test.each([
  ['明晚8点', '9点', '12-30 21:00'],
  ['明早8点', '后天', '12-31 08:00'],
  ['明早8点', '下午3点', '12-30 15:00'],
  ['明早8点', '推迟半小时', '12-30 08:30'],
  ['每周一8点', '9点', '2027-01-04 09:00 | every Monday'],
  ['每周一8点', '周四', '12-31 08:00 | every Thursday'],
])('%s, moved to %s', (first, then, expected) => {
  const [due] = duesOf(parseTime(first), today());
  expect(duesAfterMove(due, parseTime(then), today()).map(summary)).toEqual([expected]);
});

test('only a message that is nothing but a time answers "when?"', () => {
  expect(exactFollowUpIn('明早8点吧', true).when).toBe('明早8点');
  expect(exactFollowUpIn('tomorrow at 8', true).when).toBe('tomorrow at 8');
  expect(exactFollowUpIn('明天天气好不好', true)).toBeUndefined();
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
  const midAutumn = { unit: 'year', day: 15, lunar: { month: 8 } };
  expect(following(midAutumn, new Date(2027, 8, 15, 9), 1).map(local)).toEqual(['2028-10-03 09:00']);
  const secondWednesday = { unit: 'month', nth: 2, weekdays: [3] };
  expect(following(secondWednesday, new Date(2027, 0, 13, 9), 1).map(local)).toEqual(['2027-02-10 09:00']);
});
