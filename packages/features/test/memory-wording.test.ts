import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { blankIn, fills, relation, remainderOf } from '../src/memory/facts.ts';
import { orderIn } from '../src/memory/orders.ts';
import { remarksIn } from '../src/memory/remarks.ts';
import { looksSecret } from '../src/memory/secret.ts';
import { clausesOf } from '../src/memory/wording.ts';

describe('orders', () => {
  test.each([
    ['记住我对花生过敏', '我对花生过敏', 'fact'],
    ['记住 我的猫叫团子。', '我的猫叫团子', 'fact'],
    ['请帮我记住：周三下午3:30开组会', '周三下午3:30开组会', 'fact'],
    ['好的，记一下，我的工号是A1024，谢谢', '我的工号是A1024', 'fact'],
    ['记住我叫小明，住在杭州', '我叫小明，住在杭州', 'fact'],
    ['记住，我什么辣的都不吃', '我什么辣的都不吃', 'fact'],
    ['记住我的生日是5月1日，好吗？', '我的生日是5月1日', 'fact'],
    ['我对花生过敏，记住', '我对花生过敏', 'fact'],
    ['你能记住我的生日是5月1日吗？', '我的生日是5月1日', 'fact'],
    ['别忘了我对花生过敏', '我对花生过敏', 'fact'],
    ['请记住以下内容：我叫小明', '我叫小明', 'fact'],
    ['Remember that how I work matters', 'how I work matters', 'fact'],
    ['记住要买牛奶', '要买牛奶', 'fact'],
    ['记住 用户喜欢蓝色', '用户喜欢蓝色', 'fact'],
    ['记住这个项目的代号是青鸟', '这个项目的代号是青鸟', 'fact'],
    ['记住：写作课在周五', '写作课在周五', 'fact'],
    ['以后用中文回答', '以后用中文回答', 'rule'],
    ['以后叫我小林', '以后叫我小林', 'rule'],
    ['以后用中文回答，好吗？', '以后用中文回答', 'rule'],
    ['以后别用表情了', '以后别用表情了', 'rule'],
    ['以后不要太啰嗦', '以后不要太啰嗦', 'rule'],
    ['以后文件都保存到 docs', '以后文件都保存到 docs', 'rule'],
    ['以后的回答简短一点', '以后的回答简短一点', 'rule'],
    ['以后会议纪要都写上日期', '以后会议纪要都写上日期', 'rule'],
    ['以后我发英文，你就翻译成中文', '以后我发英文，你就翻译成中文', 'rule'],
    ['From now on you always cite sources', 'From now on you always cite sources', 'rule'],
    ['From now on, when I paste English, translate it', 'From now on, when I paste English, translate it', 'rule'],
    ['以后写周报，先写结论，再写过程', '以后写周报，先写结论，再写过程', 'rule'],
    ['以后我问什么，你都先给结论', '以后我问什么，你都先给结论', 'rule'],
    ['我偏好简短的回答', '我偏好简短的回答', 'rule'],
    ['记住每次都要先给结论', '每次都要先给结论', 'rule'],
    ['Remember that my cat is called Mochi.', 'my cat is called Mochi', 'fact'],
    ['remember: the meeting room is 302', 'the meeting room is 302', 'fact'],
    ['Please remember I live at 4 Elm St. in Leeds', 'I live at 4 Elm St. in Leeds', 'fact'],
    ['Can you remember that I am vegetarian?', 'I am vegetarian', 'fact'],
    ["Don't forget my flight is on Friday", 'my flight is on Friday', 'fact'],
    ['From now on, answer in English', 'From now on, answer in English', 'rule'],
    ['I prefer metric units', 'I prefer metric units', 'rule'],
    ['Remember to always cite sources', 'to always cite sources', 'rule'],
  ])('%s is stored and needs no model', (message, text, kind) => {
    expect(orderIn(message)).toEqual({ verb: 'remember', text, kind, hasTask: false });
  });

  test.each([
    ['记住我对花生过敏，然后帮我写一份菜单', '我对花生过敏'],
    ['记住我叫小明然后写一首诗', '我叫小明'],
    ['记住我住在杭州，今天穿什么？', '我住在杭州'],
    ['帮我写一首诗。记住我叫小明', '我叫小明'],
    ['以后回答简短点。现在解释一下光合作用', '以后回答简短点'],
    ['我偏好用 Markdown，帮我写个大纲', '我偏好用 Markdown'],
    ['以后周报都用这个格式', '以后周报都用这个格式'],
    ['Remember I am vegan and suggest a dinner', 'I am vegan'],
    ['Remember that I am vegan. What should I cook?', 'I am vegan'],
    ['remember my name is Ann, then write a poem for me', 'my name is Ann'],
  ])('%s is stored and goes to the model too', (message, text) => {
    expect(orderIn(message)).toMatchObject({ verb: 'remember', text, hasTask: true });
  });

  test.each([
    '以后会下雨吗',
    '以后想当医生，你觉得怎么样',
    '以后我想当医生',
    '以后都会好起来的',
    '以后想当医生，你帮我规划一下',
    '以后去北京工作，帮我写份简历',
    '以后写小说养活自己',
    '以后不用上班了',
    '以后大家都用电动车',
    '以后用得着',
    '以后你会明白的',
    '以后都要靠自己了',
    '以后用电脑写作，哪个软件好',
    '我偏好清淡的菜，有什么推荐',
    'From now on things will be different',
    'From now on you will see a new me',
    'Going forward, sales should improve',
    'From now on, use Python or Rust, what do you think',
    '以后会下雨吗？',
    '以后怎么办',
    '以后再说吧',
    '以后的路还很长',
    '三点以后提醒我',
    '记住了吗',
    '记住了',
    '记住单词有什么好方法',
    '记住单词的方法',
    '你还记得我叫什么吗',
    '记得保存',
    '以后请多关照',
    '记一下今天的会议纪要，保存到 a.md',
    '记住要保存成 a.md',
    '帮我写一首诗，记住要押韵',
    '翻译：记住我爱你',
    '我偏好第二个',
    '忘记密码怎么办',
    'remember to save it as a.md',
    'Remember when we talked about Paris?',
    'Remember me?',
    'Do you remember my name?',
    'Write a poem, and remember to add a title',
    'I prefer the second one',
    'In the future there will be flying cars',
    'forget it',
  ])('%s is no order', (message) => expect(orderIn(message)).toBeUndefined());

  test.each(['记住', '记住这些内容', '以后都这样', 'remember this', 'remember my birthday'])(
    '%s gives nothing to store',
    (message) => expect(orderIn(message)).toMatchObject({ verb: 'remember', text: '' }),
  );

  test.each([
    ['忘记我的手机号', '我的手机号'],
    ['把我的地址忘了吧', '我的地址'],
    ['忘掉关于小明的事', '小明'],
    ['忘记刚才的', ''],
    ['Forget my phone number.', 'my phone number'],
    ['forget that I like tea', 'I like tea'],
    ['forget that', ''],
  ])('%s forgets', (message, text) => expect(orderIn(message)).toMatchObject({ verb: 'forget', text }));
});

