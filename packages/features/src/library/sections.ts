// Cuts a long document into sections, and names a place in it by page or line.

import { type CountTokens, estimateTokens, type Language, piecesWithin, type Span } from '@kohana/core';

export interface Source {
  name: string;
  /** The real path. */
  path: string;
  text: string;
  unreadPages?: number[];
}

export interface Section extends Span {
  source: Source;
  /** Pages where the document has them, else lines. */
  unit: 'page' | 'line';
  from: number;
  to: number;
}

const SAMPLES = 16;
const PAGE = /^\[Page (\d+)\]$/gm;

function pagesIn(text: string): number[] {
  return [...text.matchAll(PAGE)].map((match) => Number(match[1]));
}

/** A tokenizer would take a minute to divide a book, so the estimate does it, scaled to the densest of some samples. */
function quickCount(text: string, count: CountTokens): CountTokens {
  const samples = Array.from({ length: SAMPLES }, (_, index) => Math.floor((index * text.length) / SAMPLES));
  const ratios = samples.map((at) => text.slice(at, at + 2000)).map((sample) => count(sample) / estimateTokens(sample));
  const ratio = Math.max(...ratios) * 1.05;
  return (part) => Math.ceil(estimateTokens(part) * ratio);
}

export function sectionsOf(source: Source, tokens: number, count: CountTokens): Section[] {
  const unit = source.text.search(PAGE) >= 0 ? 'page' : 'line';
  let [start, reached] = [0, 1];
  return piecesWithin(source.text, tokens, quickCount(source.text, count)).map((text) => {
    const end = start + text.length;
    const pages = pagesIn(text);
    const lines = text.split('\n').length - 1;
    const from = unit === 'page' && text.trimStart().startsWith('[Page ') ? (pages[0] ?? reached) : reached;
    const to = unit === 'page' ? (pages.at(-1) ?? reached) : reached + lines - Number(text.endsWith('\n'));
    const section: Section = { source, unit, from, to, start, end };
    [start, reached] = [end, unit === 'page' ? to : reached + lines];
    return section;
  });
}

export function referenceOf({ unit, from, to }: Pick<Section, 'unit' | 'from' | 'to'>, language: Language): string {
  const range = from === to ? `${from}` : `${from}–${to}`;
  if (language === 'zh') return `第 ${range} ${unit === 'page' ? '页' : '行'}`;
  return `${unit}${from === to ? '' : 's'} ${range}`;
}

/** The page or line that an offset is on. */
export function placeAt({ text }: Source, offset: number): Pick<Section, 'unit' | 'from' | 'to'> {
  const page = pagesIn(text.slice(0, text.indexOf('\n', offset) + 1 || undefined)).at(-1);
  const at = page ?? text.slice(0, offset).split('\n').length;
  return { unit: page ? 'page' : 'line', from: at, to: at };
}

/** How much of each document was read, as code counted it. */
export function coverageOf(all: Section[], read: Section[], language: Language): string {
  const lines = [...new Set(all.map(({ source }) => source))].map((source) => {
    const own = all.filter((section) => section.source === source);
    const done = own.filter((section) => read.includes(section));
    const runs: Section[] = [];
    for (const section of done) {
      const last = runs.at(-1);
      if (last?.end === section.start) Object.assign(last, { end: section.end, to: section.to });
      else runs.push({ ...section });
    }
    const { unreadPages = [] } = source;
    const legible = unreadPages.length ? 1 - unreadPages.length / pagesIn(source.text).length : 1;
    const percent = Math.floor(
      (100 * legible * done.reduce((length, { start, end }) => length + end - start, 0)) / source.text.length,
    );
    const where = runs.map((run) => referenceOf(run, language)).join(language === 'zh' ? '、' : ', ');
    const unread = unreadPages.length
      ? {
          zh: `第 ${unreadPages.join('、')} 页读不出文字。`,
          en: ` Pages that could not be read: ${unreadPages.join(', ')}.`,
        }
      : { zh: '', en: '' };
    if (language === 'zh')
      return `${source.name}：读了全文的 ${percent}%（${own.length} 节中的 ${done.length} 节${where && `，${where}`}）。${unread.zh}`;
    return `${source.name}: ${percent}% was read (${done.length} of ${own.length} sections${where && `, ${where}`}).${unread.en}`;
  });
  return lines.join('\n');
}
