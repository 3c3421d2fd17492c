/** A text as the pieces that an edit can point at, and the one `edit` call that turns a text into its changed form. */
import { overlap, sentencesOf, termsHeld } from '@kohana/core';

/** A longer line is pointed at by its sentences. */
const LONGEST_WHOLE_LINE = 40;
const CONTEXT_CHARACTERS = 120;

export interface Piece {
  start: number;
  end: number;
  text: string;
}

/** Each short line, and each sentence of a long one, without the white space around it. */
export function piecesOf(text: string): Piece[] {
  return [...text.matchAll(/\S(?:.*\S)?/g)].flatMap(({ 0: line, index }) => {
    const isLong = line.length > LONGEST_WHOLE_LINE * (/\p{sc=Han}/u.test(line) ? 1 : 2);
    let start = index;
    return (isLong ? sentencesOf(line) : [line]).map((sentence) => {
      const piece = { start, end: start + sentence.trimEnd().length, text: sentence.trimEnd() };
      start += sentence.length;
      return piece;
    });
  });
}

/** A line that is emptied goes with its line end, and a paragraph with one of the blank lines around it. */
export function without(text: string, { start, end }: Piece): string {
  const [before, after] = [text.slice(0, start), text.slice(end)];
  const isWholeLine = /(?:^|\n)[ \t\u3000]*$/.test(before.slice(-80)) && /^[ \t]*(?:\n|$)/.test(after);
  if (!isWholeLine) return /^[ \t]*(?:\n|$)/.test(after) ? before.trimEnd() + after : before + after.trimStart();
  const head = before.slice(0, before.lastIndexOf('\n') + 1);
  const tail = after.replace(/^[ \t]*\n?/, '');
  return head + (head === '' || head.endsWith('\n\n') ? tail.replace(/^\n/, '') : tail);
}

const isOnceIn = (text: string, passage: string) =>
  passage.trim() !== '' && text.indexOf(passage) === text.lastIndexOf(passage);

/** How many lines two texts share at their start, and how many others at their end. */
export function sharedEnds(old: string[], fresh: string[]): [head: number, tail: number] {
  const shorter = Math.min(old.length, fresh.length);
  let [head, tail] = [0, 0];
  while (head < shorter && old[head] === fresh[head]) head++;
  while (tail < shorter - head && old.at(-1 - tail) === fresh.at(-1 - tail)) tail++;
  return [head, tail];
}

/** Whole lines, enough of them to be found once in both texts, so that the call can also be turned round. */
export function editCall(path: string, before: string, after: string) {
  const [old, fresh] = [before.split('\n'), after.split('\n')];
  let [head, tail] = sharedEnds(old, fresh);
  const passageOf = (lines: string[]) => lines.slice(head, lines.length - tail).join('\n');
  while ((head > 0 || tail > 0) && !(isOnceIn(before, passageOf(old)) && isOnceIn(after, passageOf(fresh)))) {
    if (head > 0) head--;
    else tail--;
  }
  return { name: 'edit', arguments: { path, old_text: passageOf(old), new_text: passageOf(fresh) } };
}

/** Every `old` becomes `fresh`, but not inside a longer word or number, nor inside `fresh`: 10 is not in 2010, nor Ann in Anna. */
export function replaceWords(text: string, old: string, fresh: string): string {
  if (fresh.includes(old) && text.includes(fresh))
    return text
      .split(fresh)
      .map((part) => replaceWords(part, old, fresh))
      .join(fresh);
  const edge = (character = '', digit: string, letter: string) =>
    /\d/.test(character) ? digit : /[a-z]/i.test(character) ? letter : '';
  const before = edge(old[0], '(?<!\\d[.,]?)', '(?<![a-zA-Z])');
  const after = edge(old.at(-1), '(?![.,]?\\d)', '(?![a-zA-Z])');
  return text.replace(new RegExp(before + old.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&') + after, 'g'), () => fresh);
}

/** Of pieces with the same words, the one whose few lines above share most with the request; else the first. */
export function occurrenceMeant(text: string, same: Piece[], request: string): Piece | undefined {
  const scores = same.map(({ start }, at) => {
    // What stands above the nearest heading, such as the file's title, tells no occurrence from another.
    const heading = text.lastIndexOf('\n#', start);
    return overlap(request, text.slice(Math.max(same[at - 1]?.end ?? 0, start - CONTEXT_CHARACTERS, heading), start));
  });
  return same[scores.indexOf(scores.reduce((most, score) => Math.max(most, score), 0))];
}

/** Whether a text holds one of a request's key terms. One character is in most texts by chance, and does not count. */
export function holdsWordOf(terms: string[], text: string): boolean {
  return termsHeld(terms, text).some((term) => term.length > 1);
}
