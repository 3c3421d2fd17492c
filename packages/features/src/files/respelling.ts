/** A name in which one character is to become another of its sound. It is then wrong throughout. */
import { isChineseWord, quotationsIn } from '@kohana/core';
import { pinyin } from 'pinyin-pro';

type Swap = { old: string; fresh: string };

const soundOf = (text: string) => pinyin(text, { toneType: 'none' });

/** Characters that make no word are a name's. */
export const isNameRespelt = ({ old, fresh }: Swap) =>
  /^\p{sc=Han}{2,4}$/u.test(old) && old !== fresh && !isChineseWord(fresh) && soundOf(old) === soundOf(fresh);

/** The one character that a change swaps, with the one before it: 苏晴, and not the 晴 of 晴空. */
export function asName(old: string, line: string): Swap | undefined {
  const [at = 0, second] = old.split('').flatMap((sign, place) => (sign === line[place] ? [] : place));
  const swap = { old: old.slice(at - 1, at + 1), fresh: line.slice(at - 1, at + 1) };
  return old.length === line.length && at > 0 && second === undefined && isNameRespelt(swap) ? swap : undefined;
}

/**
 * People spell a character out by a word, as in 语文的语, and the model copies that word into the text. Of two characters
 * of one sound that the request dwells on, the text has one. The name is where it stands most often.
 */
export function nameSpelledOut(text: string, request: string): Swap | undefined {
  const signs: string[] = request.match(/\p{sc=Han}/gu) ?? [];
  const dwelt = [...new Set(signs)].filter(
    (sign) => new RegExp(`${sign}\\p{sc=Han}{1,3}${sign}`, 'u').test(request) || quotationsIn(request).includes(sign),
  );
  const swaps = dwelt
    .flatMap((wrong) => dwelt.filter((right) => !text.includes(right)).map((right) => ({ wrong, right })))
    .flatMap(({ wrong, right }) =>
      [...new Set(text.match(new RegExp(`\\p{sc=Han}${wrong}`, 'gu')))].map((old) => ({
        old,
        fresh: old.charAt(0) + right,
        count: text.split(old).length - 1,
      })),
    )
    .filter(isNameRespelt)
    .sort((a, b) => b.count - a.count);
  const [best, next] = swaps;
  return best && best.count > (next?.count ?? 1) ? best : undefined;
}
