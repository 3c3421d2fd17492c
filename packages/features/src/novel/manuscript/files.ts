// Lists the files of a manuscript in reading order, leaving out notes and copies.

import { readdir, stat } from 'node:fs/promises';
import { basename, join, relative } from 'node:path';
import { CHINESE_NUMBER, ENGLISH_NUMBER, KohanaError, numberOf, type PathGuard } from '@kohana/core';
import { CLOSING, OPENING } from './chapters.ts';

const MOST_FILES = 5000;
const DEEPEST = 3;
export const READABLE = /\.(txt|md|markdown|docx)$/i;
const BIBLE = /(^|\.)(设定集|bible)\.md$/;
const NUMBER = new RegExp(
  `\\d+|(?<=[第卷])${CHINESE_NUMBER}|^${CHINESE_NUMBER}(?=[\\s.、章回_-]|$)|(?<=(?:chapter|part|book)[ _-])${ENGLISH_NUMBER}`,
  'gi',
);

/** A name that sorts in reading order, or nothing for one that does not say where it belongs. */
function placeOf(name: string): string | undefined {
  if (new RegExp(`^(${OPENING})`, 'i').test(name)) return `0${name}`;
  const isClosing = new RegExp(`^(${CLOSING})`, 'i').test(name);
  const numbers = name.match(NUMBER)?.map((number) => String(numberOf(number)).padStart(9, '0'));
  return isClosing || numbers ? `${isClosing ? 2 : 1}${numbers?.join('') ?? ''} ${name}` : undefined;
}

const stemOf = (name: string) => name.replace(READABLE, '');

