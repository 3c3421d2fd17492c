// Changes, removes and adds whole paragraphs. A new one looks like the nearest one of its kind.
import { element, parseXml, type XmlNode } from '../../ooxml/xml.ts';
import { plainTextOf, type TextBlock } from '../../rich-text/blocks.ts';
import { type Pictures, readInline, readMarkdown } from '../../rich-text/from-markdown.ts';
import { type Block, contentOf, type Paragraph, prefixOf, type WordContent } from '../content.ts';
import { type Pen, replaceIn } from './runs.ts';
import { ensure } from './tracking.ts';
import { refuseMentions, replacementsFor } from './words.ts';

export interface Editor extends Pen {
  content: WordContent;
  /** The document's text before the change. */
  before: string;
  pictures?: Pictures;
}

const MARKS = /^(?:#{1,6}|[-*+]) +/;
const TYPED_LABEL = /^\s*(?:\d+[.)]|[-*+]) /;
const RANGE_ENDS = ['bookmarkStart', 'bookmarkEnd', 'commentRangeStart', 'commentRangeEnd', 'permStart', 'permEnd'];

/** The paragraphs that show something, nearest to `anchor` first, and those before it ahead of those after. */
function byNearness({ content: { body } }: Editor, anchor?: Block): Paragraph[] {
  const at = anchor ? body.indexOf(anchor) + 1 : 0;
  return [...body.slice(0, at).reverse(), ...body.slice(at)].filter(
    (block): block is Paragraph => block.kind === 'paragraph' && !block.place && contentOf(block).trim() !== '',
  );
}

