// Reads and writes a worksheet's rows. They are scanned as text: a tree of 100,000 rows would take many seconds.
import { copiedFormula } from '../formulas/references.ts';
import { escapeXml } from '../ooxml/xml.ts';
import { addressOf, columnOf } from '../tables/addresses.ts';
import { rowsInOrder, type Sheet, type SheetCell, textOfValue, type Value } from '../tables/workbook.ts';

const ROW_OR_CELL = /<(?:\w+:)?(?:row\b([^>]*?)\/?>|c\b([^>]*?)(?:\/>|>(.*?)<\/(?:\w+:)?c>))/gs;
const FORMULA = /<(?:\w+:)?f\b([^>]*?)(?:\/>|>([^<]*))/;
const VALUE = /<(?:\w+:)?v\b[^>/]*>([^<]*)/;
const ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" };
const ATTRIBUTES = Object.fromEntries(
  ['r', 's', 't', 'si', 'ref'].map((name) => [name, new RegExp(`\\s${name}=["']([^"']*)["']`)]),
);

const attribute = (attributes: string, name: string) => ATTRIBUTES[name]?.exec(attributes)?.[1];

function unescaped(text: string): string {
  if (!/[&_\r]/.test(text)) return text;
  return text
    .replace(/&(#?)(\w+);/g, (all, isCode, name) =>
      isCode ? String.fromCodePoint(Number(`0${name}`)) : (ENTITIES[name] ?? all),
    )
    .replace(/_x([0-9a-f]{4})_/gi, (_, code) => String.fromCharCode(Number.parseInt(code, 16)))
    .replace(/\r\n?/g, '\n');
}

/** The runs of a string, less the pronunciation that can stand above them. */
function textIn(xml: string): string {
  const runs = xml
    .replace(/<((?:\w+:)?rPh)\b.*?<\/\1>/gs, '')
    .matchAll(/<(?:\w+:)?t(?:\s[^>/]*)?>(?:<!\[CDATA\[(.*?)\]\]>|([^<]*))/gs);
  let text = '';
  for (const [, literal, escaped = ''] of runs) text += literal ?? unescaped(escaped);
  return text;
}

export function readSharedStrings(xml: string): string[] {
  return Array.from(xml.matchAll(/<(?:\w+:)?si\b[^>]*?(?:\/>|>(.*?)<\/(?:\w+:)?si>)/gs), ([, inner = '']) =>
    textIn(inner),
  );
}

function storedValue(type: string | undefined, inner: string, strings: string[]): Value | undefined {
  if (type === 'inlineStr') return textIn(inner);
  const text = VALUE.exec(inner)?.[1];
  if (type === 'str') return text === undefined && !/<(\w+:)?v\b/.test(inner) ? undefined : unescaped(text ?? '');
  if (!text) return undefined;
  if (type === 's') return strings[Number(text)];
  if (type === 'b') return text === '1' || text === 'true';
  if (type === 'e') return { error: text };
  return type === 'd' ? text : Number(text);
}

/** Returns how many cells the rows span. A formula that Excel stored once for many cells is given to each. */
export function readRows(xml: string, sheet: Sheet, strings: string[]): number {
  const shared = new Map<string | undefined, { formula: string; row: number; column: number }>();
  let [row, column, count] = [-1, -1, 0];
  let cells: (SheetCell | undefined)[] = [];
  for (const [, rowAttributes, attributes = '', inner = ''] of xml.matchAll(ROW_OR_CELL)) {
    if (rowAttributes !== undefined) {
      [row, column, cells] = [Number(attribute(rowAttributes, 'r') ?? row + 2) - 1, -1, []];
      const saved = rowAttributes.replace(/\s(?:r|spans)=["'][^"']*["']/g, '');
      sheet.rows.set(row, { cells, saved, hidden: /\shidden=["'](?:1|true)/.test(saved) });
      continue;
    }
    const address = ATTRIBUTES.r?.exec(attributes);
    column = address?.[1] ? columnOf(address[1]) : column + 1;
    const cell: SheetCell = {
      style: Number(attribute(attributes, 's') ?? 0),
      value: storedValue(attribute(attributes, 't'), inner, strings),
      saved: `${address ? attributes.replace(address[0], '') : attributes}>${inner}`,
    };
    const [, kind, text = ''] = FORMULA.exec(inner) ?? [];
    if (kind !== undefined) {
      const [type, id] = [attribute(kind, 't'), attribute(kind, 'si')];
      if (type === 'shared' && text) shared.set(id, { formula: unescaped(text), row, column });
      const first = type === 'shared' ? shared.get(id) : undefined;
      cell.formula = first
        ? copiedFormula(first.formula, row - first.row, column - first.column)
        : unescaped(text) || undefined;
      if (first) cell.saved = undefined;
      if (type === 'array') cell.array = attribute(kind, 'ref');
    }
    count += cell.value === undefined ? 1 : Math.max(1, column + 1 - cells.length);
    cells[column] = cell;
  }
  return count;
}

/** Excel reads `_x000A_` as a character's code, so text that merely looks like one is marked. */
const escapedText = (text: string) => escapeXml(text.replace(/_(?=x[0-9a-f]{4}_)/gi, '_x005F_'));

/** New text goes into the cell itself, so that the shared strings stay as they are. */
function cellXml({ style, value, formula, array }: SheetCell, prefix: string): string {
  const tag = (name: string, content: string, attributes = '') =>
    `<${prefix}${name}${attributes}>${content}</${prefix}${name}>`;
  const start = style ? ` s="${style}"` : '';
  if (typeof value === 'string' && !formula)
    return `${start} t="inlineStr">${tag('is', tag('t', escapedText(value), ' xml:space="preserve"'))}`;
  const type =
    ({ string: ' t="str"', boolean: ' t="b"', object: ' t="e"' } as Record<string, string>)[typeof value] ?? '';
  const stored = typeof value === 'boolean' ? `${Number(value)}` : escapedText(textOfValue(value));
  const computed = formula ? tag('f', escapeXml(formula), array ? ` t="array" ref="${array}"` : '') : '';
  return `${start}${type}>${computed}${value === undefined ? '' : tag('v', stored)}`;
}

export function rowsXml(sheet: Sheet, prefix: string): string {
  const lines = rowsInOrder(sheet).map(([row, { cells, saved = '' }]) => {
    const inner = cells.map((cell, column) =>
      cell ? `<${prefix}c r="${addressOf(row, column)}"${cell.saved ?? cellXml(cell, prefix)}</${prefix}c>` : '',
    );
    return `<${prefix}row r="${row + 1}"${saved}>${inner.join('')}</${prefix}row>`;
  });
  return lines.join('');
}
