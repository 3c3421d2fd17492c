// Finds the chapter headings in a text, and divides it at them.

import { CHINESE_NUMBER, ENGLISH_NUMBER, numberOf, type Span } from '@kohana/core';

export interface Chapter extends Span {
  /** The whole heading, after its volume's number where there is one: 第二卷 第三章 夜雨. */
  title: string;
  /** The heading without its words: 第二卷 第三章. */
  label: string;
  number?: number;
}

interface Heading {
  kind: 'chapter' | 'section' | 'volume' | 'named' | 'numbered' | 'plain';
  /** A Markdown heading's level, or 0. */
  level: number;
  title: string;
  label: string;
  number?: number;
  /** It reads like a sentence (第二章门开了，人没来), so it counts only where its number fits the sequence. */
  isDoubtful?: boolean;
  /** The writer has said that it is a heading. */
  isMarked?: boolean;
  start: number;
  bodyStart: number;
}

/** By a line's text as `titleOf` gives it, whether it is a heading. */
export type Corrections = Record<string, boolean>;

export const OPENING = '序章|序言|序幕|楔子|引子|前言|序|prologue|preface';
export const CLOSING = '尾声|终章|后记|番外篇?[\\d一二三四五六七八九十]*|epilogue|afterword';

const VOLUME = `第\\s*${CHINESE_NUMBER}\\s*[卷部]|卷${CHINESE_NUMBER}`;
const CHINESE = new RegExp(
  `^(?:(${VOLUME})[^第。，]{0,20})?(第\\s*(${CHINESE_NUMBER})\\s*([章回话話节節集幕篇]))(.*)$`,
);
const ENGLISH = new RegExp(`^(chapter\\s+(${ENGLISH_NUMBER}))(.*)$`, 'i');
const VOLUME_LINE = new RegExp(
  `^(${VOLUME}|(?:part|book|volume)\\s+${ENGLISH_NUMBER})(?:$|\\s*[:：.—–-]|\\s+[^。.]*$)`,
  'i',
);
const NAMED = new RegExp(`^(?:${OPENING}|${CLOSING})(?:$|\\s*[:：·—–]|(?<![a-z])\\s)`, 'i');
const NUMBERED = new RegExp(`^(${CHINESE_NUMBER}|[IVXLC]+)(?:[.、．]?$|[.、．\\s]\\s*[^。，.,\\d]{1,30}$)`);

