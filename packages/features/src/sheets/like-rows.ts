/** Among rows that the request's words fit equally, the model's statement takes the first. Asked only which row, it does better. */
import { keyTerms, likeliest, type Step, shortened, termsHeld } from '@kohana/core';
import { type Cell, isMentioned, labelKey, type Table } from '@kohana/documents/tables';
import prompt from './prompts/row.json' with { type: 'json' };
import type { Where } from './statement.ts';

const MOST_RIVALS = 6;
const SURE = 0.6;

/** `own` is the one row that `where` finds. Its test by words that the request does not give may be for another row. */
export async function withRowMeant(step: Step, where: Where, own: Cell[], { columns, rows }: Table): Promise<Where> {
  const { request } = step;
  const placeOf = (column: string) => columns.findIndex(({ name }) => name === column);
  const guess = where.find(
    ({ column, is, value }) =>
      is === '=' && columns[placeOf(column)]?.kind === 'text' && !isMentioned(String(value), request),
  );
  const at = guess ? placeOf(guess.column) : 0;
  if (!guess || at === 0) return where;
  const nameOf = (row: Cell[]) => row.slice(0, at + 1).join(' ');
  const terms = keyTerms(request);
  const fitOf = (row: Cell[]) => termsHeld(terms, nameOf(row)).join();
  const rivals = rows.filter((row) => row[0] === own[0] && fitOf(row) === fitOf(own));
  const names = rivals.map(nameOf);
  if (rivals.length < 2 || rivals.length > MOST_RIVALS || new Set(names.map(labelKey)).size < names.length)
    return where;
  const weights = await step.choose(prompt, `${shortened(request)}\n${names.join(' / ')}`, names);
  const { item, probability } = likeliest(rivals, weights);
  if (item === own || probability < SURE) return where;
  return [0, at].map((place) => ({ column: columns[place]?.name ?? '', is: '=', value: String(item[place]) }));
}
