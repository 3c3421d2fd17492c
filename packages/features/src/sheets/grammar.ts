/**
 * What the model may write of a query, a change or a formula, in GBNF. Each is made from the columns at hand.
 */
import { excerptRules, oneOf } from '@kohana/core';
import type { SqlTable } from '@kohana/documents/sql';
import { isAmount, type Table, valuesMeant } from '@kohana/documents/tables';

const SHARED = `number ::= "-"? [0-9]{1,12} ("." [0-9]{1,6})?
sign ::= " " [-+*/] " "
compare ::= " " ("=" | "!=" | ">" | ">=" | "<" | "<=") " "
day ::= "'" [0-9%] [-0-9%: ]{0,18} "'"
name ::= [A-Za-z_\\u4e00-\\u9fff]{1,24}
alias ::= " AS " name
null ::= " IS " "NOT "? "NULL"`;

export const quoted = (value: string) => `'${value.replaceAll("'", "''")}'`;

/** How a column of text may be tested. With `mayCopy`, also against words of the request that no cell holds. */
function textTests(values: string[], mayCopy: boolean): string {
  const value = [...(values.length ? [oneOf(values.map(quoted))] : []), ...(mayCopy ? [`"'" excerpt "'"`] : [])];
  const one = `(${value.join(' | ')})`;
  const tests = value.length ? [`(" = " | " != ") ${one}`, `" NOT"? " IN (" ${one} (", " ${one}){0,7} ")"`] : [];
  return `(${[...tests, `" NOT"? " LIKE '" "%"? excerpt "%"? "'"`, 'null'].join(' | ')})`;
}

/** The rules for what is selected from some tables, and by which conditions. Their names start with `id`. */
function scopeRules(id: string, tables: SqlTable[], request: string, mayCopy: boolean): string {
  // Denied a column's bare name in a join, the model writes a number in its place.
  const isOwn = (name: string) =>
    tables.filter(({ columns }) => columns.some((column) => column.name.toLowerCase() === name.toLowerCase()))
      .length === 1;
  const columns = tables.flatMap(({ name, source, columns }) =>
    columns.map((column) => ({
      ...column,
      table: source,
      written: oneOf([
        ...(tables.length > 1 ? [`${name}.${column.name}`] : []),
        ...(isOwn(column.name) ? [column.name] : []),
      ]),
    })),
  );
  const dates = columns.filter(({ source, label }) => source.kind === 'date' && label === source.name);
  const any = (some: typeof columns) => `(${some.map(({ written }) => written).join(' | ')})`;
  const tests = columns.flatMap((column) => {
    if (column.isNumeric) return `${column.written} (null | compare number)`;
    if (dates.includes(column))
      return `${column.written} (compare (day | ${any(dates)}) | " LIKE " day | " BETWEEN " day " AND " day | null)`;
    return `${column.written} ${textTests(column.listed ?? valuesMeant(column.table, column.valueIn, request), mayCopy)}`;
  });
  const period = dates.length ? `"strftime('" ("%m" | "%Y" | "%Y-%m" | "%w") "', " ${any(dates)} ")"` : '';
  const days = dates.length ? [`"julianday(" (${any(dates)} | day) ")"`] : [];
  // Denied the column that it imagines, a model adds up another. So it may name one, and the query fails and is retried.
  const imagined = columns.some(({ name }) => /\p{sc=Han}/u.test(name))
    ? '[\\u4e00-\\u9fff]{1,6}'
    : '[A-Z] [a-z_]{2,20}';
  const numeric = columns
    .filter(({ isNumeric, source }) => isNumeric && isAmount(source))
    .map(({ written }) => written);
  const figures = [...numeric, ...days, ...(mayCopy && tables.length === 1 ? [imagined] : [])];
  return `@column ::= ${any(columns)}${period && ` | ${period}`}
@figure ::= ${[...figures, 'number', '"(" @sum ")"'].join(' | ')}
@sum ::= @figure (sign @figure){0,7}
@gathered ::= ("SUM(" | "AVG(" | "MAX(" | "MIN(") @sum ")" | ("MAX(" | "MIN(") @column ")" | "COUNT(" ("*" | "DISTINCT "? @column) ")"
@part ::= @gathered | @figure | "(" @value ")"
@value ::= @part (sign @part){0,7}
@item ::= @column | @value | "ROUND(" @value ", " [0-4] ")"
@items ::= " DISTINCT"? " " ("*" | @item alias? (", " @item alias?){0,7})
@test ::= ${[...tests, ...(period ? [`${period} " = " day`] : [])].join(' | ')} | @sum (compare (@sum | "(SELECT " figure-query ")") | " BETWEEN " number " AND " number) | @column " NOT"? " IN (SELECT " list-query ")"
@either ::= @test | "(" @test (" OR " @test){1,3} ")"
@where ::= " WHERE " @either ((" AND " | " OR ") @either){0,3}
@groups ::= " GROUP BY " @column (", " @column){0,2} (" HAVING " @value compare @value)?
@order ::= " ORDER BY " (@item | name) (" DESC" | " ASC")?
@limit ::= " LIMIT " [1-9] [0-9]{0,2} (" OFFSET " [1-9] [0-9]?)?
@rest ::= @where? @groups? @order? @limit?
@each ::= @where? @groups @order?
@top ::= @where? @groups? @order @limit`.replace(/"(?:[^"\\]|\\.)*"|@/g, (found) => (found === '@' ? `${id}-` : found));
}

