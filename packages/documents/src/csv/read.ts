// Reads a csv as a workbook of one sheet. Papa Parse finds the separator and splits the fields.
import Papa from 'papaparse';
import { documentOf, type SheetDocument } from '../tables/document.ts';
import { emptySheet, PLAIN_STYLE, type Workbook } from '../tables/workbook.ts';

const SEPARATORS = ['\t', ';', ',', '|', '，', '；'];

export interface Csv {
  /** Excel's line `sep=;`, where there is one. */
  declaration: string;
  separator: string;
  /** `line` is without its end. */
  rows: { fields: string[]; line: string }[];
}

/**
 * The library takes a quote after a space for text, and lets a cell that merely starts with one, such as `"Big" box`,
 * swallow the rows after it. So the space goes, and such a cell is quoted whole.
 */
function withPlainQuoting(text: string, separator: string): string {
  const ends = `\\u${separator.charCodeAt(0).toString(16).padStart(4, '0')}\\n`;
  const cell = new RegExp(`(?<![^${ends}]) ?(?:("[^"]*(?:""[^"]*)*" *)(?![^${ends}])|"[^${ends}]*)`, 'g');
  return text.replace(cell, (stray, quoted) => quoted ?? `"${stray.replaceAll('"', '""')}"`);
}

/** The library judges by the first lines that it is given, and titles mislead it, so it gets some from the middle. */
function separatorOf(text: string): string {
  const lines = text
    .slice(0, 1 << 16)
    .replace(/"[^"]*"/g, '')
    .split('\n', 40);
  const divided = lines.filter((line) => SEPARATORS.some((separator) => line.includes(separator)));
  const sample = divided.slice(divided.length > 4 ? divided.length >> 1 : 0);
  const guess = (rows: string[]) => Papa.parse(rows.join('\n'), { delimitersToGuess: SEPARATORS, newline: '\n' });
  const [first, second] = [guess(sample), guess(sample.slice(1))];
  return (first.errors.length ? second : first).meta.delimiter;
}

export function parseCsv(text: string, known?: string): Csv {
  const [declaration = '', declared] = /^"?sep=(.)"?\n/i.exec(text) ?? [];
  const body = text.slice(declaration.length).replace(/\n$/, '');
  const separator = known ?? declared ?? separatorOf(body);
  const plain = body.includes('"') ? withPlainQuoting(body, separator) : body;
  const rows: Csv['rows'] = [];
  let start = 0;
  Papa.parse<string[]>(plain, {
    delimiter: separator,
    newline: '\n',
    step({ data, meta }) {
      rows.push({ fields: data, line: plain.slice(start, meta.cursor).replace(/\n$/, '') });
      start = meta.cursor;
    },
  });
  return { declaration, separator, rows };
}

export function workbookOf(name: string, { separator, rows }: Csv): Workbook {
  const sheet = emptySheet(name);
  // The apostrophe that keeps text from being a formula is not part of it.
  const cellOf = (field: string) => ({
    style: 0,
    value: field.replace(/^'(?=[=+\-@])/, '') || undefined,
    saved: field,
  });
  for (const [at, { fields }] of rows.entries()) sheet.rows.set(at, { cells: fields.map(cellOf) });
  // Semicolons come mostly from places where the comma is the decimal mark.
  return { sheets: [sheet], styles: [PLAIN_STYLE], dayShift: 0, usualMark: separator === ';' ? undefined : '.' };
}

/** The text stays as it is in the file, so that what the model copies from it can be found by `edit`. */
export function readCsv(name: string, text: string): SheetDocument {
  return documentOf(workbookOf(name, parseCsv(text)), text);
}
