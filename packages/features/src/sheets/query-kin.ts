/** Queries that code makes from the model's own. */
import type { SqlTable } from '@kohana/documents/sql';
import { isAmount } from '@kohana/documents/tables';
import { GATHERS, mainOf, parsed, written } from './query-parts.ts';

/** For a list of one figure, its total; with `by`, one for each value of that column. */
export function totalOf(sql: string, tables: SqlTable[], by?: string): string | undefined {
  const query = parsed(sql);
  const isAmountNamed = (item: string) =>
    tables.some(({ name, columns }) =>
      columns.some((one) => [one.name, `${name}.${one.name}`].includes(item) && one.isNumeric && isAmount(one.source)),
    );
  const items = query.items.map((item) => item.replace(/ AS \S+$/, ''));
  const computed = items.filter((item) => / [-+*/] /.test(item));
  const [figure, second] = computed.length > 0 ? computed : items.filter(isAmountNamed);
  if (!figure || second || GATHERS.test(figure)) return undefined;
  // A budget is spent once, and not by each row.
  const [, budget, spent] = /^\(?(\d+) - \(?([^()+-]+)\)*$/.exec(figure) ?? [];
  const total = budget && !by ? `${budget} - SUM(${spent})` : `SUM(${figure.replace(/^\(([^()]*)\)$/, '$1')})`;
  return written({
    ...query,
    items: [...(by ? [by] : []), total],
    rest: by ? ` GROUP BY ${by}` : '',
  });
}

/** For a count of some of one table's rows, the query that names them. */
export function listingOf(sql: string, tables: SqlTable[]): string | undefined {
  const query = parsed(sql);
  const { items, source, tests, rest } = query;
  const key = mainOf(query, tables)?.columns.find((column) => column.source.kind === 'text');
  const isCount = items.length === 1 && /^COUNT\((?!DISTINCT)[^)]*\)(?: AS \S+)?$/.test(items[0] ?? '');
  if (!key || !isCount || tests.length === 0 || rest || source.includes(' JOIN ')) return undefined;
  return written({ ...query, items: [key.name] });
}

/** For the total of a difference, such as what is still owed, the query that names the rows which have one. */
export function debtorsOf(sql: string, tables: SqlTable[]): string | undefined {
  const query = parsed(sql);
  const key = mainOf(query, tables)?.columns.find((column) => column.source.kind === 'text');
  const [, gap] = /^SUM\((\S+ - \S+)\)(?: AS \S+)?$/.exec(query.items.join()) ?? [];
  if (!key || !gap || query.rest || query.source.includes(' JOIN ') || sql.includes(' OR ')) return undefined;
  return written({ ...query, items: [`DISTINCT ${key.name}`], tests: [...query.tests, `${gap} != 0`] });
}

/** The query without its conditions on a column that is not there. Undefined where it uses that column for more. */
export function withoutColumn(sql: string, name: string): string | undefined {
  const query = parsed(sql);
  const uses = (part: string) => part.split(/[ (),;]+/).includes(name);
  const rest = written({ ...query, tests: query.tests.filter((test) => !uses(test)) });
  return uses(rest) || rest === sql ? undefined : rest;
}

/** For a figure of each group, the query for the highest. Undefined where it has no such figure, or more than one sort of total. */
export function topOf(sql: string): string | undefined {
  const query = parsed(sql);
  const [total, second] = query.items.filter((item) => /^(?:SUM|AVG|COUNT|MAX|MIN)\(/.test(item));
  const [groups, order] = query.rest.split(' ORDER BY ');
  if (!total || second || !groups?.startsWith(' GROUP BY ')) return undefined;
  const figure = total.replace(/ AS \S+$/, '');
  const isRising = order?.startsWith(figure) ? !order.endsWith(' DESC') : figure.startsWith('MIN');
  return written({ ...query, rest: `${groups} ORDER BY ${figure}${isRising ? '' : ' DESC'} LIMIT 1` });
}
