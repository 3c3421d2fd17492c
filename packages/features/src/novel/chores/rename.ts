// Renames a character through the whole book and its bible: first a preview of what would change, then the change.

import { KohanaError, type Language } from '@kohana/core';
import type { Book, BookFile } from '../manuscript/book.ts';
import { asText } from './counts.ts';
import type { Rewrite } from './rewrite.ts';

export interface Renaming {
  from: string;
  to: string;
}

const MOST_SAMPLES = 6;

/** `沈舟 沈洲`, `沈舟 → 沈洲`, or `"Mara Quill" "Nora Vane"`. */
export function parseRenaming(argument: string): Renaming {
  const names = /→|->/.test(argument) ? argument.split(/→|->/) : (argument.match(/["“「][^"”」]+["”」]|\S+/g) ?? []);
  const [from, to, extra] = names.map((name) => name.trim().replace(/^["“「](.*)["”」]$/, '$1'));
  if (from && to && from !== to && extra === undefined) return { from, to };
  throw new KohanaError('USAGE', {
    zh: '用法：`/novel rename 旧名 新名`。名字里有空格时，请加上引号。',
    en: 'Usage: `/novel rename OLD NEW`. Put a name of several words in quotation marks.',
  });
}

/** Whole words only, so that Ann leaves Anna alone; and where the new name holds the old, it is not renamed again. */
function patternOf({ from, to }: Renaming): RegExp {
  const literal = (name: string) => name.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');
  const isLatin = (letter = '') => /\p{sc=Latin}/u.test(letter);
  const [before = '', after] = to.split(from);
  const notNew = after === undefined ? '' : `(?!(?<=${literal(before)})${literal(from + after)})`;
  const [start, end] = [isLatin(from[0]) && '(?<!\\p{sc=Latin})', isLatin(from.at(-1)) && '(?!\\p{sc=Latin})'];
  return new RegExp(`${start || ''}${notNew}${literal(from)}${end || ''}`, 'gu');
}

export function rewritesFor(renaming: Renaming, files: BookFile[]): Rewrite[] {
  const pattern = patternOf(renaming);
  return files
    .filter(({ text }) => text.search(pattern) >= 0)
    .map(({ path }) => ({ path, change: (text) => text.replace(pattern, () => renaming.to) }));
}

export function placesOf(renaming: Renaming, book: Book): number[] {
  return [...book.text.matchAll(patternOf(renaming))].map(({ index }) => index);
}

export function previewOf(renaming: Renaming, book: Book, language: Language): string {
  const [from, to] = [asText(renaming.from), asText(renaming.to)];
  const places = placesOf(renaming, book);
  const chapters = new Set(places.map((at) => book.titleAt(at))).size;
  const step = Math.ceil(places.length / MOST_SAMPLES);
  const samples = places
    .filter((_, index) => index % step === 0)
    .map((at) => {
      const end = at + renaming.from.length;
      const before = book.text.slice(Math.max(0, at - 16), at).replace(/^.*\n/s, '');
      const after = book.text.slice(end, end + 16).replace(/\n.*$/s, '');
      return `- ${asText(book.titleAt(at))}: …${asText(before)}[${from} → ${to}]${asText(after)}…`;
    });
  const taken = placesOf({ from: renaming.to, to: '' }, book).length;
  const words = {
    zh: [
      `会把 ${chapters} 章里的 ${places.length} 处“${from}”改成“${to}”，设定集也一起改：`,
      taken ? `注意：书里已经有 ${taken} 处“${to}”。` : '',
      '还没有改动。发送 `/novel confirm` 就改，之后可以撤销。',
    ],
    en: [
      `“${from}” would become “${to}” ${places.length} times in ${chapters} chapters, and in the story bible:`,
      taken ? `Note that the book already has “${to}” ${taken} times.` : '',
      'Nothing has changed yet. Send `/novel confirm` to go ahead; it can be undone.',
    ],
  }[language];
  return words.toSpliced(1, 0, samples.join('\n')).filter(Boolean).join('\n\n');
}
