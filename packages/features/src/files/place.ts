/** Where a new line goes in a text, and what stands under a heading. The model picks among places that code lists. */
import { foldName, keyTerms, overlap } from '@kohana/core';
import { holdsWordOf } from './passages.ts';
import { linesOf } from './support.ts';

const HEADING = /^#{1,6} |^【.*】$|^[^:：]{1,20}[:：]$|^[一二三四五六七八九十]+、.{1,20}$|^[A-Z]{4,}(?: [A-Z]+){0,3}$/;
const MOST_HEADINGS = 20;
const MOST_NEIGHBOURS = 4;
const LEAST_SHARE_OF_HEADING = 0.5;
const LONGEST_TITLE = 30;
const LONGEST_GROUP_NAME = 16;
const LONGEST_QUOTED = 60;
const BETWEEN = 20;

export interface Place {
  /** As the model says it. */
  name: string;
  /** How likely it is, by what it shares with the request. */
  prior: number;
  isNamedSection?: boolean;
  /** The number of lines above it; undefined in a text that has no such place. */
  at(lines: string[]): number | undefined;
}

export const isHeading = (line: string) => HEADING.test(line.trim());

const isRow = (line: string) => line.startsWith('|');
const levelOf = (line = '') => /^#*/.exec(line.trim())?.[0].length || 7;

/** The time that an entry starts with; NaN where it has none. */
function minutesOf(line: string): number {
  const [, hour, minute] = /^\W*(\d\d?):(\d\d)(?! ?[ap]m)/i.exec(line) ?? [];
  return Number(hour) * 60 + Number(minute);
}

/** Entries that go by the clock take the new one in its turn. Others take it at their `end`. */
function inTurn(lines: string[], start: number, end: number, line: string): number {
  const times = lines.slice(start, end).map(minutesOf);
  const next = times.findIndex((time) => time > minutesOf(line));
  return next >= 0 && times.every((time, at) => time >= (times[at - 1] ?? 0)) ? start + next : end;
}

/** A first heading that has entries of its own, and others of its rank after it. */
function isPeer(first: string, [, second = '', ...rest]: string[]): boolean {
  const hasEntries = levelOf(first) > 1 ? !isHeading(second) : /^(?:[-*•] |\d+[.、])/.test(second);
  return hasEntries && rest.some((line) => isHeading(line) && levelOf(line) === levelOf(first));
}

/** One past the last line under a heading. Lesser headings belong to it. */
export function endOfSection(lines: string[], heading: number): number {
  const next = lines.findIndex(
    (line, at) => at > heading && isHeading(line) && levelOf(line) <= levelOf(lines[heading]),
  );
  return lines.slice(0, next < 0 ? undefined : next).findLastIndex((line) => line.trim()) + 1;
}

export const sectionAt = (lines: string[], heading: number) =>
  lines.slice(heading, endOfSection(lines, heading)).join('\n').trim();

/** With no empty lines, the first line and those that differ from it in one word, where each has entries under it. */
function namesLikeFirst(text: string): string[] {
  const lines = linesOf(text);
  const [first = [], ...others] = lines.map((line): string[] => line.match(/\p{sc=Han}|[a-z\d]+/giu) ?? []);
  const isLike = (words: string[]) =>
    words.length === first.length &&
    words.filter((word, at) => word !== first[at]).length <= Math.min(1, words.length - 1);
  const places = [first, ...others].flatMap((words, at) => (isLike(words) ? at : []));
  const haveEntries = places.every((place, at) => (places[at + 1] ?? lines.length) - place > 2);
  return haveEntries ? lines.filter((_, at) => places.includes(at)) : [];
}

/** The first lines of blocks, where those are short and have a word in common, as "Team A" and "Team B" do. */
export function groupNamesIn(text: string): string[] {
  const blocks = text.split(/\n\s*\n/).map((block) => block.trim().split('\n'));
  const heads =
    blocks.length > 1 ? blocks.flatMap(([head = '', entry]) => (entry ? head.trim() : [])) : namesLikeFirst(text);
  const wordsOf = (head = ''): string[] => head.match(/\p{sc=Han}|[a-z]{3,}/giu) ?? [];
  const isShared = (word: string) => heads.every((head) => wordsOf(head).includes(word));
  const isName = (head: string) => head.length <= LONGEST_GROUP_NAME && !isHeading(head) && !/[:：|]/.test(head);
  return heads.length > 1 && heads.every(isName) && wordsOf(heads[0]).some(isShared) ? heads : [];
}

