// The tables of a document that has been read, and what code can say of them unasked.
import type { DocumentText } from '@kohana/core';
import type { SheetDocument } from './document.ts';

export { addressOf } from './addresses.ts';
export { type Cell, isAmount, isWord } from './columns.ts';
export { isMentioned, valuesMeant } from './mentions.ts';
export type { Table } from './table.ts';
export { labelKey, totalsOf } from './totals.ts';

export function isTableName(name: string): boolean {
  return /\.(?:[ct]sv|xls[xm]?|et)$/i.test(name);
}

export function hasTables(document: DocumentText): document is SheetDocument {
  return 'tables' in document;
}
