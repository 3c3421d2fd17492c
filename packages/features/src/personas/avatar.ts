// Finds, checks and replaces a persona's picture.

import { readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { KohanaError, namesIn, PERSONA_LIMITS, writeAtomically } from '@kohana/core';

const SIGNATURES = {
  png: /^\x89PNG/,
  jpg: /^\xff\xd8\xff/,
  webp: /^RIFF.{4}WEBP/s,
  gif: /^GIF8/,
  svg: /^(\xef\xbb\xbf)?\s*(<[?!][^>]*>\s*)*<svg[\s>]/,
};

function badAvatar(): KohanaError {
  const limit = PERSONA_LIMITS.avatarBytes / 1024 / 1024;
  return new KohanaError('BAD_AVATAR', {
    zh: `头像需要是 ${limit} MB 以内的 PNG、JPEG、WebP、GIF 或 SVG 图片。`,
    en: `An avatar must be a PNG, JPEG, WebP, GIF or SVG image of at most ${limit} MB.`,
  });
}

/** A photo dropped in by hand wins over a shipped `avatar.svg`. */
export function avatarsIn(folder: string): string[] {
  const names = namesIn(folder).filter((name) => /^avatar\.(png|jpe?g|webp|gif|svg)$/i.test(name));
  const last = (name: string) => Number(/svg$/i.test(name));
  return names.sort((a, b) => last(a) - last(b) || a.localeCompare(b)).map((name) => join(folder, name));
}

export function readAvatar(path: string): Uint8Array {
  const found = statSync(path);
  if (!found.isFile() || found.size > PERSONA_LIMITS.avatarBytes) throw badAvatar();
  return readFileSync(path);
}

/** Null removes it. */
export function setAvatar(folder: string, bytes: Uint8Array | null): void {
  let path: string | undefined;
  if (bytes) {
    const start = Buffer.from(bytes.subarray(0, 2048)).toString('latin1');
    const extension = Object.entries(SIGNATURES).find(([, signature]) => signature.test(start))?.[0];
    if (!extension || bytes.length > PERSONA_LIMITS.avatarBytes) throw badAvatar();
    path = join(folder, `avatar.${extension}`);
    writeAtomically(path, bytes, 0o600);
  }
  for (const other of avatarsIn(folder)) if (other.toLowerCase() !== path?.toLowerCase()) rmSync(other);
}
