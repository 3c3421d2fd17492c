/* Reads a GGUF file's metadata with node-llama-cpp, and refuses a file that is garbled or ends before its last tensor. */
import { statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';
import type { GgufFileInfo } from 'node-llama-cpp';
import { CUT_SHORT, damagedModel } from './failures.ts';
import { TENSOR_TYPE } from './gguf-write.ts';

/** A garbled length would have the reader go on for ever. */
const PATIENCE_MILLISECONDS = 60_000;

/** The reader's own module loads in a fifth of the time that the whole library takes. Its version is pinned. */
function loadReader(): Promise<Pick<typeof import('node-llama-cpp'), 'readGgufFileInfo'>> {
  const library = pathToFileURL(createRequire(import.meta.url).resolve('node-llama-cpp'));
  return import(new URL('gguf/readGgufFileInfo.js', library).href);
}

function leastSizeOf({ tensorInfo = [], infoEndOffset = 0 }: GgufFileInfo): number {
  const ends = tensorInfo.map(({ dimensions, ggmlType, fileOffset }) => {
    const values = dimensions.map(Number).reduce((a, b) => a * b, 1);
    const type = Object.values(TENSOR_TYPE).find(({ id }) => id === ggmlType);
    // No other type takes less than a bit for a value.
    return Number(fileOffset) + (type ? (values / type.values) * type.bytes : values / 8);
  });
  return Math.max(infoEndOffset, ...ends);
}

export async function readGguf(path: string): Promise<GgufFileInfo> {
  const { readGgufFileInfo } = await loadReader();
  const signal = AbortSignal.timeout(PATIENCE_MILLISECONDS);
  const options = { sourceType: 'filesystem', spliceSplitFiles: false, logWarnings: false, signal } as const;
  const info = await readGgufFileInfo(path, options).catch(() => {
    throw damagedModel(path, { zh: '它不是有效的 GGUF 文件', en: 'it is not a valid GGUF file' });
  });
  if (leastSizeOf(info) > statSync(path).size) throw damagedModel(path, CUT_SHORT);
  return info;
}
