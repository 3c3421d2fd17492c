import type { NamedFile } from './file-names.ts';

const CHANGES = ['write', 'append', 'edit', 'move', 'copy', 'delete', 'organise'] as const;
export type Action = (typeof CHANGES)[number] | 'run' | 'list' | 'search';

/** What code can tell of a message without a model. Where it cannot tell, there is no action and no guard presumes one. */
export interface Request {
  files: NamedFile[];
  action?: Action;
  /** The file that is there and is acted on: one that is named, or "that file". */
  subject?: string;
  /** The names under which something is to be saved. */
  targets: NamedFile[];
  /** It names a file, or speaks of files. */
  isAboutFiles: boolean;
  /** It has a word for changing something, and something to change, though code may not see which change it means. */
  mayChange: boolean;
  /** Beside any action, it wants to be told something. */
  asksToBeTold: boolean;
  /** It asks for something to be run, perhaps after the action. */
  runs: boolean;
  /** It asks for files beyond those it names. */
  wantsMoreFiles: boolean;
  /** It asks for a change that may leave little of the file. */
  mayShorten: boolean;
  creative: boolean;
}

/** Stands for a file name while the rest of the sentence is read. */
const FILE = '\uE000';
const QUOTED = /"[^"\uE000\n]*"|“[^”\uE000]*”|「[^」\uE000]*」|(?<!\w)'[^'\uE000\n]*'(?!\w)|```[\s\S]*?```/g;
const QUESTION =
  /^\s*(?:how|why|what|which|who|when|where|is|are|was|does|did|do (?:i|you)|have you|has|should|can i|explain|tell me how)\b|怎么|怎样|如何|为什么|是不是|是什么|什么是|有没有|了吗|了没|哪/i;
