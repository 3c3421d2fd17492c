/** Holds a line that the model wrote to the line that it replaces, and to the request. A small model slips as it copies. */
import { clausesIn, daysIn, figuresIn, overlap, WEEKDAYS, weekdaysIn, withoutNumbers } from '@kohana/core';
import { linesOf } from './support.ts';
import { changedWords, newQuotationsIn, withTitlesQuoted } from './swap.ts';

const MARKER = /^(?:#{1,6}|[-*•>]|\d{1,3}[.、]) /;

const labelOf = (line: string) => /^([^\d:：]{1,30})[:：] */.exec(line) ?? [];

/** A heading stays one of its rank, and an item an item, unless the mark is the whole change. */
export function withMarkerOf(old: string, line: string): string {
  const [marker = ''] = MARKER.exec(old) ?? [];
  const words = marker.startsWith('#') ? line.replace(/^#+ /, '') : line;
  return MARKER.test(words) || marker + words === old ? line : marker + words;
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

/** Having changed a figure, the model may stop before the line's last field, of which the request says nothing. */
export function withLastWords(old: string, line: string, request: string): string {
  const [before = [], after = []] = [old, line].map((text) => text.split(' '));
  const [kept, lost] = [before.slice(0, after.length).join(' '), before.slice(after.length).join(' ')];
  const isCut = kept !== line && withoutNumbers(kept) === withoutNumbers(line) && /\p{L}/u.test(lost);
  return isCut && after.length > 2 && overlap(lost, request) === 0 ? `${line} ${lost}` : line;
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
  const [, item] = (line.startsWith(old) && /^(?:, |[，、]| ?- )(.+)/.exec(line.slice(old.length))) || [];
  if (item)
    return (
      request.includes(item) &&
      !/[,，、:：]|\S - /.test(text) &&
      (line.includes(' - ') || !request.includes(old.replace(MARKER, '')))
    );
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

/** The cells of the first row of this one's table, with an empty one for each outer bar. */
export function headerOf(row: string, text: string): string[] {
  const lines = text.split('\n').map((line) => line.trim());
  const above = lines.slice(0, lines.indexOf(row));
  return (above.at(above.findLastIndex((line) => !line.startsWith('|')) + 1) ?? '')
    .split('|')
    .map((cell) => cell.trim());
}

/** Which cell of a table's row the request means, where it names one column of the table's header and no other. */
export function cellNamed(row: string, text: string, request: string): number | undefined {
  if (!row.startsWith('|')) return undefined;
  const cells = headerOf(row, text).map((cell) => cell.toLowerCase());
  const [at, second] = cells.flatMap((cell, at) => (cell.length > 1 && request.toLowerCase().includes(cell) ? at : []));
  return cells.length === row.split('|').length && second === undefined ? at : undefined;
}

/** All that is new in a row was copied from the others, while the request has no word of it. */
export function isFromOtherRows(old: string, line: string, text: string, request: string): boolean {
  const [before = [], after = []] = [old, line].map((row) => row.split('|'));
  const changed = after.filter((cell, at) => cell !== before[at]);
  const isCopied = (cell: string) =>
    /\p{L}{2}/u.test(cell) && text.includes(`|${cell}|`) && ![...cell.trim()].some((sign) => request.includes(sign));
  return before.length > 3 && before.length === after.length && changed.length > 0 && changed.every(isCopied);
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

/** Asked to change "Bins: Oliver", a model may write only "Dad", or start with another line's label. */
export function withLabelOf(old: string, line: string, text: string): string {
  const [[own = '', name = ''], [written = '']] = [labelOf(old), labelOf(line)];
  // In a rota the day is the label.
  const [day = ''] = /^\S+ (?=\S+$)/.exec(old) ?? [];
  const isDay = (words: string) => weekdaysIn(words).length + daysIn(words).length > 0;
  if (!own && isDay(day) && !isDay(line) && !line.includes(' ')) return day + line;
  if (!written) return /[:：]/.test(line) || line.includes(name) ? line : own + line;
  const isAnothers =
    own && written !== own && text.split('\n').filter((other) => other.startsWith(written)).length === 1;
  return isAnothers ? own + line.slice(written.length) : line;
}

const WEEKDAY = new RegExp(`(?:周|星期)[一二三四五六日天]|${WEEKDAYS.en.join('|')}`, 'gi');

/** A correction gives another weekday, and the model left the old one in, or lost the rest of the line. Only the day changes. */
export function withDayCorrected(old: string, line: string, correction: string): string {
  const [own, second] = old.match(WEEKDAY) ?? [];
  const [day, rival] = (correction.match(WEEKDAY) ?? []).filter((one) => weekdaysIn(one)[0] !== weekdaysIn(old)[0]);
  if (!own || second || !day || rival) return line;
  const isAmiss = line.includes(own) || overlap(old.replace(own, ' '), line) === 0;
  return isAmiss ? old.replace(own, day.charAt(0).toUpperCase() + day.slice(1)) : line;
}

/** "It is the 19th" keeps the month. */
export function withMonth(old: string, line: string): string {
  const [, head = '', month = ''] = /^(.*?)(\d\d?月)\d\d?[日号]/.exec(old) ?? [];
  const rest = line.slice(head.length);
  return month && line.startsWith(head) && /^\d\d?[日号]/.test(rest) ? head + month + rest : line;
}

/** Asked for a new title, the model may copy the old one. The request has the new one in quotes. */
export function withTitleQuoted(old: string, line: string, text: string, request: string): string {
  const [quoted, second] = newQuotationsIn(withTitlesQuoted(request), text);
  return line === old && /^# /.test(old) && quoted && !second ? `# ${quoted}` : line;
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
