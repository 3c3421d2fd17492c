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

/** An empty cell that is added, or taken from another, counts as 0. `columns` are those that have any. */
export function withBlanksAsZero(tokens: Token[], tables: SqlTable[]): { tokens: Token[]; columns: SqlColumn[] } {
  const all = [...tokens];
  const columns = new Set<SqlColumn>();
  for (const [at, token] of tokens.entries()) {
    const start = tokens[at - 1]?.text === '.' ? at - 2 : at;
    const isTerm = /^[-+]$/.test(tokens[start - 1]?.text ?? '') || tokens[at + 1]?.text === '+';
    const first = tokens[start];
    if (!isTerm || !first || !token.column || !hasOnlyBlanksBesideFigures(token.column, tables)) continue;
    all[start] = { ...first, text: `IFNULL(${first.text}` };
    all[at] = { ...token, text: `${all[at]?.text}, 0)` };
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
    const start = tokens[at - 1]?.text === '.' ? at - 2 : at;
    const first = all[start];
    const isOfWords = value.startsWith("'") && isWord(value.slice(1, -1));
    if (!first || !token.column || token.column.isNumeric || !isDenial || !isOfWords) continue;
    all[start] = { ...first, text: `IFNULL(${first.text}` };
    all[at] = { ...token, text: `${all[at]?.text}, '') COLLATE NOCASE` };
  }
  return all;
}
