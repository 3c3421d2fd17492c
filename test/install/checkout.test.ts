import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { projectRoot, tempFolder } from '../support/folders.ts';
import { expectToWork, freshClone, installGlobally, run } from './installed.ts';

const { version } = JSON.parse(readFileSync(join(projectRoot, 'package.json'), 'utf8'));

test('a fresh clone sets itself up once, and what `npm pack` makes of it works when installed', async () => {
  const clone = await freshClone();
  const kohana = () => run(process.execPath, [join(clone, 'bin/kohana.js'), '--version'], { cwd: tempFolder() });

  const both = await Promise.all([kohana(), kohana()]);
  expect(both.map(({ stdout }) => stdout.trim())).toEqual([version, version]);
  const progress = both.map(({ stderr }) => stderr).join('');
  // Each is done once, by whichever process gets to its lock first.
  expect(progress.match(/kohana: (Installing|Building)/g)?.sort()).toEqual(['kohana: Building', 'kohana: Installing']);
  expect((await kohana()).stderr).toBe('');

  appendFileSync(join(clone, 'packages/core/src/base/errors.ts'), '\n');
  expect((await kohana()).stderr).toBe('kohana: Building the engine…\n');

  const packed = tempFolder();
  await run('npm', ['pack', '--pack-destination', packed], { cwd: clone });
  const installed = await installGlobally(join(packed, `kohana-${version}.tgz`));
  await expectToWork(installed);
  expect(existsSync(join(installed.folder, 'dist/shell/main.cjs'))).toBe(true);
});
