// Sorts a message in a novel mode by what it wants.

import type { NovelMode } from '@kohana/core';

export interface WhereQuestion {
  subject: string;
  which: 'first' | 'last' | 'all';
}

/** `other` goes to the agent loop, with its tools. */
export type Intent =
  { kind: 'other' | 'fact' | 'discuss' | 'draft' | 'review' | 'recall' } | ({ kind: 'where' } & WhereQuestion);

const LONGEST_QUESTION = 200;
const PLACE = '(?:哪一?[些几个]?|第几|什么)(?:章节|章|回)';
const APPEARS = '出现|登场|出场|提到|提及|提起|写到';
const WHERE = new RegExp(
  `${PLACE}|(哪里|哪儿|何处|什么时候|有没有|是否).{0,6}(${APPEARS})|(${APPEARS}).{0,20}(哪里|哪儿|何处|什么时候|几次|多少次|过吗)|` +
    '\\b(which|what) chapters?\\b|^(where|when|how (many times|often))\\b.*\\b(appears?|mentioned|introduced|(show|turn|come)s? up)\\b|^is .* (ever )?mentioned\\b',
  'i',
);
const CHINESE_SCAFFOLD = new RegExp(
  `(?:是?在)?${PLACE}[里中]?|第一次|首次|最早|最先|初次|最后一次|最近一次|上一次|最后|一共|总共|被?(?:${APPEARS})[过了]?(?:是?在)?|` +
    '(?:是?在)?(?:哪里|哪儿|何处|什么时候)|有没有|是否|几次|多少次|请问|(?:请|帮我)?[查找]一下|告诉我|在?(?:全书|书|文|小说|书稿|前文)[里中]',
  'g',
);
const ENGLISH_SCAFFOLD =
  /\b(in )?(which|what) chapters?\b|^(where|when|how many times|how often)\b|\b(for the )?(first|last)( time)?\b(?= (appear|mention|introduc|show|turn|come|seen|meet|see)|\W*$)|\b(does|do|did|is|are|was|were|ever|appears?|mention(s|ed)?|introduce[sd]?|(show|turn|come)s? up|in the (book|story|novel|manuscript))\b/gi;

const QUESTION =
  /[?？]$|[吗呢]$|^(谁|为什么|为何)|(是谁|什么|多少|哪里|哪儿|几岁)[^，。]{0,6}$|^(who|what|why|which|whose|how) /i;
const WRITING =
  /^请?[写让]|续写|扩写|改写|重写|继续|往下写|接着写|写一[段章节个]|\d\s*字|\b(continue|write|rewrite|expand|go on|carry on)\b/i;
const JUDGEMENT =
  /觉得|建议|怎么样|如何|应该|接下来|矛盾|问题|漏洞|合理|一致|伏笔|线索|时间线|梗概|经历|讲了|发生了什么|\b(think|should|suggest|next|better|(in)?consisten\w*|contradict\w*|problems?|holes?|foreshadow\w*|threads?|timeline|so far|happen\w* (in|to))\b/i;
const ANALYSIS =
  /^(请|帮我|给我)*(总结|概括|回顾|梳理|检查|分析|评价|列出|解释)|^(please )?(summari[sz]e|list|check|analy[sz]e|explain|recap|review)\b/i;
const ASKS_WHAT = /谁|什么|哪|多少|几|^(who|what|where|when|which|whose|why|how)\b/i;
const NAMES_FILE = /\.(md|txt|docx|pdf|csv|xlsx|json|png|jpe?g)\b/i;
const EDITS_BOOK =
  /(第.{1,8}[章回]|全书|书稿|把所有).{0,30}(改成|改为|换成|替换|删掉)|\b(replace|rename|change|delete|fix)\b.*\b(in chapter|throughout|everywhere|in the manuscript)\b/i;
const PLEASANTRY =
  /^(谢谢你?|多谢|你好|不错|很?好的?|嗯+|写得真?好|thanks?( you)?|hello|hi|great|nice|ok(ay)?)[\s!！。.~]*$/i;

/** Orders about the user's files that name none. Each is a whole clause, so it has no character as its subject. */
const BARE_ORDER = new RegExp(
  `^(?:请|麻烦|帮我|给我|再|先|然后|顺便|(?:please|now|and|then|can you|could you)\\b|\\s)*(?:${[
    '(?:把(?:它|这一?[段章篇个]|草稿|上面的?))?(?:保存|另存|存)(?:一下|一份|下来|起来|[到为成]一?个?新?文件里?)?',
    '(?:整理|收拾)一?下?(?:这个|当前)?文件夹',
    '把(?:这个|当前)文件夹按.{1,6}(?:整理|归类|分类)(?:一下)?',
    '(?:save|export)(?: (?:it|this|that|the draft))?(?: (?:to|as|in) a (?:new )?file)?',
    '(?:tidy|organi[sz]e)(?: up)? (?:this|my) folder\\b.*',
  ].join('|')})(?:吧| please)?\\s*$`,
  'i',
);

export function isOrderAboutFiles(message: string): boolean {
  return message.split(/[，。；！？,;.!?\n]/).some((clause) => BARE_ORDER.test(clause));
}

function whereQuestionOf(message: string): WhereQuestion | undefined {
  if (!WHERE.test(message)) return undefined;
  const quoted = /[“「『"《]([^”」』"》]+)[”」』"》]/.exec(message.replace(/^[“「"](.*)[”」"]$/, '$1'))?.[1];
  const subject = (quoted ?? message.replace(CHINESE_SCAFFOLD, ' ').replace(ENGLISH_SCAFFOLD, ' '))
    .replace(/[?？。！!，,“”「」"]|\.$/g, ' ')
    .replace(/\s+/g, ' ')
    .trim()
    .replace(
      /^([那这][个块把只枚封件本位条张座]|(the|an?) )|( [都是的里有呢吗啊]+| in|这个(人物?|名字|角色|词)|[是都])+$/gi,
      '',
    )
    .trim();
  const isFirst = /第一次|首次|最早|最先|初次|\b(first|introduced)\b/i.test(message);
  const isLast = /最后|最近一次|上一次|\blast\b/i.test(message);
  return subject ? { subject, which: isFirst ? 'first' : isLast ? 'last' : 'all' } : undefined;
}

/** What a message that needs no tool wants. A question about the book is answered in every mode, and never becomes a draft. */
export function intentOf(text: string, mode: NovelMode): Intent {
  const message = text.trim();
  if (PLEASANTRY.test(message)) return { kind: 'other' };
  const isWriting = mode === 'continue' || mode === 'detailed';
  const isShort = message.length <= LONGEST_QUESTION && !message.includes('\n');
  const endsInSpeech = /[:：]\s*[“「"].*[”」"]$/.test(message);
  if (isShort && !(isWriting && (endsInSpeech || WRITING.test(message)))) {
    if (NAMES_FILE.test(message) || EDITS_BOOK.test(message)) return { kind: 'other' };
    const isJudgement = JUDGEMENT.test(message) || (mode === 'review' && !ASKS_WHAT.test(message));
    const where =
      isJudgement && !new RegExp(`${APPEARS}|appear|mention`).test(message) ? undefined : whereQuestionOf(message);
    if (where) return { kind: 'where', ...where };
    if (QUESTION.test(message) && !isJudgement) return { kind: 'fact' };
    if (isWriting && (QUESTION.test(message) || ANALYSIS.test(message))) return { kind: 'discuss' };
  }
  return { kind: isWriting ? 'draft' : mode };
}
