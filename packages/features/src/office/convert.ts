/** Converts files to another format. The model picks the files and the format; their text never passes through it. */
import { extname } from 'node:path/posix';
import {
  type FileFact,
  formatsNamedIn,
  keyTerms,
  likeliest,
  overlap,
  type Step,
  type StepEnd,
  shortened,
  termsHeld,
} from '@kohana/core';
import { SHEET } from './fill.ts';
import { choice, freeName, nameFor, stemOf } from './names.ts';
import { PDF } from './pages.ts';
import rowsPrompt from './prompts/rows.json' with { type: 'json' };

export const CONVERTIBLE = /\.(?:docx?|wps|pdf|pptx|epub|md|txt|xlsx?|csv)$/i;
const MOST_FILES = 200;
const WITH_COLUMNS_NAMED = 10;
const MAY_BE_NEW = 0.05;
const UNNAMED = 0.02;
const SURE = 0.97;
const EXTENSIONS = { Word: '.docx', PDF: '.pdf', Slides: '.pptx', text: '.txt', Markdown: '.md', other: '' };

/** The model goes on from "the quote for the fence" to another quote, which has only some of the first one's words. */
async function withoutLookalikes(step: Step, files: FileFact[]): Promise<FileFact[]> {
  const terms = keyTerms(step.request).filter((term) => term.length > 1);
  const held = await Promise.all(files.map(async ({ path }) => termsHeld(terms, `${path}\n${await step.peek(path)}`)));
  const [first = []] = held;
  const isLesser = (own: string[] = []) => own.length + 2 <= first.length && own.every((term) => first.includes(term));
  return files.filter(({ named }, at) => files.length > 2 || named > 0 || !isLesser(held[at]));
}

/** A request for the whole of a table seldom names two of its columns. */
async function isOfSomeRows(step: Step, path: string): Promise<boolean> {
  const [header = ''] = /^[^[].*/m.exec(await step.peek(path)) ?? [];
  const named = header.split(',').filter((name) => overlap(name, step.request) === 1);
  const weights = await step.choose(rowsPrompt, shortened(step.request), ['some', 'whole']);
  return likeliest([true, false], weights, [named.length > 1 ? WITH_COLUMNS_NAMED : 1, 1]).item;
}

export async function convert(step: Step): Promise<StepEnd> {
  const formats = Object.keys(EXTENSIONS) as (keyof typeof EXTENSIONS)[];
  // A file is not converted to the format that it has, where the request names another.
  const own = extname(step.facts.likely[0]?.path ?? '').toLowerCase();
  const named = formatsNamedIn(step.request).map((format) => `.${format}`);
  const priors = formats.map((one) => {
    const extension = EXTENSIONS[one];
    if (!own || named.length === 0 || named.includes(own)) return 1;
    if (extension === own) return 0;
    // Nor, as a rule, to a third: the model reads PPT as PDF.
    return /^\.(?:pdf|docx|pptx)$/.test(extension) && !named.includes(extension) ? UNNAMED : 1;
  });
  const extension = EXTENSIONS[await choice(step, 'Into which format?', formats, priors)];
  if (!extension)
    return (await choice(step, 'Into which format?', ['Excel', 'other'])) === 'Excel'
      ? step.runAs('write', step.request)
      : 'loop';
  // A PDF is not converted to one, so some of its pages are meant, or several are to be joined.
  const { likely } = step.facts;
  const isOfPdfs =
    extension === '.pdf' &&
    likely.length > 0 &&
    likely.every(({ path }) => PDF.test(path)) &&
    step.probabilityOf('write') < MAY_BE_NEW * 4;
  const isJoining = likely.length > 1 && step.probabilityOf('join') > step.probabilityOf('pages');
  const asPdfJob = () => step.runAs(isJoining ? 'join' : 'pages', step.request);
  // A PDF may only share a word with the request, which describes another file.
  const isChance = likely.every(({ named }) => named === 0) && step.probabilityOf('convert') >= SURE;
  if (isOfPdfs && !isChance) return asPdfJob();
  const among = ({ path }: { path: string }) => CONVERTIBLE.test(path) && extname(path).toLowerCase() !== extension;
  const picked = await step.pickFiles({
    question: 'Which files are to be converted?',
    most: MOST_FILES,
    among,
    mayBeAbsent: true,
  });
  const files = await withoutLookalikes(step, picked);
  if (isOfPdfs && files.length === 0) return asPdfJob();
  // "A PDF sign saying…" is something to write.
  const mayBeNew =
    !step.isConfirmed &&
    (extension !== '.txt' || files.length === 0) &&
    (step.probabilityOf('write') >= MAY_BE_NEW || files.every(({ words }) => words < 1));
  if (mayBeNew && (await choice(step, 'Is it to be written new, or made of a file?', ['new', 'file'])) === 'new') {
    // The reading was sure of the opposite, and the model has found the file.
    if (files.length > 0 && step.probabilityOf('convert') >= SURE)
      step.askWhich([{ label: 'convert' }, { label: 'write' }]);
    return step.runAs('write', step.request);
  }
  if (files.length === 0) return 'loop';
  const [table, another] = files.map(({ path }) => path);
  if (table && !another && SHEET.test(table) && (await isOfSomeRows(step, table)))
    return step.runAs('write', step.request, table);
  // Slides want an outline, which the model has to write unless the file is one.
  if (extension === '.pptx' && !files.every(({ path }) => path.endsWith('.md')))
    return step.runAs('translate', step.request);
  const calls = [];
  for (const { path } of files) {
    const stem = stemOf(path);
    const target = files.length > 1 ? freeName(step, stem, extension) : await nameFor(step, [path], stem, extension);
    calls.push({ name: 'file', arguments: { action: 'convert', path, target } });
  }
  await step.turn.call(calls);
  return 'done';
}
