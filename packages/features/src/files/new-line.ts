/** Holds a line that the model wrote to the line that it replaces, and to the request. A small model slips as it copies. */
import { overlap } from '@kohana/core';

const HEADING = /^#{1,6} |^【.*】$|^[^:：]{1,20}[:：]$/;
const WORD = /[\p{sc=Han}]|[^\s\p{P}\p{sc=Han}]+|./gsu;
const LONGEST_LINE = 400;
const MOST_SLIPS = 2;

/** Asked to change "Bins: Oliver", a model may write only "Dad", or start with another line's label. */
export function withLabelOf(old: string, line: string, text: string): string {
  const labelOf = (one: string) => /^([^\d:：]{1,30})[:：] */.exec(one) ?? [];
  const [[own = '', name = ''], [written = '']] = [labelOf(old), labelOf(line)];
  if (!written) return /[:：]/.test(line) || line.includes(name) ? line : own + line;
  const isAnothers =
    own && written !== own && text.split('\n').filter((other) => other.startsWith(written)).length === 1;
  return isAnothers ? own + line.slice(written.length) : line;
}

/** The longest run of whole words of `text` that the request holds and `other` does not. */
export function quotedOnlyIn(text: string, other: string, request: string): string {
  const words = text.match(WORD) ?? [];
  let longest = '';
  for (const start of words.keys()) {
    let run = '';
    for (const word of words.slice(start)) {
      if (!request.includes(run + word)) break;
      run += word;
    }
    if (run.trim().length > longest.length && !other.includes(run.trim())) longest = run.trim();
  }
  return longest;
}

/**
 * Where the request spells out both the old words and the new, and the model's line is that swap but for a character
 * or two that come from nowhere, the swap is what was meant.
 */
export function swapIn(old: string, line: string, request: string): { old: string; fresh: string } | undefined {
  if (old.length > LONGEST_LINE) return undefined;
  const swap = { old: quotedOnlyIn(old, line, request), fresh: quotedOnlyIn(line, old, request) };
  const swapped = old.split(swap.old).join(swap.fresh);
  if (swap.old.length < 2 || swap.fresh.length < 2 || swapped.length !== line.length) return undefined;
  const slips = line.split('').filter((character, at) => character !== swapped[at]);
  return slips.length <= MOST_SLIPS && slips.every((slip) => !request.includes(slip)) ? swap : undefined;
}

/** The line holds a character or two that are neither the file's nor the request's. More would be new wording. */
export function hasSlipped(line: string, known: string): boolean {
  const strangers = (line.match(/\p{sc=Han}/gu) ?? []).filter((character) => !known.includes(character));
  return strangers.length > 0 && strangers.length <= MOST_SLIPS;
}

/** A dictated "label: value" may come back with the start of its label lost. */
export function withWholeLabel(line: string, request: string): string {
  const at = /^\p{sc=Han}+[:：]/u.test(line) ? request.indexOf(line) : -1;
  return (/(?<=^|[\s\p{P}])\p{sc=Han}{1,2}$/u.exec(request.slice(0, Math.max(0, at)))?.[0] ?? '') + line;
}

/** Where the section ends that the request names by its heading, if it names one. The title is no section. */
function endOfSection(lines: string[], request: string): number | undefined {
  const headings = lines.flatMap((line, at) => (HEADING.test(line) ? at : []));
  const named = headings.filter((at) => at > 0 && overlap(lines[at] ?? '', request) >= 0.6);
  const next = named.length === 1 ? headings.find((at) => at > (named[0] ?? 0)) : undefined;
  return next && lines.slice(0, next).findLastIndex((line) => line.trim()) + 1;
}

/** A new line goes at the end of the file or of its section. One that is an old line with more on it takes that one's place. */
export function withLine(text: string, line: string, request: string): string {
  const lines = text.replace(/\n$/, '').split('\n');
  const extended = lines.findIndex(
    (old) => /[:：]\s*\S/.test(old) && line.startsWith(old.trim()) && line !== old.trim(),
  );
  if (extended >= 0) return text.split('\n').with(extended, line).join('\n');
  const at = endOfSection(lines, request) ?? lines.length;
  const above = lines.slice(0, at).findLast((one) => one.trim()) ?? '';
  const bullet = /^[-*•] /.test(line) ? '' : (/^[-*•] (?:\[[ x]\] )?/.exec(above)?.[0].replace('x', ' ') ?? '');
  return `${(text === '' ? [bullet + line] : lines.toSpliced(at, 0, bullet + line)).join('\n')}\n`;
}
