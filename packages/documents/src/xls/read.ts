// Reads Excel's format from before 2007, through SheetJS.
import * as SheetJS from '@e965/xlsx';
import * as codePages from '@e965/xlsx/dist/cpexcel';
import { decodeText } from '@kohana/core/encoding';
import type { DocumentFile } from '../document-file.ts';
import { compoundWith } from '../document-file.ts';
import { locked } from '../refusals.ts';
import { documentOf, type SheetDocument } from '../tables/document.ts';
import { DAYS_FROM_1900_TO_1904, emptySheet, PLAIN_STYLE, putCell, type Sheet } from '../tables/workbook.ts';

function parse({ name, bytes }: DocumentFile): SheetJS.WorkBook {
  SheetJS.set_cptable(codePages);
  try {
    const text = compoundWith('')({ name, bytes }) ? undefined : decodeText(bytes)?.text;
    if (text !== undefined) return SheetJS.read(text, { type: 'string', dense: true, raw: true });
    return SheetJS.read(bytes, { dense: true, cellNF: true, cellStyles: true });
  } catch (error) {
    throw /password|encrypt/i.test(String(error)) ? locked(name) : error;
  }
}

export async function read(file: DocumentFile): Promise<SheetDocument> {
  const { SheetNames, Sheets, Workbook } = parse(file);
  const formats = ['General'];
  const sheets = SheetNames.map((name, index): Sheet => {
    const source = Sheets[name] ?? {};
    const sheet = { ...emptySheet(name), hidden: Boolean(Workbook?.Sheets?.[index]?.Hidden) };
    const data: (SheetJS.CellObject[] | undefined)[] = source['!data'] ?? [];
    for (const [row, cells = []] of data.entries()) {
      cells.forEach(({ t, v, w, z = 'General', f }, column) => {
        if (!formats.includes(`${z}`)) formats.push(`${z}`);
        const value = t === 'e' ? { error: w ?? '#N/A' } : v instanceof Date ? w : v;
        putCell(sheet, row, column, { value, formula: f, style: formats.indexOf(`${z}`) });
      });
      const stored = sheet.rows.get(row);
      if (stored) stored.hidden = source['!rows']?.[row]?.hidden;
    }
    for (const [column, look] of (source['!cols'] ?? []).entries()) if (look?.hidden) sheet.hiddenColumns.add(column);
    sheet.merges = (source['!merges'] ?? []).map(({ s, e }) => ({ top: s.r, left: s.c, bottom: e.r, right: e.c }));
    return sheet;
  });
  const dayShift = Workbook?.WBProps?.date1904 ? DAYS_FROM_1900_TO_1904 : 0;
  return documentOf({
    sheets,
    styles: formats.map((format) => ({ ...PLAIN_STYLE, format })),
    dayShift,
    usualMark: '.',
  });
}
