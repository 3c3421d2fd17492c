/** A name in which one character is to become another of its sound. It is then wrong throughout. */
import { isChineseWord, type Step } from '@kohana/core';
import { pinyin } from 'pinyin-pro';
import { sureAnswer } from './confirm.ts';
import prompt from './prompts/respelling.json' with { type: 'json' };

const SURE = 0.7;

type Swap = { old: string; fresh: string };

const signsOf = (text: string) => [...new Set(text.match(/\p{sc=Han}/gu))];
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
 * The name that could be meant where the request has two characters of one sound, and the text only one of them: that
 * character with the one that is most often before it. A character that is spelled out stands twice, and the wrong one
 * may then go unsaid. A name that the request gives whole needs no finding.
 */
export function nameToRespell(text: string, request: string): Swap | undefined {
  const signs = signsOf(request);
  const swaps = signs
    .filter((right) => !text.includes(right))
    .flatMap((right) =>
      (request.split(right).length > 2 ? signsOf(text) : signs)
        .filter((wrong) => soundOf(wrong) === soundOf(right))
        .map((wrong) => ({ wrong, right })),
    )
    .flatMap(({ wrong, right }) =>
      [...new Set(text.match(new RegExp(`\\p{sc=Han}${wrong}`, 'gu')))].map((old) => ({
        old,
        fresh: old.charAt(0) + right,
        count: text.split(old).length - 1,
      })),
    )
    .filter((swap) => isNameRespelt(swap) && !request.includes(swap.old))
    .sort((a, b) => b.count - a.count);
  const [best, next] = swaps;
  return best && best.count > (next?.count ?? 0) ? best : undefined;
}

async function isRespeltSo(step: Step, { old, fresh }: Swap, least = SURE): Promise<boolean> {
  return (
    (await sureAnswer(step, `Is ${old.at(-1)} to be written as ${fresh.at(-1)}?`, ['yes', 'no'], least, prompt)) ===
    'yes'
  );
}

/** People spell a character out by a word, as in 语文的语. The model sees that, and yet would copy the word into the text. */
export async function nameSpelledOut(step: Step, text: string, line: string): Promise<Swap | undefined> {
  const swap = nameToRespell(text, step.request);
  return swap && line.includes(swap.old) && (await isRespeltSo(step, swap)) ? swap : undefined;
}

/**
 * A correction need only have the right character: 弓长张, for the 章明 that was just written. Where the model has copied
 * more of it into the line, or over it, only the character of that sound changes.
 */
export async function withSignCorrected(step: Step, old: string, line: string, earlier = old): Promise<string> {
  const request = step.turn.text;
  const written = signsOf(old).filter((sign) => earlier.includes(sign));
  const [swap, rival] = signsOf(request)
    .filter((fresh) => !old.includes(fresh) && line.includes(fresh))
    .flatMap((fresh) => written.flatMap((sign) => (soundOf(sign) === soundOf(fresh) ? { old: sign, fresh } : [])));
  const isMeant = swap && !rival && line.length !== old.length && (await isRespeltSo({ ...step, request }, swap, 0.5));
  return isMeant ? old.replace(swap.old, swap.fresh) : line;
}
