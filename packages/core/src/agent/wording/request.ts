import { asTextName } from '../../base/text/binary-names.ts';
import type { NamedFile } from './file-names.ts';
import { FILE, hasQuestion, ordersIn, sentenceOf } from './orders.ts';

const CHANGES = ['write', 'append', 'edit', 'move', 'copy', 'delete', 'organise'] as const;
export type Action = (typeof CHANGES)[number] | 'run' | 'list' | 'search';

/**
 * What code can tell of a message without a model. A guard may push the model to carry out `action`, so there is one
 * only for an order whose object is a file: to miss one costs little, and to invent one costs the user's text.
 */
export interface Request {
  files: NamedFile[];
  action?: Action;
  /** The file that is there and is acted on: one that is named, or "that file". */
  subject?: string;
  /** The names under which something is to be saved. */
  targets: NamedFile[];
  /** It names a file, or speaks of files. */
  isAboutFiles: boolean;
  /** It may want a tool, though code cannot see which. */
  mayChange: boolean;
  /** Beside any action, it wants to be told something. */
  asksToBeTold: boolean;
  /** It asks for something to be run, perhaps after the action. */
  runs: boolean;
  /** It orders more than one kind of change. */
  hasMoreSteps: boolean;
  /** It asks for files beyond those it names. */
  wantsMoreFiles: boolean;
  /** It asks for a change that may leave little of the file. */
  mayShorten: boolean;
  creative: boolean;
}

/** A pattern in which `F` is a file's name and `T` is that or "that file". */
function pattern(...choices: string[]): RegExp {
  const name = `["“「'‘\`]?${FILE}["”」'’\`]?`;
  const thing = `(?:(?:the |my )?(?:file )?${name}(?:\\s*这个文件)?|(?:that|this|the) file|[那这该]个?文件)`;
  return new RegExp(choices.join('|').replaceAll('T', thing).replaceAll('F', name), 'i');
}

const ASKS = '^(?:请|麻烦|你|帮我|帮忙|给我|再|先|也|顺便|直接|\\s)*';
const ORDERS = {
  move: pattern(
    '^(?:rename|move) (?:T|it|F(?:,? (?:and )?F)+) (?:to|into|as)\\b',
    '^(?:put|file) T (?:in|into|under) .*folder\\b',
    '^change the (?:file ?)?name\\b',
    '(?:T|它)\\s*的?(?:文件名|名字)?(?:[改换]一?[个下]?名|更名|重命名)',
    'T\\s*的?(?:文件名|名字)改[成为]',
    'T\\s*都?(?:移动?|挪)[到进入至]',
    'T\\s*都?放[到进入].*文件夹',
    `${ASKS}重命名`,
  ),
  copy: pattern(
    '^(?:copy|duplicate|back ?up) T(?: (?:to|into|as)\\b|$)',
    '^make a copy of T',
    'T\\s*(?:复制|拷贝|备份)',
    `${ASKS}(?:复制|拷贝|备份)(?:一[份下])?\\s*T(?![里中的])`,
  ),
  delete: pattern(
    '^(?:delete|remove|trash) T(?: please)?$',
    `${ASKS}(?:删[除掉了]\\s*(?:文件)?\\s*T|把\\s*T\\s*给?删[除掉了]了?)吧?$`,
  ),
  append: pattern(
    '^(?:add(?! (?:\\w+ )?up\\b)|append)\\b',
    '^(?:put|write|stick|tack)\\b.*\\b(?:at|on|to|onto) the (?:very )?(?:end|bottom)\\b',
    '^at the (?:end|bottom) of T',
    '追加|添[加上一个]|再[加添]|加上|加[一个]|加[到入进]|再[写补]一[段句行条]|补[上一]|补充一',
  ),
  edit: pattern(
    '^(?:change|replace|fix|correct|update|edit|swap|rewrite|delete|remove|insert)\\b',
    '^(?:debug|repair|amend)\\b|^(?:get|make) (?:it|T) (?:to )?(?:work|run)',
    '^(?:it|that) should (?:be|say|read)\\b',
    '改[成为掉正好]|[降涨调]整?[到成为]\\s*\\d|改一下|改改|替换|换成|修[正复好]|修一下|[更纠]正|删[掉除去]|去掉|插入',
    `${ASKS}(?:修改|更新)(?!建议|意见)`,
  ),
  write: pattern(
    '^(?:save|store|export)\\b(?:.*(?:F|\\b(?:file|workspace)\\b)|(?: (?:it|that|this|them|a copy))?$)',
    '^(?:write|put|jot|note|record|keep|create|make|draft|generate)\\b(?:.*\\b(?:to|in|into|as|named|called) (?:\\w+ ){0,3}F| (?:\\w+ ){0,3}F|.*\\b(?:to|in|into|as) a (?:new )?file\\b)',
    '^(?:call|name) it F',
    '^(?:summari[sz]e|translate|turn|convert|combine|merge|list|extract|compose)\\b.*\\b(?:to|into|as) (?:\\w+ ){0,3}F',
    '^(?:it|that|this) (?:should |can )?(?:go|goes|be saved|be called)\\b.*F',
    '(?:保存|另存|存储?|写|记录?|放|导出|输出|整理|汇总|合并)[到在为成进入至](?!哪).*(?:F|文件|工作区)',
    '(?:文件名|命名|取名|名为|名叫|保存|存|新建|创建|生成|写一?[个份]).{0,6}F',
    `${ASKS}(?:把它|把这[段首篇个].?)?(?:保存|存)(?:一下|下来|起来|好)?吧?$`,
    '另存',
  ),
  organise: pattern(
    '^(?:tidy|organi[sz]e|clean)(?: up)? (?:this|the|my)(?: \\w+)? (?:folder|workspace|files|directory)\\b',
    '^(?:sort|move|group|put|organi[sz]e|gather)\\b.*\\b(?:into|to|in)\\b.*\\b(?:sub)?folders?\\b',
    '^(?:sort|group|organi[sz]e|tidy)\\b.*\\bby (?:file )?(?:type|kind|extension)\\b',
    '(?:整理|收拾)(?:一下|下)?(?:这个|我的|当前)?(?:文件夹|工作区|目录)吧?$',
    '按.{1,6}(?:整理|归类|分类)(?:一下|好)?吧?$',
    '(?:文件|图片|照片|表格|文档)都?(?:移动?|放|挪)[到进].*文件夹',
  ),
  run: pattern('^(?:run|execute|rerun)\\b(?! (?:me )?through)', '运行|执行|跑一?[下遍]'),
};

