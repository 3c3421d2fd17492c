import { readFileSync } from 'node:fs';
import { commands } from '@kohana/core';
import { expect, test } from 'vitest';
import { startKohana } from './support/kohana.ts';
import { protocolReference, REFERENCE_PATH } from './support/protocol-reference.ts';

test('the reference page is what the schemas give (npx tsx test/support/protocol-reference.ts)', () => {
  expect(readFileSync(REFERENCE_PATH, 'utf8')).toBe(protocolReference());
});

test('every command in the table has a handler that checks its input', async () => {
  const k = await startKohana();
  for (const name of Object.keys(commands))
    await expect(k.handle(name, null), name).rejects.toMatchObject({ code: 'INVALID_INPUT' });
});
