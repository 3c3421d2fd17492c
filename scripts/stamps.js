import { createHash } from 'node:crypto';
import { existsSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readIfThere, root } from './project.js';

const SHARED = ['package.json', 'pnpm-lock.yaml', 'tsconfig.json', 'scripts/bundles.js'];
const PROTOCOL = 'packages/core/src/protocol';

/** What each part of dist/ is built from. */
const SOURCES = {
  engine: () => ['apps/server/src', ...readdirSync(join(root, 'packages')).map((name) => `packages/${name}/src`)],
  pages: () => ['apps/desktop/src/pages', 'apps/desktop/vite.config.ts', PROTOCOL, 'packages/markdown/src'],
  shell: () => ['apps/desktop/src/shell', 'apps/desktop/assets', 'packages/core/src'],
};

export const PARTS = Object.keys(SOURCES);

function describe(path) {
  const stats = existsSync(path) && statSync(path, { throwIfNoEntry: false });
  if (!stats) return '';
  if (!stats.isDirectory()) return `${path} ${stats.size} ${stats.mtimeMs}\n`;
  return readdirSync(path)
    .map((name) => describe(join(path, name)))
    .join('');
}

/** Changes when a source file of the part is changed, added or removed. */
export function fingerprint(part) {
  const listing = [...SHARED, ...SOURCES[part]()].map((source) => describe(join(root, source)));
  return createHash('sha256').update(listing.join('')).digest('hex');
}

const stampPath = (part) => join(root, 'dist', `.${part}.json`);

/** The fingerprint that the part was last built from, and the files that this build made. */
export function readStamp(part) {
  try {
    return JSON.parse(readIfThere(stampPath(part)));
  } catch {
    return { fingerprint: '', files: [] };
  }
}

export function writeStamp(part, stamp) {
  writeFileSync(stampPath(part), JSON.stringify(stamp));
}

export function isStale(part) {
  return !existsSync(join(root, 'dist', part)) || readStamp(part).fingerprint !== fingerprint(part);
}
