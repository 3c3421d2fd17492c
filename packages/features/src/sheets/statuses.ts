/** A second look at the status by which a change finds its rows. The model readily takes the opposite one. */
import { KohanaError, type Step } from '@kohana/core';
import type { Table } from '@kohana/documents/tables';
import { flagMeant, statusMeant } from './flags.ts';
import { categoriesOf, cellsUnder, isSupported } from './row-tests.ts';
import type { RowChange, Where } from './statement.ts';

export async function withFlagsMeant(step: Step, change: RowChange, table: Table): Promise<RowChange> {
  const where: Where = [];
  for (const one of change.where ?? []) {
    const cells = cellsUnder(table, one.column);
    const isTested = one.is === '=' && (change.do !== 'update' || change.column !== one.column);
    where.push(
      isTested ? { ...one, value: (await flagMeant(step, one.column, String(one.value), cells)) ?? one.value } : one,
    );
  }
  return change.where ? { ...change, where } : change;
}

/** Rows are deleted by a status that the request does not spell out only where the model picks it again, from the request alone. */
export async function withStatusMeant(step: Step, change: RowChange, table: Table): Promise<RowChange> {
  const [test, second] = change.where ?? [];
  if (change.do !== 'delete_rows' || test?.is !== '=' || second || isSupported(test, step.request)) return change;
  const { values } = categoriesOf(table).find(({ column }) => column === test.column) ?? {};
  if (!values) return change;
  const value = await statusMeant(step, values);
  if (!value || value === test.value) return change;
  throw new KohanaError('NOTHING_DONE', {
    zh: `拿不准要删的是「${test.value}」还是「${value}」的行，所以没有改。请照表里的写法再说一次。`,
    en: `It is not clear whether the rows with “${test.value}” or “${value}” are to go, so nothing was changed. Say it in the table's words.`,
  });
}
