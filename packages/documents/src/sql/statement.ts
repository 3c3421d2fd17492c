// Holds a query to one SELECT over the tables given, and refuses what SQLite would answer wrongly without a word.
import { KohanaError } from '@kohana/core';
import { labelKey } from '../tables/totals.ts';
import { type SqlColumn, type SqlTable, sqlName } from './schema.ts';

export interface Token {
  /** As SQLite is to get it. */
  text: string;
  /** How many brackets it is inside. */
  depth: number;
  table?: SqlTable;
  column?: SqlColumn;
}

const TOKEN =
  /'(?:[^']|'')*'|"(?:[^"]|"")*"|`[^`]*`|\[[^\]]*\]|--.*|\d+(?:\.\d+)?(?![\p{L}_])|[\p{L}\p{N}_]+|[<>!=]=|<>|\|\||\S/gu;
const FORBIDDEN = /^(?:insert|update|delete|drop|create|alter|attach|pragma\w*|vacuum|load_extension|sqlite_\w+|;)$/i;

export function badQuery(zh: string, en: string): KohanaError {
  return new KohanaError('BAD_QUERY', { zh, en });
}

const keyOf = (name: string) => sqlName(name).toLowerCase();
export const wordOf = (token: Token | undefined) =>
  token?.column || token?.table ? '' : (token?.text.toUpperCase() ?? '');

function checkColumns(tokens: Token[]): void {
  for (const [at, { column }] of tokens.entries()) {
    if (!column) continue;
    const { name, units, unclear } = column.source;
    if (unclear)
      throw new KohanaError('UNCLEAR_TABLE', {
        zh: `「${name}」里的 ${unclear} 有两种读法，所以算不准。请把日期写成 2026-01-31，数字写成 1234.5。`,
        en: `${unclear} in "${name}" can be read in two ways, so no figure is given. Dates written as 2026-01-31 and numbers as 1234.5 are clear.`,
      });
    if (
      units &&
      column.isNumeric &&
      !tokens.some((other) => other.column?.source === column.source && other.column.label.endsWith(' unit'))
    ) {
      const list = [...new Set(units)].filter(Boolean).join(', ');
      throw badQuery(
        `「${name}」里的单位不一致（${list}），不能直接相加或比较。`,
        `"${name}" is in different units (${list}). Select and group by ${column.name}_unit too.`,
      );
    }
    const isAdded = /^(SUM|AVG|TOTAL)$/.test(wordOf(tokens[at - 2])) && tokens[at + 1]?.text === ')';
    if (isAdded && !column.isNumeric)
      throw badQuery(`「${name}」不是数字，不能相加。`, `"${name}" does not hold numbers, and cannot be added up.`);
  }
}

/** A name is known however it is quoted, and with only one table any name after FROM is that table. */
export function parseStatement(sql: string, tables: SqlTable[]): Token[] {
  const texts = (sql.replace(/[\s;]+$/, '').match(TOKEN) ?? []).filter((text) => !text.startsWith('--'));
  const bare = (text: string) => text.replace(/^["`[](.*)["`\]]$/s, '$1');
  const tableAt = (text: string, at: number) => {
    const isSource = /^(from|join)$/i.test(texts[at - 1] ?? '') && text !== '(';
    if (!isSource && texts[at + 1] !== '.') return undefined;
    const key = keyOf(bare(text));
    const named =
      tables.find(({ name }) => keyOf(name) === key) ??
      tables.find(({ file, source }) => [file, source.name].map(keyOf).includes(key));
    return named ?? (isSource && tables.length === 1 && !/^with$/i.test(texts[0] ?? '') ? tables[0] : undefined);
  };
  const used = new Set(texts.map(tableAt));
  const columns = tables.filter((table) => used.has(table)).flatMap((table) => table.columns);
  let depth = 0;
  const tokens = texts.map((text, at): Token => {
    if (text === ')') depth--;
    const token = { text, depth: text === '(' ? depth++ : depth };
    const table = tableAt(text, at);
    if (table) return { ...token, text: `"${table.name}"`, table };
    const isQuoted = bare(text) !== text;
    const fits = ({ name }: SqlColumn) =>
      name.toLowerCase() ===
      (isQuoted || (/^\d+\D/.test(text) && !/\./.test(text)) ? keyOf(bare(text)) : text.toLowerCase());
    const column = texts[at + 1] === '(' ? undefined : columns.find(fits);
    if (column) return { ...token, text: `"${column.name}"`, column };
    const isValue = text.startsWith('"') && /^(=|!=|<>|like)$/i.test(texts[at - 1] ?? '');
    return isValue ? { ...token, text: `'${bare(text).replaceAll("'", "''")}'` } : token;
  });
  if (!/^(SELECT|WITH)$/.test(wordOf(tokens[0])) || tokens.some((token) => FORBIDDEN.test(bare(wordOf(token)))))
    throw badQuery('只能查询，不能修改表格。', 'Only one SELECT can be run. To change a table, call edit.');
  if (!tokens.some(({ table }) => table)) throw badQuery('查询里没有用到表格。', 'The query names none of the tables.');
  checkColumns(tokens);
  return tokens;
}

/** Throws where a value is asked for that no cell holds: a count of 0 would pass for an answer. */
export function checkValues(tokens: Token[]): void {
  const tables = [...new Set(tokens.flatMap(({ table }) => table ?? []))];
  for (const [at, { column }] of tokens.entries()) {
    const value = /^'(.+)'$/s.exec(tokens[at + 2]?.text ?? '')?.[1]?.replaceAll("''", "'");
    if (column?.source.kind !== 'text' || tokens[at + 1]?.text !== '=' || !value) continue;
    const cells = tables.flatMap(({ columns, source }) =>
      columns
        .filter(({ name }) => name === column.name)
        .flatMap((one) => source.rows.map((_, row) => one.valueIn(row))),
    );
    const values = [...new Set(cells)].filter((cell) => cell !== null);
    if (values.some((cell) => labelKey(cell) === labelKey(value))) continue;
    const near = values.filter(
      (cell) => labelKey(cell).includes(labelKey(value)) || labelKey(value).includes(labelKey(cell)),
    );
    const some = (near.length ? near : values).slice(0, 8).join(', ');
    throw badQuery(
      `「${column.label}」里没有「${value}」。有的是：${some}`,
      `No row has '${value}' in ${column.label}. It has: ${some}`,
    );
  }
}

/** The tokens of one clause of the outermost query, without its keywords. */
export function clauseOf(tokens: Token[], keyword: string): Token[] {
  const starts = (token: Token) =>
    token.depth === 0 &&
    /^(SELECT|FROM|WHERE|GROUP|HAVING|ORDER|LIMIT|OFFSET|UNION|EXCEPT|INTERSECT)$/.test(wordOf(token));
  const start = tokens.findIndex((token) => starts(token) && wordOf(token) === keyword);
  const end = tokens.findIndex((token, at) => at > start && starts(token));
  return start < 0 ? [] : tokens.slice(start + (/GROUP|ORDER/.test(keyword) ? 2 : 1), end < 0 ? undefined : end);
}

/** SQLite would round the quotient of two whole numbers down. */
export function sqlOf(tokens: Token[], respell: (text: string) => string): string {
  const textOf = ({ text }: Token) => {
    if (text.startsWith("'")) return `'${respell(text.slice(1, -1).replaceAll("''", "'")).replaceAll("'", "''")}'`;
    return text === '/' ? '* 1.0 /' : text;
  };
  return tokens.map(textOf).join(' ');
}
