// A manuscript in memory: its text, its chapters, and the search for words in it.

import { basename, extname } from 'node:path';
import {
  CHINESE_NUMBER,
  ENGLISH_NUMBER,
  type Language,
  languageOf,
  numberOf,
  Passages,
  piecesWithin,
  type Span,
  sentencesOf,
  spanIndexAt,
} from '@kohana/core';
import { type Chapter, type Corrections, chaptersOf } from './chapters.ts';

export interface BookFile {
  path: string;
  text: string;
}

/** A text with no headings is worked on in parts of this size. */
const PART_CHARACTERS = 12_000;
/** Less prose than this before the first chapter is a title page or a table of contents. */
const SHORTEST_OPENING = 30;
const QUOTE_REACH = 160;
/** Spaces and punctuation. Spelled out, since a Unicode class between each two letters is slow to compile. */
const GAP =
  '[\\s!-/:-@[-`{-~\\u00a0-\\u00bf\\u2000-\\u2bff\\u3000-\\u303f\\ufe10-\\ufe6f\\uff01-\\uff0f\\uff1a-\\uff20\\uff5b-\\uff65]{0,8}';
export const CHAPTER_NAME = new RegExp(`第\\s*(${CHINESE_NUMBER})\\s*[章回话話]|chapter\\s+(${ENGLISH_NUMBER})`, 'gi');

function numbersNamed(text: string): number[] {
  return [...text.matchAll(CHAPTER_NAME)].map((match) => numberOf(match[1] ?? match[2] ?? ''));
}

function divide({ path, text }: BookFile, language: Language, corrections: Corrections): Chapter[] {
  const name = basename(path, extname(path));
  const chapters = chaptersOf(text, corrections);
  const before = text.slice(0, chapters[0]?.start);
  const prose = before.split('\n').filter((line) => /[。！？]|[.!?]["'”’]? ?$/.test(line));
  if (chapters.length && prose.join('').length < SHORTEST_OPENING) return chapters;
  const parts = piecesWithin(before, PART_CHARACTERS, ({ length }) => length);
  let start = 0;
  const opening = parts.map((part, index) => {
    const whole = chapters.length ? { zh: `${name} 开篇`, en: `${name}, opening` }[language] : name;
    const title = parts.length > 1 ? `${whole} (${index + 1})` : whole;
    start += part.length;
    return {
      title,
      label: title,
      number: chapters.length ? undefined : numbersNamed(name)[0],
      start: start - part.length,
      end: start,
    };
  });
  return [...opening, ...chapters];
}

/** Finds words as written, whatever their case, spacing and punctuation. */
function patternOf(words: string): RegExp | undefined {
  const letters = words.match(/[\p{L}\p{N}]/gu)?.slice(0, 300);
  if (!letters) return undefined;
  const isLatin = (letter = '') => /[a-z0-9]/i.test(letter);
  // A short name must not be pieced together from the end of one clause and the start of the next.
  const gap = letters.length > 5 || /[^\p{L}\p{N}]/u.test(words) ? GAP : '';
  return new RegExp(
    (isLatin(letters[0]) ? '\\b' : '') + letters.join(gap) + (isLatin(letters.at(-1)) ? '(?:e?s)?\\b' : ''),
    'gi',
  );
}

export function holdsWords(text: string, words: string): boolean {
  return patternOf(words)?.test(text) ?? false;
}

/** Everywhere in a text that these words stand. */
export function spansOf(text: string, words: string): Span[] {
  const pattern = patternOf(words);
  if (!pattern) return [];
  return [...text.matchAll(pattern)].map(({ 0: found, index }) => ({ start: index, end: index + found.length }));
}

/** A manuscript as it stood when it was read: its text, its chapters, and ways to find things in it. */
export class Book {
  readonly text: string;
  readonly language: Language;
  readonly chapters: Chapter[] = [];
  readonly passages: Passages;

  constructor(
    /** The real path of the file or folder. */
    readonly path: string,
    readonly isFolder: boolean,
    readonly files: BookFile[],
    fallback: Language,
    readonly corrections: Corrections = {},
  ) {
    this.text = files.map(({ text }) => text).join('\n\n');
    this.language = languageOf(this.text.slice(-2000), fallback);
    let offset = 0;
    for (const file of files) {
      for (const chapter of divide(file, this.language, corrections))
        this.chapters.push({ ...chapter, start: chapter.start + offset, end: chapter.end + offset });
      offset += file.text.length + 2;
    }
    this.passages = new Passages(this.text, this.chapters);
  }

  textOf({ start, end }: Span): string {
    return this.text.slice(start, end).trim();
  }

  titleAt(offset: number): string {
    return this.chapters[spanIndexAt(this.chapters, offset)]?.title ?? basename(this.path);
  }

  /** The chapters that a message names by number, and the numbers that the book does not have. */
  chaptersNamed(message: string): { chapters: Chapter[]; missing: number[] } {
    const isNumbered = this.chapters.some(({ number }) => number !== undefined);
    const found = [...new Set(numbersNamed(message))].map((wanted) => {
      const same = isNumbered
        ? this.chapters.filter(({ number }) => number === wanted)
        : this.chapters.slice(wanted - 1, wanted);
      const inVolume = same.find(({ label }) => label.includes(' ') && message.includes(label.split(' ')[0] ?? ''));
      return { wanted, chapter: inVolume ?? same.at(-1) };
    });
    return {
      chapters: found.flatMap(({ chapter }) => chapter ?? []),
      missing: found.flatMap(({ wanted, chapter }) => (chapter ? [] : [wanted])),
    };
  }

  /** Everywhere in the chapters that these words stand. */
  find(words: string): Span[] {
    return spansOf(this.text, words).filter(({ start }) => {
      const chapter = this.chapters[spanIndexAt(this.chapters, start)];
      return chapter && chapter.start <= start && start < chapter.end;
    });
  }

  /** The manuscript's own sentence or sentences around a place. */
  quote(span: Span): string {
    let at = Math.max(0, span.start - QUOTE_REACH);
    const around = sentencesOf(this.text.slice(at, span.end + QUOTE_REACH)).filter(({ length }) => {
      at += length;
      return at > span.start && at - length < span.end;
    });
    return around
      .join('')
      .trim()
      .replace(/^#+\s*/, '');
  }
}
