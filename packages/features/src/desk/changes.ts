// The changes that the user makes on the desk: adding, renaming and saving files.

import { accessSync, constants, existsSync, lstatSync, mkdirSync, readFileSync, renameSync, statSync } from 'node:fs';
import { basename, dirname, join, parse } from 'node:path';
import { type Host, isBinaryName, KohanaError, MAX_EDITABLE_BYTES, type PathGuard, sha256 } from '@kohana/core';
import { decodeText, encodeText, reviseText } from '@kohana/core/encoding';

const LONGEST_NAME_BYTES = 240;
/** A text that was editable may have grown by being saved; past this it is certainly another file. */
const LARGEST_SAVED_BYTES = 8 * MAX_EDITABLE_BYTES;

const entryAt = (path: string) => lstatSync(path, { throwIfNoEntry: false });

function checkedName(typed: string): string {
  const name = typed.trim();
  const forbidden = process.platform === 'win32' ? /[\\/\p{Cc}<>:"|?*]/u : /[\\/\p{Cc}]/u;
  if (!/^\.*$/.test(name) && !forbidden.test(name) && Buffer.byteLength(name) <= LONGEST_NAME_BYTES) return name;
  throw new KohanaError('INVALID_NAME', {
    zh: '这个名字不能用：它不能为空、过长，或含有 / \\ 等符号。',
    en: 'That name cannot be used: it must not be empty or very long, or hold a sign such as / or \\.',
  });
}

/** `name`, `name (2)` and so on: the first that is free in this folder, and that the guard lets be written. */
export async function freePath(guard: PathGuard, folder: string, wanted: string, isFolder: boolean): Promise<string> {
  const { name, ext } = isFolder ? { name: wanted, ext: '' } : parse(wanted);
  for (let copy = 1; ; copy++) {
    const candidate = join(folder, copy === 1 ? wanted : `${name} (${copy})${ext}`);
    if (!entryAt(candidate)) return guard.resolve(candidate, 'write', { exact: true });
  }
}

/** Makes a file, or with no content a folder, under a free name. */
export async function place(
  host: Host,
  guard: PathGuard,
  folder: string,
  typed: string,
  content?: string | Uint8Array,
) {
  const parent = await guard.resolve(folder || '.', 'read', { exact: true });
  for (;;) {
    const path = await freePath(guard, parent, checkedName(typed), content === undefined);
    // Asked again with nothing awaited before the write, as another request may have taken the name meanwhile.
    if (entryAt(path)) continue;
    if (content === undefined) mkdirSync(path, { recursive: true });
    else host.partials.write(path, content);
    return { path: guard.display(path) };
  }
}

/** A file that lost its extension would no longer open. The `.2` of `稿 v1.2` and the `.Li` of `Mr.Li` are none. */
function withExtensionOf(old: string, name: string): string {
  const { ext } = parse(old);
  const hasOwn = isBinaryName(name) || name.startsWith('.') || /\.[a-z][a-z\d]{0,7}$/.test(name);
  return hasOwn || !/[a-z]/i.test(ext) || name.toLowerCase().endsWith(ext.toLowerCase())
    ? name
    : name.replace(/\.$/, '') + ext;
}

export async function renamed(guard: PathGuard, typed: string, name: string, keepsExtension: boolean) {
  const from = await guard.resolve(typed, 'delete', { exact: true });
  const source = lstatSync(from);
  const wanted = checkedName(name);
  const to = join(dirname(from), keepsExtension && source.isFile() ? withExtensionOf(from, wanted) : wanted);
  if (to === from) return { from, to };
  await guard.resolve(to, 'write', { exact: true });
  const taken = entryAt(to);
  // On a disk that ignores case, a change of case finds the file itself.
  if (taken && !(taken.ino === source.ino && to.toLowerCase() === from.toLowerCase()))
    throw new KohanaError('ALREADY_EXISTS', {
      zh: `这里已经有「${basename(to)}」了。请换一个名字。`,
      en: `There is already a “${basename(to)}” here. Choose another name.`,
    });
  renameSync(from, to);
  return { from, to };
}

function contentAt(path: string): { bytes?: Buffer; version: string | null } {
  if (!existsSync(path)) return { version: null };
  const stats = statSync(path);
  if (!stats.isFile() || stats.size > LARGEST_SAVED_BYTES)
    throw new KohanaError('NOT_TEXT', {
      zh: `${basename(path)} 已不是可以在这里编辑的文件。请另存一份。`,
      en: `${basename(path)} is no longer a file that can be edited here. Save a copy instead.`,
    });
  const bytes = readFileSync(path);
  return { bytes, version: sha256(bytes) };
}

/** Saves only over the bytes that the editor started from. */
export async function saveText(host: Host, path: string, text: string, expected: string | null) {
  const { bytes, version } = contentAt(path);
  const saved = bytes && decodeText(bytes);
  // A save that is sent again, after its answer was lost, is no conflict.
  if (saved?.text === text) return { saved: true, version, upgraded: false };
  if (version !== expected) return { saved: false, version, upgraded: false };
  if (bytes) accessSync(path, constants.W_OK);
  const encoded = saved ? reviseText(saved, text) : encodeText(text);
  const latest = contentAt(path).version;
  if (latest !== expected) return { saved: false, version: latest, upgraded: false };
  host.partials.write(path, encoded.bytes);
  return { saved: true, version: sha256(encoded.bytes), upgraded: encoded.upgraded };
}
