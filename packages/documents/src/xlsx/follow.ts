// When a sheet's rows or columns move, moves along what is attached to its cells: formats, validation, links, widths,
// filters, comments and pictures.
import { cannotKeep, followingFormula, type Move, movedAreas } from '../formulas/move.ts';
import { copiedFormula } from '../formulas/references.ts';
import type { Parts } from '../ooxml/parts.ts';
import { element, type XmlNode } from '../ooxml/xml.ts';
import { type Area, areaOf, rangeOf } from '../tables/addresses.ts';
import { setPlain } from './styles.ts';
import type { Worksheet } from './worksheet.ts';

/** Lists that Excel takes for damage when they are empty. */
const NEVER_EMPTY =
  /^(dataValidations|conditionalFormattings|hyperlinks|ignoredErrors|protectedRanges|cols|sparklines|sparklineGroups|ext|extLst)$/;

/** `setText` would add `xml:space`, which these elements may not have. */
export function setContent(node: XmlNode, text: string): void {
  if (node.text === text) return;
  node.setText(text);
  delete node.attributes['xml:space'];
}

function drop(node: XmlNode): void {
  const { parent } = node;
  node.remove();
  if (!parent || !NEVER_EMPTY.test(parent.name)) return;
  if (parent.children.length === 0) drop(parent.name === 'sparklines' ? (parent.parent ?? parent) : parent);
  else if (parent.attributes.count) setPlain(parent, 'count', parent.children.length);
}

/** A rule's formula is written for the first cell of its range, which may now be another cell. */
function followRule(rule: XmlNode, move: Move, name: string): void {
  const list = rule.child('sqref');
  const range = list?.text ?? rule.attributes.sqref ?? '';
  const areas = range.split(' ').filter(Boolean).map(areaOf);
  const moved = areas.flatMap((area) => movedAreas(area, move));
  const [[first], [next]] = [areas, moved];
  if (!first) return;
  if (!next) {
    drop(rule);
    return;
  }
  const isRows = move.axis === 'row';
  const start = areas.find((area) => movedAreas(area, move).length > 0) ?? first;
  let kept = isRows ? start.top : start.left;
  while (move.to(kept) === undefined) kept++;
  const [row, column] = isRows ? [kept, start.left] : [start.top, kept];
  const [newRow, newColumn] = isRows ? [move.to(kept) ?? 0, column] : [row, move.to(kept) ?? 0];
  const following = {
    isMoved: (sheet = name) => sheet.toLowerCase() === name.toLowerCase(),
    owner: () => ({ zh: ` ${range} 的条件格式或数据验证`, en: `the conditional format or validation of ${range}` }),
  };
  const formulas = rule.find('formula', 'formula1', 'formula2', 'f').map((node) => node.child('f') ?? node);
  for (const node of formulas) {
    const { formula } = followingFormula(
      copiedFormula(node.text, row - first.top, column - first.left),
      move,
      following,
    );
    setContent(node, copiedFormula(formula, next.top - newRow, next.left - newColumn));
  }
  const ranges = moved.map(rangeOf).join(' ');
  if (list) setContent(list, ranges);
  else setPlain(rule, 'sqref', ranges);
}

export function followFilter(filter: XmlNode | undefined, move: Move): void {
  const area = areaOf(filter?.attributes.ref ?? 'A1');
  if (!filter) return;
  const [next, ...more] = move.reorders ? [area] : movedAreas(area, move);
  if (!next || more.length > 0) {
    drop(filter);
    return;
  }
  setPlain(filter, 'ref', rangeOf(next));
  for (const column of move.axis === 'column' ? filter.all('filterColumn') : []) {
    const to = move.to(area.left + Number(column.attributes.colId));
    if (to === undefined || to < next.left || to > next.right) column.remove();
    else setPlain(column, 'colId', to - next.left);
  }
}

