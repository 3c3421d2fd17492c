// Reads and sets the cover picture in a Markdown file's front matter.

import { readFile, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import {
  type Attachment,
  type Cover,
  GALLERY_COVERS,
  type GuardedPath,
  type Host,
  KohanaError,
  MAX_EDITABLE_BYTES,
  type PathGuard,
  sha256,
  unquoted,
} from '@kohana/core';
import { decodeIfPossible } from '@kohana/core/encoding';
import { place, saveText } from './changes.ts';

/** The first line must be a key, or a document that opens with a rule would lose its first passage from view. */
const FRONT_MATTER = /^---[ \t]*\n([\p{L}_][\p{L}\p{N}_-]*:(?:.*\n)+?)---[ \t]*(?:\n|$)/u;
const COVER_LINE = /^cover:[ \t]*(.*)\n(?:[ \t]+\S.*\n)*/m;
const GALLERY = 'kohana:';
const COVERS_FOLDER = 'covers';

export const isMarkdown = (path: string) => /\.(md|markdown)$/i.test(path);
export const isShownImage = (path: string) => /\.(png|jpe?g|webp|gif|avif|bmp|svg|ico)$/i.test(path);

/** Every other line of the front matter stays as it was written. */
function withCover(text: string, value: string | null): string {
  const [block = '', fields = ''] = FRONT_MATTER.exec(text) ?? [];
  const line = value === null ? '' : `cover: ${JSON.stringify(value)}\n`;
  const changed = COVER_LINE.test(fields) ? fields.replace(COVER_LINE, () => line) : fields + line;
  return (changed && `---\n${changed}---\n`) + text.slice(block.length);
}

/** A cover that is remote, missing or out of the policy's reach is not shown. */
export async function markdownOf(path: string, text: string, guard: PathGuard, { links }: Host) {
  const [block = '', fields = ''] = FRONT_MATTER.exec(text) ?? [];
  const value = unquoted(COVER_LINE.exec(fields)?.[1] ?? '');
  const gallery = GALLERY_COVERS.find((name) => GALLERY + name === value);
  let cover: Cover | undefined = gallery && { gallery };
  if (isShownImage(value))
    cover = await guard
      .resolve(join(dirname(path), value), 'read')
      .then((picture) => ({ url: links.offer(picture) }))
      .catch(() => undefined);
  return { bodyStart: block.length, cover };
}

async function placePicture(document: string, picture: Attachment, guard: PathGuard, host: Host): Promise<string> {
  if (!isShownImage(picture.name))
    throw new KohanaError('NOT_AN_IMAGE', {
      zh: `${picture.name} 不能用作封面。请选一张 PNG、JPEG 或 WebP 图片。`,
      en: `${picture.name} cannot be a cover. Choose a PNG, JPEG or WebP picture.`,
    });
  const bytes = await readFile(host.attachments.pathOf(picture));
  const { path } = await place(host, guard, join(dirname(document), COVERS_FOLDER), picture.name, bytes);
  return `${COVERS_FOLDER}/${basename(path)}`;
}

export async function setCover(path: GuardedPath, cover: string | Attachment | null, guard: PathGuard, host: Host) {
  const name = basename(path);
  const fits = isMarkdown(path) && (await stat(path)).size <= MAX_EDITABLE_BYTES;
  const saved = fits ? decodeIfPossible(await readFile(path)) : undefined;
  if (!saved)
    throw new KohanaError('NOT_TEXT', {
      zh: `只有 2 MB 以内的 Markdown 文档能加封面，${name} 不是。`,
      en: `Only a Markdown document of up to 2 MB can take a cover, and ${name} is not one.`,
    });
  const value = typeof cover === 'string' ? GALLERY + cover : cover && (await placePicture(path, cover, guard, host));
  if ((await saveText(host, path, withCover(saved.text, value), sha256(saved.bytes))).saved) return;
  throw new KohanaError('CHANGED', {
    zh: `${name} 刚被改过。请再试一次。`,
    en: `${name} has just changed. Try again.`,
  });
}
