/** Makes a new table: from a query where there are tables to start from, and otherwise from rows that the model writes. */
import { basename, dirname, extname, join } from 'node:path/posix';
import {
  excerptRules,
  type FileFact,
  figuresIn,
  foldName,
  formatsNamedIn,
  type Host,
  KohanaError,
  overlap,
  type Step,
  type StepEnd,
  shortened,
  verbatim,
} from '@kohana/core';
import { type SqlTable, schemaOf } from '@kohana/documents/sql';
import { type Cell, isTableName, labelKey } from '@kohana/documents/tables';
import { asksFor } from './asks.ts';
import { changeAt } from './change.ts';
import { Form } from './form.ts';
import { tablesAlike } from './grammar.ts';
import changePrompt from './prompts/change.json' with { type: 'json' };
import prompt from './prompts/workbook.json' with { type: 'json' };
import { query } from './query.ts';
import { countedLine, markdownTable } from './result.ts';
import { sourcesOf, tablesAt, withLinked } from './sources.ts';
import { stacked, withOrigins } from './stack.ts';
import { wantsColumn, wishOf } from './wish.ts';

const MAY_BE_TEXT = 0.15;
const SURE_OF_OPERATION = 0.6;
const MAY_BE_MERGE = 0.05;
const MOST_JOINED = 200;
const MOST_ROWS = 200_000;
const MATERIAL_CHARACTERS = 4000;
/** As much as `excerptRules` takes in whole. */
const LONGEST_COPIED = 200;
const SOURCE_QUESTION = 'Which files hold what goes into the table?';

/** Rows of a table may be wanted as a PDF or in Word. Where such a file is at hand, its format is only the source's. */
function extensionFor({ facts: { likely }, request, turn }: Step): string {
  const isOfTables =
    likely.length > 0 && likely.every(({ path }) => isTableName(path)) && turn.attachments.length === 0;
  const format = isOfTables && formatsNamedIn(request).find((one) => one !== 'pptx');
  return `.${format || 'xlsx'}`;
}

