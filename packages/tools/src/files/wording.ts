// Counts, sizes and line budgets, as tool results word them.

import type { ToolContext } from '@kohana/core';

/** Room kept for a result's closing line. */
export const CLOSING_TOKENS = 70;

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : noun.endsWith('ch') ? 'es' : 's'}`;
}

export function sizeText(bytes: number): string {
  if (bytes < 1024) return `${bytes} B`;
  return bytes < 1024 ** 2 ? `${Math.round(bytes / 1024)} KB` : `${(bytes / 1024 ** 2).toFixed(1)} MB`;
}

export function lineCount(text: string): number {
  let lines = text === '' || text.endsWith('\n') ? 0 : 1;
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) lines++;
  return lines;
}

/** The first lines that fit in a budget together. */
export function linesWithin(lines: string[], budget: number, { countTokens }: ToolContext): string[] {
  let left = budget;
  const end = lines.findIndex((line) => {
    left -= countTokens(line) + 1;
    return left < 0;
  });
  return end < 0 ? lines : lines.slice(0, end);
}
