import fc from 'fast-check';
import { expect, test } from 'vitest';
import { exactOrderIn } from '../src/memory/exact-forms.ts';
import { blankIn, fills } from '../src/memory/reflex.ts';
import { looksSecret } from '../src/memory/secret.ts';
import { clausesOf } from '../src/memory/wording.ts';

test.each([
  ['记住：我对花生过敏。', { verb: 'remember', text: '我对花生过敏' }],
  ['记住 周三开会', { verb: 'remember', text: '周三开会' }],
  ['Remember: I like tea', { verb: 'remember', text: 'I like tea' }],
  ['忘记：花生', { verb: 'forget', text: '花生' }],
  ['Forget that.', { verb: 'forget-last', text: '' }],
  ['记住单词太难了', undefined],
  ['忘记我的学号了', undefined],
  ['Remember that day?', undefined],
])('%s as an exact form', (message, order) => expect(exactOrderIn(message)).toEqual(order));

test.each([
  ['我的猫叫团子', '我的猫叫什么名字？', true],
  ['我的手机号是13800138000', '我的电话是多少', true],
  ['我对花生过敏', '我对什么过敏', true],
  ['我住在杭州', '我住哪里', true],
  ['my phone number is 555-0100', "What's my phone number?", true],
  ['I live in Leeds', 'Where do I live?', true],
  ['I am allergic to peanuts', 'what am I allergic to', true],
  ['我的猫叫团子', '我的猫在哪里', false],
  ['我对花生过敏', '花生是什么', false],
  ['我对花生过敏', '我为什么对花生过敏', false],
  ['我妈妈的手机号是13900139000', '我的手机号是多少', false],
  ['My sister is a doctor', 'Where is my sister?', false],
  ['my phone number is 555-0100', "What's my phone number and can you write it to a.md?", false],
])('%s answers %s: %s', (memory, question, expected) => {
  const blank = blankIn(question);
  expect(Boolean(blank && fills(memory, blank))).toBe(expected);
});

test.each([
  ['我的密码是芝麻开门', true],
  ['wifi密码12345678', true],
  ['银行卡密码：６６８８９９', true],
  ['the password for my email is hunter2', true],
  ['my PIN is 4821', true],
  ['hunter2 is my password', true],
  ['API key = abc123def', true],
  ['我在学密码学', false],
  ['my password manager is Bitwarden', false],
  ['the key is under the mat', false],
  ['我的手机号是13800138000', false],
])('%s is a secret: %s', (text, expected) => expect(looksSecret(text)).toBe(expected));

test('any text splits into clauses that join back into it', () => {
  const pieces = fc.constantFrom('我', '，', '。', '？', '”', '\n', ' ', 'a', ',', '.', 'Dr.', '😀');
  fc.assert(fc.property(fc.array(pieces), (parts) => clausesOf(parts.join('')).join('') === parts.join('')));
});
