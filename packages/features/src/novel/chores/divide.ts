// Splits a chapter in two, or joins one to the chapter before it, and renumbers the chapters that follow in its volume.
// Each function takes a book of one file and gives that file's new text.

import { CHINESE_NUMBER, ENGLISH_NUMBER, KohanaError, spanIndexAt } from '@kohana/core';
import type { Book } from '../manuscript/book.ts';
import type { Chapter } from '../manuscript/chapters.ts';

const DIGITS = '零一二三四五六七八九';
const NUMBER_IN_HEADING = new RegExp(
  `(第\\s*)(${CHINESE_NUMBER})(?=\\s*[章回话話节節集幕篇])|(chapter\\s+)(${ENGLISH_NUMBER})`,
  'i',
);

function inChinese(number: number): string {
  const spelled = [...String(number)].map((digit, at, { length }) =>
    digit === '0' ? '零' : DIGITS.charAt(Number(digit)) + (['', '十', '百', '千', '万'][length - 1 - at] ?? ''),
  );
  return spelled.join('').replace(/零+/g, '零').replace(/零$/, '').replace(/^一十/, '十');
}

/** In the heading's own kind of numeral; English words and Roman numerals become digits. */
function renumbered(heading: string, number: number): string {
  return heading.replace(NUMBER_IN_HEADING, (_, zh, written = '', en) => {
    const width = /^0\d+$/.test(written) ? written.length : 0;
    return (zh ?? en) + (/^\p{sc=Han}/u.test(written) ? inChinese(number) : String(number).padStart(width, '0'));
  });
}

function headingOf({ text }: Book, { start }: Chapter): string {
  const end = text.indexOf('\n', start);
  return text.slice(start, end < 0 ? undefined : end);
}

function numberedHeadingOf(book: Book, chapter: Chapter | undefined): [Chapter, string, number] {
  if (book.files.length === 1 && chapter?.number && NUMBER_IN_HEADING.test(headingOf(book, chapter)))
    return [chapter, headingOf(book, chapter), chapter.number];
  throw new KohanaError('CANNOT_DIVIDE', {
    zh: '只有整部书在一个文件里、而且这一章的标题带“第几章”时，才能拆分或合并。书稿没有改动。',
    en: 'Chapters can be split or joined only in a book of one file, under a heading such as “Chapter 3”. Nothing was changed.',
  });
}

/** The text from `from` on, with the count of the chapters after `index` moved by one, until it starts again. */
function restRenumbered(book: Book, index: number, from: number, by: 1 | -1): string {
  let [text, at, reached] = ['', from, book.chapters[index]?.number ?? 0];
  for (const chapter of book.chapters.slice(index + 1)) {
    if (chapter.number === undefined) continue;
    if (chapter.number <= reached) break;
    const heading = headingOf(book, chapter);
    text += book.text.slice(at, chapter.start) + renumbered(heading, chapter.number + by);
    [at, reached] = [chapter.start + heading.length, chapter.number];
  }
  return text + book.text.slice(at);
}

/** A new chapter, with a number and no name, begins with the paragraph that holds `offset`. */
export function splitAt(book: Book, offset: number): string {
  const index = spanIndexAt(book.chapters, offset);
  const [chapter, heading, number] = numberedHeadingOf(book, book.chapters[index]);
  const at = book.text.lastIndexOf('\n', offset) + 1;
  const firstHalf = book.text.slice(chapter.start + heading.length, at);
  if (!firstHalf.trim())
    throw new KohanaError('CANNOT_DIVIDE', {
      zh: `这一段已经是${chapter.title}的开头了，书稿没有改动。`,
      en: `That paragraph already begins ${chapter.title}, so nothing was changed.`,
    });
  const marks = /^\s*(?:#+\s*)?/.exec(heading)?.[0] ?? '';
  const label = NUMBER_IN_HEADING.exec(heading);
  const unit = label?.[1] ? /^\s*./.exec(heading.slice(label.index + label[0].length))?.[0] : '';
  const gapBelow = /^\n+/.exec(firstHalf)?.[0] ?? '\n';
  const added = marks + renumbered(`${label?.[0]}${unit}`, number + 1) + gapBelow;
  return book.text.slice(0, at) + added + restRenumbered(book, index, at, 1);
}

/** The chapter loses its heading, and so becomes the end of the one before it. */
export function joinToPrevious(book: Book, index: number): string {
  const [chapter, heading] = numberedHeadingOf(book, index > 0 ? book.chapters[index] : undefined);
  const bodyStart = chapter.start + heading.length;
  const gap = /^\n*/.exec(book.text.slice(bodyStart, bodyStart + 10))?.[0].length ?? 0;
  return book.text.slice(0, chapter.start) + restRenumbered(book, index, bodyStart + gap, -1);
}