function followWidths(list: XmlNode, move: Move): void {
  const columns = list.children.flatMap((node) => {
    const area: Area = {
      top: 0,
      bottom: 0,
      left: Number(node.attributes.min) - 1,
      right: Number(node.attributes.max) - 1,
    };
    return movedAreas(area, move, false).map(({ left, right }) => {
      const copy = element(`${node}`);
      setPlain(copy, 'min', left + 1);
      setPlain(copy, 'max', right + 1);
      return { left, copy };
    });
  });
  const old = list.children;
  list.append(columns.sort((a, b) => a.left - b.left).map(({ copy }) => copy));
  for (const node of old) drop(node);
}

/** A picture or chart keeps its size. In a sort it goes along only if it lies within one row, as in Excel. */
function followAnchors(drawing: XmlNode, move: Move): void {
  for (const anchor of drawing.find('twoCellAnchor', 'oneCellAnchor')) {
    const edges = ['from', 'to'].flatMap((edge) => anchor.child(edge, move.axis === 'row' ? 'row' : 'col') ?? []);
    const [from = 0, to = from] = edges.map(({ text }) => Number(text));
    if (move.reorders && to > from + 1) continue;
    if (from === to && move.to(from) === undefined && anchor.child('pic')) anchor.remove();
    let kept = from;
    while (move.to(kept) === undefined) kept++;
    for (const edge of edges) setContent(edge, `${Number(edge.text) + (move.to(kept) ?? 0) - from}`);
  }
}

/** The boxes of comments are in VML, which is often not well-formed, so it is changed as text. */
function followCommentBoxes(vml: string, move: Move): string {
  const place = new RegExp(`(<(?:\\w+:)?${move.axis === 'row' ? 'Row' : 'Column'}>)\\s*(\\d+)`);
  return vml.replace(/<((?:\w+:)?shape)\s.*?<\/\1>/gs, (shape) => {
    const from = Number(place.exec(shape)?.[2] ?? Number.NaN);
    if (Number.isNaN(from)) return shape;
    const to = move.to(from);
    if (to === undefined) return '';
    const shifted = (corners: string) =>
      corners
        .split(',')
        .map((value, at) =>
          at % 4 === (move.axis === 'row' ? 2 : 0) ? Math.max(0, Number(value) + to - from) : Number(value),
        );
    return shape
      .replace(place, `$1${to}`)
      .replace(/(?<=<(?:\w+:)?Anchor>)[^<]+/, (corners) => shifted(corners).join(', '));
  });
}

export function followOnSheet(worksheet: Worksheet, parts: Parts, move: Move): void {
  const { frame, sheet } = worksheet;
  for (const rule of frame.find(
    'conditionalFormatting',
    'dataValidation',
    'ignoredError',
    'protectedRange',
    'sparkline',
  ))
    followRule(rule, move, sheet.name);
  const comments = ['comments', 'threadedComment'].flatMap((type) => worksheet.related(type));
  for (const node of [
    ...frame.find('hyperlink'),
    ...comments.flatMap((list) => list.find('comment', 'threadedComment')),
  ]) {
    const [next, ...more] = movedAreas(areaOf(node.attributes.ref ?? ''), move, false);
    if (more.length > 0)
      throw cannotKeep({ zh: ` ${node.attributes.ref} 的链接`, en: `the link in ${node.attributes.ref}` });
    if (next) setPlain(node, 'ref', rangeOf(next));
    else drop(node);
  }
  followFilter(frame.child('autoFilter'), move);
  // It only records how the rows were last sorted.
  for (const state of frame.find('sortState')) state.remove();
  const widths = frame.child('cols');
  if (widths && move.axis === 'column') followWidths(widths, move);
  for (const pageBreak of move.reorders
    ? []
    : (frame.child(move.axis === 'row' ? 'rowBreaks' : 'colBreaks')?.children ?? []))
    setPlain(pageBreak, 'id', move.to(Number(pageBreak.attributes.id)) ?? Number(pageBreak.attributes.id));
  for (const drawing of worksheet.related('drawing')) followAnchors(drawing, move);
  for (const part of worksheet.relatedParts('vmlDrawing'))
    parts.setText(part, followCommentBoxes(parts.text(part), move));
}
