/** Fills a Word template: once for each row of a sheet, or once from the message. The template stays as it is, unless the message says otherwise. */
import {
  clausesIn,
  foldName,
  likeliest,
  type Step,
  type StepEnd,
  secondOpinionOn,
  shortened,
  warnOfBlanks,
  withoutUnit,
  wordsForBlank,
} from '@kohana/core';
import { choice, nameFor, stemOf } from './names.ts';
import whomPrompt from './prompts/fill.json' with { type: 'json' };
import placePrompt from './prompts/in-place.json' with { type: 'json' };
import { WORD } from './proofread.ts';

export const SHEET = /\.(?:xlsx?|csv)$/i;
const FILLED_OVER_OTHER = 3;
const WITH_FITTING_SHEET = 5;
const SURE_OF_PLACE = 0.75;
const MOST_SHEETS = 20;
const MOST_BLANKS = 40;
const SHOWN_CHARACTERS = 2000;

const nameOf = (blank: string) => foldName(blank.replace(/^[{«<【[]+|[}»>】\]]+$/g, ''));

async function pick(step: Step, type: RegExp, question: string): Promise<string | undefined> {
  const among = ({ path }: { path: string }) => type.test(path);
  const all = step.facts.files.filter(among);
  return (all.length === 1 ? all : await step.pickFiles({ question, among }))[0]?.path;
}

/** The one row of a sheet that the request names, by its columns' folded names. */
async function rowNamed(step: Step): Promise<Map<string, string> | undefined> {
  const { hasTables, isMentioned } = await import('@kohana/documents/tables');
  const [sheet] = step.facts.files.filter(({ path, words }) => SHEET.test(path) && words >= 1);
  const document = sheet && (await step.read(sheet.path));
  const records = document && hasTables(document) ? document.tables.slice(0, 1).flatMap(document.recordsOf) : [];
  // "Mrs Winslade" is Hester Winslade.
  const names: string[] = step.request.match(/(?<=[a-z.] )[A-Z][a-z]{2,}\b/g) ?? [];
  const isNamed = (cell: string, at: number) =>
    /\p{L}/u.test(cell) &&
    (isMentioned(cell, step.request) || (at === 0 && cell.split(' ').some((word) => names.includes(word))));
  const [record, second] = records.filter((one) => [...one.values()].slice(0, 2).some(isNamed));
  return record && !second ? new Map([...record].map(([name, value]) => [foldName(name), value])) : undefined;
}

function withValue(text: string, blank: string, value: string): string {
  return text.split(blank).reduce((all, part) => all + withoutUnit(value, part) + part);
}

const PLACES = ['itself', 'copy'];
const weighPlaces = secondOpinionOn(
  PLACES,
  () => import('./prompts/in-place-examples.json', { with: { type: 'json' } }),
);

/** A template is worth keeping, so the model and the second opinion must both read that it is to be written over. */
async function isInPlace(step: Step): Promise<boolean> {
  for (const clause of clausesIn(shortened(step.request)))
    if (((await weighPlaces(clause))[0] ?? 0) >= SURE_OF_PLACE) {
      const [itself = 0] = await step.choose(placePrompt, shortened(step.request), PLACES);
      return itself >= 0.5;
    }
  return false;
}

