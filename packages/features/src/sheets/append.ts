/** Puts the rows of one table onto the end of a like one. The model says whether that is meant and which gets them, and code copies the cells. */
import {
  type FileFact,
  likeliest,
  overlap,
  type Step,
  type StepEnd,
  secondOpinionOn,
  serialFit,
  shortened,
} from '@kohana/core';
import { type Cell, isMentioned, isTableName, labelKey, type Table } from '@kohana/documents/tables';
import prompt from './prompts/append.json' with { type: 'json' };
import { plain } from './result.ts';
import { tablesAt } from './sources.ts';
import { rowsUnder } from './stack.ts';

const MOST_TABLES = 4;
const HEAD_LINES = 4;
const MAY_BE_MEANT = 0.3;
const SURE = 0.6;
const WISHES = ['onto', 'new', 'other'];

const weigh = secondOpinionOn(WISHES, () => import('./prompts/append-examples.json', { with: { type: 'json' } }), 0.25);

/** The best-matching tables that have a header in common with another, in any order of columns. */
async function likeTables({ facts, peek }: Step): Promise<FileFact[]> {
  const files = facts.files.filter(({ path }) => isTableName(path)).slice(0, MOST_TABLES);
  const headsOf = async ({ path }: FileFact) =>
    (await peek(path))
      .split(/^\[Sheet: .*\n/m)
      .flatMap((sheet) => sheet.split('\n', HEAD_LINES))
      .map((line) => line.split(',').map(labelKey).filter(Boolean))
      .filter((cells) => cells.length > 1);
  const heads = await Promise.all(files.map(headsOf));
  const fitsUnder = (own: string[][] = [], other: string[][] = []) =>
    own.some((cells) => other.some((header) => cells.every((cell) => header.includes(cell))));
  return files.filter((_, at) =>
    heads.some((other, rival) => rival !== at && (fitsUnder(heads[at], other) || fitsUnder(other, heads[at]))),
  );
}

/** Those that the request names, or else all that are in view. */
async function sheetsMeant(step: Step, path: string): Promise<Table[]> {
  const tables = await tablesAt(step, path);
  const named = tables.filter(({ sheet }) => isMentioned(sheet, step.request) && !isMentioned(sheet, path));
  return named.length > 0 ? named : tables.filter(({ isHidden }) => !isHidden);
}

export async function appendIfMeant(step: Step): Promise<StepEnd> {
  const request = shortened(step.request);
  const files = await likeTables(step);
  if (files.length < 2 || ((await weigh(request))[0] ?? 0) < MAY_BE_MEANT) return 'pass';
  const paths = files.map(({ path }) => path);
  const question = `${paths.join('\n')}\nRequest: ${request}`;
  const own = await step.choose(prompt, question, WISHES);
  const [onto = 0] = await weigh(request, own);
  // Another file would change, so the second opinion alone is not enough.
  if (onto < SURE || (own.at(-1) ?? 0) >= 0.5) return 'pass';
  const from = likeliest(paths, await step.choose(prompt, question, paths, 'onto\nFrom:')).item;
  const others = paths.filter((path) => path !== from);
  const to = likeliest(others, await step.choose(prompt, question, others, `onto\nFrom: ${from}\nTo:`)).item;
  if (serialFit(to, step.request) === 'other') return 'pass';
  const [sources, targets] = [await sheetsMeant(step, from), await sheetsMeant(step, to)];
  const fits = targets.flatMap((target) =>
    sources.flatMap((source) => {
      const rows = rowsUnder(
        target.columns.map(({ name }) => name),
        source,
      );
      return rows ? { source, target, rows } : [];
    }),
  );
  const [fit, rival] = fits;
  if (!fit) return 'pass';
  if (rival) {
    const names = [...new Set(fits.flatMap(({ source, target }) => [source.sheet, target.sheet]))];
    const said = {
      zh: `有几张工作表的列都对得上（${names.join('、')}），还没有改。请说从哪一张加到哪一张。`,
      en: `Several sheets have those columns (${names.join(', ')}), so nothing was changed. Say from which sheet to which.`,
    };
    step.turn.reply(plain(said[step.turn.language]));
    return 'done';
  }
  const { target, rows } = fit;
  const isNamed = (cell: Cell) =>
    typeof cell === 'string' && isMentioned(cell, step.request) && overlap(cell, `${from} ${to}`) === 0;
  const named = rows.filter((row) => row.some(isNamed));
  const change = { do: 'add_rows', rows: named.length > 0 ? named : rows, sheet: target.name };
  await step.turn.call([{ name: 'edit', arguments: { path: to, old_text: '', new_text: '', change } }]);
  return 'done';
}
