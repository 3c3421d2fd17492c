import type { DocumentText } from '@kohana/core';
import Papa from 'papaparse';
import { commonest, tableOf } from '../tables/table.ts';

const SEPARATORS = ['\t', ';', ',', '|', '，', '；'];

/**
 * The library takes a quote after a space for text, and lets a cell that merely starts with one, such as `"Big" box`,
 * swallow the rows after it. So the space goes, and such a cell is quoted whole.
 */
function withPlainQuoting(text: string, separator: string): string {
  const ends = `\\u${separator.charCodeAt(0).toString(16).padStart(4, '0')}\\n`;
  const cell = new RegExp(`(?<![^${ends}]) ?(?:("[^"]*(?:""[^"]*)*" *)(?![^${ends}])|"[^${ends}]*)`, 'g');
  return text.replace(cell, (stray, quoted) => quoted ?? `"${stray.replaceAll('"', '""')}"`);
}

function parse(text: string, delimiter: string, preview = 0): string[][] {
  return Papa.parse<string[]>(withPlainQuoting(text, delimiter), { delimiter, newline: '\n', preview }).data;
}

/** The one that gives the most rows the same width. Title rows, which mislead the library's own guess, are outvoted. */
function separatorOf(text: string): string {
  const scores = SEPARATORS.map((separator) => {
    const widths = parse(text.slice(0, 1 << 16), separator, 60)
      .map((row) => row.length)
      .filter((width) => width > 1);
    const usual = commonest(widths);
    return { separator, rows: widths.filter((width) => width === usual).length };
  });
  const best = scores.reduce((best, next) => (next.rows > best.rows ? next : best));
  return best.rows > 0 ? best.separator : ',';
}

/** The text stays as it is in the file, so that what the model copies from it can be found by `edit`. */
export function readCsv(name: string, text: string): DocumentText {
  const declared = /^"?sep=(.)"?\n/i.exec(text);
  const body = text.slice(declared?.[0].length);
  const separator = declared?.[1] ?? separatorOf(body);
  // Semicolons come mostly from places where the comma is the decimal mark.
  const table = tableOf(name, parse(body, separator), separator === ';' ? undefined : '.');
  return { format: 'csv', text, tables: [table] };
}
