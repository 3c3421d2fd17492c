/** What the model is shown of some tables when it writes a query. It filters by whatever it sees, so it sees little. */
import { isSparedLater, keyTerms, overlap, type Step } from '@kohana/core';
import { describeSchema, type SqlTable } from '@kohana/documents/sql';
import { isMentioned, labelKey, valuesMeant } from '@kohana/documents/tables';
import { asksFor, MOST_STATUSES, valueMeant } from './asks.ts';
import type { ValueMeant } from './conditions.ts';
import { groupCount } from './query-parts.ts';

/** Each column that is asked about is a request to the model, and a survey has dozens. */
const MOST_ASKED_ABOUT = 4;
const MOST_OF_NAME = 0.6;

export interface QueryView {
  shown: SqlTable[];
  /** The columns of dates that are left out. */
  hidden: string[];
  /** The values that the request means in other words. */
  meant: ValueMeant[];
  question: string;
  /** The request, with the one that it follows up. */
  said: string;
  earlier: string;
}

const isDate = ({ source }: SqlTable['columns'][number]) => source.kind === 'date';

/** Shown three names or more, a model filters by them all. It sees those that the request speaks of, or means in other words. */
async function narrowValues(step: Step, table: SqlTable, said: string): Promise<ValueMeant[]> {
  const { columns, source, file } = table;
  // A word of the table's name, or of a column's, is said of that.
  const own = keyTerms(said)
    .filter((term) => !labelKey([file, ...columns.map(({ label }) => label)].join()).includes(term))
    .join(' ');
  const narrowed = [];
  const meant = [];
  let asked = 0;
  for (const column of columns) {
    const values = column.isNumeric || isDate(column) ? [] : valuesMeant(source, column.valueIn, said);
    const named = values.filter(
      (value) => isMentioned(value, said) || (overlap(value, said) > 0 && overlap(value, own) > 0),
    );
    // Shown only a value that is to be left out, the model takes that one.
    const namesOne = (clause: string) => named.some((value) => overlap(value, clause) > 0);
    const spoken = values.length <= MOST_STATUSES && (await isSparedLater(step, namesOne)) ? values : named;
    // "Foundry Walk" is among them only for a word that is said of the column "Walk to campus".
    const isByChance = spoken.length === 0 && [1, 2].includes(values.length) && groupCount(table, [column]) > 3;
    const isUnspoken = values.length >= 3 && spoken.length === 0;
    const isAsked = isUnspoken && asked++ < MOST_ASKED_ABOUT;
    const value = isAsked && (await valueMeant(step, values, said.trim()));
    if (value) meant.push({ table: table.name, column: column.name, value });
    const isShownWhole = values.length < 3 ? !isByChance : isUnspoken && (!isAsked || value);
    narrowed.push(isShownWhole ? column : { ...column, listed: spoken });
  }
  table.columns = narrowed;
  return meant;
}

/** "And the short stories?" asks the last question of another value. With the old one in view, the model keeps it. */
function withValuesSwapped(earlier: string, request: string, tables: SqlTable[]): string {
  let swapped = earlier;
  for (const { source, columns } of tables)
    for (const { valueIn } of columns.filter(({ isNumeric }) => !isNumeric)) {
      const spokenIn = (text: string) => valuesMeant(source, valueIn, text).filter((value) => isMentioned(value, text));
      const [[old], [fresh]] = [spokenIn(swapped), spokenIn(request)];
      const at = old && fresh ? swapped.toLowerCase().indexOf(old.toLowerCase()) : -1;
      if (old && at >= 0) swapped = swapped.slice(0, at) + fresh + swapped.slice(at + old.length);
    }
  return swapped;
}

/** With dates in view a model filters by them, asked or not. */
export async function viewOf(step: Step, tables: SqlTable[], needsDates = false): Promise<QueryView> {
  const {
    request,
    facts: { last },
  } = step;
  const earlier =
    last && tables.some(({ file }) => last.files.includes(file))
      ? withValuesSwapped(last.request.slice(0, 120), request, tables)
      : '';
  const dates = tables.flatMap(({ columns }) => columns.filter(isDate));
  const hasYear = /(?<!\d)(?:19|20)\d\d(?!\d)/.test(request);
  const isSpokenOf = dates.some(({ label }) => overlap(label, request) >= MOST_OF_NAME || hasYear);
  const hasDates = dates.length > 0 && (needsDates || earlier !== '' || isSpokenOf || (await asksFor(step, 'dates')));
  const shown = tables.map((table) => {
    const columns = table.columns.filter((one) => hasDates || !isDate(one));
    return { ...table, columns: columns.length > 0 ? columns : table.columns };
  });
  const said = `${request} ${earlier}`;
  const meant = [];
  for (const table of shown) meant.push(...(await narrowValues(step, table, said)));
  const today = hasDates ? `Today: ${new Date().toLocaleDateString('sv')}\n` : '';
  const question = `${today}${describeSchema(shown, said)}\n\n${earlier && `Before: ${earlier}\n`}Request: ${request}`;
  return { shown, meant, hidden: hasDates ? [] : dates.map(({ name }) => name), question, said, earlier };
}
