/**
 * Mends a Chinese character that was typed for another of its sound or shape. Asked to correct a text, a small model copies such a slip
 * or rewords around it. So code finds the characters that are in no word though a like one would be, and the model,
 * writing the sentence without having seen it, shows which it expects.
 */
import { chineseWordsOf } from '@kohana/core';
import { pinyin } from 'pinyin-pro';
import mistaken from './prompts/mistaken.json' with { type: 'json' };
import { looksLike } from './strokes.ts';

/**
 * How many times likelier the other spelling must be: written from the character on, and from further back. A name is
 * unlikely in any spelling, so less is asked only for characters that people often mix up, and least where one is in no word.
 */
const LEAST_ODDS = { any: [250, 250], usual: [50, 10], usualAndLoose: [10, 1] } as const;
/** What follows one of these is as a rule a surname. */
const BEFORE_NAME = /[小老阿]/;
const HAN = /^\p{sc=Han}+$/u;
const AROUND = 4;
/** The chance of each continuation of a text. */
export type Expectation = (start: string, choices: string[]) => Promise<number[]>;

/** With its tone: without that, 水票 becomes 水瓢. */
const soundOf = (character: string) => pinyin(character);
const syllableOf = (character: string) => pinyin(character, { toneType: 'none' });

/** The first level of GB 2312 is the 3,755 common characters. */
const common = new TextDecoder('gbk').decode(
  Uint8Array.from(Array.from({ length: 3755 }, (_, at) => [0xb0 + Math.floor(at / 94), 0xa1 + (at % 94)]).flat()),
);
function commonBy(keyOf: (character: string) => string): Map<string, string[]> {
  const groups = new Map<string, string[]>();
  for (const character of common) {
    const key = keyOf(character);
    groups.set(key, [...(groups.get(key) ?? []), character]);
  }
  return groups;
}
const [bySound, bySyllable] = [commonBy(soundOf), commonBy(syllableOf)];
/** The characters that people often write for each other. */
const partners = new Map<string, string[]>();
for (const [one = '', other = ''] of mistaken.flatMap((line) => line.split(' '))) {
  partners.set(one, [...(partners.get(one) ?? []), other]);
  partners.set(other, [...(partners.get(other) ?? []), one]);
}

/** The word that a character is in, among the few around it. */
function wordAt(text: string, at: number): { start: number; word: string } {
  const from = Math.max(0, at - AROUND);
  const found = chineseWordsOf(text.slice(from, at + AROUND + 1)).containing(at - from);
  return { start: from + (found?.index ?? 0), word: found?.segment ?? '' };
}

const replaced = (text: string, at: number, character: string) => text.slice(0, at) + character + text.slice(at + 1);

/** Of the model's chances for the text as it is and with each rival, the rival that is far likelier. */
async function rivalExpected(text: string, at: number, rivals: string[], expect: Expectation) {
  const [character, start] = [text.charAt(at), text.slice(0, at)];
  const isLoose = wordAt(text, at).word.length === 1;
  const [own = 1, ...others] = await expect(start, [character, ...rivals]);
  const rival = rivals[others.indexOf(Math.max(...others))];
  if (!rival) return undefined;
  const isUsual = partners.get(character)?.includes(rival);
  // 按 is likely enough by itself, and only the 排 after it shows the slip.
  if (own > 0.5 && !(isLoose && (isUsual || looksLike(rival, character)))) return undefined;
  const [near, far] = LEAST_ODDS[isUsual ? (isLoose ? 'usualAndLoose' : 'usual') : 'any'];
  const oddsOver = async (from: number, to: number) => {
    const stretches = [text, replaced(text, at, rival)].map((one) => one.slice(from, to));
    // A choice is weighed only as far as it differs from all others, so each has a twin that ends otherwise.
    const twins = stretches.map((one) => `${one.slice(0, -1)}\u0001`);
    const [kept = 1, changed = 0] = await expect(text.slice(0, from), [...stretches, ...twins]);
    return changed / kept;
  };
  // Cut off inside a token, as 下月 is one, the model expects neither. So it also writes the stretch from further back.
  const isExpected = (await oddsOver(at, at + 3)) > near && (await oddsOver(Math.max(0, at - 2), at + 5)) > far;
  return isExpected ? rival : undefined;
}

function rivalsOf(character: string): string[] {
  const homophones = pinyin(character, { multiple: true, type: 'array' }).flatMap((one) => bySound.get(one) ?? []);
  return [...homophones, ...[...common].filter((one) => looksLike(one, character))].filter((one) => one !== character);
}

/** Alike in both sound and shape, as 建 and 健 are. These are mistaken for each other wherever they stand. */
function twinsOf(character: string): string[] {
  return (bySyllable.get(syllableOf(character)) ?? []).filter((one) => looksLike(one, character));
}

export async function homophonesMended(text: string, expect: Expectation): Promise<string> {
  let mended = text;
  for (let at = 0; at < text.length; at++) {
    const character = mended.charAt(at);
    const own = wordAt(mended, at);
    if (!HAN.test(character) || (own.word.length === 1 && BEFORE_NAME.test(mended.charAt(at - 1)))) continue;
    // Its neighbour must be loose too, or the new word would break an old one.
    const mendsWord = (rival: string) => {
      const { start, word } = wordAt(replaced(mended, at, rival), at);
      const end = start + word.length;
      const isLoose = (place: number) =>
        wordAt(mended, place).start >= start && wordAt(mended, place).word.length < word.length;
      return (
        word.length > 1 && HAN.test(word) && isLoose(start) && (end === text.length || wordAt(mended, end).start >= end)
      );
    };
    const makesWord = (rival: string) => wordAt(replaced(mended, at, rival), at).word.length > 1;
    // With no words before it the model expects nothing in particular.
    const loose = at > 0 && own.word.length === 1 ? rivalsOf(character) : [];
    // The dictionary may take the first half of the word for the end of another: 储水准背 has 水准.
    const endsWord = (rival: string) =>
      soundOf(rival) === soundOf(character) && wordAt(replaced(mended, at, rival), at).start < at;
    // The dictionary has some common slips, such as 己经, as words.
    const twins = [...(partners.get(character) ?? []), ...(at > 0 ? twinsOf(character) : [])];
    const rivals = [
      ...new Set([...loose.filter((one) => mendsWord(one) || endsWord(one)), ...twins.filter(makesWord)]),
    ];
    const rival = rivals.length > 0 && (await rivalExpected(mended, at, rivals, expect));
    if (rival) mended = replaced(mended, at, rival);
  }
  return mended;
}
