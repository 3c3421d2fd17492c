// A document as passages for the index, each knowing its page or paragraph.

import { clip, type DocumentText, type Localized } from '@kohana/core';
import { type Content, type Passage, passageSpans } from '../search/index.ts';

/** A table's later rows are more of the same, and questions about them are for SQL. */
const MOST_CHARACTERS = { table: 50_000, text: 1_000_000 };
const PAGE_MARK = /^\[(?:Page|Slide) (\d+)(?:, hidden)?\]\n/gm;
const HEADING = /^#{1,6} +(.+)/gm;

export interface FilePlace {
  /** Its first line, as the `read` tool counts them. */
  line: number;
  page?: number;
  paragraph?: number;
}

export const paragraphsIn = (text: string) => text.match(/\S.*\n/g)?.length ?? 0;
export const linesIn = (text: string) => text.split('\n').length - 1;

/** No passage crosses from one page into the next. */
function pagesOf({ format }: DocumentText, text: string): { page?: number; start: number; end: number }[] {
  const marks = format === 'pdf' || format === 'pptx' ? [...text.matchAll(PAGE_MARK)] : [];
  if (marks.length === 0) return [{ start: 0, end: text.length }];
  return marks.map(({ 0: mark, 1: page, index }, at) => ({
    page: Number(page),
    start: index + mark.length,
    end: marks[at + 1]?.index ?? text.length,
  }));
}

function gapIn({ text, unreadPages }: DocumentText, most: number): Localized | undefined {
  if (text.length > most)
    return {
      zh: `很长，只收录了前 ${most} 字。`,
      en: `It is long, so only its first ${most} characters are searched.`,
    };
  if (!unreadPages) return undefined;
  const pages = clip(unreadPages.join(', '), 40);
  return { zh: `第 ${pages} 页是扫描页，还没有识别。`, en: `These scanned pages have not been read yet: ${pages}.` };
}

export function contentOf(path: string, document: DocumentText): Content<FilePlace> {
  const isTable = document.format === 'csv' || document.format === 'xlsx';
  const most = MOST_CHARACTERS[isTable ? 'table' : 'text'];
  const text = document.text.slice(0, most);
  const name = path.replace(/\.\w+$/, '').replaceAll('/', ' ');
  const passages: Passage<FilePlace>[] = [];
  let [counted, line, paragraph, section] = [0, 1, 1, ''];
  for (const { page, start, end } of pagesOf(document, text)) {
    for (const span of passageSpans(text.slice(start, end))) {
      const whole = text.slice(start + span.start, start + span.end);
      const from = start + span.end - whole.trimStart().length;
      // The paragraph that a cut falls in is counted where it ends.
      const before = text.slice(counted, from);
      [counted, line, paragraph] = [from, line + linesIn(before), paragraph + paragraphsIn(before)];
      section = [...before.matchAll(HEADING)].at(-1)?.[1] ?? section;
      if (!whole.trim()) continue;
      const heading = section && !whole.startsWith('#') ? `${name} ${clip(section, 40)}` : name;
      const place = page ? { line, page } : isTable ? { line } : { line, paragraph };
      passages.push({ heading, text: whole.trim(), place });
    }
  }
  return { passages, problem: gapIn(document, most) };
}
