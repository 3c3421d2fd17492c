// Reads a pptx slide by slide, in the order shown: title, text, tables, charts, speaker notes and comments.
import type { DocumentText } from '@kohana/core';
import type { DocumentFile } from '../document-file.ts';
import { spellNumber } from '../list-labels.ts';
import { type Look, markedText, tableText } from '../notation.ts';
import { describeDrawing } from '../ooxml/drawings.ts';
import { equationText } from '../ooxml/equation-to-latex.ts';
import { Parts } from '../ooxml/parts.ts';
import type { XmlNode } from '../ooxml/xml.ts';

const NUMBER_FORMATS: [RegExp, string][] = [
  [/^alphaLc/, 'lowerLetter'],
  [/^alphaUc/, 'upperLetter'],
  [/^romanLc/, 'lowerRoman'],
  [/^romanUc/, 'upperRoman'],
  [/^circle/, 'decimalEnclosedCircle'],
  [/^ea1/, 'chineseCounting'],
];

function wordsOf(paragraph: XmlNode): string {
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

/** A content placeholder has bullets unless a paragraph turns them off. */
function textOf(shape: XmlNode, hasBullets = false): string {
  const counts: number[] = [];
  const lines = (shape.child('txBody')?.all('p') ?? []).filter(wordsOf).map((paragraph) => {
    const properties = paragraph.child('pPr');
    const [depth, numbered] = [Math.min(8, Number(properties?.attribute('lvl')) || 0), properties?.child('buAutoNum')];
    const count = counts[depth] ?? 0;
    counts.length = depth;
    if (numbered) counts[depth] = count + 1;
    const isBullet = properties?.child('buChar') || (hasBullets && !properties?.child('buNone'));
    const label = numbered ? `${labelOf(numbered, count)} ` : isBullet ? '- ' : '';
    return '   '.repeat(depth) + label + wordsOf(paragraph);
  });
  return lines.join('\n');
}

function roleOf(shape: XmlNode): string | undefined {
  const [placeholder] = shape.find('ph');
  return placeholder && (placeholder.attribute('type') ?? 'obj');
}

function shapesIn(parent?: XmlNode): XmlNode[] {
  return (parent?.find('sp', 'pic', 'graphicFrame', 'AlternateContent') ?? [])
    .flatMap((node) => (node.name === 'AlternateContent' ? shapesIn(node.child('Choice')) : node))
    .filter((shape) => !/1|true/.test(shape.find('cNvPr')[0]?.attribute('hidden') ?? ''));
}

function shapeText(shape: XmlNode, parts: Parts, part: string): string {
  const [role = '', table] = [roleOf(shape), shape.find('tbl')[0]];
  if (table) return tableText(table.all('tr').map((row) => row.all('tc').map((cell) => textOf(cell))));
  if (shape.name !== 'sp') return describeDrawing(shape, parts, part);
  if (role === 'sldNum') return '';
  const text = textOf(shape, /^(obj|body)$/.test(role));
  return text && /^(title|ctrTitle)$/.test(role) ? `# ${text.replaceAll('\n', ' ')}` : text;
}

function slideText(parts: Parts, part: string, number: number): string {
  const slide = parts.xml(part);
  if (!slide) return `[Slide ${number}]\n(missing from the file)`;
  const isTitle = (shape: XmlNode) => Number(/^(title|ctrTitle)$/.test(roleOf(shape) ?? ''));
  const shapes = shapesIn(slide.child('cSld')).toSorted((a, b) => isTitle(b) - isTitle(a));
  const notes = shapesIn(parts.xml(parts.target(part, 'notesSlide')))
    .filter((shape) => roleOf(shape) === 'body' && textOf(shape))
    .map((shape) => `[Notes] ${textOf(shape)}`);
  const comments = (parts.xml(parts.target(part, 'comments'))?.find('text', 'p') ?? []).map(
    (node) => `[Comment] ${node.text || wordsOf(node)}`,
  );
  const texts = [...shapes.map((shape) => shapeText(shape, parts, part)), ...notes, ...comments].filter(Boolean);
  return `[Slide ${number}${/0|false/.test(slide.attribute('show') ?? '') ? ', hidden' : ''}]\n${texts.join('\n\n')}`;
}

export async function read(file: DocumentFile): Promise<DocumentText> {
  const parts = new Parts(file);
  const main = parts.target('', 'officeDocument') ?? 'ppt/presentation.xml';
  const slides = parts.xml(main)?.child('sldIdLst')?.children ?? [];
  const texts = slides.map((slide, at) => slideText(parts, parts.target(main, slide.reference()) ?? '', at + 1));
  return { format: 'pptx', text: texts.join('\n\n') };
}