/** The end comes last; for a row, it is that of the last table. `line` is the new one, whose own words say nothing of its place. */
export function placesIn(text: string, request: string, line: string): Place[] {
  const lines = [...new Set(text.split('\n').map((one) => one.trim()))].filter(Boolean);
  const about = request.replace(line.replace(/^[-*•] |[.。]$/g, ''), ' ');
  const beside = (word: string, old: string, prior: number, at: (lines: string[], index: number) => number): Place => ({
    name: `${word} ${old.slice(0, LONGEST_QUOTED)}`,
    prior,
    at(all) {
      const index = all.findIndex((one) => one.trim() === old);
      return index < 0 ? undefined : at(all, index);
    },
  });
  const headings = lines.filter(isHeading).slice(0, MOST_HEADINGS);
  // A title has no section of its own.
  const shares = headings.map((old) => (old === lines[0] && !isPeer(old, lines) ? 0 : overlap(old, about)));
  // One word of a long heading names it, where no other has any and the word is not the new line's own.
  const terms = keyTerms(request).filter((term) => !holdsWordOf([term], line));
  const [spoken, rival] = shares.filter((share, at) => share > 0 && holdsWordOf(terms, headings[at] ?? ''));
  const best = Math.max(spoken && !rival ? spoken : LEAST_SHARE_OF_HEADING, ...shares);
  const endFor = (all: string[], heading: number) => {
    const lastRow = all.slice(0, endOfSection(all, heading)).findLastIndex(isRow);
    const end = isRow(line) && lastRow > heading ? lastRow + 1 : endOfSection(all, heading);
    return inTurn(all, heading + 1, end, line);
  };
  const sections = (headings.length > 1 ? headings : []).map((old, at) => ({
    ...beside('under', old, old === lines[0] && !isPeer(old, lines) ? 0.01 : 1, endFor),
    isNamedSection: shares[at] === best,
  }));
  const names = groupNamesIn(text);
  const endOfBlock = (all: string[], index: number) =>
    [...all, ''].findIndex((one, at) => at > index && ['', ...names].includes(one.trim()));
  const groups = names.map((old) => ({
    ...beside('under', old, 1, endOfBlock),
    isNamedSection: foldName(about).includes(foldName(old)),
  }));
  // A request that gives two lines which follow each other most likely means the place between them.
  const between = (old: string, side: number) =>
    [old, lines[lines.indexOf(old) + side] ?? ''].every(
      (one) => !isHeading(one) && one !== lines[0] && overlap(one, about) === 1,
    )
      ? BETWEEN
      : 1;
  // 下锅 has no word of 下卤锅, so where no line has a word of the request, its characters count.
  const isWordless = lines.slice(1).every((old) => overlap(about, old) === 0);
  const shareOf = (old: string) => {
    const shared = new Set(old.match(/\p{sc=Han}/gu)?.filter((sign) => about.includes(sign))).size;
    return isWordless && shared > 1 && old !== lines[0] ? shared / old.length : overlap(about, old);
  };
  const neighbours = lines
    .map((old) => ({ old, share: shareOf(old) }))
    .filter(({ old, share }) => share > 0 && !(old === lines[0] && isHeading(old) && !isPeer(old, lines)))
    .sort((a, b) => b.share - a.share)
    .slice(0, MOST_NEIGHBOURS)
    .flatMap(({ old }) => [
      beside('before', old, (0.3 + 4 * overlap(old, about) ** 2) * between(old, -1), (_, index) => index),
      ...(isHeading(old)
        ? []
        : [beside('after', old, (0.2 + 2 * overlap(old, about) ** 2) * between(old, 1), (_, index) => index + 1)]),
    ]);
  const ends = [
    // An item goes on top of its list, and not above the title.
    {
      name: 'top',
      prior: 0.7,
      at: (all: string[]) =>
        /^[-*•] /.test(line) && all[0]?.startsWith('#')
          ? Math.max(
              0,
              all.findIndex((one) => /^[-*•] /.test(one)),
            )
          : 0,
    },
    // In a list that is sorted under headings, the end is only that of the last one.
    {
      name: 'end',
      prior: /^[-*•] /.test(line) && sections.length > 2 ? 0.3 : 1,
      at(all: string[]) {
        const end = isRow(line) && all.findLastIndex(isRow) + 1;
        return end ? inTurn(all, all.findLastIndex((one) => /^\| *-{3}/.test(one)) + 1, end, line) : all.length;
      },
    },
  ];
  return [...sections, ...groups, ...neighbours, ...ends].filter(
    (place, at, all) => all.findIndex(({ name }) => name === place.name) === at,
  );
}

/** Among sections, a few new words and then a new sentence are a section too. The text has the title, and gains the sentence. */
export function withSection(text: string, title: string, body: string): string | undefined {
  const lines = text.split('\n');
  const at = lines.lastIndexOf(title);
  const marksIn = (some: string[]) => some.flatMap((line) => /^#{1,6} /.exec(line)?.[0] ?? []);
  const isTitle = title.length <= LONGEST_TITLE && !/\p{P}$|^[-*•|]/u.test(title) && /[。.!！?？]$/.test(body);
  const isBeforeHeading = /^(?:#|$)/.test(lines.slice(at + 1).find(Boolean) ?? '');
  if (at < 1 || !isTitle || !isBeforeHeading || marksIn(lines).length < 2) return undefined;
  const mark = title.startsWith('#') ? '' : (marksIn(lines.slice(at))[0] ?? marksIn(lines).at(-1));
  return lines.toSpliced(at, 1, mark + title, body).join('\n');
}

/** With no place it goes at the end. It takes the bullet of the one above it. */
export function withLine(text: string, line: string, place?: Place): string | undefined {
  const lines = text === '' ? [] : text.replace(/\n$/, '').split('\n');
  const at = place ? place.at(lines) : lines.length;
  if (at === undefined) return undefined;
  const above = lines.slice(0, at).findLast((one) => one.trim()) ?? '';
  const isMarked = /^[-*•] /.test(line) || isHeading(line);
  const bullet = isMarked ? '' : (/^[-*•] (?:\[[ x]\] )?/.exec(above)?.[0].replace('x', ' ') ?? '');
  return `${lines.toSpliced(at, 0, bullet + line).join('\n')}\n`;
}
