/** A query's result in words and Markdown, written by code. */
import type { Language } from '@kohana/core';
import type { Answer, SqlTable } from '@kohana/documents/sql';
import { type Cell, isAmount, labelKey } from '@kohana/documents/tables';
import { tablesAlike } from './grammar.ts';

const MOST_UNMATCHED = 30;

/** What is in a cell stays text in the reply. */
export function plain(cell: Cell): string {
  return String(cell ?? '')
    .replace(/[\\`*_[\]<>|$~]/g, '\\$&')
    .replace(/\s+/g, ' ');
}

export function markdownTable(header: string[], rows: Cell[][], write = plain): string {
  return [header.map(write), header.map(() => '---'), ...rows.map((row) => row.map(write))]
    .map((cells) => `| ${cells.join(' | ')} |`)
    .join('\n');
}

export function resultOf(header: string[], rows: Cell[][], language: Language): string {
  const [first, second] = rows;
  if (!first || rows.every((row) => row.every((cell) => cell === null)))
    return { zh: '没有符合的。', en: 'Nothing matches.' }[language];
  if (second || header.length > 3) return markdownTable(header, rows);
  return first
    .map((cell, at) => `${plain(header[at] ?? '')}${language === 'zh' ? '：' : ': '}**${plain(cell) || '-'}**`)
    .join('\n\n');
}

export function countedLine({ counted }: Answer, language: Language): string {
  return { zh: `算法：${plain(counted)}。`, en: `Counted: ${plain(counted)}.` }[language];
}

export function countLine({ rows }: Answer, language: Language): string {
  return { zh: `共 ${rows.length} 个。`, en: `That is ${rows.length} in all.` }[language];
}

/** For a list of all rows that repeat in the column `by`: how many the table has once each is counted once. */
export function distinctLine({ rows }: Answer, { source }: SqlTable, by: number, language: Language): string {
  const all = source.rows.length;
  const left = all - rows.length + new Set(rows.map((row) => row[by])).size;
  return {
    zh: `全表 ${all} 行，去重后是 ${left} 个。`,
    en: `The table has ${all} rows, or ${left} without the repeats.`,
  }[language];
}

/** The total of each column of amounts in a list. With `repeatsBy`, of only the rows that repeat the one above in that column. */
export function totalLines({ header, rows }: Answer, language: Language, repeatsBy?: number): string[] {
  const added = rows.filter((row, at) => repeatsBy === undefined || row[repeatsBy] === rows[at - 1]?.[repeatsBy]);
  return header.flatMap((name, at) => {
    const figures = added.map((row) => row[at] ?? 0);
    if (at === 0 || !isAmount({ kind: 'number', name }) || !figures.every((one) => typeof one === 'number')) return [];
    const total = Number(figures.reduce((sum, one) => sum + one, 0).toPrecision(14));
    const all = { zh: `「${plain(name)}」加起来：`, en: `${plain(name)}, added up: ` };
    const surplus = { zh: `多出来的那几行，${all.zh}`, en: `${plain(name)} of the repeats alone, added up: ` };
    return `${(repeatsBy === undefined ? all : surplus)[language]}**${total}**`;
  });
}

/** Two versions of a list are matched row by row, which leaves out what is in only one. */
export function unmatchedLines(tables: SqlTable[], language: Language): string[] {
  const [first, second, third] = tablesAlike(tables);
  if (!first || !second || third || first.file === second.file) return [];
  const rowsOf = ({ source }: SqlTable) => new Map(source.rows.map((row) => [labelKey(row[0]), row]));
  return [[first, second] as const, [second, first] as const].flatMap(([own, other]) => {
    const others = rowsOf(other);
    const alone = [...rowsOf(own)].flatMap(([key, row]) =>
      others.has(key) ? [] : row.slice(0, 3).map(plain).join(' '),
    );
    if (alone.length === 0 || alone.length * 2 > own.source.rows.length) return [];
    const listed = alone.slice(0, MOST_UNMATCHED).concat(alone.length > MOST_UNMATCHED ? '…' : []);
    return {
      zh: `只在 ${plain(own.file)} 里的：${listed.join('；')}`,
      en: `Only in ${plain(own.file)}: ${listed.join('; ')}`,
    }[language];
  });
}
