/** Asked for the total of all the marks, the model may leave a subject out. */
import { overlap } from '@kohana/core';
import { isAmount, type Table } from '@kohana/documents/tables';

/** The columns to add up: all amounts, where the model added most of them and the request names none. */
export function termsOfSum(added: string[], { columns }: Table, request: string): string[] {
  const amounts = columns.filter((column) => isAmount(column) && !column.isComputed).map(({ name }) => name);
  const isMost = added.length > 1 && added.length * 2 > amounts.length && added.every((name) => amounts.includes(name));
  const left = amounts.filter((name) => !added.includes(name));
  // A last column may be their total already, or a rank.
  const isBefore = left.every((name) => amounts.indexOf(name) < amounts.indexOf(added.at(-1) ?? ''));
  return isMost && isBefore && amounts.every((name) => overlap(name, request) === 0) ? amounts : added;
}
