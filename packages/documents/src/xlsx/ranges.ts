// The ranges that Excel keeps by name: its own tables, pivot tables and their sources, and defined names.
import { cannotKeep, followingFormula, type Move, movedAreas, spanOf } from '../formulas/move.ts';
import { quotedSheet } from '../formulas/references.ts';
import { element, type XmlNode } from '../ooxml/xml.ts';
import { type Area, areaOf, rangeOf } from '../tables/addresses.ts';
import { followFilter, setContent } from './follow.ts';
import { elementLike, setPlain } from './styles.ts';
import type { Worksheet } from './worksheet.ts';

const named = (table: XmlNode) => ({
  zh: `表「${table.attributes.displayName}」`,
  en: `Excel's table "${table.attributes.displayName}"`,
});
const areaOfNode = (node: XmlNode | undefined) => areaOf(node?.attributes.ref ?? 'A1');

function dataOf(table: XmlNode): Area {
  const { headerRowCount = 1, totalsRowCount = 0 } = table.attributes;
  const area = areaOfNode(table);
  return { ...area, top: area.top + Number(headerRowCount), bottom: area.bottom - Number(totalsRowCount) };
}

function setColumns(table: XmlNode, columns: (XmlNode | undefined)[]): void {
  const list = table.child('tableColumns');
  if (!list) return;
  let id = Math.max(...list.children.map(({ attributes }) => Number(attributes.id)));
  const nodes = Array.from(columns, (node) =>
    node ? element(`${node}`) : elementLike(list, `<tableColumn id="${++id}" name="Column${id}"/>`),
  );
  for (const node of list.children) node.remove();
  list.append(nodes);
  setPlain(list, 'count', nodes.length);
}

/** `isUsed` says whether some formula holds this text. */
export function followTable(table: XmlNode, move: Move, name: string, isUsed: (text: string) => boolean): void {
  const [area, data] = [areaOfNode(table), dataOf(table)];
  const [next, ...more] = movedAreas(area, move);
  const headerMoves = move.axis === 'row' && data.top > area.top && move.to(area.top) !== next?.top;
  if (!next || more.length > 0 || headerMoves || movedAreas(data, move).length !== 1) throw cannotKeep(named(table));
  if (move.axis === 'row' && data.bottom < area.bottom && move.to(area.bottom) !== next.bottom)
    throw cannotKeep(named(table));
  if (move.axis === 'column') {
    const columns: (XmlNode | undefined)[] = Array(next.right - next.left + 1);
    for (const [at, column] of table.find('tableColumn').entries()) {
      const to = move.to(area.left + at);
      if (to !== undefined) columns[to - next.left] = column;
      else if (isUsed(`${column.attributes.name}]`)) throw cannotKeep(named(table));
    }
    setColumns(table, columns);
  }
  setPlain(table, 'ref', rangeOf(next));
  followFilter(table.child('autoFilter'), move);
  for (const state of table.find('sortState')) state.remove();
  for (const node of table.find('calculatedColumnFormula', 'totalsRowFormula'))
    if (!node.text.includes('[') && move.axis === 'column')
      setContent(
        node,
        followingFormula(node.text, move, { isMoved: (sheet = name) => sheet === name, owner: () => named(table) })
          .formula,
      );
}

/** Excel repeats a table's headers in its definition, and takes a difference for damage. One just beside it joins it. */
export function nameTableColumn(
  table: XmlNode,
  row: number,
  at: number,
  name: string,
  isUsed: (text: string) => boolean,
): void {
  const area = areaOfNode(table);
  if (row !== area.top || dataOf(table).top === area.top || at < area.left || at > area.right + 1) return;
  if (at > area.right) {
    setColumns(table, [...table.find('tableColumn'), undefined]);
    for (const node of [table, ...table.all('autoFilter')])
      setPlain(node, 'ref', rangeOf({ ...areaOfNode(node), right: at }));
  }
  const columns = table.find('tableColumn');
  const column = columns[at - area.left];
  const isTaken = columns.some(
    (other) => other !== column && other.attributes.name?.toLowerCase() === name.toLowerCase(),
  );
  if (!column || !name || isTaken || isUsed(`${column.attributes.name}]`)) throw cannotKeep(named(table));
  setPlain(column, 'name', name);
}

const pivotAt = (area: Area) => ({ zh: `数据透视表（${rangeOf(area)}）`, en: `the pivot table of ${rangeOf(area)}` });

export function followPivotPlaces(worksheet: Worksheet, move: Move): void {
  worksheet.sheet.pivots = worksheet
    .related('pivotTable')
    .flatMap((pivot) => pivot.all('location'))
    .map((location) => {
      const area = areaOfNode(location);
      const [first, last] = spanOf(area, move.axis);
      const [next] = movedAreas(area, move, false);
      const shift = (move.to(first) ?? Number.NaN) - first;
      for (let at = first; at <= last; at++) if (move.to(at) !== at + shift) throw cannotKeep(pivotAt(area));
      setPlain(location, 'ref', rangeOf(next ?? area));
      return next ?? area;
    });
}

/** A pivot table knows its fields by name, so it survives all but the loss of a column or of the header. */
export function followPivotSource(source: XmlNode, area: Area, move: Move): void {
  const [next, ...more] = movedAreas(area, move);
  const isNarrower = next && next.right - next.left < area.right - area.left;
  if (!next || more.length > 0 || isNarrower || (move.axis === 'row' && move.to(area.top) !== next.top))
    throw cannotKeep(pivotAt(area));
  if (source.attributes.ref) setPlain(source, 'ref', rangeOf(next));
}

export function checkPivotHeader(area: Area, row: number, column: number): void {
  if (row === area.top && column >= area.left && column <= area.right) throw cannotKeep(pivotAt(area));
}

/** Puts ranges in place of defined names and of the likes of `Sales[Amount]`, for the calculator, which knows neither. */
export function withoutNames(
  formula: string,
  row: number,
  names: XmlNode[],
  tables: { sheet: string; table: XmlNode }[],
): string {
  if (names.length === 0 && tables.length === 0) return formula;
  const name = /"[^"]*"|'[^']*'!|([\p{L}_\\][\p{L}\p{N}_.]*)(?![\p{L}\p{N}_.(!])(\[(?:[^[\]]|\[[^\]]*\])*\])?/gu;
  return formula.replace(name, (whole, word?: string, inside = '') => {
    const isIt = (other: string | undefined) => other?.toLowerCase() === word?.toLowerCase();
    const { sheet, table } = tables.find((one) => isIt(one.table.attributes.displayName)) ?? {};
    if (!word || !table || !sheet) {
      const [only, ...others] = word ? names.filter(({ attributes }) => isIt(attributes.name)) : [];
      return only && others.length === 0 ? `(${only.text})` : whole;
    }
    const [, thisRow, wanted] = /^\[(\[#This Row\], ?)?\[?([^[\]#]+)\]?\]$/.exec(inside) ?? [];
    const at = table.find('tableColumn').findIndex(({ attributes }) => attributes.name === wanted);
    const data = dataOf(table);
    const columns = at < 0 ? {} : { left: data.left + at, right: data.left + at };
    const range = `${quotedSheet(sheet)}!${rangeOf({ ...data, ...columns, ...(thisRow && { top: row, bottom: row }) })}`;
    // What is not understood keeps a bracket, so that it is not worked out, but still counts as reading the table.
    return at < 0 && inside.length > 2 ? `${range} []` : range;
  });
}
