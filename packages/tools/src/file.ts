// The `file` tool: describes, copies, moves and deletes files, one or several at a time, and makes folders.
// Its actions on documents are in office/.

import { lstat, mkdir, readdir, rm } from 'node:fs/promises';
import { basename, dirname, extname, join, sep } from 'node:path';
import {
  type Access,
  byName,
  defineTool,
  type Effect,
  type GuardedPath,
  hasWildcard,
  KohanaError,
  type Localized,
  matchesWildcard,
  type PreparedCall,
  type ReadFor,
  type ToolContext,
} from '@kohana/core';
import { isCreatable } from '@kohana/documents';
import { z } from 'zod';
import { findExisting, refuseFileAsFolder, statIfThere } from './files/existing.ts';
import { copy, move, refuseTaken } from './files/transfer.ts';
import { counted, sizeText } from './files/wording.ts';
import { prepareComparison, prepareConversion } from './office/convert.ts';
import { prepareFill } from './office/fill.ts';
import { invalid } from './office/new-files.ts';
import { prepareMerge, prepareSplit } from './office/pdf-pages.ts';

const MOST_NAMED = 20;

/** The path itself or, where nothing has that name and it holds a `*` or a `?`, the files that it matches in its folder. */
async function sourcesOf(typed: string, access: Access, context: ToolContext) {
  const { guard } = context;
  if (!typed.trim()) throw invalid('没有给出路径。', 'path is empty. Give the name of a file or folder.');
  const path = await guard.resolve(typed, access);
  if (await lstat(path).catch(() => undefined)) return { paths: [path], wildcard: false };
  if (!hasWildcard(basename(path)))
    return { paths: [(await findExisting(typed, access, context)).path], wildcard: false };
  const folder = dirname(path);
  const entries = (await statIfThere(folder))?.isDirectory() ? await readdir(folder, { withFileTypes: true }) : [];
  const names = entries
    .filter((entry) => entry.isFile() && !entry.name.startsWith('.') && matchesWildcard(basename(path), entry.name))
    .map(({ name }) => name)
    .sort(byName);
  if (names.length === 0)
    throw new KohanaError('NOT_FOUND', {
      zh: `没有文件符合 ${typed}。`,
      en: `No file matches ${typed}. Call ls to see what is there.`,
    });
  return {
    paths: await Promise.all(names.map((name) => guard.resolve(join(folder, name), access))),
    wildcard: true,
  };
}

function named(paths: string[], { guard }: ToolContext): Localized {
  const names = paths.slice(0, MOST_NAMED).map((path) => guard.display(path));
  const more = paths.length - names.length;
  return {
    zh: names.join('、') + (more ? ` 等 ${paths.length} 个文件` : ''),
    en: names.join(', ') + (more ? ` and ${more} more` : ''),
  };
}

async function prepareStat(typed: string, context: ToolContext): Promise<PreparedCall> {
  const { path, shown, stats } = await findExisting(typed, 'read', context);
  const what = stats.isDirectory()
    ? `a folder of ${counted((await readdir(path)).length, 'item')}`
    : `a file of ${sizeText(stats.size)}${stats.size < 1024 ? '' : ` (${stats.size} bytes)`}`;
  return {
    effects: [{ kind: 'read', path }],
    preview: { summary: { zh: `查看 ${shown} 的信息`, en: `Look up ${shown}` } },
    run: async () => ({ text: `${shown} is ${what}, last changed ${stats.mtime.toLocaleString('sv').slice(0, 16)}.` }),
  };
}

async function prepareFolder(typed: string, { guard }: ToolContext): Promise<PreparedCall> {
  const path = await guard.resolve(typed, 'write');
  const shown = guard.display(path);
  await refuseFileAsFolder(path);
  const isThere = (await statIfThere(path)) !== undefined;
  return {
    effects: isThere ? [] : [{ kind: 'write', path }],
    preview: { summary: { zh: `新建文件夹 ${shown}`, en: `Make the folder ${shown}` } },
    async run() {
      await mkdir(path, { recursive: true });
      return { text: isThere ? `The folder ${shown} is already there.` : `Made the folder ${shown}.` };
    },
  };
}

async function prepareDelete(typed: string, context: ToolContext): Promise<PreparedCall> {
  const { paths } = await sourcesOf(typed, 'delete', context);
  const [first = ''] = paths;
  const inside = (await lstat(first)).isDirectory() ? (await readdir(first)).length : 0;
  const { zh, en } = named(paths, context);
  const what = inside
    ? { zh: `文件夹 ${zh} 和里面的 ${inside} 项`, en: `the folder ${en} and the ${counted(inside, 'item')} in it` }
    : { zh, en };
  return {
    effects: paths.map((path) => ({ kind: 'delete', path })),
    preview: { summary: { zh: `删除 ${what.zh}`, en: `Delete ${what.en}` } },
    async run() {
      for (const path of paths) await rm(path, { recursive: true });
      return { text: `Deleted ${what.en}.` };
    },
  };
}

