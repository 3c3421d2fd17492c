/** The tables that a request is about: those attached to the message, or else those that the model picks. */
import { type FileQuestion, type Host, keyTerms, overlap, type Step, termsHeld } from '@kohana/core';
import { readDocument } from '@kohana/documents';
import { type SqlTable, schemaOf } from '@kohana/documents/sql';
import { type Cell, hasTables, isMentioned, isTableName, labelKey, type Table } from '@kohana/documents/tables';
import { useOf } from './asks.ts';
import { needsBoth } from './links.ts';

const MOST_KEYS = 2000;
const FEWEST_SHARED = 3;
/** Their columns would crowd a small model's question. */
const MOST_TABLES = 4;

export async function tablesAt(step: Step, path: string): Promise<Table[]> {
  const document = await step.read(path);
  return hasTables(document) ? document.tables : [];
}

/** None where a file that is meant is not a table. */
export async function sourcesOf(step: Step, host: Host, asked: FileQuestion): Promise<SqlTable[]> {
  const { attachments } = step.turn;
  const files: { file: string; tables: Table[] }[] = [];
  if (attachments.length > 0) {
    if (!attachments.every(({ name }) => isTableName(name))) return [];
    for (const attachment of attachments) {
      const document = await readDocument(host.attachments.pathOf(attachment));
      files.push({ file: attachment.name, tables: hasTables(document) ? document.tables : [] });
    }
  } else {
    const listed = await step.pickFiles({ most: 3, ...asked });
    // After the table, the model may go on to a text of which the request says nothing more.
    const termsOf = async (path: string) => termsHeld(keyTerms(step.request), `${path}\n${await step.peek(path)}`);
    const [first, ...rest] = listed;
    const picked = listed.slice(0, 1);
    for (const file of rest) {
      if (isTableName(file.path)) picked.push(file);
      else if (first && file.words >= 1) {
        const known = await termsOf(first.path);
        if ((await termsOf(file.path)).some((term) => !known.includes(term))) picked.push(file);
      }
    }
    if (!picked.every(({ path }) => isTableName(path))) return [];
    for (const { path } of picked) files.push({ file: path, tables: await tablesAt(step, path) });
  }
  const request = labelKey(step.request);
  const mentions = ({ source }: SqlTable) =>
    [source.sheet, source.sheet, ...source.columns.map(({ name }) => name)].filter((name) =>
      request.includes(labelKey(name)),
    ).length;
  return schemaOf(files)
    .filter(({ source }) => !source.isHidden || request.includes(labelKey(source.sheet)))
    .sort((a, b) => mentions(b) - mentions(a))
    .slice(0, MOST_TABLES);
}

/** The model tends to pick one file of two. A table that lists the same things in other columns is added, if the request uses it. */
export async function withLinked(step: Step, picked: SqlTable[]): Promise<SqlTable[]> {
  const [only, second] = picked;
  if (!only || second || step.turn.attachments.length > 0) return picked;
  const isKey = (cell: Cell, at: number) => cell !== null && (at === 0 || typeof cell === 'string');
  const keys = new Set(only.source.rows.slice(0, MOST_KEYS).flatMap((row) => row.filter(isKey).map(String)));
  const header = only.source.columns.map(({ name }) => name).join();
  for (const { path, words } of step.facts.files
    .filter(({ path }) => isTableName(path) && path !== only.file)
    .slice(0, 2)) {
    const text = await step.peek(path);
    // Small numbers are in any table, and count only where their column is called after this one, as "Member no" is.
    const shortest = overlap(only.source.columns[0]?.name ?? '', path) > 0 ? 1 : 2;
    const shared = new Set(text.split(/[,\n]/).filter((cell) => cell.length >= shortest && keys.has(cell)));
    if (shared.size < FEWEST_SHARED || text.includes(header)) continue;
    const both = schemaOf([
      { file: only.file, tables: [only.source] },
      { file: path, tables: await tablesAt(step, path) },
    ]).slice(0, MOST_TABLES);
    const use = await useOf(step, both);
    // A table of words that the request does not speak of adds nothing, and would drop the rows that it lacks.
    const isSpokenOf = text.split(/[,\n]/).some((cell) => !keys.has(cell) && isMentioned(cell, step.request));
    const isIdle =
      words < 1 && !isSpokenOf && both.slice(1).every(({ columns }) => !columns.some(({ isNumeric }) => isNumeric));
    if ((step.label === 'compare' && use !== 'join') || needsBoth(step, both)) return both;
    return use === 'one' || (use === 'join' && isIdle) ? picked : both;
  }
  return picked;
}