/** A value is the row's, or the user's own words. A blank for which they gave none stays, and is named; with `mayPass`, most must have one. */
async function fillFromMessage(step: Step, path: string, row?: Map<string, string>, mayPass = false): Promise<StepEnd> {
  const { turn, request } = step;
  const { blanksIn } = await import('@kohana/documents/docx/change');
  const { text, body = text } = await step.read(path);
  const blanks = blanksIn(body).slice(0, MOST_BLANKS);
  if (blanks.length === 0) return step.runAs('edit', request, path);
  const left: string[] = [];
  let [said, filled] = ['', body];
  for (const blank of blanks) {
    // A dash in the sheet says that there is no value.
    const value =
      row?.get(nameOf(blank))?.replace(/^-$/, '') ?? (await wordsForBlank(step, body, request, said, blank));
    said += `${blank} = ${value || '-'}\n`;
    if (value === '') left.push(blank);
    else filled = withValue(filled, blank, value);
  }
  if (filled === body || (mayPass && left.length * 2 > blanks.length)) return 'pass';
  const usual = stemOf(path) + { zh: '-已填', en: ' filled' }[turn.language];
  const target = (await isInPlace(step)) ? path : await nameFor(step, [path], usual, '.docx');
  const [copied] =
    target === path ? [] : await turn.call([{ name: 'file', arguments: { action: 'copy', path, target } }]);
  if (target !== path && copied?.status !== 'ok') return 'done';
  await turn.call([{ name: 'edit', arguments: { path: target, old_text: body, new_text: filled } }]);
  if (left.length > 0) warnOfBlanks(step, left);
  return 'done';
}

/** Those that have a column for most of the template's blanks. */
async function sheetsFitting(step: Step, template: string): Promise<string[]> {
  const { blanksIn } = await import('@kohana/documents/docx/change');
  const names = blanksIn((await step.read(template)).text).map(nameOf);
  const fitting = [];
  for (const { path } of step.facts.files.filter((file) => SHEET.test(file.path)).slice(0, MOST_SHEETS)) {
    const cells = (await step.peek(path)).slice(0, SHOWN_CHARACTERS).split(/[,\n]/).map(foldName);
    if (names.filter((name) => cells.includes(name)).length * 2 > names.length) fitting.push(path);
  }
  return fitting;
}

export async function fillTemplate(step: Step): Promise<StepEnd> {
  const path = await pick(step, WORD, 'Which file is the template?');
  if (!path) return 'loop';
  const hasSheet = step.facts.files.some((file) => SHEET.test(file.path));
  const row = await rowNamed(step);
  if (row || !hasSheet) return fillFromMessage(step, path, row);
  const fitting = await sheetsFitting(step, path);
  const whom = ['everyone', 'someone'];
  const weights = await step.choose(whomPrompt, shortened(step.request), whom);
  if (likeliest(whom, weights, [fitting.length > 0 ? WITH_FITTING_SHEET : 1, 1]).item === 'someone') {
    const end = await fillFromMessage(step, path, undefined, fitting.length > 0);
    if (end !== 'pass' || fitting.length === 0) return end;
  }
  const sheet =
    fitting.length === 1 ? fitting[0] : await pick(step, SHEET, 'Which file lists the rows to fill it from?');
  if (!sheet) return 'loop';
  const target = await nameFor(step, [path, sheet], stemOf(path), '');
  await step.turn.call([{ name: 'file', arguments: { action: 'fill', path, others: [sheet], target } }]);
  return 'done';
}

/** "Make one for Ann from the template" reads like a new piece, a change or a copy, so the model is asked with its blanks in view. */
export async function fillIfMeant(step: Step): Promise<StepEnd> {
  const file = step.facts.likely.find(({ path }) => WORD.test(path));
  if (!file || step.isConfirmed || step.chosenFile) return 'pass';
  const blanks = (await import('@kohana/documents/docx/change')).blanksIn(await step.peek(file.path));
  const question = `${file.path} has the blanks ${blanks.slice(0, 8).join(' ')}. Is a filled copy wanted, or something else?`;
  if (blanks.length < 2) return 'pass';
  const row = step.label === 'edit' ? undefined : await rowNamed(step);
  if (row) return fillFromMessage(step, file.path, row);
  // A new file beside a template is most likely a filled one.
  const priors = [step.label === 'edit' ? 1 : FILLED_OVER_OTHER, 1];
  return (await choice(step, question, ['copy', 'else'], priors)) === 'else'
    ? 'pass'
    : step.runAs('fill', step.request);
}
