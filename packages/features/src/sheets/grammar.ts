/** What the model may write of a query or a formula, in GBNF. */
import type { SqlTable } from '@kohana/documents/sql';

const WORDS = `SELECT DISTINCT FROM WHERE GROUP ORDER BY HAVING LIMIT OFFSET ASC DESC AND OR NOT IN IS NULL LIKE BETWEEN
  LEFT JOIN ON UNION ALL EXCEPT INTERSECT CASE WHEN THEN ELSE END SUM AVG MIN MAX COUNT ROUND ABS COALESCE LENGTH SUBSTR
  AS strftime julianday date a b total`;

const oneOf = (words: string[]) => [...new Set(words)].map((word) => JSON.stringify(word)).join(' | ');

/** What follows the first SELECT: one statement, and no prose after it. */
export const STATEMENT_GRAMMAR = 'root ::= [^;`]+ ";"';

/** The same, held to SQL's own words and the names at hand, so that the model cannot invent a column. */
export function queryGrammar(tables: SqlTable[]): string {
  const names = tables.flatMap(({ name, columns }) => [name, ...columns.map((column) => column.name)]);
  return [
    'root ::= (sign+ word)+ sign* ";"',
    'sign ::= [ (),.*/+%<>=!-]',
    `word ::= ${oneOf([...WORDS.split(/\s+/), ...names])} | [0-9]+ | "'" [^'\\n;]* "'"`,
  ].join('\n');
}

/** One line, in which brackets hold only the name of a column. */
export function formulaGrammar(columns: string[]): string {
  return `root ::= ([^\\[\\n] | "[" (${oneOf(columns)}) "]")* "\\n"`;
}