/** How a query uses its tables: one (and others only to look values up), two side by side, or all one under another. */
export type Use = 'one' | 'join' | 'stack';

const headerOf = ({ columns }: SqlTable) => columns.map(({ name }) => name).join();
export const tablesAlike = (tables: SqlTable[]) =>
  tables.filter((table) => tables[0] && headerOf(table) === headerOf(tables[0]));

export interface QueryForm {
  use?: Use;
  mayCopy?: boolean;
  /** It can only be a total, or one for each value of a column. */
  sum?: { by?: string };
  /** It must have groups, or be a ranking. */
  ending?: 'each' | 'top';
}

/** What follows the first SELECT. */
export function queryGrammar(tables: SqlTable[], request: string, form: QueryForm): string {
  const { use = 'one', mayCopy = false, sum, ending } = form;
  const from = ({ name }: SqlTable) => oneOf([` FROM ${name}`]);
  const join = (left: SqlTable, right: SqlTable) => `${from(left)} " LEFT"? ${oneOf([` JOIN ${right.name} ON `])}`;
  const singles = tables.map((table, at) => ({ id: `t${at}`, tables: [table], source: from(table) }));
  const pairs = (use === 'join' ? tables : []).flatMap((one, at) =>
    tables.slice(at + 1).map((other, later) => {
      const id = `j${at}x${later}`;
      const source = `(${join(one, other)} | ${join(other, one)}) ${id}-column " = " ${id}-column`;
      return { id, tables: [one, other], source };
    }),
  );
  const stacked = tablesAlike(tables).map(({ name }) => `SELECT * FROM ${name}`);
  const stack = [{ id: 't0', source: oneOf([` FROM (${stacked.join(' UNION ALL ')})`]) }];
  const [key, groups] = sum?.by ? [` ${sum.by}, SUM(`, oneOf([` GROUP BY ${sum.by}`])] : [' SUM(', ''];
  const queries = { one: singles, join: pairs, stack }[use].map(({ id, source }) =>
    sum
      ? `${oneOf([key])} ${id}-sum ")" ${source} ${id}-where? ${groups}`
      : `${id}-items ${source} ${id}-${ending ?? 'rest'}`,
  );
  const inner = (write: (id: string, source: string) => string) =>
    singles.map(({ id, source }) => write(id, source)).join(' | ');
  return [
    `root ::= (${queries.join(' | ')}) ";"`,
    `figure-query ::= ${inner((id, source) => `${id}-gathered ${source} ${id}-where?`)}`,
    `list-query ::= ${inner((id, source) => `${id}-column ${source} ${id}-where? ${id}-groups?`)}`,
    ...[...singles, ...pairs].map(({ id, tables: own }) => scopeRules(id, own, request, mayCopy)),
    SHARED,
    excerptRules(request),
  ].join('\n');
}

/**
 * What follows `UPDATE t SET` or `DELETE FROM t WHERE`, with columns in brackets. `statement.ts` reads it. Values are
 * left free: denied the one that it meant, a model takes any other, and the wrong rows would be changed.
 */
export function statementGrammar(verb: 'update' | 'delete', table: Table): string {
  const columns = table.columns.map(({ name, kind }) => ({
    isFigure: kind === 'number',
    written: oneOf([`[${name}]`]),
  }));
  const tests = columns.map(
    ({ written }) => `${written} (test-of-any | " = (SELECT " ("MAX(" | "MIN(") ${written} ") FROM t)")`,
  );
  const figures = columns.flatMap(({ isFigure, written }) => (isFigure ? written : []));
  const sets = columns.map(({ isFigure, written }) => `${written} " = " (${isFigure ? 'sum | ' : ''}text | "NULL")`);
  return [
    `root ::= " " ${verb === 'update' ? 'set (", " set){0,3} (" WHERE " where)?' : '(where | rows)'} ";"`,
    `set ::= ${sets.join(' | ')}`,
    `figure ::= ${[...figures, 'number', '"(" sum ")"'].join(' | ')}`,
    'sum ::= figure (sign figure){0,5}',
    String.raw`text ::= "'" ([^'\n] | "''")* "'"`,
    'where ::= test (" AND " test){0,2}',
    'rows ::= "row IN (" [0-9]{1,6} (", " [0-9]{1,6}){0,19} ")"',
    `test ::= ${tests.join(' | ')}`,
    'test-of-any ::= compare value | " IN (" value (", " value){0,7} ")" | " LIKE " text | " IS NULL"',
    'value ::= number | text',
    SHARED,
  ].join('\n');
}

/** One line, in which brackets hold only the name of a column. */
export function formulaGrammar(columns: string[]): string {
  return `root ::= ([^\\[\\n] | "[" ${oneOf(columns)} "]")* "\\n"`;
}
