import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { convertToGguf } from '../packages/runtimes/src/convert/convert.ts';
import { writeFixture } from '../test/support/fixture-model.ts';
import { chatRows } from './model/chat.ts';
import { memoryRow } from './model/memory.ts';
import { speculationRows } from './model/speculation.ts';
import type { Benchmark } from './row.ts';

async function fixtureIn(scratch: string): Promise<string> {
  const target = join(scratch, 'fixture.gguf');
  const folder = writeFixture(join(scratch, 'fixture'));
  await convertToGguf({ folder, target, name: 'fixture', signal: new AbortController().signal, onProgress() {} });
  return target;
}

/** `model` is a GGUF file. Without one, only memory is measured; a smoke run takes the one-layer fixture. */
const benchmark: Benchmark = async ({ smoke, model }) => {
  const scratch = mkdtempSync(join(tmpdir(), 'kohana-bench-'));
  try {
    const path = model ?? (smoke ? await fixtureIn(scratch) : undefined);
    return [
      ...(path ? await chatRows(join(scratch, 'chat'), path, smoke) : []),
      ...(path ? await speculationRows(join(scratch, 'speculation'), path, smoke) : []),
      await memoryRow(join(scratch, 'memory'), smoke),
    ];
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
};

export default benchmark;
