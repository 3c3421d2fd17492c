/** Merges PDFs, and keeps, drops or splits their pages. The result is always a new file. */
import { dirname, join } from 'node:path/posix';
import {
  clip,
  foldName,
  inOrderOfJoining,
  keyTerms,
  numberOf,
  overlap,
  quotationsIn,
  type Safety,
  type Step,
  type StepEnd,
  shortened,
  termsHeld,
} from '@kohana/core';
import { loadFile } from '@kohana/documents';
import { choice, detail, freeName, nameFor, stemOf } from './names.ts';
import countPrompt from './prompts/page-count.json' with { type: 'json' };

export const PDF = /\.pdf$/i;
const MOST_FILES = 200;
const SURE_OF_JOINING = 0.85;
const MOST_PAGES_SHOWN = 6;

const MOST_NAMED_PARTS = 8;
const JOBS = ['keep', 'drop', 'parts', 'each'] as const;
type Job = (typeof JOBS)[number];

const RANGES = 'root ::= range ("," range)*\nrange ::= [1-9] [0-9]{0,3} ("-" [1-9] [0-9]{0,3})?';

const isPdf = ({ path }: { path: string }) => PDF.test(path);

export async function mergePdfs(step: Step): Promise<StepEnd> {
  const { files } = step.facts;
  if (!files.some((file) => isPdf(file) && file.score === files[0]?.score)) return 'pass';
  const listed = await step.pickFiles({
    question: 'Which files are to be joined, in order?',
    least: 2,
    most: MOST_FILES,
  });
  // The model may pass over a PDF for another sort of file that the request fits no better.
  const passedOver = files.find((file) => isPdf(file) && !listed.some(({ path }) => path === file.path));
  const stray = passedOver && listed.find((file) => !isPdf(file) && file.named === 0 && file.score <= passedOver.score);
  const picked = listed.map((file) => (passedOver && file === stray ? passedOver : file));
  const paths = picked.every(isPdf) ? await inOrderOfJoining(step, picked) : [];
  const [path, ...others] = paths;
  if (!path || others.length === 0) return 'pass';
  // With only two PDFs there, both are picked, though the request may be for pages of one.
  const isOneMeant =
    picked.length === 2 &&
    (step.facts.likely.length === 1 || picked.filter(({ words }) => words >= 1).length === 1) &&
    step.probabilityOf('join') < SURE_OF_JOINING;
  if (isOneMeant && !step.isConfirmed) step.askWhich([{ label: 'pages' }, { label: 'join' }]);
  const target = await nameFor(
    step,
    paths,
    join(dirname(path), { zh: '合并', en: 'merged' }[step.turn.language]),
    '.pdf',
  );
  await step.turn.call([{ name: 'file', arguments: { action: 'merge', path, others, target } }]);
  return 'done';
}

/** `[1, 2, 3, 5]` as `1-3,5`. */
function spelled(pages: number[]): string {
  const starts = pages.filter((page) => !pages.includes(page - 1));
  const endOf = (start: number) => pages.find((page) => page >= start && !pages.includes(page + 1));
  return starts.map((start) => (endOf(start) === start ? `${start}` : `${start}-${endOf(start)}`)).join(',');
}

/** A page may be asked for by what is on it, so the model sees how those begin that share most with the request. */
function contentsOf(pages: string[], request: string): string {
  const listed = pages
    .map((text, at) => ({ at, share: overlap(request, text), start: clip(text.replace(/\s+/g, ' ').trim(), 40) }))
    .sort((a, b) => b.share - a.share)
    .slice(0, MOST_PAGES_SHOWN)
    .sort((a, b) => a.at - b.at);
  return listed.map(({ at, start }) => `Page ${at + 1}: ${start}\n`).join('');
}

