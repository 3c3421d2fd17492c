import { readdir, stat } from 'node:fs/promises';
import { basename, join, relative } from 'node:path';
import { CHINESE_NUMBER, ENGLISH_NUMBER, KohanaError, numberOf, type PathGuard } from '@kohana/core';
import { CLOSING, OPENING } from './chapters.ts';

const MOST_FILES = 5000;
const DEEPEST = 3;
const READABLE = /\.(txt|md|markdown|docx)$/i;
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

async function walk(folder: string, guard: PathGuard, found: { files: string[]; skipped: string[] }, depth: number) {
  const entries = (await readdir(folder, { withFileTypes: true }))
    .filter((entry) => !/^(\.|~\$|node_modules$)/.test(entry.name) && guard.allows(join(folder, entry.name), 'read'))
    .filter((entry) =>
      entry.isDirectory() ? depth < DEEPEST : entry.isFile() && READABLE.test(entry.name) && !BIBLE.test(entry.name),
    )
    .map((entry) => ({ entry, place: placeOf(entry.name) }));
  // Among numbered chapters, a file with no number is an outline or notes, and no draft may land in it.
  const placed = entries.filter(({ place }) => place);
  const kept = placed.length * 2 >= entries.length ? placed : entries;
  found.skipped.push(...entries.filter((one) => !kept.includes(one)).map(({ entry }) => join(folder, entry.name)));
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
