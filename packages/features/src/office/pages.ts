/** Merges PDFs, and keeps, drops or splits their pages. The result is always a new file. */
import { dirname, join } from 'node:path/posix';
import { byName, clip, overlap, type Safety, type Step, type StepEnd } from '@kohana/core';
import { loadFile } from '@kohana/documents';
import { choice, detail, freeName, nameFor, stemOf } from './names.ts';

export const PDF = /\.pdf$/i;
const MOST_FILES = 200;
const SURE_OF_JOINING = 0.85;
const MOST_PAGES_SHOWN = 6;
/** Past this many, files are taken in the order of their names. */
const MOST_ORDERED = 6;

const RANGES = 'root ::= range ("," range)*\nrange ::= [1-9] [0-9]{0,3} ("-" [1-9] [0-9]{0,3})?';

const isPdf = ({ path }: { path: string }) => PDF.test(path);

export async function mergePdfs(step: Step): Promise<StepEnd> {
  const { files } = step.facts;
  if (!files.some((file) => isPdf(file) && file.score === files[0]?.score)) return 'pass';
  const picked = await step.pickFiles({
    question: 'Which files are to be joined, in order?',
    least: 2,
    most: MOST_FILES,
  });
  const paths = picked.map(({ path }) => path);
  const [path, ...others] = paths.length > MOST_ORDERED ? paths.toSorted(byName) : paths;
  if (!path || others.length === 0 || !picked.every(isPdf)) return 'pass';
  // With only two PDFs there, both are picked, though the request may be for pages of one.
  const isOneMeant =
    picked.length === 2 &&
    picked.filter(({ words }) => words >= 1).length === 1 &&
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
async function contentsOf(step: Step, path: string): Promise<string> {
  const pages = (await step.peek(path)).split(/^\[Page \d+\]$/m).slice(1);
  const listed = pages
    .map((text, at) => ({ at, share: overlap(step.request, text), start: clip(text.replace(/\s+/g, ' ').trim(), 40) }))
    .sort((a, b) => b.share - a.share)
    .slice(0, MOST_PAGES_SHOWN)
    .sort((a, b) => a.at - b.at);
  return listed.map(({ at, start }) => `Page ${at + 1}: ${start}\n`).join('');
}

export async function takePages(step: Step, safety: Safety): Promise<StepEnd> {
  const { turn } = step;
  const [file] = await step.pickFiles({ question: 'Which PDF are the pages taken from?', among: isPdf });
  if (!file) return 'loop';
  const { path } = file;
  const { openPdf, rangesIn } = await import('@kohana/documents/pdf/pages');
  const pdf = await openPdf(await loadFile(await (await safety.guardFor(turn.chat)).resolve(path, 'read')));
  const job = await choice(step, 'What is done with the pages?', ['keep', 'drop', 'parts', 'each']);
  const question = `${await contentsOf(step, path)}The PDF has pages 1-${pdf.count}. Which pages does the request name?`;
  const said = job === 'each' ? '' : await detail(step, question, RANGES);
  let pages = /^\d[\d\s,-]*/.exec(said)?.[0].trim();
  if (job !== 'each' && !pages) return 'loop';
  if (job === 'drop') {
    const dropped = new Set(rangesIn(pages ?? '', pdf).flat());
    pages = spelled(Array.from({ length: pdf.count }, (_, at) => at + 1).filter((page) => !dropped.has(page)));
  }
  const stem = stemOf(path);
  // Parts that the request names, each in quotes, get those names in turn.
  const names = [...step.request.matchAll(/["“「]([^"“”「」/\\]+)["”」]/g)]
    .map(([, name = '']) => name)
    .filter((name) => !stem.includes(name));
  const ranges = pages?.split(',') ?? [];
  if (job === 'parts' && names.length > 1 && names.length === ranges.length) {
    const targetOf = (at: number) => freeName(step, join(dirname(path), stemOf(names[at] ?? '')), '.pdf');
    await turn.call(
      ranges.map((range, at) => ({
        name: 'file',
        arguments: { action: 'split', path, pages: range, target: targetOf(at) },
      })),
    );
    return 'done';
  }
  // Parts are of the whole, so a few pages that are named make one extract.
  const isOneFile =
    job === 'parts'
      ? new Set(rangesIn(pages ?? '', pdf).flat()).size < pdf.count && !pages?.includes('-')
      : job !== 'each';
  const target = isOneFile
    ? await nameFor(step, [path], `${stem}-${pages}`.slice(0, stem.length + 30), '.pdf')
    : freeName(step, stem, '');
  await turn.call([{ name: 'file', arguments: { action: 'split', path, pages, target } }]);
  return 'done';
}
