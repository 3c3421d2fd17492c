// Converts a checkpoint to a Q8_0 GGUF file: checks its weights, writes the header, then quantizes piece by piece.

import { mkdir, open, rename, rm } from 'node:fs/promises';
import { dirname } from 'node:path';
import { readConfig } from '../formats/checkpoint.ts';
import { damagedModel } from '../formats/failures.ts';
import {
  type GgufTensor,
  type GgufValue,
  ggufHeader,
  paddingAfter,
  TENSOR_TYPE,
  tensorBytes,
} from '../formats/gguf-write.ts';
import { bertMetadata, bertTensors } from './bert-layout.ts';
import { ggufNameOf, llamaMetadata, requiredNames, ropeFactors } from './llama-layout.ts';
import { toQ8 } from './numbers.ts';
import { type Weight, withWeights } from './safetensors.ts';

/** Small enough that the engine goes on answering between two pieces. */
const VALUES_AT_A_TIME = 1 << 19;

type Tensor = GgufTensor & Pick<Weight, 'rows'>;

interface Conversion {
  folder: string;
  target: string;
  name: string;
  signal: AbortSignal;
  /** In bytes written. The first call comes before any are, and may throw to refuse the size. */
  onProgress(done: number, total: number): void;
}

/** llama.cpp rotates neighbouring rows of a head, where a checkpoint pairs the head's two halves. */
function interleaveHalves(head: Float32Array, headSize: number): Float32Array {
  const columns = head.length / headSize;
  const paired = new Float32Array(head.length);
  for (let row = 0; row < headSize; row++) {
    const source = (row >> 1) + (row & 1) * (headSize / 2);
    paired.set(head.subarray(source * columns, (source + 1) * columns), row * columns);
  }
  return paired;
}

async function* piecesOf(tensor: Tensor, headSize: number): AsyncGenerator<Uint8Array> {
  const columns = tensor.shape.at(-1) ?? 1;
  const rows = tensor.shape.length > 1 ? (tensor.shape[0] ?? 0) : 1;
  const rotates = headSize > 0 && /attn_[qk]\.weight$/.test(tensor.name);
  const step = rotates ? headSize : Math.ceil(VALUES_AT_A_TIME / columns);
  for (let row = 0; row < rows; row += step) {
    const read = await tensor.rows(row, Math.min(step, rows - row));
    const floats = rotates ? interleaveHalves(read, headSize) : read;
    yield tensor.type === TENSOR_TYPE.q8 ? toQ8(floats) : new Uint8Array(floats.buffer);
  }
  yield new Uint8Array(paddingAfter(tensorBytes(tensor)));
}

/** `headSize` is given for a model whose positions are rotary. */
async function writeGguf(
  metadata: Record<string, GgufValue | undefined>,
  tensors: Tensor[],
  { target, signal, onProgress }: Conversion,
  headSize = 0,
): Promise<void> {
  const header = ggufHeader(metadata, tensors);
  const total = tensors.map(tensorBytes).reduce((sum, bytes) => sum + bytes + paddingAfter(bytes), header.length);
  const partial = `${target}.converting`;
  await mkdir(dirname(target), { recursive: true });
  const out = await open(partial, 'w');
  try {
    onProgress(0, total);
    await out.writeFile(header);
    let done = header.length;
    for (const tensor of tensors) {
      for await (const piece of piecesOf(tensor, headSize)) {
        signal.throwIfAborted();
        await out.writeFile(piece);
        done += piece.length;
        onProgress(done, total);
      }
    }
    await out.sync();
    await out.close();
    await rename(partial, target);
  } finally {
    await out.close();
    await rm(partial, { force: true });
  }
}

/** A Llama checkpoint as a Q8_0 GGUF, in a few megabytes of memory. The target appears whole or not at all. */
export async function convertToGguf(conversion: Conversion): Promise<void> {
  const { folder, name } = conversion;
  const config = readConfig(folder);
  const metadata = llamaMetadata(folder, config, name);
  await withWeights(folder, config, async (weights) => {
    const tensors = weights.map((weight) => ({
      ...weight,
      name: ggufNameOf(weight.name),
      type: weight.shape.length === 2 && (weight.shape[1] ?? 1) % 32 === 0 ? TENSOR_TYPE.q8 : TENSOR_TYPE.f32,
    }));
    const missing = requiredNames(config).find((required) => !tensors.some((tensor) => tensor.name === required));
    if (missing)
      throw damagedModel(folder, {
        zh: `缺少权重 ${missing}，可能少了分片`,
        en: `the weight ${missing} is missing, so a shard may be`,
      });
    const factors = ropeFactors(config);
    if (factors)
      tensors.push({
        name: 'rope_freqs.weight',
        shape: [factors.length],
        type: TENSOR_TYPE.f32,
        rows: async () => factors,
      });

    await writeGguf(metadata, tensors, conversion, config.headSize);
  });
}

/** The same for the search model's checkpoint. */
export async function convertEncoder(conversion: Conversion): Promise<void> {
  const config = readConfig(conversion.folder);
  const metadata = bertMetadata(conversion.folder, config, conversion.name);
  await withWeights(conversion.folder, config, (weights) => writeGguf(metadata, bertTensors(weights), conversion));
}