test.each([
  ['我的手机号是13800138000', '我的手机号是13800138001', 'changed'],
  ['我的手机号是13800138000', '我的电话号码改成了13900139000', 'changed'],
  ['我的手机号是13800138000', '我的手机号换了，现在是13900139000', 'changed'],
  ['我的手机号13800138000', '我的新手机号是13900139000', 'changed'],
  ['我住在杭州', '我搬到上海了', 'changed'],
  ['我喜欢咖啡', '我不喜欢咖啡了', 'changed'],
  ['我每天7点起床', '我每天8点起床', 'changed'],
  ['我最喜欢的颜色是蓝色', '我最喜欢的颜色是绿色', 'changed'],
  ['我的猫叫团子', '我的猫叫汤圆', 'changed'],
  ['以后用中文回答', '以后都用英文回答', 'changed'],
  ['以后叫我小林', '以后叫我林老师', 'changed'],
  ['my phone number is 555-0100', 'My new phone number is 555-0199', 'changed'],
  ['I live in Leeds', 'I moved to York', 'changed'],
  ['I like coffee', "I don't like coffee any more", 'changed'],
  ['My favourite colour is blue', 'my favorite color is green', 'changed'],
  ['周会是周三', '周会改到周四了', 'changed'],
  ['the meeting is on Friday', 'The meeting is on Monday', 'changed'],
  ['my locker is 12', 'my locker is 40', 'changed'],
  ['My cat is called Mochi', "My cat's name is Tofu", 'changed'],
  ['我的车是白色的', '我的车是电动的', 'other'],
  ['我喜欢猫。', '我喜欢猫', 'same'],
  ['我叫小明，住在杭州', '我叫小明', 'same'],
  ['我喜欢在周末去西湖边散步', '我很喜欢在周末去西湖边散步', 'similar'],
  ['I like long walks by the river', 'I really like long walks by the river', 'similar'],
  ['我妈妈的手机号是13800138000', '我爸爸的手机号是13800138000', 'other'],
  ['我的手机号是13800138000', '我妈妈的手机号是13900139000', 'other'],
  ['我对花生过敏', '我对花粉过敏', 'other'],
  ['我喜欢猫', '我喜欢狗', 'other'],
  ['小明是我同学', '小明是医生', 'other'],
  ['我的朋友叫小明', '我的朋友叫小红', 'other'],
  ['项目1的负责人是张三', '项目2的负责人是张三', 'other'],
  ['第3章的结尾需要整个重新写一遍才行', '第5章的结尾需要整个重新写一遍才行', 'other'],
  ['我每周三有课', '我每周五有课', 'other'],
  ['My sister is a doctor', 'My sister is in Paris', 'other'],
  ['My daughter Anna is allergic to peanuts', 'My daughter Anna is allergic to walnuts', 'other'],
  ['I know C', 'I know C++', 'other'],
])('%s, then %s: %s', (old, fresh, expected) => expect(relation(old, fresh)).toBe(expected));