/** In a folder that is there or that the request names, and never the name of a file that is there. */
function freePath(step: Step, written: string): string {
  const { facts, request } = step;
  const clean = written.replace(/[<>:"|?*`\\\p{Cc}]|\.\.+/gu, '').replace(/^[\s./]+/, '');
  const extension = /\.csv$/i.test(clean) && /csv/i.test(request) ? '.csv' : extensionFor(step);
  const folder = dirname(clean);
  const isMeant =
    foldName(request).includes(foldName(folder)) || facts.files.some(({ path }) => path.startsWith(`${folder}/`));
  const stem = join(isMeant ? folder : '.', basename(clean, extname(clean)).slice(0, 80) || 'table');
  let path = stem + extension;
  for (let copy = 2; facts.files.some((file) => foldName(file.path) === foldName(path)); copy++)
    path = `${stem} (${copy})${extension}`;
  return path;
}

/** The model likes to name a Chinese table in English. */
async function pathFor(form: Form): Promise<string> {
  const { said, step } = form;
  const name = await form.write('Name:');
  if (step.turn.language !== 'zh' || /\p{sc=Han}/u.test(name) || form.holds(basename(name, extname(name))))
    return freePath(step, name);
  form.said = said;
  return freePath(step, await form.write('Name:', String.raw`root ::= " " [\u4e00-\u9fff]{2,12} ".xlsx\n"`));
}

function noRows(counted: string): KohanaError {
  return new KohanaError('NOTHING_DONE', {
    zh: `没有符合的行，所以没有保存新表。算法：${counted}。`,
    en: `No row matches, so no table was saved. Counted: ${counted}.`,
  });
}

function tooLong(): KohanaError {
  return new KohanaError('TOO_LARGE', {
    zh: '内容太多，一次放不进这张表，所以没有保存。请分几次来做。',
    en: 'That is too much for one table made this way, so nothing was saved. Ask for it in parts.',
  });
}

/** Of 瓷砖东鹏门店 the model may make a cell, and then another of 东鹏门店. */
const withoutEcho = (row: string) => row.replace(/(?<=\| \p{sc=Han}{2,20}?)(\p{sc=Han}{2,20}) \| \1 \|/u, ' | $1 |');

async function writtenRows(step: Step, form: Form): Promise<string> {
  const { facts, turn, request } = step;
  const isDictated = figuresIn(request).length > 2;
  const mayHaveSource = isDictated ? facts.likely.some(({ named }) => named >= 0.5) : facts.files.length > 0;
  // Beside a table that the request speaks of, a text of which it says nothing is no source.
  const hasTable = facts.likely.some(({ path }) => isTableName(path));
  const among = ({ path, words }: FileFact) => !isTableName(path) && (!hasTable || words > 0);
  const source = mayHaveSource
    ? await step.pickFiles({ question: SOURCE_QUESTION, most: 3, mayBeAbsent: true, among })
    : [];
  const material = turn.notes
    .filter(({ kind }) => kind === 'attachment' || kind === 'transcript')
    .map(({ text }) => text);
  for (const { path } of source) material.push(`File ${path}:\n${(await step.read(path)).text}`);
  // A document's own table is copied by code, however long it is.
  const [own, second] = material.join('\n').match(/(?:^\|.*\|(?:\n|$)){3,}/gm) ?? [];
  if (own && !second && !(await asksFor(step, 'some'))) return own.trim();
  if (material.join('').length > MATERIAL_CHARACTERS) throw tooLong();
  const question = [...material, `Request: ${request}`].join('\n\n');
  const write = async (start: string, grammar?: string) => {
    const replyStart = `${form.said}${start}|`;
    const stopWhen = (text: string) => /\|\s*\n[^|]/.test(text.slice(replyStart.length));
    const constraint = grammar ? { grammar } : undefined;
    const { text, reason } = await step.complete(prompt, question, {
      replyStart,
      stopWhen,
      constraint,
      cutLoops: true,
    });
    if (reason !== 'stop') throw tooLong();
    // A currency that nobody named is the model's own.
    const own = /[$£€¥￥]|dollar|pound|euro/i.test(question) ? text : text.replace(/[$£€¥￥](?=\d)/g, '');
    return own.split('\n').filter((line) => line.startsWith('|'));
  };
  const [header = '', ...rows] = await write('');
  const isOwn = (cells: string[]) => {
    const names = cells.filter((cell) => /\p{L}/u.test(cell));
    return names.filter((cell) => overlap(cell, question) === 0).length > names.length / 2;
  };
  const given = material.length > 0 ? material.join('\n') : request;
  const columnAt = (at: number) => rows.map((row) => row.split('|')[at] ?? '');
  // A table that is all in other words than its material is a translation, as may have been asked.
  const isAllOwn = isOwn(rows.flatMap((row) => row.split('|')));
  const isRespelt = isOwn(columnAt(1)) && !isAllOwn && given.length <= LONGEST_COPIED;
  if (!(material.length > 0 ? isRespelt : isDictated && isAllOwn)) return [header, ...rows.map(withoutEcho)].join('\n');
  // The model has translated or replaced the names that it was given, so it is held to those words.
  const cells = `(" " excerpt " |"){${header.split('|').length - 2}}`;
  const grammar = `root ::= ${cells} ("\\n|" ${cells})* "\\n"?\n${excerptRules(given)}`;
  return (await write(`${header}\n`, grammar)).join('\n');
}

/** Half of its cells are in neither the request nor a text that it is about. */
async function isMadeUp({ request, facts, peek, turn }: Step, table: string): Promise<boolean> {
  const texts = await Promise.all(facts.files.slice(0, 3).map(({ path }) => (isTableName(path) ? '' : peek(path))));
  const known = labelKey([request, ...texts, ...turn.notes.map(({ text }) => text)].join(' '));
  const cells = table
    .split('\n')
    .slice(1)
    .flatMap((row) => row.split('|').filter((cell) => /[\p{L}\d]/u.test(cell)));
  return cells.filter((cell) => !known.includes(labelKey(cell))).length >= Math.max(1, cells.length / 2);
}

/** A page has no formulas, so each figure of the model's total line gives way to its column's sum. */
function withSums(totalLine: string, rows: string): string {
  const cells = rows
    .split('\n')
    .slice(1)
    .map((row) => row.split('|'));
  const amountIn = (cell = '') => (figuresIn(cell)[0] ?? 0) * (/^\s*[-−]/.test(cell) ? -1 : 1);
  const sumAt = (at: number) => cells.reduce((sum, row) => sum + amountIn(row[at]), 0);
  return totalLine
    .split('|')
    .map((cell, at) => cell.replace(/-?\d[\d,.]*/, () => String(Number(sumAt(at).toPrecision(14)))))
    .join('|');
}

function tableText({ header, rows }: { header: string[]; rows: Cell[][] }): string {
  return markdownTable(header, rows, (cell) =>
    String(cell ?? '')
      .replaceAll('|', '\\|')
      .replaceAll('\n', ' '),
  );
}

async function save({ turn }: Step, path: string, table: string) {
  const content = path.endsWith('.csv') ? (await import('@kohana/documents/sheets')).asCsv(table) : table;
  return turn.call([{ name: 'write', arguments: { path, content } }]);
}

/** Files that are not all tables are left to the general step. Tables that have little in common cannot be stacked. */
async function joinTables(step: Step): Promise<StepEnd | 'unlike'> {
  const picked = await step.pickFiles({
    question: 'Which files are to be joined, in order?',
    least: 2,
    most: MOST_JOINED,
  });
  if (!picked.every(({ path }) => isTableName(path))) return 'pass';
  const files = [];
  for (const { path } of picked) files.push({ file: path, tables: await tablesAt(step, path) });
  const sources = schemaOf(files).filter(({ source }) => !source.isHidden);
  const joined = stacked(sources);
  if (!joined) return 'unlike';
  const adding = new Form(step, changePrompt, `1: ${joined.header.join(' | ')}\nRequest: ${step.request}`);
  adding.said = 'Do: add column\n';
  const isMarked = await wantsColumn(step);
  const table = isMarked ? withOrigins(joined, sources, await adding.writeName('Name:', joined.header)) : joined;
  const distinct = [...new Map(table.rows.map((row) => [row.map(labelKey).join('\0'), row])).values()];
  const rows = distinct.length < table.rows.length && (await asksFor(step, 'once')) ? distinct : table.rows;
  const form = new Form(step, prompt, `Request: ${shortened(step.request)}`);
  form.said = 'Make: table\n';
  await save(step, await pathFor(form), tableText({ ...table, rows }));
  return 'done';
}

async function isPartOfTable(step: Step): Promise<boolean> {
  if (step.label === 'join') return asksFor(step, 'grouped');
  return (await asksFor(step, 'some')) || asksFor(step, 'condition');
}

/** The model takes a new sheet for a split, but that needs a column to go by. */
function isOfMerging(sheets: SqlTable[], chance: number, request: string): boolean {
  const namesColumn = sheets[0]?.columns.some(({ label, isNumeric }) => !isNumeric && overlap(label, request) > 0);
  return tablesAlike(sheets).length > 1 && (chance >= MAY_BE_MERGE || !namesColumn);
}

export async function create(step: Step, host: Host): Promise<StepEnd> {
  const { turn, facts, request } = step;
  if (formatsNamedIn(request).includes('pptx') && !facts.files.some(({ path }) => /\.pptx$/i.test(path))) return 'pass';
  // An extract reads much like a copy or a joining.
  const isExtract = step.label === 'copy' || step.label === 'join';
  const existing = facts.likely.find(({ path }) => /\.xlsx$/i.test(path));
  // So does the joining or splitting of one workbook's sheets.
  if (existing && step.label === 'join' && facts.likely.filter(({ path }) => isTableName(path)).length === 1) {
    const chanceOf = await wishOf(step);
    const [toMerge, toSplit] = [chanceOf('merge sheets'), chanceOf('split into sheets')];
    if (toMerge + toSplit >= SURE_OF_OPERATION && !(toSplit > toMerge && (await asksFor(step, 'apart')))) {
      const sheets = schemaOf([{ file: existing.path, tables: await tablesAt(step, existing.path) }]);
      const isMerge = isOfMerging(sheets, toMerge, request);
      return changeAt(step, existing.path, isMerge ? 'merge sheets' : 'split into sheets');
    }
  }
  // A new sheet for the rows of the others reads like a new table.
  const book = facts.files.slice(0, 1).find(({ path }) => /\.xlsx$/i.test(path));
  if (book && step.label === 'write' && (await step.peek(book.path)).split('[Sheet: ').length > 2) {
    const chanceOf = await wishOf(step);
    const isOfSheets = chanceOf('merge sheets') + chanceOf('split into sheets') >= SURE_OF_OPERATION;
    const sheets = isOfSheets ? schemaOf([{ file: book.path, tables: await tablesAt(step, book.path) }]) : [];
    const isMerge = isOfMerging(sheets, chanceOf('merge sheets'), request);
    if (isMerge && !(await asksFor(step, 'apart'))) return changeAt(step, book.path, 'merge sheets');
  }
  if (isExtract && !(await isPartOfTable(step))) {
    const end = step.label === 'join' ? await joinTables(step) : 'pass';
    if (end !== 'unlike') return end;
  }
  const form = new Form(step, prompt, `Request: ${shortened(request)}`);
  const hasSource = [...facts.likely.map((file) => file.path), ...turn.attachments.map(({ name }) => name)].some(
    isTableName,
  );
  // Rows that neither the request nor a query gives would be invented.
  const forExtract = hasSource ? ((request.match(/\d+/g) ?? []).length < 2 ? 5 : 1) : 0.1;
  const kinds = isExtract ? ['extract'] : ['table', 'extract', 'chart', 'text'];
  const forText = (await form.weigh('Make:', kinds))[kinds.indexOf('text')] ?? 0;
  const kind = await form.pick('Make:', kinds, (one) => (one === 'extract' ? forExtract : 1));
  if (kind === 'text') return 'pass';
  if (kind === 'chart' && existing) return changeAt(step, existing.path, 'chart');
  const path = await pathFor(form);
  const own = kind === 'table' ? await writtenRows(step, form) : undefined;
  // Beside a table in the folder, the model makes one row of a letter or an IOU.
  const isOneRow = own?.split('\n').filter((line) => /^\|.*[^-:| ]/.test(line)).length === 2;
  if (isOneRow && step.label === 'write' && forText >= MAY_BE_TEXT) return 'pass';
  const isFromTable = hasSource && (own === undefined || (await isMadeUp(step, own)));
  // Rows that were made up are not saved for want of a table among the files picked.
  const among = own === undefined ? undefined : (file: { path: string }) => isTableName(file.path);
  const tables = isFromTable
    ? await withLinked(step, await sourcesOf(step, host, { question: SOURCE_QUESTION, among }))
    : [];
  const result = tables.length > 0 ? await query(step, tables, MOST_ROWS) : undefined;
  if (result?.isCut) throw tooLong();
  // All of a table is a copy of its file, which keeps its type and its look.
  const [{ source } = {}, other] = tables;
  const isWhole =
    result && result.rows.length === source?.rows.length && result.header.length === source.columns.length;
  if (
    step.label === 'copy' &&
    isWhole &&
    !other &&
    !result.isRanking &&
    result.rows.every((row, at) => row[0] === source.rows[at]?.[0])
  )
    return 'pass';
  // A word of the copy's name was taken for a condition, which no row meets.
  if (step.label === 'copy' && result?.caveat && !(await asksFor(step, 'some'))) return 'pass';
  if (result?.rows.length === 0) throw noRows(result.counted);
  const table = result ? tableText(result) : (own ?? (await writtenRows(step, form)));
  // The model cannot add up, so a total that it wrote is made again as a formula.
  const [totalLine = '', label] =
    (!result && /\n\|[ *]*(合计|总计|总额|共计|(?:grand )?total)[ *]*\|.*$/i.exec(table)) || [];
  const rows = table.slice(0, table.length - totalLine.length);
  const [outcome] = await save(step, path, isTableName(path) ? rows : rows + withSums(totalLine, rows));
  if (outcome?.status !== 'ok') return 'done';
  const change = { do: 'add_total', label };
  if (label && isTableName(path))
    await turn.call([{ name: 'edit', arguments: { path, old_text: '', new_text: '', change } }]);
  if (result?.caveat) turn.warn(verbatim(result.caveat));
  if (result) turn.reply(countedLine(result, turn.language));
  return kind === 'chart' && path.endsWith('.xlsx') ? changeAt(step, path, 'chart') : 'done';
}