/** A name with no extension that is a file's all the same: `.env`, `LICENSE`, `Makefile`. */
function isFileName(name: string): boolean {
  return /^(\.|(README|LICEN[CS]E|COPYING|CHANGELOG|NOTICE|AUTHORS|CNAME|[A-Z][a-z]+file)$)/.test(name);
}

/** The folder that the target names, if it names one. `photo.png` to `images` means a folder, though there is none yet. */
async function folderMeant(source: string, target: string, wildcard: boolean, { guard }: ToolContext) {
  const path = await guard.resolve(target, 'write');
  const stats = await statIfThere(path);
  const isBare = extname(path) === '' && !isFileName(basename(path));
  const losesExtension = !stats && extname(source) !== '' && isBare && (await lstat(source)).isFile();
  const isFolder = stats?.isDirectory() && path !== source;
  return wildcard || isFolder || losesExtension || /[\\/]$/.test(target) ? path : undefined;
}

async function prepareTransfer(moving: boolean, typed: string, target: string, context: ToolContext) {
  const { guard } = context;
  const { paths, wildcard } = await sourcesOf(typed, moving ? 'delete' : 'read', context);
  const folder = await folderMeant(paths[0] ?? '', target, wildcard, context);
  const transfers: { from: GuardedPath; to: GuardedPath }[] = [];
  for (const from of paths) {
    const to = await guard.resolve(folder ? join(folder, basename(from)) : target, 'write');
    if (to === from)
      throw invalid(
        '它已经在那里了。',
        `${guard.display(from)} is already there. Nothing was changed. To change only letter case, move it to another name first.`,
      );
    if (to.startsWith(from + sep)) throw invalid('文件夹不能放进它自己里面。', 'A folder cannot be put inside itself.');
    await refuseFileAsFolder(dirname(to));
    await refuseTaken({ from, to }, context);
    transfers.push({ from, to });
  }
  const { zh, en } = named(paths, context);
  const where = wildcard && folder ? `${guard.display(folder)}/` : guard.display(transfers[0]?.to ?? '');
  return {
    effects: transfers.flatMap(({ from, to }): Effect[] => [
      { kind: moving ? 'delete' : 'read', path: from },
      { kind: 'write', path: to },
    ]),
    preview: {
      summary: {
        zh: `把 ${zh} ${moving ? '移' : '复制'}到 ${where}`,
        en: `${moving ? 'Move' : 'Copy'} ${en} to ${where}`,
      },
    },
    async run() {
      let leftOut = 0;
      for (const transfer of transfers) {
        await refuseTaken(transfer, context);
        if (moving) await move(transfer, context);
        else leftOut += await copy(transfer, context);
      }
      const note = leftOut ? ` Left out ${counted(leftOut, 'protected item')}.` : '';
      return { text: `${moving ? 'Moved' : 'Copied'} ${en} to ${where}.${note}` };
    },
  };
}

async function filesAt(typed: string[], context: ToolContext): Promise<GuardedPath[]> {
  const found = await Promise.all(typed.map((one) => sourcesOf(one, 'read', context)));
  return found.flatMap(({ paths }) => paths);
}

/** A copy under such a name would be a file that its program cannot open. */
const changesFormat = (path: string, target = '') =>
  isCreatable(target) &&
  /^\.(md|txt|docx?|pdf|pptx)$/i.test(extname(path)) &&
  extname(path).toLowerCase() !== extname(target).toLowerCase();

export function fileTool(read: ReadFor) {
  return defineTool({
    name: 'file',
    description: 'Copy, move (rename), delete or convert files; merge or split PDFs; fill a docx template.',
    schema: z.object({
      action: z.enum(['stat', 'copy', 'move', 'delete', 'mkdir', 'convert', 'compare', 'merge', 'split', 'fill']),
      path: z.string(),
      target: z.string().optional(),
      others: z.array(z.string()).optional().describe('more PDFs, or the sheet'),
      pages: z.string().optional(),
    }),
    async prepare({ action, path, target, others = [], pages }, context) {
      const source = async (typed = path) => (await findExisting(typed, 'read', context)).path;
      if (action === 'stat') return prepareStat(path, context);
      if (action === 'mkdir') return prepareFolder(path, context);
      if (action === 'delete') return prepareDelete(path, context);
      if (action === 'fill') return prepareFill(await filesAt([path, ...others], context), target, context);
      if (action === 'split' || (pages?.trim() && /^(copy|convert)$/.test(action) && /\.pdf$/i.test(path)))
        return prepareSplit(await source(), { pages, target }, context);
      const other = action === 'compare' ? (others[0] ?? target) : target;
      if (!other?.trim())
        throw invalid('没有给出目标位置。', 'target is missing. Give the new path, or a folder, as target.');
      if (action === 'merge') return prepareMerge(await filesAt([path, ...others], context), other, context);
      if (action === 'compare') return prepareComparison([await source(), await source(other)], read, context);
      if (action === 'convert' || (action === 'copy' && changesFormat(path, other)))
        return prepareConversion(await source(), other, read, context);
      return prepareTransfer(action === 'move', path, other, context);
    },
  });
}
