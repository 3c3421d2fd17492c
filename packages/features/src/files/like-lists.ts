/** Two lists of the same people or things. A model cannot tell who is on one and not on the other, so it is told. */
import type { Language } from '@kohana/core';
import { isTableName } from '@kohana/documents/tables';
import { differenceOf } from './difference.ts';

export type Text = [path: string, text: string];

/** A table's rows are known by their first cells, where the other list is no table. */
function entriesOf([path, text]: Text, [otherPath]: Text): string[] {
  const lines = text.split('\n').filter(Boolean);
  return isTableName(path) && !isTableName(otherPath) ? lines.slice(1).flatMap((row) => row.split(/[,;\t]/, 1)) : lines;
}

export function areLikeLists(one: Text, other: Text): boolean {
  const entries = new Set(entriesOf(one, other));
  return entriesOf(other, one).filter((entry) => entries.has(entry)).length > 1;
}

export async function whatListsLack([one, other]: Text[], language: Language): Promise<string[]> {
  if (!one || !other || !areLikeLists(one, other)) return [];
  const listOf = (own: Text, beside: Text): Text => [own[0], entriesOf(own, beside).join('\n')];
  return (await differenceOf(listOf(one, other), listOf(other, one), language)).sides;
}
