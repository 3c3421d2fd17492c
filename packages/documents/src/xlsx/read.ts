import { posix } from 'node:path';
import type { DocumentText } from '@kohana/core';
import type { Cell } from '@kohana/core/totals';
import { format, isDateFormat, isPercentFormat } from 'numfmt';
import type { DocumentFile } from '../formats.ts';
import { OfficePackage, walkXml } from '../office-package.ts';
import { damaged, LIMITS, tooLarge } from '../refusals.ts';
import { tableOf } from '../tables/table.ts';

type Parts = Record<string, Uint8Array | undefined>;
type ShowNumber = (value: number) => Cell;

const DAYS_FROM_1900_TO_1904 = 1462;

/** The standard's unnamed formats that matter here; 27 to 36 and 50 to 58 are East Asian dates and times. */
function builtInFormat(id: number): string {
  if (id === 9 || id === 10) return '0%';
  if ((id >= 18 && id <= 21) || id === 32 || id === 33 || id === 45 || id === 47) return 'h:mm';
  if (id === 46) return '[h]:mm';
  return (id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 50 && id <= 58) ? 'yyyy-mm-dd' : 'General';
}

/** Dates come out as ISO whatever the sheet shows, and other numbers unrounded. */
function showerFor(code: string, dayShift: number): ShowNumber {
  const tidy = (value: number) => Number(value.toPrecision(15));
  const shown = (pattern: string, value: number) => format(pattern, value, { nbsp: false, throws: false });
  if (/^00+$/.test(code)) return (value) => shown(code, value);
  if (isPercentFormat(code)) return (value) => `${tidy(value * 100)}%`;
  if (!isDateFormat(code)) return tidy;
  const isTime = !/[yd]|mmm/i.test(code.replace(/"[^"]*"|\[[^\]]*\]/g, ''));
  return (value) => {
    // Less than a day is no date. Some standard formats are dates in Japan and times of day in China.
    if (isTime || (value > 0 && value < 1))
      return shown('[hh]:mm:ss', code.includes('[h') ? value : value % 1).replace(/:00$/, '');
    return shown(value % 1 ? 'yyyy-mm-dd hh:mm:ss' : 'yyyy-mm-dd', value + dayShift);
  };
}

async function readStyles(xml: Uint8Array | undefined, dayShift: number): Promise<ShowNumber[]> {
  const codes = new Map<string | undefined, string | undefined>();
  const styles: ShowNumber[] = [];
  let inCellStyles = false;
  if (xml)
    await walkXml(xml, {
      open(tag, { numFmtId, formatCode }) {
        if (tag === 'numFmt') codes.set(numFmtId, formatCode);
        else if (tag === 'cellXfs') inCellStyles = true;
        else if (tag === 'xf' && inCellStyles)
          styles.push(showerFor(codes.get(numFmtId) ?? builtInFormat(Number(numFmtId)), dayShift));
      },
      close(tag) {
        if (tag === 'cellXfs') inCellStyles = false;
      },
    });
  return styles;
}

function unescaped(text: string): string {
  const plain = text.replace(/_x([0-9a-f]{4})_/gi, (_, code) => String.fromCharCode(Number.parseInt(code, 16)));
  return plain.replace(/\r\n?/g, '\n');
}

async function readSharedStrings(xml: Uint8Array | undefined): Promise<string[]> {
  const strings: string[] = [];
  let [current, inText, inPhonetics] = ['', false, false];
  if (xml)
    await walkXml(xml, {
      open(tag) {
        if (tag === 'si') current = '';
        if (tag === 'rPh') inPhonetics = true;
        inText = tag === 't' && !inPhonetics;
      },
      text(text) {
        if (inText) current += text;
      },
      close(tag) {
        inText = false;
        if (tag === 'rPh') inPhonetics = false;
        if (tag === 'si') strings.push(unescaped(current));
      },
    });
  return strings;
}

function positionOf(reference: string): { column: number; row: number } {
  const [, letters = '', digits] = /^([A-Z]{1,3})(\d+)/.exec(reference.toUpperCase()) ?? [];
  const column = [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0) - 1;
  return { column, row: Number(digits) };
}

interface Workbook {
  strings: string[];
  styles: ShowNumber[];
  countCells(added: number): void;
}

function cellValue(type: string | undefined, style: number, value: string, formula: string, book: Workbook): Cell {
  // A file written by a script has formulas that nothing has worked out yet.
  if (value === '') return formula && type !== 'str' ? `=${formula}` : null;
  if (type === 's') return book.strings[Number(value)] || null;
  if (type === 'b') return value === '1' ? 'TRUE' : 'FALSE';
  if (type && type !== 'n') return unescaped(value);
  return book.styles[style]?.(Number(value)) ?? Number(value);
}

/** Only rows that hold something: formatting alone often runs to the sheet's last row. */
async function readSheet(xml: Uint8Array, book: Workbook): Promise<Cell[][]> {
  const rows = new Map<number, Cell[]>();
  let [rowNumber, column, inside, value, formula] = [0, -1, '', '', ''];
  let cell: Record<string, string | undefined> = {};
  const fillDown = (range: string) => {
    const [from, to] = range.split(':').map(positionOf);
    const label = from && rows.get(from.row)?.[from.column];
    if (!from || !to || typeof label !== 'string' || from.column !== to.column) return;
    for (let row = from.row + 1; row <= to.row && rows.has(row); row++) (rows.get(row) ?? [])[from.column] = label;
  };
  await walkXml(xml, {
    open(tag, attributes) {
      inside = tag;
      if (tag === 'row') [rowNumber, column] = [Number(attributes.r ?? rowNumber + 1), -1];
      else if (tag === 'mergeCell') fillDown(attributes.ref ?? '');
      else if (tag === 'c') {
        [cell, value, formula] = [attributes, '', ''];
        column = attributes.r ? positionOf(attributes.r).column : column + 1;
      }
    },
    text(text) {
      if (inside === 'v' || inside === 't') value += text;
      else if (inside === 'f') formula += text;
    },
    close(tag) {
      inside = '';
      const content = tag === 'c' ? cellValue(cell.t, Number(cell.s ?? 0), value, formula, book) : null;
      if (content === null) return;
      const row = rows.get(rowNumber) ?? [];
      book.countCells(Math.max(1, column + 1 - row.length));
      row[column] = content;
      rows.set(rowNumber, row);
    },
  });
  return [...rows.values()].map((row) => Array.from(row, (content) => content ?? null));
}

async function listSheets(parts: Parts) {
  const targets = new Map<string | undefined, string>();
  await walkXml(parts['xl/_rels/workbook.xml.rels'] ?? new Uint8Array(), {
    open: (_, { Id, Target = '' }) => targets.set(Id, posix.resolve('/xl', Target).slice(1)),
  });
  const sheets: { name: string; hidden: boolean; xml: Uint8Array | undefined }[] = [];
  let dayShift = 0;
  await walkXml(parts['xl/workbook.xml'] ?? new Uint8Array(), {
    open(tag, attributes) {
      if (/^(1|true)$/.test(attributes.date1904 ?? '')) dayShift = DAYS_FROM_1900_TO_1904;
      if (tag !== 'sheet') return;
      const id = Object.entries(attributes).find(([name]) => name.endsWith(':id'))?.[1];
      const hidden = /hidden/i.test(attributes.state ?? '');
      sheets.push({ name: attributes.name ?? '', hidden, xml: parts[targets.get(id) ?? ''] });
    },
  });
  return { sheets, dayShift };
}

function csvLine(row: Cell[]): string {
  const field = (text: string) => (/[",\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);
  return row.map((cell) => field(String(cell ?? ''))).join(',');
}

export async function read({ name, bytes }: DocumentFile): Promise<DocumentText> {
  const office = new OfficePackage(name, bytes);
  const parts: Parts = office.unpack();
  const named = (name: string) => Object.entries(parts).find(([path]) => path.toLowerCase() === name)?.[1];
  const { sheets, dayShift } = await listSheets(parts);
  let cells = 0;
  const book: Workbook = {
    strings: await readSharedStrings(named('xl/sharedstrings.xml')),
    styles: await readStyles(named('xl/styles.xml'), dayShift),
    countCells(added) {
      cells += added;
      if (cells > LIMITS.cells)
        throw tooLarge(office.name, { zh: `${LIMITS.cells} 个单元格`, en: `${LIMITS.cells} cells` });
    },
  };
  const texts: string[] = [];
  const tables: DocumentText['tables'] = [];
  for (const { name, hidden, xml } of sheets) {
    if (!xml) throw damaged(office.name);
    const rows = await readSheet(xml, book);
    if (rows.length === 0) continue;
    texts.push(`[Sheet: ${name}${hidden ? ' (hidden)' : ''}]\n${rows.map(csvLine).join('\n')}`);
    tables.push(tableOf(name, rows, '.'));
  }
  return { format: 'xlsx', text: texts.join('\n\n'), tables };
}
