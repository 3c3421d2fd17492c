// Stores the files that are attached to messages.

import { existsSync, rmSync } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { KohanaError, notAFile } from '../base/errors.ts';
import { writeAtomically } from '../base/files/atomic.ts';
import { newId, sha256 } from '../base/ids.ts';
import { type Attachment, MAX_ATTACHMENT_BYTES } from '../protocol/index.ts';

export function isImageName(name: string): boolean {
  return /\.(png|jpe?g|webp|gif|heic|heif|avif|tiff?|bmp)$/i.test(name);
}

/** The last part of a name from outside, safe as a file name on every system. */
export function safeFileName(name: string): string {
  const last = name.split(/[\\/]/).at(-1) ?? '';
  const cleaned = [...last.replace(/[\p{Cc}<>:"|?*]/gu, '_').trim()].slice(-80).join('');
  return /^\.*$/.test(cleaned) ? 'file' : cleaned;
}

export function checkAttachmentSize(name: string, size: number): void {
  if (size <= MAX_ATTACHMENT_BYTES) return;
  const limit = MAX_ATTACHMENT_BYTES / 1024 / 1024;
  throw new KohanaError('TOO_LARGE', {
    zh: `${name} 超过了附件的上限 ${limit} MB。`,
    en: `${name} is over the ${limit} MB limit for an attachment.`,
  });
}

/** Attached files, stored by content so that a chat's reference never goes stale. */
export class Attachments {
  private readonly passing = new Set<string>();

  constructor(private readonly folder: string) {}

  /** A file that is only `passing` through gets an id that no chat shares, so that `take` can remove it. */
  add(name: string, bytes: Uint8Array, { passing = false } = {}): Attachment {
    checkAttachmentSize(name, bytes.length);
    const kind = isImageName(name) ? 'image' : 'document';
    const attachment: Attachment = {
      id: sha256(passing ? newId() : bytes),
      name: safeFileName(name),
      size: bytes.length,
      kind,
    };
    if (!existsSync(this.pathOf(attachment))) writeAtomically(this.pathOf(attachment), bytes, 0o600);
    if (passing) this.passing.add(attachment.id);
    return attachment;
  }

  async addFile(path: string): Promise<Attachment> {
    const found = await stat(path);
    if (!found.isFile()) throw notAFile(path);
    checkAttachmentSize(basename(path), found.size);
    return this.add(basename(path), await readFile(path));
  }

  /** Its bytes. One that was only passing through is then removed. */
  async take(attachment: Attachment): Promise<Buffer> {
    const bytes = await readFile(this.pathOf(attachment));
    if (this.passing.delete(attachment.id)) this.remove(attachment.id);
    return bytes;
  }

  remove(id: string): void {
    rmSync(join(this.folder, id.slice(0, 12)), { recursive: true, force: true });
  }

  /** The folder's name is short because a small model has to copy this path into `read`. */
  pathOf(attachment: Attachment): string {
    return join(this.folder, attachment.id.slice(0, 12), safeFileName(attachment.name));
  }
}
