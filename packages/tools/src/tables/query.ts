// What `read` does for a table: adds its totals to the first page, or answers a query in place of the page.
import { type DocumentText, type GuardedPath, KohanaError, type PreparedCall, type ToolContext } from '@kohana/core';
import { readDocument } from '@kohana/documents';
import { type Cell, hasTables, totalsOf } from '@kohana/documents/tables';
import { type Existing, findExisting } from '../files/existing.ts';
import { CLOSING_TOKENS, linesWithin } from '../files/wording.ts';

/** The totals cover every row that they name, however few of those fit on the page. */
export function totalsText(document: DocumentText, context: ToolContext): string {
  const all = hasTables(document) ? totalsOf(document.tables) : [];
  const lines = linesWithin(all, Math.min(600, context.tokenBudget * 0.4), context);
  if (lines.length === 0) return '';
  const more = lines.length < all.length ? `\n(${all.length - lines.length} more lines of totals left out)` : '';
  return `\n\n[Not part of the file: exact totals over the rows named. For other figures, call read with sql.]\n${lines.join('\n')}${more}`;
}

async function answer(
  files: { path: GuardedPath; shown: string }[],
  sql: string,
  context: ToolContext,
): Promise<string> {
  const { describeSchema, queryTables, schemaOf } = await import('@kohana/documents/sql');
  const read = [];
  for (const { path, shown } of files) {
    const document = await readDocument(path);
    if (!hasTables(document))
      throw new KohanaError('BAD_QUERY', {
        zh: `${shown} 不是表格。`,
        en: `${shown} is not a table. Call read without sql.`,
      });
    read.push({ file: shown, tables: document.tables });
  }
  const schema = schemaOf(read);
  const { header, rows, isCut, counted, otherwise } = await queryTables(schema, sql, {
    language: 'en',
    signal: context.signal,
  }).catch((error) => {
    if (!(error instanceof KohanaError) || error.code !== 'BAD_QUERY') throw error;
    const en = `${error.message}\n${describeSchema(schema)}\nAnother file is joined by its path in double quotes.`;
    throw new KohanaError(error.code, { ...error.localized, en });
  });
  const budget = (context.tokenBudget - CLOSING_TOKENS - context.countTokens(counted)) / (otherwise ? 2 : 1);
  const listed = (all: Cell[][]) => {
    const lines = linesWithin(
      [header, ...all].map((row) => row.map((cell) => cell ?? '').join(' | ')),
      budget,
      context,
    );
    return [...lines, ...(isCut || lines.length <= all.length ? ['(more rows left out)'] : [])].join('\n');
  };
  const other = otherwise
    ? `\nThat counts ${otherwise.reason}. Give both results, or ask. Without:\n${listed(otherwise.rows)}`
    : '';
  return `${listed(rows)}${other}\n[Counted: ${counted}]`;
}

/** The query may name further files, as in `JOIN "b.csv"`. */
export async function prepareQuery(first: Existing, sql: string, context: ToolContext): Promise<PreparedCall> {
  const files = [first];
  for (const [, name = ''] of sql.matchAll(/(?:from|join)\s+"([^"]+\.(?:[ct]sv|xls[xm]?))"/gi)) {
    const found = await findExisting(name, 'read', context);
    if (!files.some(({ path }) => path === found.path)) files.push(found);
  }
  const names = files.map(({ shown }) => shown).join(', ');
  return {
    effects: files.map(({ path }) => ({ kind: 'read', path })),
    preview: { summary: { zh: `统计 ${names}`, en: `Query ${names}` } },
    run: async () => ({ text: await answer(files, sql, context) }),
  };
}
