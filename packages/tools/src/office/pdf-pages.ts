// `file`'s actions on the pages of PDFs: merge, split and extract.
import { dirname, join, parse } from 'node:path';
import type { GuardedPath, PreparedCall, ToolContext } from '@kohana/core';
import { loadFile } from '@kohana/documents';
import { counted } from '../files/wording.ts';
import { invalid, listedAsNew, newPath, readsOf, refuseTooMany } from './new-files.ts';
import { prepareSaving } from './saving.ts';

const library = () => import('@kohana/documents/pdf/pages');
const asPdf = (name: string) => (/\.pdf$/i.test(name) ? name : `${name}.pdf`);

async function opened(path: GuardedPath, { guard }: ToolContext) {
  const shown = guard.display(path);
  if (!/\.pdf$/i.test(path)) throw invalid(`${shown} 不是 PDF。`, `${shown} is not a PDF. Convert it to one first.`);
  return (await library()).openPdf(await loadFile(path));
}

export async function prepareMerge(paths: GuardedPath[], target: string, context: ToolContext): Promise<PreparedCall> {
  if (paths.length < 2)
    throw invalid(
      '至少要两个 PDF 才能合并。',
      'Merging takes two PDFs or more. Give the first as path and the rest as others.',
    );
  const sources = await Promise.all(paths.map(async (path) => ({ pdf: await opened(path, context) })));
  const path = await newPath(asPdf(target), context);
  const [shown, pages] = [context.guard.display(path), sources.reduce((sum, { pdf }) => sum + pdf.count, 0)];
  const { assemblePdf } = await library();
  return prepareSaving({
    files: [{ path, bytes: () => assemblePdf(sources) }],
    reads: readsOf(paths),
    summary: {
      zh: `把 ${paths.length} 个 PDF 按下面的顺序合并成 ${shown}，共 ${pages} 页`,
      en: `Merge ${paths.length} PDFs, in this order, into ${shown}: ${counted(pages, 'page')}`,
    },
    diff: listedAsNew(sources.map(({ pdf }) => `${pdf.name} (${pdf.count})`)),
    report: `Merged ${paths.length} PDFs into ${shown} (${counted(pages, 'page')})`,
  });
}

/** With a PDF's name as the target, the pages go into that one file. Otherwise each range, or each page, gets its own. */
export async function prepareSplit(
  source: GuardedPath,
  { pages: typed, target }: { pages?: string; target?: string },
  context: ToolContext,
): Promise<PreparedCall> {
  const { guard } = context;
  const { assemblePdf, rangesIn } = await library();
  const pdf = await opened(source, context);
  const given = rangesIn(typed ?? '', pdf);
  const ranges = given.length > 0 ? given : Array.from({ length: pdf.count }, (_, at) => [at + 1]);
  const isOneFile = target !== undefined && /\.pdf$/i.test(target);
  if (isOneFile && given.length === 0)
    throw invalid(
      '没有说要哪几页。',
      'pages is missing. Give pages like 1-3,5, or a folder as target to get every page.',
    );
  const nameOf = (pages: number[]) => `${parse(source).name}-${[...new Set([pages[0], pages.at(-1)])].join('-')}.pdf`;
  const groups = isOneFile ? [ranges.flat()] : ranges;
  refuseTooMany(groups.length);
  const files = await Promise.all(
    groups.map(async (pages) => ({
      path: await newPath(isOneFile ? target : join(target || dirname(source), nameOf(pages)), context),
      bytes: () => assemblePdf([{ pdf, pages }]),
    })),
  );
  const [from, names] = [guard.display(source), files.map(({ path }) => guard.display(path))];
  return prepareSaving({
    files,
    reads: readsOf([source]),
    summary: isOneFile
      ? { zh: `把 ${from} 的第 ${typed} 页存为 ${names[0]}`, en: `Save pages ${typed} of ${from} as ${names[0]}` }
      : { zh: `把 ${from} 拆成 ${files.length} 个文件`, en: `Split ${from} into ${counted(files.length, 'file')}` },
    diff: isOneFile ? undefined : listedAsNew(names),
    report: `Made ${counted(files.length, 'PDF')} from ${from}: ${names.slice(0, 5).join(', ')}${names.length > 5 ? ', …' : ''}`,
  });
}
