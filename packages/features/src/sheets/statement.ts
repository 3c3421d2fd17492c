/** Turns an UPDATE or a DELETE, as `statementGrammar` lets the model write it, into changes. It is never run as SQL. */
import type { TableChange } from '@kohana/documents/sheets';

export type RowChange = Extract<TableChange, { do: 'update' | 'delete_rows' }>;
export type Update = Extract<RowChange, { do: 'update' }>;
export type Where = NonNullable<RowChange['where']>;

const TOKEN = /\[[^\]]*\]|'(?:[^']|'')*'|-?\d+(?:\.\d+)?|[A-Za-z]+|[<>!]=|[^\s;]/g;
const SIGNS = ['=', '!=', '>', '>=', '<', '<='] as const;

const bare = (token = '') => (/^['[]/.test(token) ? token.slice(1, -1).replaceAll("''", "'") : token);

function split(tokens: string[], separator: string): string[][] {
  const parts: string[][] = [[]];
  for (const token of tokens) token === separator ? parts.push([]) : parts.at(-1)?.push(token);
  return parts;
}

/** Any one of these conditions meets the test. */
function conditionsOf([name, sign, ...rest]: string[]): Where {
  const [column, value] = [bare(name), bare(rest[0])];
  if (sign === 'IS' || (sign === '=' && rest[0] === "''")) return [{ column, is: 'empty' }];
  const words = value.replaceAll('%', '').trim();
  // A pattern with no words would reach every row.
  if (sign === 'LIKE') return words ? [{ column, is: 'contains', value: words }] : [];
  if (sign === 'IN') return split(rest.slice(1, -1), ',').map(([one]) => ({ column, is: '=', value: bare(one) }));
  if (rest[1] === 'SELECT') return [{ column, is: rest[2] === 'MAX' ? 'highest' : 'lowest' }];
  return SIGNS.flatMap((is) => (is === sign ? { column, is, value } : []));
}

/** A row is meant where it meets all of one of these lists. */
function alternativesOf(tokens: string[]): Where[] {
  return (tokens.length > 0 ? split(tokens, 'AND') : []).reduce<Where[]>(
    (all, test) => all.flatMap((where) => conditionsOf(test).map((one) => [...where, one])),
    [[]],
  );
}

/** `written` is what follows `DELETE FROM t WHERE`. */
export function deletionsIn(written: string): RowChange[] {
  const tokens = written.match(TOKEN) ?? [];
  if (tokens[0] === 'row') return [{ do: 'delete_rows', rows: tokens.map(Number).filter(Number.isInteger) }];
  return alternativesOf(tokens).flatMap((where) => (where.length > 0 ? { do: 'delete_rows', where } : []));
}

/** `written` is what follows `UPDATE t SET`. A column that finds the rows is set last, since they are found each time. */
export function updatesIn(written: string): RowChange[] {
  const [assignments = [], tests = []] = split(written.match(TOKEN) ?? [], 'WHERE');
  if (assignments.length === 0) return [];
  const findsRows = ([name = '']: string[]) => Number(tests.includes(name));
  return alternativesOf(tests).flatMap((where) =>
    split(assignments, ',')
      .sort((a, b) => findsRows(a) - findsRows(b))
      .map(([name, , ...content]): RowChange => {
        const isFormula = content.length > 1 || content[0]?.startsWith('[');
        const value = content[0] === 'NULL' ? '' : bare(content[0]);
        return { do: 'update', where, column: bare(name), ...(isFormula ? { formula: content.join('') } : { value }) };
      }),
  );
}
