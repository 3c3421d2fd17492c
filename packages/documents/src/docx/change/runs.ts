// Replaces a stretch of one paragraph's text, however Word has cut it into runs. What is around it keeps its formatting.
import { parseXml, XmlNode } from '../../ooxml/xml.ts';
import { plainTextOf, type Span } from '../../rich-text/blocks.ts';
import type { Paragraph } from '../content.ts';
import type { Field, Piece } from '../pieces.ts';
import type { Tracker } from './tracking.ts';
import { handedOn, runFormatOf, type Writer } from './writer.ts';

export interface Replacement {
  /** Offsets in the paragraph's content. */
  from: number;
  to: number;
  spans: Span[];
}

export interface Pen {
  writer: Writer;
  /** Changes are tracked if there is one. */
  tracker?: Tracker;
}

type Placed = Piece & { node: XmlNode; start: number; end: number };

/** Moves what follows a node into a copy of its parent. */
function splitAfter(node: XmlNode, { tracker }: Pen): void {
  const { parent } = node;
  const rest = parent?.children.slice(parent.children.indexOf(node) + 1) ?? [];
  if (!parent || rest.length === 0) return;
  const copy = new XmlNode(parent.tag, { ...parent.attributes });
  if (copy.attribute('id')) copy.setAttribute('id', tracker?.mark('ins').attribute('id') ?? String(Date.now() % 1e9));
  for (const child of rest) child.remove();
  copy.append([...parseXml(String(parent.child('rPr') ?? '')), ...rest]);
  parent.addAfter([copy]);
}

/** The run that holds this and nothing else. An equation or a link is not in one. */
function ownRun(node: XmlNode, pen: Pen): XmlNode {
  if (node.parent?.name !== 'r') return node;
  const before = node.parent.children[node.parent.children.indexOf(node) - 1];
  splitAfter(node, pen);
  if (before && before.name !== 'rPr') splitAfter(before, pen);
  return node.parent;
}

/** The node keeps the text before the cut, so that earlier offsets still hold. Returns the node with the rest. */
function cut(node: XmlNode, at: number): XmlNode {
  if (at === 0 || at >= node.text.length) return node;
  const rest = new XmlNode(node.tag);
  rest.setText(node.text.slice(at));
  node.setText(node.text.slice(0, at));
  node.addAfter([rest]);
  return rest;
}

/** Word writes over the text of a field or of a bound content control when it updates them. */
function release({ node, field }: Placed, isWhole: (field: Field) => boolean, pen: Pen): XmlNode[] {
  for (const setting of node.closest('sdt')?.child('sdtPr')?.find('dataBinding', 'showingPlcHdr') ?? [])
    setting.remove();
  if (!field || /^\s*(FORMTEXT|TOC)/.test(field.instruction)) return [];
  if (!isWhole(field) && (pen.tracker || /^\s*HYPERLINK/.test(field.instruction))) return [];
  const code = field.nodes.splice(0).filter((other) => other !== node);
  for (const simple of code.filter(({ name }) => name === 'fldSimple')) simple.unwrap();
  return code.filter(({ name }) => name !== 'fldSimple');
}

const isPlain = ({ kind, strike, script }: Piece) => kind === 'text' && !strike && !script;

/** The simplest change, which leaves the runs as they are. */
function retype(piece: Placed | undefined, { from, to, spans }: Replacement): boolean {
  const text = plainTextOf(spans);
  const isBare = spans.every((span) => Object.keys(span).length === 1) && !/[\t\n]/.test(text);
  if (!piece || !isBare || !isPlain(piece) || to > piece.end || piece.node.closest('ins')) return false;
  const old = piece.node.text;
  piece.node.setText(old.slice(0, from - piece.start) + text + old.slice(to - piece.start));
  return true;
}

function replace(paragraph: Paragraph, pieces: Placed[], replacement: Replacement, pen: Pen): void {
  const { from, to, spans } = replacement;
  const { writer, tracker } = pen;
  const removed = pieces.filter(({ kind, start, end }) => kind !== 'end' && start < to && end > from && from < to);
  const before = pieces.findLast(({ start, end }) => start < from || (start === end && start === from));
  const touched = removed.length > 0 ? removed : before && before.kind !== 'end' && from < before.end ? [before] : [];
  const isWhole = (field: Field) =>
    field.nodes.every((node) => node.closest('p') === paragraph.node) &&
    pieces.every((piece) => piece.field !== field || piece.kind === 'end' || (piece.start >= from && piece.end <= to));
  const isPlaceholder = removed[0]?.node.closest('sdt')?.child('sdtPr', 'showingPlcHdr');
  const code = touched.flatMap((piece) => release(piece, isWhole, pen));
  const [first] = removed;
  const neighbour = [before, ...pieces.filter(({ end }) => end > from)].find(
    (piece) => piece && isPlain(piece) && (piece === before || !piece.node.closest('hyperlink')),
  );
  const model = first && isPlain(first) ? first : neighbour;
  const format =
    model && !isPlaceholder
      ? handedOn(model.node.parent?.child('rPr'))
      : runFormatOf({ ...paragraph, pieces: isPlaceholder ? [] : paragraph.pieces });
  const isRetyped = !tracker && !isPlaceholder && !first?.field && retype(first ?? before, replacement);

  const doomed = (isRetyped ? [] : removed).map(({ kind, node, start }) => {
    if (kind === 'text') cut(node, to - start);
    return kind === 'text' ? cut(node, Math.max(0, from - start)) : node;
  });
  const gone = [...doomed, ...code].map((node) => ownRun(node, pen)).map((run) => tracker?.wrap('del', run) ?? run);
  if (!isRetyped && spans.length > 0) {
    if (doomed.length === 0 && before?.kind === 'text') cut(before.node, from - before.start);
    const last = tracker ? gone.at(-1) : gone[0];
    let anchor = doomed.length > 0 ? last : before && ownRun(before.node, pen);
    if (anchor?.parent && /^(ins|moveTo)$/.test(anchor.parent.name)) {
      splitAfter(anchor, pen);
      anchor = anchor.parent;
    }
    const runs = parseXml(writer.runs(spans, format));
    if (anchor?.parent) anchor.addAfter(runs);
    else paragraph.node.insert(paragraph.node.child('pPr') ? 1 : 0, runs);
    for (const run of runs) tracker?.whole('ins', run);
  }
  if (!tracker) for (const run of gone) run.remove();
}

/** The replacements are in order and do not touch. They are made last first, so that their offsets hold. */
export function replaceIn(paragraph: Paragraph, replacements: Replacement[], pen: Pen): void {
  let offset = 0;
  const pieces = paragraph.pieces.flatMap(({ node, ...piece }) => {
    offset += piece.text.length;
    return node ? [{ ...piece, node, start: offset - piece.text.length, end: offset }] : [];
  });
  for (const replacement of replacements.toReversed()) replace(paragraph, pieces, replacement, pen);
}
