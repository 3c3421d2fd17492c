// Reads the weights of a checkpoint's safetensors files, a few rows at a time.

import { type FileHandle, open } from 'node:fs/promises';
import { z } from 'zod';
import { type CheckpointConfig, weightFilesIn } from '../formats/checkpoint.ts';
import { CUT_SHORT, damagedModel } from '../formats/failures.ts';
import { cannotConvert } from './llama-layout.ts';
import { toFloats, unpackAffine } from './numbers.ts';

const LARGEST_HEADER = 100_000_000;
const VALUE_BYTES: Record<string, number> = { F32: 4, F16: 2, BF16: 2, U32: 4 };
const Entry = z.object({
  dtype: z.string(),
  shape: z.array(z.number()),
  data_offsets: z.tuple([z.number(), z.number()]),
});

interface Stored {
  file: FileHandle;
  dtype: string;
  shape: number[];
  start: number;
  rowBytes: number;
}

export interface Weight {
  name: string;
  shape: number[];
  /** A vector is one row. */
  rows(first: number, count: number): Promise<Float32Array>;
}

async function bytesAt(file: FileHandle, start: number, length: number): Promise<ArrayBuffer> {
  const bytes = new Uint8Array(length);
  for (let done = 0; done < length; ) {
    const { bytesRead } = await file.read(bytes, done, length - done, start + done);
    if (!bytesRead) throw new Error('A checkpoint file shrank while it was being read.');
    done += bytesRead;
  }
  return bytes.buffer;
}

async function readIndex(path: string, file: FileHandle, into: Map<string, Stored>): Promise<void> {
  const garbled = damagedModel(path, { zh: '它不是有效的 safetensors 文件', en: 'it is not a valid safetensors file' });
  const { size } = await file.stat();
  if (size < 8) throw garbled;
  const length = Number(new DataView(await bytesAt(file, 0, 8)).getBigUint64(0, true));
  if (length > Math.min(LARGEST_HEADER, size - 8)) throw garbled;
  let entries: Record<string, z.infer<typeof Entry>>;
  try {
    const { __metadata__, ...header } = JSON.parse(new TextDecoder().decode(await bytesAt(file, 8, length)));
    entries = z.record(z.string(), Entry).parse(header);
  } catch {
    throw garbled;
  }
  for (const [name, { dtype, shape, data_offsets }] of Object.entries(entries)) {
    const [first, last] = data_offsets;
    const valueBytes = VALUE_BYTES[dtype];
    if (!valueBytes) throw cannotConvert({ zh: `权重类型 ${dtype}`, en: `the weight type ${dtype}` });
    if (8 + length + last > size) throw damagedModel(path, CUT_SHORT);
    if (last - first !== shape.reduce((a, b) => a * b, valueBytes)) throw garbled;
    into.set(name, { file, dtype, shape, start: 8 + length + first, rowBytes: (shape.at(-1) ?? 1) * valueBytes });
  }
}

const rawRows = ({ file, start, rowBytes }: Stored, first: number, count: number) =>
  bytesAt(file, start + first * rowBytes, count * rowBytes);

async function floatRows(stored: Stored, first: number, count: number): Promise<Float32Array> {
  const { dtype } = stored;
  if (dtype !== 'F32' && dtype !== 'F16' && dtype !== 'BF16')
    throw cannotConvert({ zh: `权重类型 ${dtype}`, en: `the weight type ${dtype}` });
  return toFloats(await rawRows(stored, first, count), dtype);
}

function weightOf(name: string, stored: Stored, all: Map<string, Stored>, config: CheckpointConfig): Weight {
  const [scales, biases] = ['scales', 'biases'].map((part) => all.get(name.replace(/weight$/, part)));
  if (stored.dtype !== 'U32' || !scales || !biases || !config.quantization)
    return { name, shape: stored.shape, rows: (first, count) => floatRows(stored, first, count) };
  // Some layers of an MLX checkpoint may have more bits than its config says, so they are read off the shapes.
  const columns = (scales.shape[1] ?? 0) * config.quantization.group_size;
  const bits = (stored.rowBytes * 8) / columns;
  return {
    name,
    shape: [stored.shape[0] ?? 0, columns],
    rows: async (first, count) =>
      unpackAffine(
        new Uint8Array(await rawRows(stored, first, count)),
        bits,
        await floatRows(scales, first, count),
        await floatRows(biases, first, count),
      ),
  };
}

/** Lends the weights of all of a checkpoint's shards, to be read a few rows at a time. */
export async function withWeights(folder: string, config: CheckpointConfig, use: (weights: Weight[]) => Promise<void>) {
  const files: FileHandle[] = [];
  const stored = new Map<string, Stored>();
  try {
    for (const path of weightFilesIn(folder)) {
      const file = await open(path);
      files.push(file);
      await readIndex(path, file, stored);
    }
    const weights = [...stored].filter(([name]) => !/\.(scales|biases|inv_freq)$/.test(name));
    await use(weights.map(([name, one]) => weightOf(name, one, stored, config)));
  } finally {
    await Promise.all(files.map((file) => file.close()));
  }
}