const NEGATED =
  /\b(?:don'?t|do not|never|without|no need to)\b[^,.;]*|(?:不要|不用|不必|无需|先别|(?<![分特区类个级告])别)[^，。；,]*/gi;
const THAT_FILE =
  /\b(?:that|this|the|same) (?:file|document|note|list|script)\b|\b(?:to|in|from|rename|delete|move|copy) it\b|[那这该]个?(?:文件|文档)|刚才|它|里面/i;
const FILE_WORD = /\b(?:files?|folders?|workspace|director(?:y|ies))\b|文件|工作区|目录/i;
const PIECE =
  /\b(?:paragraph|line|stanza|verse|sentence|item|section|title|heading|ending|end|word|row|entry)s?\b|一[段句行条节首项]|标题|末尾|结尾|后面/i;

const VERBS = {
  move: /\b(?:rename|move)\b|\bchange the (?:file ?)?name\b|改名|更名|重命名|名字?改[成为]|移[到动进入至]|挪/i,
  copy: /\b(?:copy|duplicate|back ?up)\b|复制|拷贝|备份/i,
  delete: /\b(?:delete|remove|trash|erase|get rid of)\b|删|去掉/i,
  append:
    /\b(?:add|append)\b|\b(?:at|to) the (?:end|bottom)\b|追加|添加|再[加写补]|加[上一到个入]|补[上一充]|末尾|最后面/i,
  edit: /\b(?:change|replace|fix|correct|update|edit|swap|mark|set|rewrite|should (?:be|say))\b|改|替换|换成|修[正复一好]|更[新正]|纠正/i,
  write:
    /\b(?:save|write|create|make|put|store|jot|export|draft|record|note down|generate)\b|存|写|新建|创建|生成|记[到在进下录]|导出|输出|整理[成到]|汇总到|合并/i,
  organise: /\b(?:tidy|organi[sz]e|sort|clean up|group)\b|整理|归类|分类|收拾/i,
  run: /\b(?:run|execute|rerun)\b|运行|执行|跑一?[下遍]/i,
  list: /\b(?:list|show|what|which|how many)\b.*\b(?:files|folders?|workspace|directory)\b|(?:有|列出?).*(?:哪些|什么|几个|多少|所有).*文件|文件.*有(?:哪些|什么)|列出.*文件/i,
  search:
    /\b(?:find|search|look for|locate|mentions?|contains?|talks? about|where is)\b|找|搜|提到|包含|含有|哪个文件|哪份/i,
};

const ADDS_UP = /\badd (?:\w+ )?up\b|加起来|加总/i;
const SAVE = /\bsave\b(?! (?:money|time|energy|water|up|the (?:world|planet)))|保存|存[成为到下起]|另存/i;
const LEADS_TO_TARGET =
  /(?:\b(?:as|into|named|called|overwrite|(?:save|write|put|store|export)\b.*\b(?:to|in))\s+(?:\w+\s+){0,3}|[为成到进入至叫]|覆盖|文件名是?)\W*$/i;
const DELETES_WHOLE = new RegExp(
  `\\b(?:delete|remove|trash|erase|rid of)\\s+(?:(?:the|my|old|that|this|file|both)\\s+)*\\W?(?:${FILE}|it\\b|file\\b)|删[除掉了]?\\s*(?:文件)?\\s*\\W?${FILE}(?!\\W*[里中的])|(?:${FILE}|文件|它)\\W*(?:这个文件)?(?:给|都|也)?删`,
  'i',
);
const MORE_FILES = /\b(?:another|each|every|separate|files|also|both)\b|分别|每[个一]|另[一外]|[几两三多]个|各/i;
const SHORTENS =
  /\b(?:rewrite|short\w*|summar\w+|only|just|everything|all|whole|empty|clear|translate|contents?)\b|重写|改写|缩|精简|只|全部|整个|清空|翻译|中文|内容/i;
const CREATIVE =
  /\b(?:write|compose|tell|make up|continue)\b.*\b(?:poem|poetry|story|tale|haiku|sonnet|lyrics|song|limerick|prose)\b|[写作编讲来].*(?:诗|故事|散文|歌词|小说|童话|对联|优美)/i;

export function isChange(action: Action | undefined): boolean {
  return CHANGES.some((change) => change === action);
}

function withoutNames(text: string, files: NamedFile[]): string {
  return files
    .reduceRight((rest, { start, end }) => rest.slice(0, start) + FILE + rest.slice(end), text)
    .replace(QUOTED, '""');
}

/** The sentences that ask for something to be done: not questions, and not what the user says not to do. */
function ordersIn(sentence: string): string {
  return sentence
    .split(/(?<=[。！？；\n])|(?<=[.!?;])\s/)
    .filter(
      (part) => !QUESTION.test(part) || /\b(?:and|then) (?:save|write|put)\b|帮我|请(?!问)|(?:^|，)\s*把/i.test(part),
    )
    .join(' ')
    .replace(NEGATED, '');
}

function changeIn(
  orders: string,
  { hasSubject, isNamed, hasNewTarget }: Record<'hasSubject' | 'isNamed' | 'hasNewTarget', boolean>,
): Action | undefined {
  const has = (verb: keyof typeof VERBS) => VERBS[verb].test(orders);
  const isPointedAt = hasSubject && (isNamed || THAT_FILE.test(orders));
  const aboutPiece = PIECE.test(orders);
  if (isPointedAt && !aboutPiece && has('move')) return 'move';
  if (isPointedAt && !aboutPiece && has('copy')) return 'copy';
  if (isPointedAt && DELETES_WHOLE.test(orders)) return 'delete';
  if (hasNewTarget && (has('write') || has('append') || has('copy'))) return 'write';
  if (!isNamed && FILE_WORD.test(orders) && (has('organise') || has('move'))) return 'organise';
  const isAboutText = isPointedAt || (hasSubject && aboutPiece);
  if (isAboutText && has('append') && !ADDS_UP.test(orders) && !has('edit')) return 'append';
  if (isAboutText && (has('edit') || has('delete'))) return 'edit';
  if (
    SAVE.test(orders) &&
    (isNamed || FILE_WORD.test(orders) || /\bsave (?:it|that|this)\b|保存|存[下起]/i.test(orders))
  )
    return 'write';
  return undefined;
}

/** `lastFile` is the file that the turn before this one was about. */
export function readRequest(text: string, files: NamedFile[], lastFile: string | undefined): Request {
  const sentence = withoutNames(text, files);
  const orders = ordersIn(sentence);
  const existing = files.filter((file) => file.exists);
  const isLedTo = (file: NamedFile) => LEADS_TO_TARGET.test(text.slice(Math.max(0, file.start - 60), file.start));
  const missing = files.filter((file) => !file.exists);
  // With several new names, one that nothing leads to may be an input that is missing.
  const newTargets = missing.some(isLedTo)
    ? missing.filter((file, index) => isLedTo(file) || missing.slice(0, index).some(isLedTo))
    : missing;
  const subject = existing.length > 0 ? (existing.length === 1 ? existing[0]?.name : undefined) : lastFile;
  const facts = {
    hasSubject: existing.length > 0 || Boolean(lastFile),
    isNamed: existing.length > 0,
    hasNewTarget: newTargets.length > 0,
  };
  const isAboutFiles = files.length > 0 || FILE_WORD.test(sentence);
  const runs =
    VERBS.run.test(orders) && (files.length > 0 || /\b(?:script|command|tests?|it)\b|脚本|命令|程序|它/i.test(orders));

  let action = changeIn(orders, facts);
  if (!action && runs) action = 'run';
  if (!action && files.length === 0 && isAboutFiles && VERBS.search.test(sentence)) action = 'search';
  if (!action && files.length === 0 && VERBS.list.test(sentence)) action = 'list';
  const savesUnderName = action === 'write' || action === 'move' || action === 'copy';
  return {
    files,
    action,
    subject: action === 'write' || action === 'organise' ? undefined : subject,
    targets: savesUnderName
      ? [...newTargets, ...(action === 'write' && newTargets.length === 0 ? existing.filter(isLedTo) : [])]
      : [],
    isAboutFiles,
    mayChange:
      (isAboutFiles || (Boolean(lastFile) && THAT_FILE.test(orders))) &&
      CHANGES.some((change) => VERBS[change].test(orders.replace(ADDS_UP, ''))),
    asksToBeTold:
      QUESTION.test(sentence) || /\b(?:tell|show|give) me\b|\bexplain\b|告诉我|给我看|解释|说说/i.test(sentence),
    runs,
    wantsMoreFiles: MORE_FILES.test(orders),
    mayShorten: VERBS.delete.test(orders) || SHORTENS.test(orders),
    creative: CREATIVE.test(orders),
  };
}
