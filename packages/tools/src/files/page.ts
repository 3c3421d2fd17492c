// Cuts a long text into pages that fit a tool result, each with a footer that says how to read on.

import { headWithin, KohanaError, type ToolContext } from '@kohana/core';
import { counted, lineCount } from './wording.ts';

interface PageRequest {
  shown: string;
  offset?: number;
  limit?: number;
  budget: number;
}

/** The index just past `lines` line ends from `from`, or the text's end. */
function skipLines(text: string, from: number, lines: number): number {
  let at = from;
  for (let left = lines; left > 0 && at < text.length; left--) at = text.indexOf('\n', at) + 1 || text.length;
  return at;
}

/**
 * The part of a text that starts at line `offset` and fits the budget, and how to go on. Within a line that is longer
 * than a page, the offset's fraction says how far along it the page starts. A negative offset counts from the end.
 */
export function pageOf(text: string, { shown, offset = 1, limit, budget }: PageRequest, context: ToolContext): string {
  const total = lineCount(text);
  const first = Math.max(1, Math.floor(offset < 0 ? total + 1 + offset : offset));
  if (first > total)
    throw new KohanaError('PAST_THE_END', {
      zh: `${shown} 只有 ${total} 行。`,
      en: `${shown} has only ${counted(total, 'line')}. There is nothing more to read.`,
    });
  const lineStart = skipLines(text, 0, first - 1);
  const lineLength = skipLines(text, lineStart, 1) - lineStart;
  const start = lineStart + (offset > 1 ? Math.round((offset - first) * lineLength) : 0);
  const wanted = text.slice(start, limit && limit > 0 ? skipLines(text, start, limit) : undefined);
  const fitting = headWithin(wanted, Math.max(20, budget), context.countTokens);
  const page = fitting === wanted ? wanted : fitting.slice(0, fitting.lastIndexOf('\n') + 1) || fitting;
  const body = page.replace(/\n$/, '');
  const last = first + Math.max(1, lineCount(page)) - 1;
  if (start + page.length >= text.length)
    return start === 0 ? body : `${body}\n[Lines ${first}-${last} of ${total}. End of file.]`;
  const along = (start + page.length - lineStart) / lineLength;
  const next = page.endsWith('\n') ? last + 1 : Number((first + along).toFixed(String(lineLength).length));
  return `${body}\n[Lines ${first}-${last} of ${total}. For more, call read with path "${shown}" and offset ${next}.]`;
}

/** Where a page that `pageOf` made starts, and where the next does, as offsets. A text with no footer is whole. */
export function spanOf(page: string, offset = 1): { from: number; to: number } {
  const footers = page.matchAll(/^\[Lines (\d+)-\d+ of \d+\. (?:End of file|For more, .* offset ([\d.]+))\.\]$/gm);
  const [, first = 1, next = Infinity] = [...footers].at(-1) ?? [];
  return { from: Math.max(Number(first), offset || 1), to: Number(next) };
}
