/** Mends a set phrase in which one character stands for another of its sound. A small model copies 再接再励 as it is. */
import { chineseWordsOf, isChineseWord } from '@kohana/core';
import plugin from 'cnchar-idiom';
import { z } from 'zod';
import { soundsOf } from './slips.ts';

const LENGTH = 4;
const Idioms = z.object({ dict: z.object({ idiom: z.string().array() }) });
const idioms = new Set(Idioms.parse({ ...plugin }).dict.idiom.filter((idiom) => idiom.length === LENGTH));

const withGap = (phrase: string, at: number) => `${phrase.slice(0, at)}_${phrase.slice(at + 1)}`;
const byGap = new Map<string, string[]>();
for (const idiom of idioms)
  for (let at = 0; at < LENGTH; at++) byGap.set(withGap(idiom, at), [...(byGap.get(withGap(idiom, at)) ?? []), idiom]);

/** Four characters that start or end inside a word are no phrase. The list holds rare spellings too: the usual one is a word to the segmenter, or else `usualOf` picks it. */
export async function idiomsMended(text: string, usualOf: (spellings: string[]) => Promise<string>): Promise<string> {
  const segments = chineseWordsOf(text);
  const isBoundary = (at: number) => (segments.containing(at)?.index ?? at) === at;
  let mended = text;
  for (const { 1: phrase = '', index } of text.matchAll(/(?=(\p{sc=Han}{4}))/gu)) {
    if (isChineseWord(phrase) || phrase.length !== LENGTH || !isBoundary(index) || !isBoundary(index + LENGTH))
      continue;
    const alike = [...phrase].flatMap((character, at) =>
      (byGap.get(withGap(phrase, at)) ?? []).filter((idiom) =>
        soundsOf(character).some((sound) => soundsOf(idiom.charAt(at)).includes(sound)),
      ),
    );
    const [first, second] = idioms.has(phrase) ? [] : alike;
    const meant = alike.find(isChineseWord) ?? (second ? await usualOf(alike) : first);
    if (meant) mended = mended.slice(0, index) + meant + mended.slice(index + LENGTH);
  }
  return mended;
}
