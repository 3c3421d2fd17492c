import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { JsonFile } from '@kohana/core';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { encoded } from '../../../test/support/documents.ts';
import { tempFolder } from '../../../test/support/folders.ts';

test.each(['gbk', 'utf-16le'])('a file that was saved as %s is named, and not saved over', (encoding) => {
  const bytes = encoded('{"userName": "林小雨"}', encoding);
  const path = join(tempFolder({ 'settings.json': bytes }), 'settings.json');
  expect(() => new JsonFile(path, z.looseObject({})).update((stored) => stored)).toThrow('not UTF-8');
  expect(readFileSync(path)).toEqual(bytes);
});
