// Checks a backup, previews it, and puts it in place as a persona.

import { existsSync, mkdirSync, renameSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import {
  type BackupPreview,
  errorCodeOf,
  type Host,
  Id,
  isFolder,
  KohanaError,
  namesIn,
  newId,
  swapIn,
} from '@kohana/core';
import {
  ARCHIVE_LIMITS,
  copyFiles,
  damagedArchive,
  type FolderFile,
  innermost,
  listFolder,
  withScratch,
  withUnpacked,
} from '@kohana/documents/archive';
import { readCharacter, writeCharacter } from './character.ts';
import { ATTACHMENTS_PART, checksumOf, PERSONA_PART, readManifest, verify } from './manifest.ts';
import { hasCharacter, type PersonaStore } from './store.ts';

/** How much a persona's folder remembers, for the preview of a backup. */
export interface MemoryCounts {
  countMemories(folder: string): number;
  countPins(folder: string): number;
}

interface Opened {
  preview: BackupPreview;
  /** The persona's own folder, and the files in it. */
  folder: string;
  files: FolderFile[];
  attachments: FolderFile[];
}

const CHAT_FILE = /^chats\/([\w-]+)\.jsonl$/;

function under(part: string, files: FolderFile[]): FolderFile[] {
  return files
    .filter(({ name }) => name.startsWith(part))
    .map((file) => ({ ...file, name: file.name.slice(part.length) }));
}

function foreign(label: string): KohanaError {
  return new KohanaError('NOT_A_BACKUP', {
    zh: `${label} 不是 Kohana 的角色备份：里面既没有备份清单，也没有 persona.md。OpenHanako 的角色卡请用“导入”。`,
    en: `${label} is not a Kohana persona: it has neither a backup manifest nor a persona.md. For an OpenHanako character card, use Import.`,
  });
}

/** A file that was damaged before it was backed up is restored as it is. Only a newer format stops a restore. */
function unlessDamaged<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch (error) {
    if (errorCodeOf(error) === 'DAMAGED_FILE') return undefined;
    throw error;
  }
}

/** Checks a backup, or a persona's folder. */
async function inspect(
  host: Host,
  store: PersonaStore,
  memory: MemoryCounts,
  path: string,
  unpacked: string,
): Promise<Opened> {
  const label = basename(path);
  const root = innermost(unpacked);
  const manifest = readManifest(root, label);
  if (!manifest && !hasCharacter(root)) throw foreign(label);
  const all = listFolder(root, ARCHIVE_LIMITS).files;
  if (manifest) await verify(manifest, all, label);
  const folder = manifest ? join(root, PERSONA_PART) : root;
  const files = manifest ? under(PERSONA_PART, all) : all;
  if (files.length === 0) throw foreign(label);
  const attachments = manifest ? under(ATTACHMENTS_PART, all) : [];
  for (const { name, path } of attachments)
    if (dirname(name) !== (await checksumOf(path)).slice(0, 12))
      throw damagedArchive(label, `wrong checksum in ${name}`);

  const folderName = root === unpacked ? label.replace(/\.zip$/i, '') : basename(root);
  const id = manifest?.id ?? Id.safeParse(folderName).data ?? store.freeId(folderName);
  const named = unlessDamaged(() => readCharacter(folder, host.language).name) ?? basename(folder);
  const count = (pattern: RegExp) => files.filter(({ name }) => pattern.test(name)).length;
  const preview: BackupPreview = {
    id,
    name: named === basename(folder) ? (manifest?.name ?? folderName) : named,
    createdAt: manifest?.createdAt ?? null,
    chats: count(CHAT_FILE),
    memories: unlessDamaged(() => memory.countMemories(folder)) ?? 0,
    pins: unlessDamaged(() => memory.countPins(folder)) ?? 0,
    skills: count(/^skills\/[^/]+\/SKILL\.md$/i),
    bytes: all.reduce((sum, { size }) => sum + size, 0),
    exists: isFolder(host.home.persona(id)),
  };
  return { preview, folder, files, attachments };
}

export function previewBackup(
  host: Host,
  store: PersonaStore,
  memory: MemoryCounts,
  path: string,
): Promise<BackupPreview> {
  return withUnpacked(host, path, async (unpacked) => (await inspect(host, store, memory, path, unpacked)).preview);
}

/** Two files with one chat id would hide one another, so a chat that another persona has gets a new id. */
function renameTakenChats(host: Host, draft: string, id: string): void {
  const others = namesIn(host.home.personas).filter((other) => other !== id);
  const taken = new Set(others.flatMap((other) => namesIn(host.home.chats(other))));
  for (const name of namesIn(join(draft, 'chats')).filter((name) => name.endsWith('.jsonl') && taken.has(name)))
    renameSync(join(draft, 'chats', name), join(draft, 'chats', `${newId()}.jsonl`));
}

export function restoreBackup(host: Host, store: PersonaStore, memory: MemoryCounts, path: string, asCopy: boolean) {
  return withUnpacked(host, path, async (unpacked) => {
    const { preview, folder, files, attachments } = await inspect(host, store, memory, path, unpacked);
    return withScratch(host, async (scratch) => {
      const draft = join(scratch, 'draft');
      // What was unpacked is ours to move; a folder that the user chose is only read.
      if (unpacked === path) await copyFiles(files, draft);
      else renameSync(folder, draft);
      const missing = attachments.filter(({ name }) => !existsSync(join(host.home.attachments, name)));
      await copyFiles(missing, join(scratch, ATTACHMENTS_PART));

      // Nothing is awaited from here on, so no turn can start between the check and the swap.
      const isCopy = asCopy && store.exists(preview.id);
      const id = isCopy ? store.freeId(preview.id) : preview.id;
      store.refuseBusy(id);
      const name = isCopy ? `${preview.name} ${id.split('-').at(-1)}` : preview.name;
      // A persona that goes by its folder's name would lose it with the folder.
      unlessDamaged(
        () => name !== id && readCharacter(draft, host.language).name !== name && writeCharacter(draft, { name }),
      );
      if (isFolder(host.home.persona(id))) store.makeWhole(id);
      renameTakenChats(host, draft, id);
      for (const attachment of missing) {
        const target = join(host.home.attachments, attachment.name);
        mkdirSync(dirname(target), { recursive: true });
        renameSync(join(scratch, ATTACHMENTS_PART, attachment.name), target);
      }
      const keptAt = swapIn(host.home, 'personas', draft, host.home.persona(id));
      host.chats.forget(id);
      store.announce(id);
      host.emit({ type: 'memory.changed', personaId: id });
      host.emit({ type: 'skill.changed' });
      return { persona: store.summary(id), keptAt };
    });
  });
}
