import fc from 'fast-check';
import { expect, test } from 'vitest';
import { reflexIn } from '../src/reflexes/match.ts';

const match = (message) => reflexIn(message, () => 'Hanako');

test.each([
  [
    'greeting',
    [
      '你好',
      '您好！',
      '你好呀～',
      '早上好',
      '在吗？',
      'Hanako，你好',
      'hi',
      'Hello, Hanako!',
      'ＨＩ',
      'Good morning 👋',
    ],
  ],
  ['thanks', ['谢谢', '谢谢你！', '好的，谢谢', '辛苦了', 'thanks', 'Thank you so much.']],
  ['goodbye', ['再见', '拜拜啦', '晚安', 'bye', 'See you later!']],
  ['time', ['现在几点？', '几点了', '请问现在几点了', 'What time is it?', 'what’s the time']],
  ['date', ['今天几号', '今天星期几？', '今天是几月几日', "What's the date today?", 'what day is it']],
  ['identity', ['你是谁', '你叫什么名字？', 'Who are you?', "what's your name"]],
  ['status', ['状态', 'status']],
  ['help', ['帮助', '你能做什么？', 'help', 'What can you do?']],
])('%s', (kind, messages) => {
  expect(messages.filter((message) => match(message)?.kind !== kind)).toEqual([]);
});

test.each([
  '你好，帮我改一下 a.md',
  '谢谢，再加一段',
  '纽约现在几点',
  '会议几点',
  '好的',
  'ok',
  'Hanako',
  'hello.md',
  'help me write a letter',
  'hi, what time is it in Tokyo?',
  '2026-12-25',
  '138-0013-8000',
  '+86 13800138000',
  '3-5',
  '12/25',
  '1.2.3+4',
  '42',
  '-5',
  '2+',
  '(1+2',
  '2x+3=7',
  '1+1=3',
  '200+10%',
  '2^0.5',
  '9^9^9',
  '½+1',
  '3除6',
  '一百五加二',
  '算一下 3+4 并写入 a.md',
  '',
])('%j goes to the model', (message) => expect(match(message)).toBeUndefined());

test.each([
  ['1+1', '1 + 1 = 2'],
  ['0.1+0.2', '0.1 + 0.2 = 0.3'],
  ['（３＋４）×５＝？', '(3 + 4) × 5 = 35'],
  ['23乘以47等于多少', '23 × 47 = 1081'],
  ['二十三加七等于几', '23 + 7 = 30'],
  ['帮我算一下 1,200 / 8', '1200 ÷ 8 = 150'],
  ['What is 15% of 200?', '15% × 200 = 30'],
  ['what is 3-5', '3 - 5 = -2'],
  ['10 / 3', '10 ÷ 3 ≈ 3.3333333333'],
  ['2 / 3', '2 ÷ 3 ≈ 0.6666666667'],
  ['-2^2', '-2^2 = -4'],
  ['2^-2', '2^-2 = 0.25'],
  ['5²', '5^2 = 25'],
  ['50 x 2', '50 × 2 = 100'],
  ['5 - 5', '5 - 5 = 0'],
  ['99999999999999999999*9', '99999999999999999999 × 9 = 899999999999999999991'],
  ['1 / 0', undefined],
])('%s', (message, sum) => expect(match(message)).toMatchObject({ kind: 'arithmetic', sum }));

test('sums agree with ordinary precedence', () => {
  const number = fc.integer({ min: 1, max: 999 });
  fc.assert(
    fc.property(number, number, number, number, (a, b, c, d) => {
      expect(match(`${a} - ${b} * (${c} - ${d}) + ${a}`).sum.split('= ')[1]).toBe(String(a - b * (c - d) + a));
    }),
    { seed: 6 },
  );
});
