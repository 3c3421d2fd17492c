// A csv that can be changed. It keeps its encoding, line ends and separator, and every line that is not changed.
import { KohanaError } from '@kohana/core';
import { decodeText, reviseText } from '@kohana/core/encoding';
import type { DocumentFile } from '../document-file.ts';
import type { EditableBook } from '../editable-book.ts';
import { binary } from '../refusals.ts';
import { csvLine } from '../tables/document.ts';
import { decimalMarkOf, typedQuantity } from '../tables/typed-numbers.ts';
import { type SheetCell, textOfValue } from '../tables/workbook.ts';
import { parseCsv, workbookOf } from './read.ts';

/** Excel would run it as a formula. */
function isLive(field: string): boolean {
  return /^\s*[=+\-@]\s*[^\s-]/.test(field) && !(typedQuantity(field.trim(), '.') ?? typedQuantity(field.trim(), ','));
}

const inert = (field: string) => (isLive(field) ? `'${field}` : field);

/** A csv's new text, with an apostrophe before each cell that Excel would run, unless `before` has that cell too. */
export function withInertFormulas(before: string, after: string): string {
  if (!/(?:^|[\n\t,;|"])\s*[=+\-@]/.test(after)) return after;
  const { declaration, separator, rows } = parseCsv(after);
  const known = new Set(parseCsv(before, separator).rows.flatMap(({ fields }) => fields.filter(isLive)));
  const isNew = (field: string) => isLive(field) && !known.has(field);
  if (!rows.some(({ fields }) => fields.some(isNew))) return after;
  const lines = rows.map(({ fields, line }) =>
    fields.some(isNew)
      ? csvLine(
          fields.map((field) => (isNew(field) ? inert(field) : field)),
          separator,
        )
      : line,
  );
  return declaration + lines.join('\n') + (after.endsWith('\n') ? '\n' : '');
}

export function openCsv({ name, bytes }: DocumentFile): EditableBook {
  const saved = decodeText(bytes);
  if (!saved) throw binary(name);
  const csv = parseCsv(saved.text);
  const book = workbookOf(name, csv);
  const { rows } = book.sheets[0] ?? { rows: new Map() };
  const originals = new Map(csv.rows.map((row, at) => [rows.get(at), row]));
  const mark = decimalMarkOf(csv.rows.slice(0, 500).flatMap(({ fields }) => fields)) ?? '.';
  const fieldOf = (cell: SheetCell | undefined) => {
    if (cell?.saved !== undefined) return cell.saved;
    const text = textOfValue(cell?.value);
    return /^-?\d+\.\d+$/.test(text) ? text.replace('.', mark) : inert(text);
  };
  const needsWorkbook = (): never => {
    throw new KohanaError('TABLE_CHANGE', {
      zh: `csv 存不下图表或多张工作表，${name} 没有改动。请先把它存为 .xlsx。`,
      en: `A csv cannot hold a chart or a second sheet, so ${name} was not changed. Write its rows to an .xlsx first.`,
    });
  };
  const nothing = () => {};
  return {
    ...book,
    isPlainText: true,
    restyle: () => 0,
    checkUnlocked: nothing,
    follow: nothing,
    nameColumn: nothing,
    widen: nothing,
    addSheet: needsWorkbook,
    addChart: needsWorkbook,
    save() {
      const lines: string[] = [];
      for (const [at, row] of rows) {
        const [fields, original] = [Array.from<SheetCell, string>(row.cells, fieldOf), originals.get(row)];
        lines[at] =
          original && fields.join('\0') === original.fields.join('\0') ? original.line : csvLine(fields, csv.separator);
      }
      const text =
        csv.declaration + Array.from(lines, (line) => line ?? '').join('\n') + (saved.text.endsWith('\n') ? '\n' : '');
      return reviseText(saved, text).bytes;
    },
  };
}
