// Reads an xlsx. A file that a script wrote has formulas with no saved results, and those are worked out first.
import type { DocumentFile } from '../document-file.ts';
import { documentOf, type SheetDocument } from '../tables/document.ts';
import { formulasOf } from '../tables/workbook.ts';
import { openXlsx } from './book.ts';

export async function read(file: DocumentFile): Promise<SheetDocument> {
  const book = openXlsx(file);
  if (book.sheets.some((sheet) => [...formulasOf(sheet)].some(({ cell }) => cell.value === undefined)))
    (await import('../formulas/calculate.ts')).calculate(book);
  return documentOf(book);
}
