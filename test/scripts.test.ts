import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { cycleFaults, importFaults } from '../scripts/import-rules.js';
import { withLock } from '../scripts/lock.js';
import { projectRoot, tempFolder } from './support/folders.ts';

test.each([
  ['packages/core/src/base/a.ts', "import { a } from '@kohana/tools';"],
  ['packages/core/src/home/a.ts', "import type { Feature } from '../contracts/feature.ts';"],
  ['packages/core/src/safety/a.ts', "import { a } from '../context/budget.ts';"],
  ['packages/core/src/agent/a.ts', "import { a } from '../index.ts';"],
  ['packages/features/src/novel/a.ts', "import { a } from '../memory/store.ts';"],
  ['packages/features/src/novel/a.ts', "import { a } from '@kohana/features/memory';"],
  ['packages/features/src/novel/a.ts', "import { a } from '../../../core/src/base/errors.ts';"],
  ['packages/core/src/protocol/a.ts', "import type {\n  A,\n} from '../errors.ts';"],
  ['packages/tools/src/a.ts', "const { adapt } = await import('@kohana/minicpm-adapter');"],
  ['packages/tools/src/a.ts', "export * from '../../core/src/index.ts';"],
  ['apps/desktop/src/pages/a.tsx', "import { a } from '@kohana/core';"],
  ['apps/desktop/src/pages/a.tsx', "import 'node:fs';"],
  ['apps/desktop/src/shell/engine-launcher.ts', "import { app } from 'electron';"],
])('the import check refuses, in %s: %s', (path, source) => {
  expect(importFaults(path, source)).toHaveLength(1);
  expect(importFaults(path, "import { z } from 'zod';")).toEqual([]);
});

test('the import check refuses a folder of core that is in no layer', () => {
  expect(importFaults('packages/core/src/odds/a.ts', '')).toHaveLength(1);
});

test('the import check finds a cycle of files, and one of folders whose files form none', () => {
  const cyclesIn = (imports, { folder = 'packages/core/src/', how = 'import type' } = {}) => {
    const sources = Object.entries(imports).map(([path, name]) => [folder + path, `${how} { A } from '${name}';`]);
    return cycleFaults(new Map(sources)).map((fault) => fault.replaceAll(folder, ''));
  };
  const ofFiles = { 'a.ts': './b.ts', 'b.ts': './c.ts', 'c.ts': './a.ts' };
  expect(cyclesIn(ofFiles)).toEqual(['A cycle: a.ts → b.ts → c.ts → a.ts']);
  expect(cyclesIn({ 'a/x.ts': '../b/deep/y.ts', 'b/z.ts': '../a/w.ts' })).toEqual(['A cycle: a → b → a']);
  expect(cyclesIn({ 'a/x.ts': '../b/y.ts', 'b/y.ts': '../c.ts', 'index.ts': './a/x.ts' })).toEqual([]);
  expect(cyclesIn(ofFiles, { folder: 'apps/desktop/src/pages/' })).toHaveLength(1);
  expect(cyclesIn(ofFiles, { folder: 'packages/documents/src/', how: 'import' })).toHaveLength(1);
});

test('set-up work under one lock never overlaps, and a dead holder’s lock is taken over', async () => {
  const lock = join(tempFolder({ lock: String(spawnSync(process.execPath, ['-e', '']).pid) }), 'lock');
  const steps = [];
  const work = async () => {
    steps.push('in');
    await sleep(150);
    steps.push('out');
  };
  await Promise.all([withLock(lock, work), withLock(lock, work)]);
  expect([steps, existsSync(lock)]).toEqual([['in', 'out', 'in', 'out'], false]);
});

test('the lockfile holds a macOS arm64 build of everything that has a Linux one, and names no registry', () => {
  const lockfile = readFileSync(join(projectRoot, 'pnpm-lock.yaml'), 'utf8');
  const forLinux = [...lockfile.matchAll(/^ {2}'?(\S+?)linux-x64(?:-gnu)?@(\S+?)'?:$/gm)];
  expect(forLinux.length).toBeGreaterThan(4);
  for (const [, family, version] of forLinux) {
    const build = family === '@node-llama-cpp/' ? 'mac-arm64-metal' : 'darwin-arm64';
    expect(lockfile).toContain(`${family}${build}@${version}`);
  }
  expect(lockfile).not.toContain('tarball:');
});