test('what else a changed memory said is kept', () => {
  expect(remainderOf('我叫小明，住在杭州', '我搬到上海了')).toBe('我叫小明');
  expect(remainderOf('my address is 1 Main Road, Springfield', 'my address is 2 High Road')).toBe('');
});

test.each([
  ['我叫小明，帮我写封信', [['我叫小明', 'high']]],
  ['我对海鲜过敏，晚饭吃什么好？', [['我对海鲜过敏', 'high']]],
  ['我喜欢爵士乐', [['我喜欢爵士乐', 'medium']]],
  ['我是一名高中老师', [['我是一名高中老师', 'medium']]],
  ['我好像有点喜欢爵士乐', [['我好像有点喜欢爵士乐', 'low']]],
  [
    "My name is Ann and I'm a teacher.",
    [
      ['My name is Ann', 'high'],
      ["I'm a teacher", 'medium'],
    ],
  ],
  ['我喜欢这个', []],
  ['我叫什么', []],
  ['我叫了外卖', []],
  ['翻译：我叫小明', []],
  ['他说“我住在北京”', []],
  ['我是说第二段', []],
  ['I like it', []],
  ['I love you', []],
  ['My code is broken', []],
  ['My time is limited', []],
  ['My email is not working', []],
  ['Pretend my name is Bond', []],
])('remarks in %s', (message, expected) => {
  expect(remarksIn(message).map(({ text, confidence }) => [text, confidence])).toEqual(expected);
});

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

test('any text splits into clauses that join back into it, and an order is always part of its message', () => {
  const pieces = fc.constantFrom(
    '记住',
    '以后',
    '忘记',
    'remember ',
    '我',
    '的',
    '是',
    '，',
    '. ',
    '?',
    '\n',
    '然后帮我',
    '1',
    '😀',
    '(',
  );
  fc.assert(
    fc.property(fc.array(pieces, { maxLength: 12 }), (parts) => {
      const message = parts.join('');
      expect(clausesOf(message).join('')).toBe(message);
      expect(message).toContain(orderIn(message)?.text ?? '');
    }),
    { seed: 6, numRuns: 2000 },
  );
});
