// What a deck says, slide by slide, with the XML that says it: title, text, tables, charts, speaker notes and comments.
import { spellNumber } from '../list-labels.ts';
import { type Look, markedText, tableText } from '../notation.ts';
import { describeDrawing } from '../ooxml/drawings.ts';
import { equationText } from '../ooxml/equation-to-latex.ts';
import type { Parts } from '../ooxml/parts.ts';
import type { XmlNode } from '../ooxml/xml.ts';

/** One thing that a slide says. `text` is as it is read, with its bullet or number. */
export type Entry = { text: string } & (
  | { kind: 'title'; paragraphs: XmlNode[] }
  | { kind: 'paragraph'; paragraph: XmlNode; lead: string }
  | { kind: 'row'; row: XmlNode }
  | { kind: 'fixed' }
);

export interface Slide {
  /** Its place in the presentation's list. */
  listing: XmlNode;
  part: string;
  mark: string;
  /** A shape's entries are one group. */
  groups: Entry[][];
}

const NUMBER_FORMATS: [RegExp, string][] = [
  [/^alphaLc/, 'lowerLetter'],
  [/^alphaUc/, 'upperLetter'],
  [/^romanLc/, 'lowerRoman'],
  [/^romanUc/, 'upperRoman'],
  [/^circle/, 'decimalEnclosedCircle'],
  [/^ea1/, 'chineseCounting'],
];

export function wordsOf(paragraph: XmlNode): string {
  const pieces = paragraph.find('r', 'fld', 'br', 'oMath').map((node): Look & { text: string } => {
    if (node.name === 'oMath') return { text: equationText(node) };
    const raised = Number.parseFloat(node.child('rPr')?.attribute('baseline') ?? '0');
    return {
      text: node.name === 'br' ? '\n' : (node.child('t')?.text ?? ''),
      strike: /^(sng|dbl)/.test(node.child('rPr')?.attribute('strike') ?? ''),
      script: raised > 0 ? 'super' : raised < 0 ? 'sub' : undefined,
    };
  });
  return markedText(pieces).trim();
}

function labelOf(numbered: XmlNode, count: number): string {
  const type = numbered.attribute('type') ?? '';
  const format = NUMBER_FORMATS.find(([types]) => types.test(type))?.[1] ?? 'decimal';
  const number = spellNumber(Number(numbered.attribute('startAt') ?? 1) + count, format);
  return type.endsWith('Both') ? `(${number})` : number + (type.endsWith('R') ? ')' : /Period$/.test(type) ? '.' : '');
}

export const paragraphsOf = (shape: XmlNode) => shape.child('txBody')?.all('p') ?? [];

/** A content placeholder has bullets unless a paragraph turns them off. */
function entriesOf(shape: XmlNode, hasBullets = false, opening = ''): Entry[] {
  const counts: number[] = [];
  return paragraphsOf(shape)
    .filter(wordsOf)
    .map((paragraph, at) => {
      const properties = paragraph.child('pPr');
      const [depth, numbered] = [
        Math.min(8, Number(properties?.attribute('lvl')) || 0),
        properties?.child('buAutoNum'),
      ];
      const count = counts[depth] ?? 0;
      counts.length = depth;
      if (numbered) counts[depth] = count + 1;
      const isBullet = properties?.child('buChar') || (hasBullets && !properties?.child('buNone'));
      const label = numbered ? `${labelOf(numbered, count)} ` : isBullet ? '- ' : '';
      const lead = (at === 0 ? opening : '') + '   '.repeat(depth) + label;
      return { kind: 'paragraph', paragraph, lead, text: lead + wordsOf(paragraph) };
    });
}

export const textOf = (entries: Entry[]) => entries.map(({ text }) => text).join('\n');

function roleOf(shape: XmlNode): string {
  const [placeholder] = shape.find('ph');
  return placeholder ? (placeholder.attribute('type') ?? 'obj') : '';
}

export const isTitle = (shape: XmlNode) => /^(title|ctrTitle)$/.test(roleOf(shape));
export const isBody = (shape: XmlNode) => shape.name === 'sp' && /^(obj|body)$/.test(roleOf(shape));

export function shapesIn(parent?: XmlNode): XmlNode[] {
  return (parent?.find('sp', 'pic', 'graphicFrame', 'AlternateContent') ?? [])
    .flatMap((node) => (node.name === 'AlternateContent' ? shapesIn(node.child('Choice')) : node))
    .filter((shape) => !/1|true/.test(shape.find('cNvPr')[0]?.attribute('hidden') ?? ''));
}

const fixed = (text: string): Entry[] => (text ? [{ kind: 'fixed', text }] : []);

function rowsOf(table: XmlNode): Entry[] {
  const rows = table.all('tr');
  const [header = '', divider = '', ...rest] = tableText(
    rows.map((row) => row.all('tc').map((cell) => textOf(entriesOf(cell)))),
  ).split('\n');
  return rows.map((row, at) => ({ kind: 'row', row, text: at === 0 ? `${header}\n${divider}` : (rest[at - 1] ?? '') }));
}

function groupOf(shape: XmlNode, parts: Parts, part: string): Entry[] {
  const [table] = shape.find('tbl');
  if (table) return rowsOf(table);
  if (shape.name !== 'sp') return fixed(describeDrawing(shape, parts, part));
  if (roleOf(shape) === 'sldNum') return [];
  const entries = entriesOf(shape, isBody(shape));
  if (entries.length === 0 || !isTitle(shape)) return entries;
  const paragraphs = paragraphsOf(shape).filter(wordsOf);
  return [{ kind: 'title', paragraphs, text: `# ${textOf(entries).replaceAll('\n', ' ')}` }];
}

function groupsOf(slide: XmlNode, parts: Parts, part: string): Entry[][] {
  const shapes = shapesIn(slide.child('cSld')).toSorted((a, b) => Number(isTitle(b)) - Number(isTitle(a)));
  const notes = shapesIn(parts.xml(parts.target(part, 'notesSlide')))
    .filter((shape) => roleOf(shape) === 'body')
    .map((shape) => entriesOf(shape, false, '[Notes] '));
  const comments = (parts.xml(parts.target(part, 'comments'))?.find('text', 'p') ?? []).map((node) =>
    fixed(`[Comment] ${node.text || wordsOf(node)}`),
  );
  return [...shapes.map((shape) => groupOf(shape, parts, part)), ...notes, ...comments].filter(({ length }) => length);
}

export const mainOf = (parts: Parts) => parts.target('', 'officeDocument') ?? 'ppt/presentation.xml';

/** In the order shown. */
export function slidesIn(parts: Parts): Slide[] {
  const main = mainOf(parts);
  return (parts.xml(main)?.child('sldIdLst')?.children ?? []).map((listing, at) => {
    const part = parts.target(main, listing.reference()) ?? '';
    const slide = parts.xml(part);
    const mark = `[Slide ${at + 1}${/0|false/.test(slide?.attribute('show') ?? '') ? ', hidden' : ''}]`;
    return { listing, part, mark, groups: slide ? groupsOf(slide, parts, part) : [fixed('(missing from the file)')] };
  });
}
