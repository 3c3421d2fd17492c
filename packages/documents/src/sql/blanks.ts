// In SQLite an empty cell makes its row drop out of a difference, and of a test for "not paid". In a spreadsheet it does not.
import { isWord } from '../tables/columns.ts';
import type { SqlColumn, SqlTable } from './schema.ts';
import { type Token, wordOf } from './statement.ts';

/** A column that has remarks such as "absent" is left alone: those are not noughts. */
function hasOnlyBlanksBesideFigures(column: SqlColumn, tables: SqlTable[]): boolean {
  const table = tables.find(({ columns }) => columns.includes(column));
  if (!table || !column.isNumeric || table.columns.some((one) => one !== column && one.source === column.source))
    return false;
  return table.source.rows.some((_, row) => column.valueIn(row) === null);
}

/** Where a column's name begins, with its table's before it. */
const startOf = (tokens: Token[], at: number) => (tokens[at - 1]?.text === '.' ? at - 2 : at);

/** Puts the column at `at` inside `IFNULL(…`, which `ending` closes. */
function wrapInIfNull(tokens: Token[], at: number, ending: string): void {
  const start = startOf(tokens, at);
  const first = tokens[start];
  if (!first) return;
  tokens[start] = { ...first, text: `IFNULL(${first.text}` };
  const last = tokens[at];
  if (last) tokens[at] = { ...last, text: last.text + ending };
}

/** An empty cell that is added, or taken from another, counts as 0. `columns` are those that have any. */
export function withBlanksAsZero(tokens: Token[], tables: SqlTable[]): { tokens: Token[]; columns: SqlColumn[] } {
  const all = [...tokens];
  const columns = new Set<SqlColumn>();
  for (const [at, token] of tokens.entries()) {
    const isTerm = /^[-+]$/.test(tokens[startOf(tokens, at) - 1]?.text ?? '') || tokens[at + 1]?.text === '+';
    if (!isTerm || !token.column || !hasOnlyBlanksBesideFigures(token.column, tables)) continue;
    wrapInIfNull(all, at, ', 0)');
    columns.add(token.column);
  }
  return { tokens: all, columns: [...columns] };
}

/** An empty cell is not the words that a test rules out, unless those too say that there is nothing, as "none" does. */
export function withBlanksUnlike(tokens: Token[]): Token[] {
  const all = [...tokens];
  for (const [at, token] of tokens.entries()) {
    const [sign, ...rest] = tokens.slice(at + 1, at + 5);
    const value = rest.find(({ text }) => !/^(?:IN|LIKE|\()$/i.test(text))?.text ?? '';
    const isDenial = /^(?:!=|<>)$/.test(sign?.text ?? '') || wordOf(sign) === 'NOT';
    const isOfWords = value.startsWith("'") && isWord(value.slice(1, -1));
    if (token.column && !token.column.isNumeric && isDenial && isOfWords) wrapInIfNull(all, at, ", '') COLLATE NOCASE");
  }
  return all;
}