const STEPS = ['move', 'copy', 'delete', 'edit', 'append'] as const;

const LIST =
  /\b(?:list|show|what|which|how many)\b.*\bfiles\b|\bwhat(?:'s| is) in (?:this|the|my) (?:folder|workspace)|(?:有|列出?).*(?:哪些|什么|几个|多少|所有).*文件|文件.*有(?:哪些|什么)|列出.*文件/i;
const OWN_FILES = /\b(?:my|here|this|the|these|i have|workspace)\b|我|这|工作区|当前|哪[个些份]文件|列出/i;
const SEARCH =
  /\b(?:find|search|look (?:for|up)|track down|locate|mentions?|contains?|talks? about)\b|找|搜|提到|包含|含有|哪个文件/i;
const FILE_WORD =
  /\b(?:files?|(?:sub)?folders?|workspace|director(?:y|ies)|my (?:notes|documents))\b|文件|工作区|目录|我的(?:笔记|文档)/i;
const THAT_FILE =
  /\b(?:that|this|the|same) (?:file|document|note|list|script)\b|\b(?:to|in|from|rename|move) it\b|\b(?:in|on) there\b|[那这该]个?(?:文件|文档)|刚才|里面/i;
const PIECE =
  /\b(?:paragraph|line|stanza|verse|sentence|item|section|title|heading|ending|row|entry)s?\b|[一二三几][段句行条节项]|标题|末尾|结尾|后面|最后/i;
/** Text that the user brought along is what they mean, not the last file. */
const OWN_TEXT = /[:：](?!(?<=\d.)\d)\s*\S|这句话|这段话|下面|以下|\b(?:this|following) (?:sentence|text|paragraph)\b/i;
const ELSEWHERE =
  /\b(?:top|start|beginning|before|after|above|below|between|under)\b|开头|最前|前面|之前|之后|中间|第.[段行句]/i;
const NAMES_THE_WHOLE = pattern(
  '\\b(?:as|named|called|create|make|overwrite|write) F|[为成叫]\\s*F|(?:新建|创建|生成|覆盖|文件名).{0,4}F',
);
const STARTS_OVER = /\b(?:overwrit\w+|replac\w+|rewrite|again|afresh|instead)\b|覆盖|重[写新]/i;
const CALLS_IT = /^(?:call|name) it\b/i;
const MAKES_TEXT = /\b(?:write|make|create|draft|summar\w+|translate|turn|copy|list|save)\b/i;
const WORDS_ONLY =
  /\b(?:just|only) (?:tell|say|list|show)\b|\bleave (?:it|the file) (?:as|alone|un)|\b(?:don't|do not) (?:change|edit|touch) (?:it|anything|the file)\b(?! else)|(?:不要|别|不用)(?:修改|改动?|动)(?:原?文件|原文|它)/i;
const ENDS_IN_NAME = pattern('\\b(?:as|in|into|to) F(?:$|:)');
const COPY_WANTED = /\b(?:new|another|separate) file\b|\ba copy\b|另存|新文件|副本/i;
const LEADS_TO_TARGET =
  /(?:\b(?:as|into|to|named|called|overwrite|(?:call|name) it|create|make|write|(?:save|put|store|keep|jot|note|record)\b.*\bin)\s+(?:(?:a|an|the|my|our|new|text|file|document)\s+)*|(?:[为成到进入至叫存]|[存写记放]在|覆盖|文件名[是用]?|(?:新建|创建|生成|写)(?:一?[个份])?(?:文件)?)(?:工作区[里中下]?的?)?)[^\p{L}\p{N}]*$/iu;
const JOINS_NAMES = /^[\s,，、"“”「」]*(?:and|和|与|及)?[\s"“「]*$/i;
const CHANGE_WORD =
  /\b(?:save|write|create|add(?! up)|change|replace|fix|update|edit|delete|remove|rename|move|copy|sort|make|put|run)\b|[存写改删移换]|加(?!起来)|建|复制|整理|运行/i;
const MORE_FILES =
  /\b(?:another file|each|every|separate|files|also|both)\b|分别|每[个一]|另[一外]|[几两三多]个文件|各/i;
const SHORTENS =
  /\b(?:rewrite|delete|remove|short\w*|summar\w+|only|just|everything|all|whole|empty|clear|translate|contents?)\b|删|去掉|重写|改写|缩|精简|只|全部|整个|清空|翻译|中文|内容/i;
const CREATIVE =
  /\b(?:write|compose|tell|make up|continue)\b.*\b(?:poem|poetry|story|tale|haiku|sonnet|lyrics|song|limerick|prose)\b|[写作编讲来].*(?:诗|故事|散文|歌词|小说|童话|对联|优美)/i;

export function isChange(action: Action | undefined): boolean {
  return CHANGES.some((change) => change === action);
}

/** The names that a word such as "as" or 「保存到」 leads to, and those listed after one. */
function ledTo(text: string, files: NamedFile[]): NamedFile[] {
  const led: NamedFile[] = [];
  for (const file of files) {
    const previous = led.at(-1);
    const isListed = previous && JOINS_NAMES.test(text.slice(previous.end, file.start));
    if (isListed || LEADS_TO_TARGET.test(text.slice(Math.max(0, file.start - 60), file.start))) led.push(file);
  }
  return led;
}

interface Reading {
  sentence: string;
  orders: string[];
  isNamed: boolean;
  hasLastFile: boolean;
  hasOldTarget: boolean;
  newTargets: NamedFile[];
}

function changeIn({ sentence, orders, isNamed, hasLastFile, hasOldTarget, newTargets }: Reading): Action | undefined {
  const all = orders.join('，');
  const ordered = (verb: keyof typeof ORDERS) => orders.some((order) => ORDERS[verb].test(order));
  if (isNamed || hasLastFile) {
    for (const verb of ['move', 'copy'] as const) if (ordered(verb)) return verb;
    // Beside other words, it may be a part of the file that is to go.
    if (ordered('delete')) return orders.length === 1 ? 'delete' : undefined;
  }
  // Beside a file that is there, "call it" may as well be a renaming.
  if (isNamed && orders.some((order) => CALLS_IT.test(order)) && !MAKES_TEXT.test(all)) return undefined;
  // A list's commas part the verb from the name: "Save flour, eggs and milk as baking.txt".
  const savesList =
    orders.some((order) => /^(?:save|write|put|jot|make|create)\b/i.test(order)) &&
    orders.some((order) => ENDS_IN_NAME.test(order));
  if (
    newTargets.length > 0
      ? savesList || ordered('write') || ordered('append')
      : COPY_WANTED.test(all) && ordered('write')
  )
    return 'write';
  if (!isNamed && FILE_WORD.test(sentence) && ordered('organise')) return 'organise';
  const isAboutLast = hasLastFile && !OWN_TEXT.test(sentence) && (THAT_FILE.test(all) || PIECE.test(all));
  const isAboutText = (isNamed || isAboutLast) && !WORDS_ONLY.test(sentence);
  if (isAboutText && ordered('edit')) return 'edit';
  if (isAboutText && ordered('append')) return ELSEWHERE.test(all) ? 'edit' : 'append';
  // "Note it in a.md" is no leave to replace what is there.
  if (ordered('write') && hasOldTarget && !NAMES_THE_WHOLE.test(all) && !STARTS_OVER.test(all)) return 'append';
  return ordered('write') && (newTargets.length > 0 || isNamed || !all.includes(FILE)) ? 'write' : undefined;
}

/** `earlierFile` is the file that the turn before this one was about. */
export function readRequest(text: string, files: NamedFile[], earlierFile: string | undefined): Request {
  const sentence = sentenceOf(text, files);
  const orders = ordersIn(sentence);
  const all = orders.join('，');
  const existing = files.filter((file) => file.exists);
  const led = ledTo(text, files);
  const newTargets = led.filter((file) => !file.exists);
  // A name that is not there may be mistyped, and is no way of saying "that file".
  const lastFile = files.every((file) => file.exists || led.includes(file)) ? earlierFile : undefined;
  const isAboutFiles = files.length > 0 || FILE_WORD.test(sentence);
  const runs =
    orders.some((order) => ORDERS.run.test(order)) &&
    (files.length > 0 ||
      /\b(?:script|command|tests?)\b|脚本|命令/i.test(all) ||
      /\.(?:py|m?js|sh)$/.test(lastFile ?? ''));

  let action = changeIn({
    sentence,
    orders,
    isNamed: existing.length > 0,
    hasLastFile: Boolean(lastFile),
    hasOldTarget: led.some((file) => file.exists),
    newTargets,
  });
  if (!action && runs) action = 'run';
  if (
    !action &&
    files.length === 0 &&
    isAboutFiles &&
    OWN_FILES.test(sentence) &&
    !/\bhow (?:do|to|can)\b|怎么|如何/i.test(sentence)
  ) {
    action = SEARCH.test(sentence) ? 'search' : LIST.test(sentence) ? 'list' : undefined;
  }
  let targets: NamedFile[] = [];
  if (action === 'move' || action === 'copy') targets = newTargets;
  if (action === 'write')
    targets = (newTargets.length > 0 ? newTargets : led).map((file) => ({ ...file, name: asTextName(file.name) }));
  // Of several files, an addition goes to the one that "to" leads to.
  const meant = action === 'append' && existing.length > 1 ? led.filter((file) => file.exists) : existing;
  const subject = existing.length > 0 ? (meant.length === 1 ? meant[0]?.name : undefined) : lastFile;
  return {
    files,
    action,
    subject: action === 'write' || action === 'organise' ? undefined : subject,
    targets,
    isAboutFiles,
    mayChange:
      (isAboutFiles || (Boolean(lastFile) && !OWN_TEXT.test(sentence))) &&
      CHANGE_WORD.test(all) &&
      !WORDS_ONLY.test(sentence),
    asksToBeTold:
      hasQuestion(sentence) || /\b(?:tell|show|give) me\b|\bexplain\b|告诉我|给我看|解释|说说/i.test(sentence),
    runs,
    hasMoreSteps: new Set(orders.flatMap((order) => STEPS.find((step) => ORDERS[step].test(order)) ?? [])).size > 1,
    wantsMoreFiles: MORE_FILES.test(all),
    mayShorten: SHORTENS.test(all),
    creative: CREATIVE.test(all),
  };
}