function classify(title: string, level: number): Pick<Heading, 'kind' | 'label' | 'number' | 'isDoubtful'> | undefined {
  const [, volume, label, number, unit, rest = ''] = CHINESE.exec(title) ?? [];
  // 第一回合 and 第二篇论文 begin sentences, not chapters.
  const isSetOff = /^(?:[\s:：·.、—（(-]|$)/.test(rest);
  const isOtherWord = !isSetOff && (/^[合课题]/.test(rest) || /[集幕篇]/.test(unit ?? ''));
  if (label && number && (level || (!isOtherWord && title.length <= 60)))
    return {
      kind: /[章回话話]/.test(unit ?? '') ? 'chapter' : 'section',
      label: volume ? `${volume} ${label}` : label,
      number: numberOf(number),
      isDoubtful: !level && (isSetOff ? /。./ : /[，。]/).test(rest),
    };
  const english = ENGLISH.exec(title);
  if (english?.[1] && english[2] && (level || (/^C/.test(title) && !/^,|^\s+[a-z]/.test(english[3] ?? ''))))
    return { kind: 'chapter', label: english[1], number: numberOf(english[2]) };
  const volumeLabel = title.length <= 40 && !/^[a-z]/.test(title) && VOLUME_LINE.exec(title)?.[1];
  if (volumeLabel) return { kind: 'volume', label: volumeLabel };
  if (title.length <= 40 && NAMED.test(title)) return { kind: 'named', label: title };
  if (level) return { kind: 'plain', label: title };
  const bare = NUMBERED.exec(title)?.[1];
  return bare ? { kind: 'numbered', label: title, number: numberOf(bare) } : undefined;
}

/** What sites and editors put before a chapter's number: ☆、第2章, 12.第十二章, [Chapter 3]. */
const ORNAMENT = /^(?:[\p{S}\s、·•※.—[（(《-]|\d+[.、．\s]|VIP(?:章节)?)+(?=第|chapter\s)/iu;

/** A line without its Markdown marks and ornaments. */
export function titleOf(line: string): string {
  const title = line.replace(/^[\s#*_=【]+(正文\s+)?|[\s#*_=】]+$/g, '').replace('】', ' ');
  const plain = title.replace(ORNAMENT, '');
  const isBracketed = /[[（(《]$/.test(title.slice(0, title.length - plain.length));
  return (isBracketed ? plain.replace(/[\]）)》]/, ' ') : plain).replace(/\s+/g, ' ').trim();
}

/** Keeps a doubtful heading that comes next in the count, unless a sure one further on has that number. */
function inSequence(headings: Heading[]): Heading[] {
  const reached = new Map<Heading['kind'], number>();
  return headings.filter(({ kind, number = 0, title, isDoubtful }, index) => {
    if (kind === 'volume' && headings[index + 1]?.number === 1) reached.clear();
    if (isDoubtful) {
      const next = headings.find((later, at) => at > index && later.kind === kind && !later.isDoubtful)?.number;
      const followsOn = number === (reached.get(kind) ?? 0) + 1;
      // A whole sentence must be borne out by both of its neighbours.
      if (!followsOn || next === number || (title.includes('。') && next !== number + 1)) return false;
    }
    reached.set(kind, number);
    return true;
  });
}

function headingsOf(text: string, corrections: Corrections): Heading[] {
  const headings: Heading[] = [];
  for (const { 0: line, index: start } of text.matchAll(/^.{1,120}$/gm)) {
    const bodyStart = start + line.length;
    const underline = /^\n(={3,}|-{3,}) *$/m.exec(text.slice(bodyStart, bodyStart + 120));
    const isUnderlined = underline?.index === 0 && !/[。.!?！？”"]$/.test(line);
    const level =
      /^\s*(#{1,6})(?!#)/.exec(line)?.[1]?.length ?? (isUnderlined ? (underline[1]?.[0] === '=' ? 1 : 2) : 0);
    const title = titleOf(line);
    const said = Object.hasOwn(corrections, title) ? corrections[title] : undefined;
    if (!title || said === false) continue;
    const found = classify(title, said ? 1 : level);
    if (found) headings.push({ ...found, level, title, start, bodyStart, isMarked: said });
  }
  return inSequence(headings);
}

/** The one kind of heading that divides this text into chapters, with its prologue and epilogue. */
function dividing(headings: Heading[]): Heading[] {
  const of = (kind: Heading['kind']) => headings.filter((heading) => heading.kind === kind && !heading.isMarked);
  const levels = [1, 2, 3, 4, 5, 6].map((level) => of('plain').filter((heading) => heading.level === level));
  const countsUp = of('numbered').length > 1 && of('numbered').every(({ number }, index) => number === index + 1);
  const candidates = [
    of('chapter'),
    of('section'),
    levels.find(({ length }) => length > 1),
    countsUp ? of('numbered') : [],
    ...levels,
  ];
  const main = candidates.find((found) => found?.length) ?? [];
  const chosen = new Set(main);
  const isPeer = ({ kind, level, start }: Heading) =>
    kind === 'plain' && level === main[0]?.level && start > main[0].start;
  return headings.filter(
    (heading) =>
      chosen.has(heading) ||
      heading.isMarked ||
      heading.kind === 'named' ||
      heading.kind === 'volume' ||
      isPeer(heading),
  );
}

/** A text's chapters, in order. A table of contents is passed over, and so is what stands before the first chapter. */
export function chaptersOf(text: string, corrections: Corrections = {}): Chapter[] {
  const headings = dividing(headingsOf(text, corrections));
  const lastWithLabel = new Map(headings.map((heading) => [heading.label, heading]));
  const chapters: Chapter[] = [];
  let volume = '';
  let isInContents = false;
  for (const [index, heading] of headings.entries()) {
    const end = headings[index + 1]?.start ?? text.length;
    const bodyLength = text.slice(heading.bodyStart, end).trim().length;
    if (heading.kind === 'volume') volume = `${heading.label} `;
    // The last line of a table of contents may be followed by a dedication.
    isInContents = lastWithLabel.get(heading.label) !== heading && bodyLength <= (isInContents ? 80 : 0);
    if (isInContents || (heading.kind === 'volume' && bodyLength === 0)) continue;
    const prefix =
      heading.kind === 'named' || new RegExp(`^(${VOLUME})`).test(heading.label) || heading.kind === 'volume'
        ? ''
        : volume;
    chapters.push({
      title: prefix + heading.title,
      label: prefix + heading.label,
      number: heading.number,
      start: heading.start,
      end,
    });
  }
  return chapters;
}