function modelAmong(near: Paragraph[], { heading = 0, style, depth, item }: TextBlock): Paragraph | undefined {
  if (style || (depth && !item)) return undefined;
  const alike = near.filter((other) => other.heading === heading && !other.item);
  // A title, a caption or a signature is no model for body text.
  const isBody = ({ node }: Paragraph) => !/center|right|end/.test(node.value('pPr', 'jc') ?? '');
  const isSentence = (other: Paragraph) => /[。！？；.!?;”"]\s*$/.test(contentOf(other));
  return heading ? alike[0] : (alike.find((other) => isBody(other) && isSentence(other)) ?? alike.find(isBody));
}

/** What follows the label, if the line starts as this paragraph does or with another number of its list. */
function afterPrefix(line: string, { heading, item }: Paragraph): string | undefined {
  const [prefix = '', hashes = ''] = /^(?:(#{1,6}) +| *)/.exec(line) ?? [];
  if (hashes.length !== heading) return undefined;
  const rest = line.slice(prefix.length);
  if (!item) return rest;
  const label = item.shape.exec(`${rest} `)?.[0];
  const isAsDeep = heading || !/^(-|\d+\.)$/.test(item.label) || Math.round(prefix.length / 3) === item.depth;
  return label !== undefined && isAsDeep ? rest.slice(label.length) : undefined;
}

function restyle({ node }: Paragraph, properties: XmlNode, { tracker }: Pen): void {
  const old = ensure(node, 'pPr', () => 0);
  const staying = old.children.filter(({ name }) => /^(rPr|sectPr)$/.test(name));
  const before =
    old.child('pPrChange', 'pPr') ??
    `<w:pPr>${old.children.filter((child) => !staying.includes(child)).join('')}</w:pPr>`;
  properties.child('rPr')?.remove();
  properties.append([...staying, ...(tracker ? [tracker.mark('pPrChange', String(before))] : [])]);
  old.addAfter([properties]);
  old.remove();
}

/** `text` is the paragraph as it should now read, with its heading marks and label. */
export function reword(paragraph: Paragraph, text: string, editor: Editor, { isLiteral = false } = {}): void {
  const line = text.startsWith(paragraph.place) ? text.slice(paragraph.place.length) : text;
  const prefix = prefixOf(paragraph);
  const isMarked = !prefix && !isLiteral && MARKS.test(line) && !MARKS.test(contentOf(paragraph).trim());
  let wording = `${line} `.startsWith(prefix) ? line.slice(prefix.length) : afterPrefix(line, paragraph);
  if (wording === undefined || isMarked) {
    const near = byNearness(editor, paragraph);
    const list = near.find((other) => other.item && afterPrefix(line, other) !== undefined);
    const [parsed] = readMarkdown(`${MARKS.exec(line.trimStart())?.[0] ?? ''}text`);
    const block: TextBlock = parsed?.kind === 'text' && !list ? parsed : { kind: 'text', spans: [] };
    restyle(paragraph, element(editor.writer.paragraphProperties(block, list ?? modelAmong(near, block))), editor);
    wording = (list && afterPrefix(line, list)) ?? line.trimStart().replace(MARKS, '');
  }
  const replacements = replacementsFor(paragraph, wording);
  for (const { spans } of replacements) refuseMentions(plainTextOf(spans), editor.before);
  replaceIn(paragraph, replacements, editor);
}

/** A section's end, a page break, a text box or one end of a long field would go with it. */
function holdsMore(node: XmlNode): boolean {
  const signs = node.find('fldChar').map((sign) => sign.attribute('fldCharType'));
  const count = (type: string) => signs.filter((sign) => sign === type).length;
  const others = node
    .find('sectPr', 'txbxContent', 'br')
    .filter((other) => other.name !== 'br' || other.attribute('type'));
  return others.length > 0 || count('begin') !== count('end');
}

/** As in Word, a comment goes with the text that carries it. */
export function removeNode(node: XmlNode, { content: { parts, main, bodyNode } }: Editor): void {
  const ids = node.find('commentReference').map((reference) => reference.attribute('id'));
  if (node.name === 'p') node.addAfter(node.find(...RANGE_ENDS));
  node.remove();
  if (ids.length === 0) return;
  const comments = parts.xml(parts.target(main, 'comments'))?.children ?? [];
  for (const other of [...comments, ...bodyNode.find('commentRangeStart', 'commentRangeEnd')])
    if (ids.includes(other.attribute('id'))) other.remove();
}

export function removeParagraph(paragraph: Paragraph, editor: Editor): void {
  const { node } = paragraph;
  const siblings = node.parent?.children.filter(({ name }) => /^(p|tbl|sdt)$/.test(name)) ?? [];
  const [previous, next] = [-1, 1].map((step) => siblings[siblings.indexOf(node) + step]?.name);
  // A cell, a header or the body has to end in a paragraph, and two tables need one between them.
  const isNeeded = previous === 'tbl' ? next !== 'p' : !previous && !next;
  if (isNeeded || holdsMore(node)) {
    replaceIn(paragraph, [{ from: 0, to: contentOf(paragraph).length, spans: [] }], editor);
    if (paragraph.item) restyle(paragraph, element('<w:pPr/>'), editor);
  } else if (editor.tracker) editor.tracker.whole('del', node);
  else removeNode(node, editor);
}

/** A paragraph like `model`, with the spaces that indent it if they were typed. */
export function paragraphLike(model: Paragraph, line: string, { writer }: Editor): string {
  const indent = /^[ \u3000\t]*/.exec(contentOf(model))?.[0];
  const spans = [...(indent ? [{ text: indent }] : []), ...readInline((afterPrefix(line, model) ?? line).trim())];
  return writer.paragraph({ kind: 'text', spans: model.place ? spans.map(({ link, ...span }) => span) : spans }, model);
}

/** New lines of Markdown for the body. One that is labelled like a list of the document's joins that list. */
export function newParagraphs(
  lines: string[],
  anchor: Block | undefined,
  next: Block | undefined,
  editor: Editor,
): XmlNode[] {
  refuseMentions(lines.join('\n'), editor.before);
  const near = byNearness(editor, anchor);
  const xml: string[] = [];
  let markdown: string[] = [];
  const flush = () => {
    const blocks = readMarkdown(markdown.join('\n'), editor.pictures).map((block) => {
      const model = block.kind === 'text' && !block.heading && !block.item && modelAmong(near, block);
      const indent = model && /^\u3000+/.exec(contentOf(model))?.[0];
      if (!indent || block.kind !== 'text' || /^\s/.test(plainTextOf(block.spans))) return block;
      return { ...block, spans: [{ text: indent }, ...block.spans] };
    });
    xml.push(editor.writer.blocks(blocks, (block) => modelAmong(near, block)));
    markdown = [];
  };
  let [isInFence, isNewList] = [false, false];
  for (const line of lines) {
    if (/^\s*(```|~~~(?!~))/.test(line)) isInFence = !isInFence;
    const lists =
      isInFence || !line.trim() ? [] : near.filter((other) => other.item && afterPrefix(line, other) !== undefined);
    const startsAnew = lists.some(
      ({ item }) => item?.isFirst && item.label !== '-' && line.trimStart().startsWith(item.label),
    );
    if (startsAnew && !lists.some((list) => list === next)) isNewList = true;
    // Where the numbers around are typed, so is this one.
    const typed = [near[0], next].find(
      (other) =>
        other?.kind === 'paragraph' && !prefixOf(other) && TYPED_LABEL.test(contentOf(other)) && TYPED_LABEL.test(line),
    );
    const model = (isInFence ? undefined : typed) ?? (isNewList ? undefined : lists[0]);
    if (model?.kind === 'paragraph') {
      flush();
      xml.push(paragraphLike(model, line, editor));
    } else markdown.push(line);
  }
  flush();
  return parseXml(xml.join(''));
}
