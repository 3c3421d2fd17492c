// Packs a persona, with its chats, memory, skills and attachments, into a zip that holds no keys.

import { isUtf8 } from 'node:buffer';
import { existsSync, readFileSync, statSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { basename, dirname, join, relative, sep } from 'node:path';
import {
  type BackupReport,
  errorCodeOf,
  type Host,
  isFolder,
  KohanaError,
  parseLines,
  sha256,
  UserEntry,
} from '@kohana/core';
import {
  ARCHIVE_LIMITS,
  checkLimits,
  type FolderFile,
  firstEntryOf,
  forEachFile,
  listFolder,
  type PackedFile,
  pack,
} from '@kohana/documents/archive';
import { ATTACHMENTS_PART, BACKUP_FORMAT, MANIFEST_FILE, type Manifest, PERSONA_PART } from './manifest.ts';

const KEY_FILE =
  /^(\.env(\.(?!example|sample).*)?|\.netrc|\.npmrc|secrets\.json|id_(rsa|ed25519|ecdsa)|.*\.(pem|p12))$/i;

function withoutKeys(host: Host, bytes: Buffer): Buffer {
  if (bytes.includes(0)) return bytes;
  // Keys are ASCII, so in any other encoding they can be replaced byte for byte.
  const encoding = isUtf8(bytes) ? 'utf8' : 'latin1';
  // In JSON a key that starts a line follows `\n`, which would read as the start of the same word.
  const text = bytes.toString(encoding).replace(/\\[nrt](?=[\w-]{2}[\w.~+/=-]{14})/g, '$&\0');
  const masked = host.secrets.mask(text);
  return masked === text ? bytes : Buffer.from(masked.replaceAll('\0', ''), encoding);
}

/**
 * The folder as it is at this instant. Files at its top are small and get rewritten, so they are read at once.
 * Chats only grow, so each is read later, up to the size that it has now.
 */
function snapshotOf(files: FolderFile[]) {
  return files.map((file) => {
    const held = file.name.includes('/') ? undefined : readFileSync(file.path);
    const read = async () => {
      try {
        return held ?? (await readFile(file.path)).subarray(0, file.name.startsWith('chats/') ? file.size : undefined);
      } catch (error) {
        if (errorCodeOf(error) !== 'ENOENT') throw error;
        throw new KohanaError('CHANGED_MEANWHILE', {
          zh: `备份期间 ${file.name} 被移走了，所以没有生成备份。请再试一次。`,
          en: `${file.name} was moved away during the backup, so none was written. Try again.`,
        });
      }
    };
    return { ...file, read };
  });
}

async function attachmentsOf(host: Host, chats: { read(): Promise<Buffer> }[]): Promise<string[]> {
  const paths = new Set<string>();
  await forEachFile(chats, async (chat) => {
    const bytes = await chat.read();
    if (!bytes.includes('"attachments":[{')) return;
    for (const line of parseLines(bytes))
      for (const attachment of UserEntry.safeParse(line).data?.attachments ?? [])
        paths.add(host.attachments.pathOf(attachment));
  });
  return [...paths].sort().filter((path) => existsSync(path));
}

async function checkTarget(path: string, folder: string): Promise<void> {
  if (path.startsWith(folder + sep))
    throw new KohanaError('BAD_TARGET', {
      zh: '备份不能放在角色自己的文件夹里。请换一个位置。',
      en: "A backup cannot be kept inside the persona's own folder. Choose another place.",
    });
  const found = statSync(path, { throwIfNoEntry: false });
  if (!found) return;
  if (found.isFile() && (found.size === 0 || (await firstEntryOf(path))?.startsWith(PERSONA_PART))) return;
  throw new KohanaError('EXISTS', {
    zh: `${path} 已存在，而且不是角色备份，所以没有覆盖它。请换一个名字。`,
    en: `${path} exists and is not a persona backup, so it was not overwritten. Choose another name.`,
  });
}

/** `target` is a file, a folder to put it in, or nothing for the cache. */
export async function backUp(host: Host, id: string, name: string, target?: string): Promise<BackupReport> {
  const folder = host.home.persona(id);
  const fileName = `${id}-${new Date().toLocaleDateString('sv')}.zip`;
  const path = target && isFolder(target) ? join(target, fileName) : (target ?? join(host.home.cache, 'backup.zip'));
  await checkTarget(path, folder);

  const { files, links } = listFolder(folder, ARCHIVE_LIMITS);
  const isKeyFile = (file: FolderFile) => KEY_FILE.test(basename(file.name));
  const leftOut = [...links, ...files.filter(isKeyFile).map((file) => file.name)];
  const snapshot = snapshotOf(files.filter((file) => !isKeyFile(file)));
  const manifest: Manifest = { ...BACKUP_FORMAT, id, name, createdAt: Date.now(), files: {} };
  const masked: string[] = [];
  let unpackedBytes = 0;
  const listed = (entry: string, bytes: Buffer) => {
    manifest.files[entry] = sha256(bytes);
    unpackedBytes += bytes.length;
    return bytes;
  };

  const packed = snapshot.map(({ name, mode, modifiedAt, read }): PackedFile => {
    const content = async () => {
      const bytes = await read();
      const safe = withoutKeys(host, bytes);
      if (safe !== bytes) masked.push(name);
      return listed(PERSONA_PART + name, safe);
    };
    return { name: PERSONA_PART + name, mode, modifiedAt, content };
  });
  const chats = snapshot.filter((file) => file.name.startsWith('chats/'));
  for (const attached of await attachmentsOf(host, chats)) {
    const entry = ATTACHMENTS_PART + relative(host.home.attachments, attached).replaceAll(sep, '/');
    // An attachment is named by its content, so it cannot be masked.
    const bytes = await readFile(attached);
    if (KEY_FILE.test(basename(attached)) || withoutKeys(host, bytes) !== bytes) leftOut.push(entry);
    else packed.push({ name: entry, content: async () => listed(entry, await readFile(attached)) });
  }
  const manifestContent = async () => {
    // A backup that could not be restored is worse than none.
    checkLimits(name, { unpackedBytes, files: packed.length + 1 }, ARCHIVE_LIMITS);
    return Buffer.from(`${JSON.stringify(manifest, null, 2)}\n`);
  };
  const entries = [...packed, { name: MANIFEST_FILE, content: manifestContent }];
  await host.partials.during([dirname(path)], () => pack(path, entries));
  const url = host.links.offer(path, target ? basename(path) : fileName);
  return { path, url, files: packed.length, bytes: statSync(path).size, leftOut, masked };
}
