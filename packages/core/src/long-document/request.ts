import { statSync } from 'node:fs';
import type { PathGuard } from '../agent/tool.ts';
import { KohanaError } from '../errors.ts';

/** `whole` needs every section's gist, `question` only what bears on it, and `rework` new text for each section. */
export type Task = 'whole' | 'question' | 'rework';

const WHOLE =
  /总结|概括|概述|摘要|归纳|梳理|提炼|大纲|提纲|要点|重点|梗概|主要(内容|观点|讲)|[讲说写]了?的?[些是]?(什么|啥)|通读|全文|整[份篇本]|所有|全部|\b(summar\w+|outline|overview|gist|tl;?dr|digest|(key|main) (points|ideas|findings|takeaways)|what('s| is) .{1,60} about\W*$|whole|entire|(list|find|extract) (all|every))/i;
const REWORK = /翻译|译成|润色|校对|改写|\b(translate|proofread|rewrite|polish|copy-?edit)\b/i;
const SUMMARY = /总结|概括|摘要|要点|\b(summar\w+|outline)/i;
const PART =
  /第\s*[\d一二三四五六七八九十]+\s*[页行章节段]|[前后]\s*\d+\s*[页行]|\b(pages?|lines?|chapter|section) \d|\b(first|last) \d+ (pages|lines)/i;
const ARITHMETIC =
  /合计|总[计额和数共分]|一共|求和|汇总|统计|平均|多少|最[高低大小多少]|加起来|\b(sum|totals?|average|mean|how (much|many)|highest|lowest|most|least|add up)\b/i;
const FILE_NAME = /\.(txt|md|markdown|pdf|docx|csv|tsv|xlsx|log)(?![a-z0-9])/gi;
const LONGEST_NAME = 120;

export function taskOf(instruction: string): Task {
  if (REWORK.test(instruction) && !SUMMARY.test(instruction) && !PART.test(instruction)) return 'rework';
  return !instruction.trim() || WHOLE.test(instruction) ? 'whole' : 'question';
}

/** A request about some pages of a file is left to `read`. */
export function isAboutWholeFile(instruction: string): boolean {
  return WHOLE.test(instruction) && !PART.test(instruction);
}

export function asksForFigures(instruction: string): boolean {
  return ARITHMETIC.test(instruction);
}

async function fileAt(name: string, guard: PathGuard): Promise<string | undefined> {
  try {
    const path = await guard.resolve(name, 'read');
    return statSync(path, { throwIfNoEntry: false })?.isFile() ? path : undefined;
  } catch (error) {
    if (error instanceof KohanaError || (error as NodeJS.ErrnoException).code) return undefined;
    throw error;
  }
}

/** The existing files that a message names, less one named as the place to save to. Chinese puts no space before a name, so each start is tried. */
export async function filesNamedIn(instruction: string, guard: PathGuard): Promise<string[]> {
  const paths = new Set<string>();
  for (const { 0: extension, index } of [...instruction.matchAll(FILE_NAME)].slice(0, 8)) {
    for (let start = Math.max(0, index - LONGEST_NAME); start < index; start++) {
      const [before, name] = [instruction.slice(0, start), instruction.slice(start, index + extension.length)];
      if (/^\s|\n/.test(name) || (/[\w/.-]$/.test(before) && /^[\w/.-]/.test(name))) continue;
      const path = await fileAt(name, guard);
      if (!path) continue;
      if (!/([存写放加出][到入进为成]|\b(to|into|as))\s*["“「`]?$/i.test(before)) paths.add(path);
      break;
    }
  }
  return [...paths];
}
