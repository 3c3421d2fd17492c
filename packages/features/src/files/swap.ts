/** The words that a change swaps in a line, and whether the request spells that swap out. */
import { CHINESE_NUMBER, quotationsIn } from '@kohana/core';
import { isNameRespelt } from './respelling.ts';

const WORD = /[\p{sc=Han}]|[^\s\p{P}\p{sc=Han}]+|./gsu;
const NUMBER_WORD = /^(?:one|two|three|four|five|six|seven|eight|nine|ten|twelve)$/i;
const LONGEST_LINE = 400;
const MOST_SLIPS = 2;

/** The request's quotations that the text does not have, which are new words and not old ones. */
export const newQuotationsIn = (request: string, text: string) =>
  quotationsIn(request).filter((words) => !text.includes(words));

/** A title is quoted between 《》 too. */
export const withTitlesQuoted = (request: string) => request.replace(/[《》]/g, '"');

/** What a change took out of a line and put in, in whole words. */
export function changedWords(old: string, line: string): { old: string; fresh: string } {
  const [before = [], after = []] = [old, line].map((text) => [...(text.match(WORD) ?? [])]);
  while (before.length > 0 && before[0] === after[0]) for (const words of [before, after]) words.shift();
  while (before.length > 0 && before.at(-1) === after.at(-1)) for (const words of [before, after]) words.pop();
  return { old: before.join(''), fresh: after.join('') };
}

/** A figure alone may stand anywhere, but 30天 is a word, where the request has both it and 45天. */
export function withUnit(
  words: { old: string; fresh: string },
  request: string,
  line: string,
): { old: string; fresh: string } {
  // So is 周三.
  const isDay = (sign: string) => /^[一二三四五六日]$/.test(sign);
  if (isDay(words.old) && isDay(words.fresh) && line.includes(`周${words.old}`) && request.includes(`周${words.fresh}`))
    return { old: `周${words.old}`, fresh: `周${words.fresh}` };
  // So is "Dr Mercer", in a text that has Mercer Street.
  const [title = ''] = /\b[A-Z][a-z]+\.? $/.exec(line.slice(0, Math.max(0, line.indexOf(words.old)))) ?? [];
  if (title && [words.old, words.fresh].every((name) => name && request.includes(title + name)))
    return { old: title + words.old, fresh: title + words.fresh };
  // And "Birch Room", in a letter that Colm Birch signs.
  const [sort] = (words.old && /^ [A-Z][a-z]+/.exec(line.slice(line.indexOf(words.old) + words.old.length))) || [];
  if (sort && request.includes(words.fresh + sort)) return { old: words.old + sort, fresh: words.fresh + sort };
  // So is "two days", in a text that has "two weeks" too.
  const [, noun] = (NUMBER_WORD.test(words.old) && new RegExp(`\\b${words.old}( [a-z]+)`).exec(line)) || [];
  if (noun && request.includes(noun)) return { old: words.old + noun, fresh: words.fresh + noun };
  const [, unit] =
    (/^\d+$/.test(words.old) && new RegExp(`(?<!\\d)${words.old}( ?[a-z]+|\\p{sc=Han})`, 'u').exec(request)) || [];
  return unit && request.includes(words.fresh + unit) ? { old: words.old + unit, fresh: words.fresh + unit } : words;
}

/** A number in words need not stand beside its unit in the request: "from two office days to three". */
export function isGivenIn(words: string, request: string): boolean {
  const [first = '', ...rest] = words.split(' ');
  return request.includes(words) || (NUMBER_WORD.test(first) && [first, ...rest].every((one) => request.includes(one)));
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
 * Where the request spells out both the old words and the new, and the model's line is that swap but for a word
 * or two that come from nowhere, the swap is what was meant.
 */
export function swapIn(old: string, line: string, request: string): { old: string; fresh: string } | undefined {
  if (old.length > LONGEST_LINE) return undefined;
  const swap = { old: quotedOnlyIn(old, line, request), fresh: quotedOnlyIn(line, old, request) };
  const quoted = quotationsIn(request);
  if (quoted.length === 2 && quoted.includes(swap.old) && quoted.includes(swap.fresh)) return swap;
  const swapped = old.split(swap.old).join(swap.fresh);
  if (swap.old.length < 2 || swap.fresh.length < 2) return undefined;
  // The new words may also have taken the place of a part of the old ones, where that stands by itself.
  if (line.split(swap.fresh).length > swapped.split(swap.fresh).length) return swap;
  const [meant = [], written = [], said = []] = [swapped, line, request].map(
    (text): string[] => text.match(WORD) ?? [],
  );
  const slips = written.filter((word, at) => word !== meant[at]);
  // The new words may need the other article.
  const isFromNowhere = (word: string) => !said.includes(word) && !/^an?$/i.test(word);
  return written.length === meant.length && slips.length <= MOST_SLIPS && slips.every(isFromNowhere) ? swap : undefined;
}

/** The line holds a character or two that are neither the file's nor the request's. More would be new wording. */
export function hasSlipped(line: string, known: string): boolean {
  const strangers = (line.match(/\p{sc=Han}/gu) ?? []).filter((character) => !known.includes(character));
  return strangers.length > 0 && strangers.length <= MOST_SLIPS;
}

/** A name that is misspelt is so throughout. In a list, as against sentences, the `others` may be its namesakes. */
export function isRespelling(old: string, fresh: string, request: string, others: string[]): boolean {
  if (/^[A-Z][a-z]+$/.test(old))
    return (
      old.at(-1) === fresh.at(-1) &&
      !/day$/.test(old) &&
      ((old[0] === fresh[0] && request.includes(old)) ||
        (old.length > 5 && [0, 1].some((at) => old.slice(at, 3 + 2 * at) === fresh.slice(at, 3 + 2 * at))))
    );
  const [differing = '', second] = [...old].filter((sign, at) => sign !== fresh[at]);
  const isOneSign =
    old.length === fresh.length &&
    !second &&
    /\p{sc=Han}/u.test(differing) &&
    !new RegExp(CHINESE_NUMBER).test(differing);
  const isName = isNameRespelt({ old, fresh });
  return (
    (isName || (isOneSign && quotationsIn(request).includes(old))) && others.every((line) => /[。！？]$/.test(line))
  );
}
