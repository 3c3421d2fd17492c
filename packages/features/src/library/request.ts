// Sorts a request about a document into a summary, a question or a rewrite.

/** `whole` needs every section's gist, `question` only what bears on it, and `rework` new text for each section. */
export type Task = 'whole' | 'question' | 'rework';

const WHOLE =
  /总结|概括|审稿|审阅|检查|评价|分析|概述|摘要|归纳|梳理|提炼|大纲|提纲|要点|重点|梗概|主要(内容|观点|讲)|[讲说写]了?的?[些是]?(什么|啥)|通读|全文|整[份篇本]|所有|全部|\b(summar\w+|outline|review|analy[sz]e|overview|gist|tl;?dr|digest|(key|main) (points|ideas|findings|takeaways)|what('s| is) .{1,60} about\W*$|whole|entire|(list|find|extract) (all|every))/i;
const REWORK = /翻译|译成|润色|校对|改写|\b(translate|proofread|rewrite|polish|copy-?edit)\b/i;
/** 这本书是谁翻译的 asks for no translation. */
const ASKS_WHAT = /谁|哪[一个些里位年]|什么|怎[么样]|如何|^\s*(who|what|when|where|why|how|which)\b/i;
const SUMMARY = /总结|概括|摘要|要点|\b(summar\w+|outline)/i;
const PART =
  /第\s*[\d一二三四五六七八九十]+\s*[页行章节段]|[前后]\s*\d+\s*[页行]|\b(pages?|lines?|chapter|section) \d|\b(first|last) \d+ (pages|lines)/i;
const ARITHMETIC =
  /合计|总[计额和数共分]|一共|求和|汇总|统计|平均|多少|最[高低大小多少]|加起来|\b(sum|totals?|average|mean|how (much|many)|highest|lowest|most|least|add up)\b/i;

/** Reading only the best sections can miss things, so it is kept for a message that plainly looks something up. */
const LOOKS_UP = /[?？吗呢找查几]|多少|是否|有没有|告诉我|\b(find|look up|tell me)\b|^\s*(is|are|does|do|did|was)\b/i;

/** `skill` says what the skill in use is for. Its steps are for all of the document, so it is never a question. */
export function taskOf(instruction: string, skill = ''): Task {
  const asked = `${skill}\n${instruction}`;
  const isQuestion = !skill && ASKS_WHAT.test(instruction.split(/[，,。]/).find((clause) => REWORK.test(clause)) ?? '');
  if (REWORK.test(asked) && !isQuestion && !SUMMARY.test(asked) && !PART.test(instruction)) return 'rework';
  const isLookUp = [ASKS_WHAT, LOOKS_UP, PART].some((pattern) => pattern.test(instruction));
  return skill || !isLookUp || WHOLE.test(instruction) ? 'whole' : 'question';
}

/** A request about some pages of a file is left to `read`. */
export function isAboutWholeFile(instruction: string): boolean {
  return WHOLE.test(instruction) && !PART.test(instruction);
}

export function asksToContinue(instruction: string): boolean {
  return /续写|接着写|往下写|\bcontinue (writing|it|th(e|is) (story|text|novel))/i.test(instruction);
}

export function asksForFigures(instruction: string): boolean {
  return ARITHMETIC.test(instruction);
}

export function asksForChange(instruction: string): boolean {
  return /改[成为名掉]|换成|替换|删[掉除]|[移挪]到|复制|\b(fix|replace|change|rename|delete|remove|move|copy)\b/i.test(
    instruction,
  );
}
