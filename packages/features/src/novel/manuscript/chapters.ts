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
  start: number;
  bodyStart: number;
}

export const OPENING = '序章|序言|序幕|楔子|引子|前言|序|prologue|preface';
export const CLOSING = '尾声|终章|后记|番外篇?[\\d一二三四五六七八九十]*|epilogue|afterword';

const VOLUME = `第\\s*${CHINESE_NUMBER}\\s*[卷部]|卷${CHINESE_NUMBER}`;
const CHINESE = new RegExp(`^(?:(${VOLUME})[^第。，]{0,20})?(第\\s*(${CHINESE_NUMBER})\\s*([章回节節]))(.*)$`);
const ENGLISH = new RegExp(`^(chapter\\s+(${ENGLISH_NUMBER}))(.*)$`, 'i');
const VOLUME_LINE = new RegExp(
  `^(${VOLUME}|(?:part|book|volume)\\s+${ENGLISH_NUMBER})(?:$|\\s*[:：.—–-]|\\s+[^。.]*$)`,
  'i',
);
const NAMED = new RegExp(`^(?:${OPENING}|${CLOSING})(?:$|\\s*[:：·—–]|(?<![a-z])\\s)`, 'i');
const NUMBERED = new RegExp(`^(${CHINESE_NUMBER}|[IVXLC]+)(?:[.、．]?$|[.、．\\s]\\s*[^。，.,\\d]{1,30}$)`);

function classify(title: string, level: number): Pick<Heading, 'kind' | 'label' | 'number'> | undefined {
  const [, volume, label, number, unit, rest = ''] = CHINESE.exec(title) ?? [];
  // 第三章里他写道…… and 第一回合 begin sentences, not chapters.
  const isProse = /^[\s:：·.、—-]/.test(rest) ? /。./.test(rest) : /[，。]|^[合课]/.test(rest);
  if (label && number && (level || (!isProse && title.length <= 60)))
    return {
      kind: /[节節]/.test(unit ?? '') ? 'section' : 'chapter',
      label: volume ? `${volume} ${label}` : label,
      number: numberOf(number),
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

function headingsOf(text: string): Heading[] {
  const headings: Heading[] = [];
  for (const { 0: line, index: start } of text.matchAll(/^.{1,120}$/gm)) {
    const bodyStart = start + line.length;
    const underline = /^\n(={3,}|-{3,}) *$/m.exec(text.slice(bodyStart, bodyStart + 120));
    const isUnderlined = underline?.index === 0 && !/[。.!?！？”"]$/.test(line);
    const level =
      /^\s*(#{1,6})(?!#)/.exec(line)?.[1]?.length ?? (isUnderlined ? (underline[1]?.[0] === '=' ? 1 : 2) : 0);
    const title = line
      .replace(/^[\s#*_=【]+(正文\s+)?|[\s#*_=】]+$/g, '')
      .replace('】', ' ')
      .replace(/\s+/g, ' ');
    const found = title && classify(title, level);
    if (found) headings.push({ ...found, level, title, start, bodyStart });
  }
  return headings;
}

/** The one kind of heading that divides this text into chapters, with its prologue and epilogue. */
function dividing(headings: Heading[]): Heading[] {
  const of = (kind: Heading['kind']) => headings.filter((heading) => heading.kind === kind);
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
    (heading) => chosen.has(heading) || heading.kind === 'named' || heading.kind === 'volume' || isPeer(heading),
  );
}

/** A text's chapters, in order. A table of contents is passed over, and so is what stands before the first chapter. */
export function chaptersOf(text: string): Chapter[] {
  const headings = dividing(headingsOf(text));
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
