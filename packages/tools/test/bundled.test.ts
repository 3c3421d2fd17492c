import { join } from 'node:path';
import { test } from 'vitest';
import { expectToLoadEveryLibrary } from '../../../test/support/every-library.ts';
import { projectRoot } from '../../../test/support/folders.ts';

test('the built command loads every reader and writer, the search and the diff', () =>
  expectToLoadEveryLibrary([process.execPath, join(projectRoot, 'dist/engine/cli.js')]));