/** The name says that it is a chapter or a volume, and does not merely hold a number. */
const CHAPTER_LIKE = new RegExp(
  `第\\s*${CHINESE_NUMBER}\\s*[章回话話节節卷部集幕篇]|^(?:卷|(?:chapter|ch|part|book)[ ._-]*)(?:${CHINESE_NUMBER}|${ENGLISH_NUMBER})|^(?!\\d{4})${CHINESE_NUMBER}|^0\\d|^(?:${OPENING}|${CLOSING})`,
  'i',
);
/** What Finder, Explorer, sync folders and careful writers add to a copy's name. */
const COPY_MARK =
  /^[\s._(（-]*(?:的?(?:冲突)?副本|拷贝|备份|[旧废][稿版]?|(?:conflicted )?copy|backup|bak|old)(?![\p{sc=Han}a-z])|^ ?[(（]\d+[)）]$|^ \d$/iu;
const NOTES = /大纲|细纲|设定|人物表|素材|笔记|\b(?:outline|notes)\b/i;

/** Whether a file is another one's copy: its name with a copy's mark, or the Word export of a text file. */
function isCopy(name: string, stems: Map<string, string[]>): boolean {
  const stem = stemOf(name);
  if (/\.docx$/i.test(name) && (stems.get(stem)?.length ?? 0) > 1) return true;
  if (stems.has(stem.replace(/^(?:副本|copy of )\s*/i, '')) && /^(?:副本|copy of )/i.test(stem)) return true;
  return Array.from({ length: stem.length - 1 }, (_, at) => at + 1).some(
    (cut) => stems.has(stem.slice(0, cut)) && (COPY_MARK.test(stem.slice(cut)) || isNotesOn(stem.slice(cut))),
  );
}

const isNotesOn = (rest: string) => rest.length <= 8 && NOTES.test(rest);

/** Of a folder's names, those that are part of the text. No draft may land in an outline, in notes or in a copy. */
function chapterNames(all: string[]): Set<string> {
  const stems = new Map<string, string[]>();
  for (const name of all) stems.set(stemOf(name), [...(stems.get(stemOf(name)) ?? []), name]);
  const names = all.filter((name) => !isCopy(name, stems));
  const marked = new Set(names.filter((name) => CHAPTER_LIKE.test(name)));
  // 长夜渡01 and 长夜渡02 are a series; 大纲2026 beside them is not.
  const series = new Map<string, string[]>();
  for (const name of names.filter((one) => !marked.has(one) && placeOf(one))) {
    const prefix = name.slice(0, name.search(NUMBER));
    if (!NOTES.test(name)) series.set(prefix, [...(series.get(prefix) ?? []), name]);
  }
  const [longest = []] = [...series.values()].sort((a, b) => b.length - a.length);
  const numbered = [...marked, ...(longest.length > marked.size ? longest : [])];
  const unnumbered = names.filter((name) => !placeOf(name) && !NOTES.test(name));
  if (numbered.length && numbered.length >= unnumbered.length) return new Set(numbered);
  const texts = names.filter((name) => marked.has(name) || !NOTES.test(name));
  return new Set(texts.length ? texts : names);
}

async function walk(folder: string, guard: PathGuard, found: { files: string[]; skipped: string[] }, depth: number) {
  const entries = (await readdir(folder, { withFileTypes: true }))
    .filter((entry) => !/^(\.|~\$|node_modules$)/.test(entry.name) && guard.allows(join(folder, entry.name), 'read'))
    .filter((entry) =>
      entry.isDirectory() ? depth < DEEPEST : entry.isFile() && READABLE.test(entry.name) && !BIBLE.test(entry.name),
    )
    .map((entry) => ({ entry, place: placeOf(entry.name) }));
  // A workspace that is itself the manuscript holds its own exports.
  const isExport = (name: string) =>
    entries.length > 1 && name.replace(/( \(\d+\))?\.docx$/, '/') === `${basename(folder)}/`;
  const wanted = chapterNames(entries.map(({ entry }) => entry.name).filter((name) => !isExport(name)));
  const kept = entries.filter(({ entry }) => wanted.has(entry.name));
  for (const { entry } of entries) if (!wanted.has(entry.name)) found.skipped.push(join(folder, entry.name));
  const keyOf = ({ entry, place }: (typeof entries)[number]) => place ?? `1 ${entry.name}`;
  for (const { entry } of kept.sort((a, b) => (keyOf(a) < keyOf(b) ? -1 : 1))) {
    if (entry.isDirectory()) await walk(join(folder, entry.name), guard, found, depth + 1);
    else found.files.push(join(folder, entry.name));
    if (found.files.length > MOST_FILES)
      throw new KohanaError('TOO_LARGE', {
        zh: `这个文件夹里的文稿超过了 ${MOST_FILES} 个。请打开只放着这部书稿的文件夹。`,
        en: `This folder holds more than ${MOST_FILES} texts. Open one that holds only the manuscript.`,
      });
  }
}

/** A manuscript's files in reading order, and the names in its folder that were left out. */
export async function filesOf(
  path: string,
  guard: PathGuard,
): Promise<{ files: string[]; skipped: string[]; isFolder: boolean }> {
  const shown = guard.display(path);
  const found = await stat(path).catch(() => undefined);
  if (!found)
    throw new KohanaError('NOT_FOUND', {
      zh: `找不到书稿 ${shown}。请用 /novel open 打开工作文件夹里的文件或文件夹，或用 /novel close 不再使用书稿。`,
      en: `The manuscript ${shown} is not there. Use /novel open with a file or folder in the workspace, or /novel close to go on without one.`,
    });
  const listing = { files: [] as string[], skipped: [] as string[] };
  if (found.isDirectory()) await walk(path, guard, listing, 0);
  else if (READABLE.test(path) || !basename(path).includes('.')) listing.files.push(path);
  if (!listing.files.length)
    throw new KohanaError('NOT_A_MANUSCRIPT', {
      zh: `${shown} 不是书稿：需要 txt、Markdown 或 docx 文件，或放着这些文件的文件夹。`,
      en: `${shown} is not a manuscript: that is a txt, Markdown or docx file, or a folder of them.`,
    });
  return {
    files: listing.files,
    skipped: listing.skipped.map((file) => relative(path, file)),
    isFolder: found.isDirectory(),
  };
}
