/** Asked only to correct, a model also rewords. This tells the mending of a slip from its other changes. */
import { chineseWordsOf } from '@kohana/core';
import { diffArrays, diffChars } from 'diff';
import { pinyin } from 'pinyin-pro';
import { areVariants, isCommonWord } from './spellings.ts';
import { looksLike } from './strokes.ts';

const TOKEN = /[\p{sc=Latin}'’]+|./gsu;
const NEIGHBOURS = 3;
const FEWEST_REWORDED = 4;
/** Unicode orders characters by radical and strokes, so 遂 is near 逐. */
const NEAR_IN_SHAPE = 100;
const PREPOSITION = /^(?:of|on|in|at|to|for|from|by|into|onto|upon)$/;
const HAN = /\p{sc=Han}/u;

/** Without tones, and without the differences that many speakers do not make. */
export const soundsOf = (character: string) =>
  pinyin(character, { toneType: 'none', multiple: true, type: 'array' }).map((sound) =>
    sound.replace(/^([zcs])h/, '$1').replace(/(?<=[ie])ng$/, 'n'),
  );

const isInWord = (text: string, at: number) => (chineseWordsOf(text).containing(at)?.segment.length ?? 0) > 1;

/** A Chinese slip sounds like what was meant, or looks like it and breaks a word. `at` is its place in `text`. */
function isSlip(old: string, fresh: string, text: string, at: number): boolean {
  if (HAN.test(old) || HAN.test(fresh)) {
    if (!HAN.test(old) || !HAN.test(fresh)) return false;
    const sounds = soundsOf(fresh);
    const mended = text.slice(0, at) + fresh + text.slice(at + old.length);
    const looksAlike = Math.abs(old.charCodeAt(0) - fresh.charCodeAt(0)) <= NEAR_IN_SHAPE || looksLike(old, fresh);
    // Characters that share their sound-giving half mostly rhyme, as 检 and 验 do.
    const rhymes = soundsOf(old).some((sound) => sounds.some((other) => other.slice(-2) === sound.slice(-2)));
    return (
      soundsOf(old).some((sound) => sounds.includes(sound)) ||
      ((looksAlike || rhymes) && !isInWord(text, at) && isInWord(mended, at))
    );
  }
  if (old.toLowerCase() === fresh.toLowerCase()) return old === 'i' || /(?:^|[.!?] )$/.test(text.slice(0, at));
  if (!/\p{L}/u.test(old + fresh)) return true;
  if (areVariants(old, fresh) || (PREPOSITION.test(old) && PREPOSITION.test(fresh))) return false;
  // A word that has only lost its end is another word, as "the" is beside "there".
  if (old.startsWith(fresh) && old.length - fresh.length > 1) return false;
  if (fresh.length - old.length > 2) return false;
  const shared = diffChars(old, fresh).reduce((sum, part) => sum + (part.added || part.removed ? 0 : part.count), 0);
  // Short words such as "was" and "were" share little but their start.
  const least = old[0] !== fresh[0] || old.length > 7 ? 2 / 3 : old.length < 5 ? 1 / 4 : 1 / 2;
  return shared >= least * Math.max(old.length, fresh.length);
}

/** Of the changes in `line`, `text` gets a character for a like one, a word for one spelled much like it, and loses what is doubled. */
export function slipsMended(text: string, line: string): string {
  const parts = diffArrays(text.match(TOKEN) ?? [], line.match(TOKEN) ?? []);
  const lost = parts.flatMap(({ removed, value }) => (removed ? value : []));
  // Amid such rewording, "home" for "house" is only more of it.
  const isReworded = lost.filter(isCommonWord).length >= FEWEST_REWORDED;
  let [mended, place] = ['', 0];
  for (const [at, { added, removed, value }] of parts.entries()) {
    if (added) continue;
    const [old, next] = [value.join(''), parts[at + 1]];
    const written = removed && next?.added ? next.value : [];
    const fresh = written.length > value.length ? written.filter((token) => !/\p{P}/u.test(token.charAt(0))) : written;
    const slips = value.map(
      (one, index) => !(isReworded && isCommonWord(one)) && isSlip(one, fresh[index] ?? '', text, place + index),
    );
    const isLike = fresh.length === value.length && value.length <= 2;
    // Of two characters the model may mend one and reword the other, as 已于 does 己经.
    const isTaken = (index: number) => {
      const alone = text.slice(0, place + index) + fresh[index] + text.slice(place + index + 1);
      return (
        slips.every(Boolean) ||
        (slips[index] && HAN.test(old) && isInWord(alone, place + index) && !isInWord(text, place + index))
      );
    };
    const swapped = value.map((one, index) => (isLike && isTaken(index) ? fresh[index] : one)).join('');
    const isDoubled = removed && written.length === 0 && old.trim() !== '' && mended.endsWith(old);
    if (!isDoubled) mended += swapped;
    place += old.length;
  }
  return mended;
}

/** Each changed word beside its mending, as a Markdown list. The two texts have the same lines. */
export function listOfSlips(text: string, mended: string): string {
  const lines = text.split('\n');
  const pairs = mended.split('\n').flatMap((line, at) => {
    const old = lines[at] ?? '';
    let [place, oldPlace] = [0, 0];
    return diffArrays(old.match(TOKEN) ?? [], line.match(TOKEN) ?? []).flatMap(
      ({ added, removed, value }, index, parts) => {
        const [changed, start, oldStart] = [value.join(''), place, oldPlace];
        if (!removed) place += changed.length;
        if (!added) oldPlace += changed.length;
        if (!removed) return [];
        const fresh = parts[index + 1]?.added ? (parts[index + 1]?.value.join('') ?? '') : '';
        // A character says little without its neighbours.
        const reach = HAN.test(changed) ? NEIGHBOURS : 0;
        const around = (whole: string, from: number, { length }: string) =>
          whole.slice(Math.max(0, from - reach), from + length + reach).replace(/[^\p{L}\d'’ ]/gu, '');
        return `- ${around(old, oldStart, changed)} → ${around(line, start, fresh) || '∅'}`;
      },
    );
  });
  return pairs.join('\n');
}
