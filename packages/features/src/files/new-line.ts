/** Holds a line that the model wrote to the line that it replaces, and to the request. A small model slips as it copies. */
import { clausesIn, figuresIn, overlap } from '@kohana/core';
import { linesOf } from './support.ts';

const MARKER = /^(?:#{1,6}|[-*•>]|\d{1,3}[.、]) /;
const WORD = /[\p{sc=Han}]|[^\s\p{P}\p{sc=Han}]+|./gsu;
const LONGEST_LINE = 400;
const MOST_SLIPS = 2;

const labelOf = (line: string) => /^([^\d:：]{1,30})[:：] */.exec(line) ?? [];

/** A heading stays a heading, and an item an item, unless to take off the mark is the whole change. */
export function withMarkerOf(old: string, line: string): string {
  const [marker = ''] = MARKER.exec(old) ?? [];
  return MARKER.test(line) || marker + line === old ? line : marker + line;
}

/** Beside a cell that the request dictates, words that the model took from another row are a slip. */
export function withOtherCells(old: string, line: string, request: string): string {
  const [before = [], after = []] = [old, line].map((row) => row.split('|'));
  const isDictated = (cell: string, at: number) => cell !== before[at] && cell.trim() && request.includes(cell.trim());
  if (before.length < 3 || before.length !== after.length || !after.some(isDictated)) return line;
  return after.map((cell, at) => (/\p{L}/u.test(cell) && overlap(cell, request) === 0 ? before[at] : cell)).join('|');
}

/** Where the request has a clause for this row and one for another, a value that only the other gives is not this row's. */
export function withOwnCells(old: string, line: string, text: string, request: string): string {
  const [before = [], after = []] = [old, line].map((row) => row.split('|'));
  const keyOf = (row: string) => (row.startsWith('|') && row.split('|')[1]?.trim()) || '\n';
  const clauses = clausesIn(request);
  const isOwn = (clause: string) => clause.includes(keyOf(old));
  const isAnothers = (clause: string) => !isOwn(clause) && linesOf(text).some((row) => clause.includes(keyOf(row)));
  const isMisplaced = (cell: string) => {
    const givers = clauses.filter((clause) => clause.includes(cell.trim()));
    return givers.length > 0 && givers.every(isAnothers);
  };
  if (before.length !== after.length || !clauses.some(isOwn)) return line;
  const kept = after.map((cell, at) => (isMisplaced(cell) ? before[at] : cell)).join('|');
  return kept === old ? line : kept;
}

/** Beside a figure that the request dictates, a name such as a month's that it does not give is a slip. So is any Chinese field beside one that it dictates. */
export function withOtherWords(old: string, line: string, request: string): string {
  const [before = [], after = []] = [old, line].map((text) => text.split(' '));
  const isDictated = (word: string, at: number) =>
    word !== before[at] && /^[\d\p{sc=Han}]/u.test(word) && request.includes(word);
  if (before.length !== after.length || !after.some(isDictated)) return line;
  const isSlip = (word: string, was = '') =>
    /^\p{sc=Han}+$/u.test(word)
      ? overlap(word, request) === 0 && request.includes(was)
      : /^[A-Z][a-z]+\W?$/.test(word) && !request.toLowerCase().includes(word.slice(0, 3).toLowerCase());
  return after.map((word, at) => (isSlip(word, before[at]) ? before[at] : word)).join(' ');
}

/** One new figure takes the place of one old one. The model may drop the field before it too. */
export function withOtherFigures(old: string, line: string, request: string): string {
  const words = changedWords(old, line);
  const [, field = '', figure = ''] = /^(.*\d\p{L}+[ ，,、]+)([\d.]+)$/u.exec(words.old) ?? [];
  const isOtherUnit = /\d(?:小时|h|hours?|hrs?)\W*$/.test(field);
  return field && !isOtherUnit && /^[\d.]+$/.test(words.fresh) && overlap(field, request) === 0
    ? old.replace(field + figure, () => field + words.fresh)
    : line;
}

/**
 * The line is an entry of its own: the request gives the whole of it, and none of the words that the old one would lose.
 * Or it is hung on to the old one, in a list that has one entry to a line.
 */
export function isNewEntry(old: string, line: string, text: string, request: string): boolean {
  if (!/^(?:[-*•] |\d)/.test(old)) return false;
  const [, item] = (line.startsWith(old) && /^(?:, |[，、]|- )(.+)/.exec(line.slice(old.length))) || [];
  if (item) return request.includes(item) && !/[,，、:：]/.test(text) && !request.includes(old.replace(MARKER, ''));
  const lost = changedWords(old, line).old;
  return (
    request.includes(line.replace(MARKER, '')) &&
    /\p{L}/u.test(lost) &&
    overlap(lost.replace(/\d/g, ' '), request) === 0
  );
}

/** In a line of several labelled fields, beside one whose label the request gives, the others stay. */
export function withOtherFields(old: string, line: string, request: string): string {
  const [before = [], after = []] = [old, line].map((text) => text.split(' '));
  const isNamed = (field = '') => request.includes(labelOf(field)[1] ?? '\0');
  if (before.length !== after.length || !after.some((field, at) => field !== before[at] && isNamed(before[at])))
    return line;
  return after
    .map((field, at) => (labelOf(before[at] ?? '')[1] && !isNamed(before[at]) ? before[at] : field))
    .join(' ');
}

/** Which cell of a table's row the request means, where it names one column of the table's header and no other. */
export function cellNamed(row: string, text: string, request: string): number | undefined {
  if (!row.startsWith('|')) return undefined;
  const lines = text.split('\n').map((line) => line.trim());
  const above = lines.slice(0, lines.indexOf(row));
  const header = above.at(above.findLastIndex((line) => !line.startsWith('|')) + 1) ?? '';
  const cells = header.split('|').map((cell) => cell.trim().toLowerCase());
  const [at, second] = cells.flatMap((cell, at) => (cell.length > 1 && request.toLowerCase().includes(cell) ? at : []));
  return cells.length === row.split('|').length && second === undefined ? at : undefined;
}

/** The one line that has the new line's label already, in a text where no label stands twice. */
export function lineLabelledLike(line: string, text: string): string | undefined {
  const labelled = text.split('\n').filter((old) => labelOf(old)[1]);
  const isForm = new Set(labelled.map((old) => labelOf(old)[1])).size === labelled.length;
  return isForm ? labelled.find((old) => labelOf(old)[1] === labelOf(line)[1])?.trim() : undefined;
}

/** Where the line is the old one and then words of the request: those words, less any of the model's that join them on. */
export function wordsAppended(old: string, line: string, request: string): string | undefined {
  const bare = (text: string) => text.replace(/[\s\p{P}]/gu, '');
  const stem = old.replace(/[。.!！]$/, '');
  if (!line.startsWith(stem)) return undefined;
  const added = line.slice(stem.length).replace(/^[\s,，、;；.。!！]+/, '');
  return [added, added.replace(/^(?:\p{sc=Han}|[a-z]+ )/u, ''), added.replace(/^\p{sc=Han}{2}/u, '')].find(
    (words) => bare(words).length > 4 && bare(request).includes(bare(words)),
  );
}

/** Where every entry has more fields than the new one, the message goes on with the rest of it. */
export function withLastField(line: string, text: string, request: string): string {
  const fieldsOf = (one: string) => one.trim().split(/ +/).length;
  const entries = linesOf(text).slice(1);
  const [, rest = ''] = /^( [^\s\p{P}]+)$/u.exec(request.slice(request.lastIndexOf(line) + line.length)) ?? [];
  const isShort = entries.length > 1 && entries.every((entry) => fieldsOf(entry) === fieldsOf(line) + 1);
  return isShort && request.includes(line) ? line + rest : line;
}

/** In a new entry, a field that the model copied from another gives way to the one value of that field which the request has. */
export function withFieldsGiven(line: string, text: string, request: string): string {
  const separator = / - |\t| \| /.exec(line)?.[0] ?? ' ';
  const fields = line.split(separator);
  const entries = linesOf(text).map((old) => old.split(separator));
  const held = fields.map((field, at) => {
    const values = new Set(entries.flatMap((entry) => (entry.length === fields.length ? (entry[at] ?? []) : [])));
    const [given, rival] = [...values].filter((value) => /\p{L}{2}/u.test(value) && request.includes(value));
    return at > 0 && given && !rival && values.has(field) && overlap(field, request) === 0 ? given : field;
  });
  return held.join(separator);
}

/** A row that was written without its outer bars. */
export function withBars(line: string, text: string): string {
  const row = `| ${line.replace(/^\| *| *\|$/g, '')} |`;
  const hasLikeRow = text
    .split('\n')
    .some((old) => old.startsWith('|') && old.split('|').length === row.split('|').length);
  return line.includes('|') && hasLikeRow ? row : line;
}

/** By how much a change moved the line's last figure. */
export function shiftIn(old: string, line: string): number {
  const lastOf = (text: string) => Number(figuresIn(text).at(-1));
  return Math.round((lastOf(line) - lastOf(old)) * 100) / 100 || 0;
}

/** What a change took out of a line and put in, in whole words. */
export function changedWords(old: string, line: string): { old: string; fresh: string } {
  const [before = [], after = []] = [old, line].map((text) => [...(text.match(WORD) ?? [])]);
  while (before.length > 0 && before[0] === after[0]) for (const words of [before, after]) words.shift();
  while (before.length > 0 && before.at(-1) === after.at(-1)) for (const words of [before, after]) words.pop();
  return { old: before.join(''), fresh: after.join('') };
}

/** A figure alone may stand anywhere, but 30天 is a word, where the request has both it and 45天. */
export function withUnit(words: { old: string; fresh: string }, request: string): { old: string; fresh: string } {
  const [, unit] =
    (/^\d+$/.test(words.old) && new RegExp(`(?<!\\d)${words.old}( ?[a-z]+|\\p{sc=Han})`, 'u').exec(request)) || [];
  return unit && request.includes(words.fresh + unit) ? { old: words.old + unit, fresh: words.fresh + unit } : words;
}

/** Asked to change "Bins: Oliver", a model may write only "Dad", or start with another line's label. */
export function withLabelOf(old: string, line: string, text: string): string {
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

/** The quotes around dictated words are the request's, and not the file's. */
export function unquoted(line: string, request: string): string {
  return request.includes(line) ? line.replace(/^["“「]([^"“”「」]+)["”」]$/, '$1') : line;
}

/** A dictated "label: value" may come back with the start of its label lost. */
export function withWholeLabel(line: string, request: string): string {
  const at = /^\p{sc=Han}+[:：]/u.test(line) ? request.indexOf(line) : -1;
  return (/(?<=^|[\s\p{P}])\p{sc=Han}{1,2}$/u.exec(request.slice(0, Math.max(0, at)))?.[0] ?? '') + line;
}
