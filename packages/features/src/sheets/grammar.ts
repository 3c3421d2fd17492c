/** Holds a query to SQL's own words and to the names of the tables at hand, so that the model cannot invent a column. */
import type { SqlTable } from '@kohana/documents/sql';

const WORDS = `SELECT DISTINCT FROM WHERE GROUP ORDER BY HAVING LIMIT OFFSET ASC DESC AND OR NOT IN IS NULL LIKE BETWEEN
  LEFT JOIN ON UNION ALL EXCEPT INTERSECT CASE WHEN THEN ELSE END SUM AVG MIN MAX COUNT ROUND ABS COALESCE LENGTH SUBSTR
  strftime julianday date`;

/** In GBNF, for what follows the first SELECT. */
export function queryGrammar(tables: SqlTable[]): string {
  const names = tables.flatMap(({ name, columns }) => [name, ...columns.map((column) => column.name)]);
  const words = [...new Set([...WORDS.split(/\s+/), ...names])].map((word) => JSON.stringify(word));
  return [
    'root ::= (sign+ word)+ sign* ";"',
    'sign ::= [ (),.*/+%<>=!-]',
    `word ::= ${words.join(' | ')} | [0-9]+ | "'" [^'\\n;]* "'"`,
  ].join('\n');
}
