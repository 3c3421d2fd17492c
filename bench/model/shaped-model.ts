import { closeSync, ftruncateSync, openSync, truncateSync, writeFileSync, writeSync } from 'node:fs';
import { BYTE_CHARACTERS, TOKEN_TYPE } from '../../packages/runtimes/src/formats/byte-level.ts';
import {
  type GgufTensor,
  ggufHeader,
  paddingAfter,
  TENSOR_TYPE,
  tensorBytes,
} from '../../packages/runtimes/src/formats/gguf-write.ts';

export const MINICPM5_SHAPE = {
  layers: 42,
  hidden: 2048,
  feedForward: 6144,
  heads: 16,
  kvHeads: 2,
  headSize: 128,
  vocabulary: 130_560,
};
type Shape = typeof MINICPM5_SHAPE;

function vocabularyOf(size: number) {
  const tokens = ['<|im_start|>', '<|im_end|>', ...BYTE_CHARACTERS];
  const merges: string[] = [];
  for (let at = 0; tokens.length < size; at++) {
    const [left, right] = [tokens[2 + (at >> 8)], BYTE_CHARACTERS[at & 255]];
    merges.push(`${left} ${right}`);
    tokens.push(`${left}${right}`);
  }
  return { tokens, merges, types: tokens.map((_, id) => (id < 2 ? TOKEN_TYPE.control : TOKEN_TYPE.normal)) };
}

/** A Q8_0 model of this shape whose weights are all zero. The file is sparse, and takes as much memory as a real one. */
export function writeShapedModel(path: string, shape: Shape): void {
  const { layers, hidden, feedForward, heads, kvHeads, headSize, vocabulary } = shape;
  const tensor = (name: string, ...sizes: number[]): GgufTensor => ({
    name: `${name}.weight`,
    shape: sizes,
    type: sizes.length === 1 ? TENSOR_TYPE.f32 : TENSOR_TYPE.q8,
  });
  const tensors = [
    tensor('token_embd', vocabulary, hidden),
    tensor('output', vocabulary, hidden),
    tensor('output_norm', hidden),
  ];
  for (let layer = 0; layer < layers; layer++) {
    const inLayer = (names: string[], ...sizes: number[]) =>
      names.map((name) => tensor(`blk.${layer}.${name}`, ...sizes));
    tensors.push(
      ...inLayer(['attn_norm', 'ffn_norm'], hidden),
      ...inLayer(['attn_q', 'attn_output'], heads * headSize, hidden),
      ...inLayer(['attn_k', 'attn_v'], kvHeads * headSize, hidden),
      ...inLayer(['ffn_gate', 'ffn_up'], feedForward, hidden),
      ...inLayer(['ffn_down'], hidden, feedForward),
    );
  }
  const { tokens, merges, types } = vocabularyOf(vocabulary);
  const metadata = {
    'general.architecture': 'llama',
    'general.name': 'MiniCPM5-shaped',
    'llama.context_length': 131_072,
    'llama.embedding_length': hidden,
    'llama.feed_forward_length': feedForward,
    'llama.block_count': layers,
    'llama.attention.head_count': heads,
    'llama.attention.head_count_kv': kvHeads,
    'llama.attention.layer_norm_rms_epsilon': { float: 1e-6 },
    'tokenizer.ggml.model': 'gpt2',
    'tokenizer.ggml.pre': 'minicpm5',
    'tokenizer.ggml.tokens': tokens,
    'tokenizer.ggml.token_type': types,
    'tokenizer.ggml.merges': merges,
    'tokenizer.ggml.eos_token_id': 1,
    'tokenizer.ggml.add_bos_token': false,
  };
  const header = ggufHeader(metadata, tensors);
  writeFileSync(path, header);
  truncateSync(
    path,
    tensors.map(tensorBytes).reduce((sum, bytes) => sum + bytes + paddingAfter(bytes), header.length),
  );
}

/**
 * The state file that llama.cpp would save after reading these tokens: with zero weights, every key and value is
 * zero. `real` is one that it did save, which says how its version starts and whether it keeps values transposed.
 */
export function writeZeroState(
  path: string,
  real: Buffer,
  tokens: number[],
  { layers, kvHeads, headSize }: Shape,
): void {
  const realCells = real.readUInt32LE(8);
  const isTransposed = real.readUInt32LE(12 + realCells * 4 + 8 + realCells * 12);
  const [width, f16] = [kvHeads * headSize, TENSOR_TYPE.f16];
  const file = openSync(path, 'w');
  let position = 0;
  const put = (words: number[], zeros = 0) => {
    const bytes = Buffer.from(Uint32Array.from(words).buffer);
    position += writeSync(file, bytes, 0, bytes.length, position) + zeros;
  };
  put([real.readUInt32LE(0), real.readUInt32LE(4), tokens.length, ...tokens]);
  // One stream of cells, each with its position and its one sequence.
  put([1, tokens.length, ...tokens.flatMap((_, at) => [at, 1, 0]), isTransposed, layers]);
  const [byRow, byColumn] = [
    [f16.id, width * f16.bytes, 0],
    [f16.id, f16.bytes, width],
  ];
  for (const layout of [byRow, isTransposed ? byColumn : byRow])
    for (let layer = 0; layer < layers; layer++) put(layout, tokens.length * width * f16.bytes);
  ftruncateSync(file, position);
  closeSync(file);
}