/** The pages whose own titles the request gives. The first page's is that of the whole. */
function pagesTitled(pages: string[], request: string): number[] {
  const titles = pages.map((text) => foldName(/[^#\s].*/.exec(text)?.[0] ?? ''));
  const isGiven = (title: string) => title.length > 1 && foldName(request).includes(title);
  const isOwn = (title: string) => titles.filter((other) => other.includes(title)).length === 1;
  return titles.flatMap((title, at) => (at > 0 && isGiven(title) && isOwn(title) ? at + 1 : []));
}

/** The pages after the first that have a word of the request which no other page has. */
function pagesWithOwnWord(pages: string[], request: string): number[] {
  const held = pages.map((text) => termsHeld(keyTerms(request), text).filter((term) => !/\d/.test(term)));
  const isOwn = (term: string) => held.filter((terms) => terms.includes(term)).length === 1;
  return held.flatMap((terms, at) => (at > 0 && terms.some(isOwn) ? at + 1 : []));
}

/** Asked for a list, the model goes on to pages that were not to be handed out. */
async function isOnePage(step: Step): Promise<boolean> {
  const [one = 0] = await step.choose(countPrompt, shortened(step.request), ['one', 'more']);
  return one >= 0.5;
}

/** One for each part, in turn; none unless the request gives them all. */
async function namesOfParts(step: Step, stem: string, count: number): Promise<string[]> {
  const fits = (names: string[]) => new Set(names).size === count && names.length === count;
  const isName = (name: string) =>
    name !== '' && !stem.includes(name) && !/[/\\]/.test(name) && step.request.includes(name);
  const quoted = quotationsIn(step.request).filter(isName);
  if (fits(quoted) || count > MOST_NAMED_PARTS) return fits(quoted) ? quoted : [];
  const said = (await detail(step, 'What names does it give the parts?'))
    .replaceAll('.pdf', '')
    .split(/ *[,，、] *(?:and )?| and /)
    .filter(isName);
  return fits(said) ? said : [];
}

/** Undefined where the model names no pages. */
async function pagesAskedFor(step: Step, path: string, count: number, job: Job): Promise<string | undefined> {
  const texts = (await step.read(path)).text.split(/^\[Page \d+\]$/m).slice(1);
  const question = `${contentsOf(texts, step.request)}The PDF has pages 1-${count}. Which pages does the request name?`;
  // The model may take 第三页 for page 2.
  const request = step.request.replace(/(?<=第)[一二三四五六七八九十百]+/g, (numeral) => String(numberOf(numeral)));
  const pages = /^\d[\d\s,-]*/.exec(await detail({ ...step, request }, question, RANGES))?.[0].trim();
  const titled =
    /\d/.test(step.request) || (job === 'parts' && pages?.includes('-')) ? [] : pagesTitled(texts, step.request);
  // Asked for one page by what is on it, the model may count up to that page.
  const listed = pages?.split(',').map(Number) ?? [];
  const spoken = listed.filter((page) => page > 1 && overlap(step.request, texts[page - 1] ?? '') > 0);
  const isCounting =
    listed.length > 2 &&
    listed.every((page, at) => page === at + 1) &&
    !/[\d二两三四五六七八九十]|\b(?:first|two|three|four|five)\b/i.test(step.request);
  // Among pages of one form, as a bank's slips are, it goes on past the one that alone has words of the request.
  const held = texts.map((text) => termsHeld(keyTerms(step.request), text).length);
  const [own, rival] = listed.filter((page) => (held[page - 1] ?? 0) > Math.min(...held));
  const isOneForm = new Set(texts.map((text) => text.trim().split('\n')[0])).size === 1;
  if (isOneForm && own && !rival && !/\d/.test(step.request)) return String(own);
  if (job === 'keep' && isCounting && spoken.length === 1 && spoken[0] === listed.length) return String(listed.length);
  const [sole, second] = job === 'keep' && listed.length > 1 ? pagesWithOwnWord(texts, step.request) : [];
  if (sole && !second && (await isOnePage(step))) return String(sole);
  // The model knows how many pages are meant better than which.
  return titled.length > 0 && titled.length === pages?.split(',').length && !pages.includes('-')
    ? spelled(titled)
    : pages;
}

export async function takePages(step: Step, safety: Safety): Promise<StepEnd> {
  const { turn } = step;
  const [file] = await step.pickFiles({ question: 'Which PDF are the pages taken from?', among: isPdf });
  if (!file) return 'loop';
  const { path } = file;
  const { openPdf, rangesIn } = await import('@kohana/documents/pdf/pages');
  const pdf = await openPdf(await loadFile(await (await safety.guardFor(turn.chat)).resolve(path, 'read')));
  // One page cannot be split, so with another PDF in view the two are more likely to be joined.
  if (pdf.count === 1 && !step.isConfirmed && step.facts.files.filter(isPdf).length > 1)
    step.askWhich([{ label: 'join' }, { label: 'pages' }]);
  const all = Array.from({ length: pdf.count }, (_, at) => at + 1);
  let job = await choice(step, 'What is done with the pages?', [...JOBS]);
  let pages = job === 'each' ? undefined : await pagesAskedFor(step, path, pdf.count, job);
  if (job !== 'each' && !pages) return 'loop';
  const named = new Set(pages ? rangesIn(pages, pdf).flat() : all);
  // The whole of it, again and again, is no way to split it.
  if (job === 'parts' && pages?.split(',').every((range) => range === `1-${pdf.count}`))
    [job, pages] = ['each', undefined];
  if (job === 'drop') pages = spelled(all.filter((page) => !named.has(page)));
  const stem = stemOf(path);
  // Parts are of the whole, so a few pages that are named make one extract.
  const isOneFile =
    job === 'parts'
      ? named.size < pdf.count &&
        pages?.split(',').every((range, _, { length }) => length === 1 || !range.includes('-'))
      : job !== 'each';
  const ranges = pages?.split(',') ?? all.map(String);
  const names =
    ranges.length > 1 && ['parts', 'each'].includes(job) ? await namesOfParts(step, stem, ranges.length) : [];
  const split = (range: string | undefined, target: string) => ({
    name: 'file',
    arguments: { action: 'split', path, pages: range, target },
  });
  // Pages that are taken out by their titles are not named after them.
  if (names.length > 0 && (!isOneFile || quotationsIn(step.request).length > 1)) {
    await turn.call(
      names.map((name, at) => split(ranges[at], freeName(step, join(dirname(path), stemOf(name)), '.pdf'))),
    );
    return 'done';
  }
  const target = isOneFile
    ? await nameFor(step, [path], `${stem}-${pages}`.slice(0, stem.length + 30), '.pdf')
    : freeName(step, stem, '');
  await turn.call([split(pages, target)]);
  return 'done';
}
