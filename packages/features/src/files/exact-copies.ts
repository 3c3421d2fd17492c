/** Mends a phone number, an account, an address, a name or a date that the model miscopied. */
import { daysIn, isChineseWord } from '@kohana/core';
import { diffChars } from 'diff';

const EXACT = /[\w.+-]{1,64}@[\w.-]{0,200}\w|(?<![\d.])\d{7,40}(?![\d.]?\d)/g;
/** The share of a copy's characters that must stand, in their order, in its source. */
const LEAST_SHARE_KEPT = 0.8;
/** A shorter number with one other digit is more likely a sum, or the next of a series. */
const SHORTEST_ACCOUNT = 10;

function shareKept(written: string, source: string): number {
  const kept = diffChars(source, written).reduce((sum, part) => sum + (part.added || part.removed ? 0 : part.count), 0);
  return kept / Math.max(written.length, source.length);
}

/** Addresses are told apart by what stands before the @. The model may end one as the old one ended. */
function likenessOf(written: string, source: string): number {
  if (source.includes('@') !== written.includes('@')) return 0;
  if (source.includes('@')) return shareKept(written.split('@')[0] ?? '', source.split('@')[0] ?? '');
  const isWorkedOut =
    written.length === source.length && (source.length < SHORTEST_ACCOUNT || BigInt(written) - BigInt(source) === 1n);
  return isWorkedOut ? 0 : shareKept(written, source);
}

/** Characters of one block differ only in their last byte. The first blocks are full of everyday words. */
const blockOf = (character: string) => (character < '\u5000' ? -1 : character.charCodeAt(0) >> 6);

/** A model that spells a character by its bytes may miss the last one, and write 华阿 for 华阴. */
function withExactCharacters(text: string, seen: string): string {
  return text.replace(/(?<=\p{sc=Han})[\u5000-\u9fff]/gu, (written, at: number) => {
    if (seen.includes(written)) return written;
    const [last, lead] = [text.charAt(at - 1), text.slice(Math.max(0, at - 2), at)];
    const following = Array.from(seen.matchAll(new RegExp(`(?<=${last}).`, 'g')), String);
    const [meant, rival] = [...new Set(following)].filter(
      (one) => blockOf(one) === blockOf(written) && (seen.includes(lead + one) || isChineseWord(last + one)),
    );
    // A text that has the source's word too was not at a loss for it, as a story has both 小猫 and 小猴.
    if (!meant || rival || text.includes(last + meant)) return written;
    const inWord = [last + written, text.slice(at, at + 2)].some(
      (pair) => /^\p{sc=Han}{2}$/u.test(pair) && isChineseWord(pair),
    );
    return inWord ? written : meant;
  });
}

const NAME = /(?<=[^\s.!?] )[A-Z][a-z]{4,}\b/g;

/** A name that is nowhere in `seen` is a blend of the old one and the new one that the request gives. */
export function withExactNames(line: string, seen: string, request: string): string {
  const given = [...new Set(request.match(NAME))].filter((name) => !line.includes(name));
  return line.replace(/\b[A-Z][a-z]{4,}\b/g, (written) => {
    const [meant, rival] = given.filter((name) => shareKept(written, name) >= LEAST_SHARE_KEPT);
    return meant && !rival && !seen.toLowerCase().includes(written.toLowerCase()) ? meant : written;
  });
}

/**
 * One that is not in `seen` becomes the one in `sources` that is clearly nearest to it. A round number is left, since it
 * is more likely an amount that was worked out.
 */
export function withExactCopies(text: string, seen: string, sources = seen): string {
  const given = [...new Set(sources.match(EXACT))];
  const known = new Set(`${seen}\n${seen.replace(/(?<=\d)[ ,-](?=\d)/g, '')}`.match(EXACT));
  return withExactCharacters(text, seen).replace(EXACT, (written) => {
    if (known.has(written) || /^\d+000$/.test(written)) return written;
    const [best, next] = given
      .map((source) => ({ source, share: likenessOf(written, source) }))
      .sort((a, b) => b.share - a.share);
    return best && best.share >= LEAST_SHARE_KEPT && best.share > (next?.share ?? 0) ? best.source : written;
  });
}

const DATED =
  /((?:19|20)\d\d) ?年 ?(?=(\d{1,2} ?月 ?\d{1,2}))|(?<=(\d{1,2}(?:st|nd|rd|th)? [A-Z][a-z]{2,8}|[A-Z][a-z]{2,8} \d{1,2}(?:st|nd|rd|th)?)),? ((?:19|20)\d\d)\b/g;

/** To a day that it was given the model adds the year in which it was trained. */
export function withoutOwnYears(text: string, seen: string): string {
  const given = daysIn(seen);
  return text.replace(DATED, (all, year, day, englishDay, englishYear) =>
    !seen.includes((year ?? englishYear).slice(2)) &&
    given.includes(daysIn(`${day ?? englishDay}${day ? '日' : ''}`)[0] ?? '')
      ? ''
      : all,
  );
}
