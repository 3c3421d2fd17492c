// Deletes for good: chats or a persona's folder in the trash, then all that only they referred to.
import { existsSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { Host } from './host.ts';

/** An attachment's id, in a message, a transcript or typed text, also in lines that no longer parse. */
const ATTACHMENT_ID = /"(?:id|imageId)\\?":\\?"([0-9a-f]{64})/g;
/** They hold titles and text of every chat, or the last backup that the page downloaded. None is needed. */
const CACHES = ['chats.json', 'trashed-chats.json', 'backup.zip'];

function chatFilesAt(path: string): string[] {
  if (!existsSync(path)) return [];
  if (!statSync(path).isDirectory()) return [path];
  return readdirSync(path, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && entry.name.endsWith('.jsonl') && basename(entry.parentPath) === 'chats')
    .map((entry) => join(entry.parentPath, entry.name));
}

const attachmentsIn = (text: string) => [...text.matchAll(ATTACHMENT_ID)].map(([, id]) => id ?? '');

/** `paths` are chat files or persona folders in the trash. */
export async function purge(host: Host, paths: string[]): Promise<void> {
  const { home, unsent } = host;
  const doomed = new Set(paths.flatMap(chatFilesAt));
  const otherFiles = () => [home.personas, home.trash].flatMap(chatFilesAt).filter((file) => !doomed.has(file));
  // A replaced persona's chats live on in the one that replaced it.
  const living = new Set(otherFiles().map((file) => basename(file, '.jsonl')));
  const gone = [...doomed].map((file) => basename(file, '.jsonl')).filter((id) => !living.has(id));
  // The chats go last, so that after a crash they are still in the trash and can be deleted again.
  for (const erase of host.erasers) await erase(gone);
  const unused = new Set([...doomed].filter(existsSync).flatMap((file) => attachmentsIn(readFileSync(file, 'utf8'))));
  for (const file of unused.size > 0 ? otherFiles() : [])
    for (const id of attachmentsIn(readFileSync(file, 'utf8'))) unused.delete(id);
  for (const [key, text] of Object.entries(unsent.list())) {
    if (gone.some((id) => key.endsWith(`:${id}`))) unsent.keep(key, null);
    else for (const id of attachmentsIn(text)) unused.delete(id);
  }
  for (const id of unused) host.attachments.remove(id);
  for (const id of gone) host.chats.unfinished.forget(id);
  for (const path of paths) rmSync(path, { recursive: true, force: true });
  for (const name of CACHES) rmSync(join(home.cache, name), { force: true });
  host.chats.list();
  host.chats.listTrash();
  host.emit({ type: 'chat.purged', attachmentIds: [...unused] });
}
