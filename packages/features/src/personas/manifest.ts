// The list of files in a backup, and the check of a backup against it.

import { createHash } from 'node:crypto';
import { createReadStream, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describeIssues, Id, newerFormat } from '@kohana/core';
import { damagedArchive, type FolderFile, forEachFile } from '@kohana/documents/archive';
import { z } from 'zod';

export const MANIFEST_FILE = 'manifest.json';
export const BACKUP_FORMAT = { format: 'kohana-persona', version: 1 } as const;

/** In a backup, the persona's folder and the files attached to its chats. */
export const PERSONA_PART = 'persona/';
export const ATTACHMENTS_PART = 'attachments/';

const Envelope = z.object({ format: z.literal(BACKUP_FORMAT.format), version: z.number() });

const Manifest = Envelope.extend({
  id: Id,
  name: z.string(),
  createdAt: z.number(),
  /** Each file's SHA-256, by its name in the zip. */
  files: z.record(z.string(), z.string()),
});
export type Manifest = z.infer<typeof Manifest>;

/** Nothing where the folder has no manifest of ours. */
export function readManifest(folder: string, label: string): Manifest | undefined {
  const path = join(folder, MANIFEST_FILE);
  if (!existsSync(path)) return undefined;
  let stored: unknown;
  try {
    stored = JSON.parse(readFileSync(path, 'utf8'));
  } catch {
    throw damagedArchive(label, `${MANIFEST_FILE} is not valid JSON`);
  }
  const envelope = Envelope.safeParse(stored);
  if (!envelope.success) return undefined;
  if (envelope.data.version > BACKUP_FORMAT.version) throw newerFormat(label);
  const manifest = Manifest.safeParse(stored);
  if (!manifest.success) throw damagedArchive(label, `${MANIFEST_FILE}: ${describeIssues(manifest.error)}`);
  return manifest.data;
}

export async function checksumOf(path: string): Promise<string> {
  const hash = createHash('sha256');
  for await (const chunk of createReadStream(path)) hash.update(chunk);
  return hash.digest('hex');
}

/** The files must be exactly those listed. Names are compared in one Unicode form, since Finder changes it. */
export async function verify(manifest: Manifest, files: FolderFile[], label: string): Promise<void> {
  const expected = new Map(Object.entries(manifest.files).map(([name, checksum]) => [name.normalize(), checksum]));
  await forEachFile(files, async ({ name, path }) => {
    if (name === MANIFEST_FILE) return;
    const checksum = expected.get(name.normalize());
    if (!checksum) throw damagedArchive(label, `${name} is not in its manifest`);
    if (checksum !== (await checksumOf(path))) throw damagedArchive(label, `wrong checksum in ${name}`);
    expected.delete(name.normalize());
  });
  for (const name of expected.keys()) throw damagedArchive(label, `${name} is missing`);
}
