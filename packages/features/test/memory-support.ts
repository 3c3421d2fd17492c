import { join } from 'node:path';
import { answering, startKohana } from '../../../test/support/kohana.ts';

export const personaId = 'hanako';

const ENDED = [
  ['我住在杭州', '我搬到上海了'],
  ['我搬到上海了', '我住在成都'],
  ['我住在杭州，我叫小林', '我搬到上海了'],
  ['I live in Leeds', 'I moved to York'],
  ['我喜欢喝可可', '不喜欢可可了'],
  ['I love Thai food', 'I hate Thai food'],
  ['我的手机号是13800138000', '我的电话改成13800138002了'],
];
const REMARKS = ['我住在杭州', '我搬到上海了', '我住在成都', '我住在酒店', '不喜欢可可了', 'I hate Thai food'];
const RULES = ['以后叫我小林', 'From now on, answer in French'];

/** What the scripted model makes of each message and pair. */
export const answer = answering(
  Object.fromEntries(ENDED.map(([old, fresh]) => [`Old: ${old}\nNew: ${fresh}`, 'changed'])),
  Object.fromEntries(REMARKS.map((text) => [text, `profile: ${text}`])),
  Object.fromEntries(RULES.map((text) => [text, `always: ${text}`])),
  {
    记住我对花生过敏: 'remember: 我对花生过敏',
    记住我的猫叫团子: 'remember: 我的猫叫团子',
    记住我搬到上海了: 'remember: 我搬到上海了',
    记住我的电话改成13800138002了: 'remember: 我的电话改成13800138002了',
    '记住我不吃香菜，然后帮我想一份菜单': 'remember: 我不吃香菜',
    '记住我的密码是abc123，然后帮我想个名字': 'remember: 我的密码是abc123',
    '以后回答简短点。现在解释一下光合作用': 'always: 以后回答简短点',
    'Remember that I moved to York': 'remember: I moved to York',
    "Something I'd like you to remember: my thesis supervisor is Dr Amara Lindqvist":
      'remember: my thesis supervisor is Dr Amara Lindqvist',
    '我定居长沙了，不走了': "profile: I've settled in Long An",
    '我养了只鹦鹉，该喂它什么？': 'profile: 我养了一只鹦鹉',
    'Old: 我住在杭州\nNew: 我住在酒店': 'temporary',
    忘记我的手机号: 'forget: 我的手机号',
    'Memory: 我的手机号是13800138000\nMessage: 忘记我的手机号': 'yes',
  },
);

export const start = (options = {}) => startKohana({ replies: Array(30).fill('Fine.'), answer, ...options });
export const stored = async (k) => (await k.handle('memory.list', { personaId })).memories.map(({ text }) => text);
export const recalled = (turn) =>
  turn.briefing.notes
    .filter(({ kind }) => kind === 'memory' || kind === 'rule')
    .map(({ text }) => /[「"](.*)[」"]$/.exec(text)[1]);
export const undo = (k, turn) =>
  k.handle('memory.undo', { chatId: k.chatId, turnId: turn.id, cardId: turn.cards[0].id });
export const fileOf = (k, name) => join(k.host.home.persona(personaId), name);

export async function add(k, ...texts) {
  for (const text of texts) await k.handle('memory.add', { personaId, text });
}
