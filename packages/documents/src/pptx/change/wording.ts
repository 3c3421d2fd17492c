// Gives a slide's paragraphs and rows other words. New words take the formatting of those that they replace.
import { KohanaError, type Localized } from '@kohana/core';
import { differencesOf, WORD } from '../../differences.ts';
import { equationText } from '../../ooxml/equation-to-latex.ts';
import { element, escapeXml, type XmlNode } from '../../ooxml/xml.ts';
import { paragraphsOf, wordsOf } from '../content.ts';

const WORDS = new RegExp(WORD, 'gu');

export function cannot({ zh, en }: Localized): KohanaError {
  return new KohanaError('CANNOT_CHANGE', { zh: `${zh}，没有改动。`, en: `${en}. Nothing was changed.` });
}

/** One character of a paragraph, and the run, field, break or equation that holds it. */
interface Slot {
  node: XmlNode;
  text: string;
}

function slotsOf(paragraph: XmlNode): Slot[] {
  return paragraph.find('r', 'fld', 'br', 'oMath').flatMap((node) => {
    const text = node.name === 'oMath' ? equationText(node) : node.name === 'br' ? '\n' : (node.child('t')?.text ?? '');
    return text.split('').map((character) => ({ node, text: character }));
  });
}

/** For each character that is read, its slot. Signs such as `~~` have none. */
function placesOf(shown: string, slots: Slot[]): (Slot | undefined)[] {
  let at = slots.findIndex(({ text }) => text.trim());
  return shown.split('').map((character) => (slots[at]?.text === character ? slots[at++] : undefined));
}

const runOf = (text: string, properties = '') => element(`<a:r>${properties}<a:t>${escapeXml(text)}</a:t></a:r>`);

function fill(paragraph: XmlNode, text: string): void {
  const end = paragraph.child('endParaRPr');
  const run = runOf(text, end && String(end).replaceAll('endParaRPr', 'rPr'));
  if (end) end.addBefore([run]);
  else paragraph.append([run]);
}

export function reword(paragraph: XmlNode, wording: string): void {
  const [shown, slots] = [wordsOf(paragraph), slotsOf(paragraph)];
  if (shown === wording) return;
  if (!shown) {
    fill(paragraph, wording);
    return;
  }
  const places = placesOf(shown, slots);
  const [old = [], fresh = []] = [shown, wording].map((text) => text.match(WORDS) ?? []);
  for (const { from, to, newFrom, newTo } of differencesOf(old, fresh)) {
    const [start = 0, end = 0] = [from, to].map((count) => old.slice(0, count).join('').length);
    const gone = places.slice(start, end).filter((slot) => slot !== undefined);
    const isRun = (slot?: Slot) => slot?.node.name === 'r';
    const added = fresh.slice(newFrom, newTo).join('').replaceAll('\n', ' ');
    const [own, before] = [gone.find(isRun), places.slice(0, start).findLast(isRun)];
    const host = own ?? before ?? places.find(isRun);
    if (gone.some(({ node }) => node.name === 'oMath' || node.name === 'fld') || (added && !host))
      throw cannot({
        zh: '幻灯片里的公式和自动日期不能这样修改',
        en: "A slide's equations and fields cannot be changed",
      });
    for (const slot of gone) slot.text = '';
    if (host) host.text = own || before ? host.text + added : added + host.text;
  }
  for (const node of new Set(slots.map((slot) => slot.node))) {
    const text = slots.reduce((all, slot) => all + (slot.node === node ? slot.text : ''), '');
    if (!text) node.remove();
    else if (node.name === 'r' && node.child('t')?.text !== text) {
      node.child('t')?.remove();
      node.append([element(`<a:t>${escapeXml(text)}</a:t>`)]);
    }
  }
}

/** A paragraph that looks like `model`, and links to nothing. */
export function paragraphLike(model: XmlNode | undefined, text: string): XmlNode {
  const properties = model?.child('r', 'rPr');
  const look = properties && !properties.child('hlinkClick') ? String(properties) : '';
  const plain = look.replace(/ (?:strike|baseline)="[^"]*"/g, '');
  return element(`<a:p>${model?.child('pPr') ?? ''}${text && runOf(text, plain)}</a:p>`);
}

/** A text body has to keep one paragraph. */
export function removeParagraph(paragraph: XmlNode): void {
  if (paragraph.parent?.all('p').length === 1) paragraph.addAfter([paragraphLike(paragraph, '')]);
  paragraph.remove();
}

/** For a title or a cell, whose paragraphs are read as one text with `joint` between them. */
export function rewordAll(paragraphs: XmlNode[], wording: string, joint: string): void {
  const [first, ...rest] = paragraphs;
  if (!first || paragraphs.map(wordsOf).join('\n').replaceAll('\n', joint) === wording) return;
  const [own = '', ...more] = joint === ' ' ? [wording] : wording.split(joint);
  reword(first, own);
  for (const [at, paragraph] of rest.entries())
    if (at < more.length) reword(paragraph, more[at] ?? '');
    else paragraph.remove();
  paragraphs.at(-1)?.addAfter(more.slice(rest.length).map((text) => paragraphLike(first, text)));
}

export function rewordRow(row: XmlNode, line: string): void {
  const texts = line.split(/(?<!\\)\|/).slice(1, -1);
  const cells = row.all('tc');
  if (texts.length !== cells.length)
    throw cannot({ zh: '幻灯片里的表格不能增减列', en: "A slide's table cannot gain or lose a column" });
  for (const [at, cell] of cells.entries()) {
    const written = paragraphsOf(cell).filter(wordsOf);
    const wording = texts[at]?.trim().replaceAll('\\|', '|') ?? '';
    rewordAll(written.length > 0 ? written : paragraphsOf(cell).slice(0, 1), wording, '<br>');
  }
}

export function refuseMergedRows(row: XmlNode): void {
  if (row.parent?.find('tc').some((cell) => cell.attribute('vMerge')))
    throw cannot({
      zh: '这张表格有跨行合并的单元格，不能增减行',
      en: 'A table with merged rows cannot gain or lose one',
    });
}

export function rowLike(model: XmlNode, line: string): XmlNode {
  refuseMergedRows(model);
  const cells = model.all('tc').map((cell) => {
    const paragraph = paragraphLike(paragraphsOf(cell)[0], '-');
    return `<a:tc><a:txBody><a:bodyPr/>${paragraph}</a:txBody>${cell.child('tcPr') ?? ''}</a:tc>`;
  });
  const row = element(`<a:tr h="${Number(model.attribute('h')) || 0}">${cells.join('')}</a:tr>`);
  rewordRow(row, line);
  return row;
}
