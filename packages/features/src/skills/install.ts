// Installs skills from a folder, a zip or a Markdown file.

import { existsSync, readFileSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import {
  type CommandOutput,
  finishSwaps,
  type Host,
  isFolder,
  KohanaError,
  namesIn,
  problemOf,
  swapIn,
} from '@kohana/core';
import {
  type ArchiveLimits,
  copyFiles,
  type FolderFile,
  isLitter,
  listFolder,
  withScratch,
  withUnpacked,
} from '@kohana/documents/archive';
import { readSkill, SKILL_FILE, skillFileIn } from './skill.ts';

const MB = 1024 ** 2;
const LIMITS: ArchiveLimits = { bytes: 100 * MB, unpackedBytes: 200 * MB, files: 5000 };
const SEARCH_DEPTH = 4;

export interface Installed {
  name: string;
  /** With `kept`, a different skill of that name was there, and stays. */
  outcome: 'installed' | 'replaced' | 'same' | 'kept';
}

/** A name that is one word of a path on every system. */
function folderNameOf(title: string): string {
  const words = title
    .normalize('NFKC')
    .toLowerCase()
    .match(/[\p{L}\p{N}_]+/gu) ?? ['skill'];
  return [...words.join('-')].slice(0, 64).join('');
}

function hasSameFiles(folder: string, files: FolderFile[]): boolean {
  const there = new Map(listFolder(folder, LIMITS).files.map(({ name, path }) => [name, path]));
  const isSame = ({ name, path }: FolderFile) =>
    there.has(name) && readFileSync(join(folder, name)).equals(readFileSync(path));
  return there.size === files.length && files.every(isSame);
}

/** Whole or not at all. `label` names a skill whose front matter does not. */
export async function installFolder(
  host: Host,
  folder: string,
  root: string,
  replace: boolean,
  label = basename(folder),
): Promise<Installed> {
  const { title, file } = readSkill(folder);
  const name = folderNameOf(title || label);
  const target = join(root, name);
  const found = listFolder(folder, LIMITS).files;
  const files = found.map((entry) => (entry.name === file ? { ...entry, name: SKILL_FILE } : entry));
  finishSwaps(host.home, 'skills', root);
  if (existsSync(target) && hasSameFiles(target, files)) return { name, outcome: 'same' };
  if (existsSync(target) && !replace) return { name, outcome: 'kept' };
  const kept = await withScratch(host, async (scratch) => {
    await copyFiles(files, join(scratch, name));
    // Links are not copied, and SKILL.md may have been one.
    readSkill(join(scratch, name));
    return swapIn(host.home, 'skills', join(scratch, name), target);
  });
  host.emit({ type: 'skill.changed', name });
  return { name, outcome: kept ? 'replaced' : 'installed' };
}

function skillFoldersIn(folder: string, depth = SEARCH_DEPTH): string[] {
  if (skillFileIn(folder)) return [folder];
  const inner = depth === 0 ? [] : namesIn(folder).filter((name) => !isLitter(name) && name !== 'node_modules');
  return inner
    .sort()
    .flatMap((name) => (isFolder(join(folder, name)) ? skillFoldersIn(join(folder, name), depth - 1) : []));
}

/** Every skill in a folder or zip, or one Markdown file as a skill. One that is broken does not stop the others. */
export async function installAll(host: Host, path: string, root: string): Promise<CommandOutput<'skill.install'>> {
  const label = basename(path).replace(/\.\w+$/, '');
  const installEach = async (unpacked: string) => {
    const result: CommandOutput<'skill.install'> = { installed: [], problems: [] };
    for (const folder of skillFoldersIn(unpacked)) {
      try {
        const { name, outcome } = await installFolder(
          host,
          folder,
          root,
          true,
          folder === unpacked ? label : undefined,
        );
        result.installed.push({ name, replaced: outcome === 'replaced' });
      } catch (error) {
        // The scratch folder's path would mean nothing to the user.
        const { code, message } = problemOf(error);
        const named = (text: string) => text.replaceAll(unpacked, basename(path));
        result.problems.push({ code, message: { zh: named(message.zh), en: named(message.en) } });
      }
    }
    if (result.installed.length > 0) return result;
    const none = {
      zh: `${basename(path)} 里没有技能：技能是一个带有 ${SKILL_FILE} 的文件夹。`,
      en: `${basename(path)} holds no skill. A skill is a folder with a ${SKILL_FILE} in it.`,
    };
    throw new KohanaError(result.problems[0]?.code ?? 'NOT_A_SKILL', result.problems[0]?.message ?? none);
  };
  if (!/\.md$/i.test(path) || !statSync(path).isFile()) return withUnpacked(host, path, installEach, LIMITS);
  return withScratch(host, async (scratch) => {
    await copyFiles([{ name: SKILL_FILE, path }], scratch);
    return installEach(scratch);
  });
}
