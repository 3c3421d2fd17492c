// Compares two statements about the user: whether one repeats, rewords or contradicts the other.

import { bare, canonical, clausesOf, similarity, withoutEndMarks } from './wording.ts';

/** A statement about something that has one value at a time, such as a phone number. */
export interface Fact {
  slot: string;
  value: string;
}

const DUPLICATE_ABOVE = 0.85;

/** Each pattern's first group is the value. */
const PREDICATES: [slot: string, pattern: RegExp][] = [
  ['name', /^我(?:的?名字[是叫]|改?名?叫(?![了你他她]))做?(.+)|^(?:my name is|i am called) (.+)/],
  [
    'address me',
    /(?<![别不要再])(?:叫|称呼|喊)我为?(?!起床|吃|去|开会)(.+)|(?<!(?:n't|not|never) )\b(?:call me|address me as) (.+)/,
  ],
  ['home', /^我?家?(?:住在|搬到|搬去|搬家到)了?(.+)|^i(?: have|'ve)? (?:live in|live at|moved to) (.+)/],
  ['work', /^我?在(.+)(?:工作|上班)了?$|^i work (?:at|for) (.+)/],
  ['school', /^我?在(.+)(?:读书|上学)了?$|^i study at (.+)/],
  ['age', /^我?(?:今年)?(\S{1,3})岁了?$|^i am (\d+)(?: years old)?$/],
  [
    'reply language',
    /^(?:以后|今后)?[都请你只改]*(?:用(.[文语])(?:回答|回复|跟我|和我|交流)|(?:回答|回复)[我时都请]*用(.[文语])|说(.[文语])$)|\b(?:answer|reply|respond|speak)(?: to)?(?: me)? in (english|chinese|japanese|french|german|spanish)$/,
  ],
  [
    'reply length',
    /^(?:以后|今后)?[都请你的]*(?:回答|回复|说话)[得要都请尽量再]*(简短|简洁|详细|短|长)[一点些]*$|\b(?:answers|replies) (short|brief|detailed|long)(?:er)?$/,
  ],
];

const COPULA =
  /^(.{1,60}?)(?:改[成为到]了?|换[成为]了?|变[成为]了?|更新为|(?<![不总但还就于或只可要老都也])是|叫(?![了你他她我])做?|(?<![因认作成行以])为|(?<!\d):|=| (?:has )?(?:changed|moved) to | is called | is | are )(.+)$/s;

const ATTRIBUTE =
  /(?:电话|邮箱|地址|生日|名字|昵称|笔名|[学工账帐证卡房牌编型座位微信q]号|号码|邮编|尺码|鞋码|身高|体重|年龄|血型|星座|专业|职业|职位|学校|公司|单位|部门|家乡|老家|时间|日期|期限|地点|会议室|预算|房租|工资|价格|负责人|老板|导师|班主任|纪念日|题目|代号|数字|车牌|微信|qq|时区|\b(?:telephone|email|address|birthday|name|nickname|number|id|size|height|weight|age|major|job|title|employer|company|school|hometown|(?:\w+ )(?:time|date|code)|deadline|meeting room|budget|rent|salary|price|boss|manager|supervisor|anniversary|plate|timezone|zone))$|最喜欢|最爱|\bfavorite\b/;

function evened(text: string): string {
  return canonical(text)
    .replace(
      /(?:[换改变]了|更新了)[,。\s]*(?:现在|新的|新号码?)?(?:是|改?[为成]|换成)?(?=.)|(?<=[^\d\s]{2}(?:电话|号|码))\s*(?=\d{5})/,
      '是',
    )
    .replace(/(?<=^我)(?:现在|目前|已经|最近)|^现在|\b(?:now|currently) | now$/g, '')
    .replace(/(?<=^我的?电话)\s*(?=\d)/, '是');
}

function statementOf(clause: string): { subject: string; value: string } | undefined {
  const [, subject, value] = COPULA.exec(clause) ?? [];
  if (!subject || !value) return undefined;
  const plain = subject.replace(
    /^我们?|的|最?新(?=的?[^\s]{2,3}$)|现在|目前|已经|\b(?:my|our|the|new|current)\b|'s\b/g,
    '',
  );
  const named = /(?:叫做?| called )$/.test(clause.slice(0, -value.length)) && !plain.endsWith('名字');
  return {
    subject: plain.trim() + (named ? (/[a-z]\s*$/.test(plain) ? ' name' : '名字') : ''),
    value: bare(value).replace(/了$/, ''),
  };
}

export function factOf(clause: string): Fact | undefined {
  const text = withoutEndMarks(evened(clause));
  for (const [slot, pattern] of PREDICATES) {
    const value = pattern.exec(text)?.slice(1).find(Boolean);
    if (value) return { slot, value: bare(value).replace(/[了吧]$/, '') };
  }
  const statement = statementOf(text);
  if (!statement || !ATTRIBUTE.test(statement.subject)) return undefined;
  // One has many friends and classmates, each with a name.
  if (/^(?:好?朋友|同[学事]|学生|客户|friend|colleague|student)\s*(?:名字|name)$/.test(statement.subject))
    return undefined;
  return { slot: bare(statement.subject), value: statement.value };
}

export function factsOf(text: string): Fact[] {
  return clausesOf(evened(text)).flatMap((clause) => factOf(clause) ?? []);
}

/** The slot that a bare name stands for: 「我的电话」, "my phone number". */
export function slotNamed(name: string): string | undefined {
  return factOf(/\p{sc=Han}/u.test(name) ? `${name}是0` : `${name} is 0`)?.slot;
}

const ASKED_AS: Record<string, string> = {
  name: '名字 name',
  'address me': '称呼 名字 name',
  home: '地址 address live',
  地址: '住',
  address: 'live',
  work: '公司 单位 company employer job',
  school: '学校 school university',
  age: '年龄 多大 old age',
};

/** Words that a question may use for a memory which has none of them: 名字 for 「我叫小明」. */
export function impliedBy(facts: Fact[]): string {
  return facts.flatMap(({ slot }) => (Object.hasOwn(ASKED_AS, slot) ? ASKED_AS[slot] : [])).join(' ');
}

const NUMBERS =
  /\d+(?:[.:]\d+)?|[零一二两三四五六七八九十百]+(?=[点个次岁杯斤号月日])|(?<=周|星期)[一二三四五六日天]|(?:mon|tues|wednes|thurs|fri|satur|sun)day/g;
const NEGATION = /不再|不要|不用|不|没有?|别|\b(?:do not|don't|does not|doesn't|no longer|not|never)\b/g;

function shapeOf(text: string) {
  const statement = statementOf(evened(text));
  const evenText = evened(text)
    .replace(/讨厌/g, '不喜欢')
    .replace(/\b(?:hate|dislike)\b/g, 'not like')
    .replace(/\b(?:love|enjoy)\b/g, 'like')
    // A liking is for the thing, whether it is eaten, drunk, watched or heard.
    .replace(/(?:喜欢|爱)[吃喝看听]?/g, '喜欢');
  const affirmed = evenText.replace(NEGATION, '').replace(/[了很要的]|\b(?:any ?more|always)\b/g, '');
  // A habit has one time or amount. Two dates, chapters or order numbers are two things.
  const isHabit = /每|通常|一般|\b(?:every|usually|each|daily)\b|^i (?:get up|wake|weigh|have)\b|^我有/.test(evenText);
  return {
    core: bare(
      isHabit
        ? affirmed.replace(/(?<!周|星期)\d+(?:[.:]\d+)?|[一二两三四五六七八九十]+(?=[点个次杯])/g, '0')
        : affirmed,
    ),
    details: `${evenText.match(NUMBERS)} ${evenText.match(/[+#]/g)} ${(evenText.match(NEGATION)?.length ?? 0) % 2}`,
    subject: bare(statement?.subject ?? ''),
    isFigure:
      statement?.value.replace(NUMBERS, '').replace(/^(?:on|at)|[在周星期上下午晚点半号月日年]|[ap]m$/g, '') === '',
  };
}

/** `same` adds nothing, `similar` says it in other words, and `changed` contradicts it. */
export function relation(old: string, fresh: string): 'same' | 'similar' | 'changed' | 'other' {
  if (bare(canonical(old)) === bare(canonical(fresh))) return 'same';
  const [oldFacts, freshFacts] = [factsOf(old), factsOf(fresh)];
  const has = ({ slot, value }: Fact) => oldFacts.some((fact) => fact.slot === slot && fact.value === value);
  if (freshFacts.some((fact) => !has(fact) && oldFacts.some(({ slot }) => slot === fact.slot))) return 'changed';
  if (freshFacts.length >= clausesOf(evened(fresh)).length && freshFacts.every(has)) return 'same';
  const [before, after] = [shapeOf(old), shapeOf(fresh)];
  if (before.subject && after.subject && before.subject !== after.subject) return 'other';
  const saysChanged = /[改换变][成为到]|\b(?:changed|moved) to\b/.test(fresh);
  if (
    before.subject &&
    after.subject &&
    (saysChanged || (before.isFigure && after.isFigure && before.details !== after.details))
  )
    return 'changed';
  if (before.details !== after.details) return before.core === after.core ? 'changed' : 'other';
  return similarity(old, fresh) > DUPLICATE_ABOVE ? 'similar' : 'other';
}

/** Whether a statement says itself that something has changed, or takes back the very words of an earlier one. */
export function announcesChange(old: string, fresh: string): boolean {
  const isNegated = (text: string) => shapeOf(text).details.endsWith('1');
  const isReversal = shapeOf(old).core === shapeOf(fresh).core && isNegated(old) !== isNegated(fresh);
  return isReversal || /搬[到去家]|[改换变][成为到了名]|\b(?:changed|moved|my new)\b/i.test(fresh);
}

/** What still holds of a memory that said several things, once `fresh` has changed one of them. */
export function remainderOf(old: string, fresh: string): string {
  const changed = new Set(factsOf(fresh).map(({ slot }) => slot));
  const clauses = clausesOf(old);
  const isChanged = (clause: string) => changed.has(factOf(clause)?.slot ?? '');
  if (!clauses.some(isChanged)) return '';
  const rest = clauses.filter((clause) => !isChanged(clause));
  // The tail of an address is no memory by itself.
  const standsAlone = (clause: string) => factOf(clause) || /\p{sc=Han}{4}|\S+\s+\S+\s+\S/u.test(clause);
  return rest.some(standsAlone) ? withoutEndMarks(rest.join('')) : '';
}

const BLANK = /什么名字|什么时候|什么地方|哪一?[天年个]|几月几[号日]|哪[里儿]?|什么|多少|多大|啥|谁|几[点号]?/;

/** The statement that a question asks to have completed: what stands before its blank, and after it. */
export function blankIn(question: string): [before: string, after: string] | undefined {
  if (question.length > 80) return undefined;
  const text = canonical(question).replace(/^(?:请问|你?还?记得|你知道)|[来着吗呢呀啊?\s.。!]+$| again\W*$/g, '');
  if (/为什么|怎么|[,，。;]/.test(text)) return undefined;
  const parts = text.split(BLANK);
  if (parts.length === 2 && parts[0]) return [parts[0], parts[1] ?? ''];
  const [, verb, rest] = /^(?:what|when|who|where)(?: time)? (is|are|am i|do i) (.+)$/.exec(text) ?? [];
  if (!verb) return undefined;
  return [{ 'am i': `i am ${rest}`, 'do i': `i ${rest}` }[verb] ?? `${rest} ${verb}`, ''];
}

/** Whether the memory is that very statement with its blank filled: 「我对什么过敏」 and 「我对花生过敏」. */
export function fills(memory: string, [before, after]: [string, string]): boolean {
  const plain = (text: string) => bare(text.replace(/^我|的|^my /g, ''));
  const [whole, start, end] = [plain(evened(memory)), plain(before), plain(after)];
  const isPersonal = /^(?:我|my |i )/.test(before);
  // "My sister is a doctor" does not say where she is, and 「小明是医生」 is not all there is to 「小明是谁」.
  const isOpen = /(?:是| is| are)$/.test(before) && !factOf(memory);
  if (isOpen || !start || (!isPersonal && !factOf(memory))) return false;
  return whole.length > start.length + end.length && whole.startsWith(start) && whole.endsWith(end);
}
