// Maps an XLM-RoBERTa checkpoint, which the search model is, to llama.cpp's `bert` names and metadata.

import { join } from 'node:path';
import { z } from 'zod';
import { TOKEN_TYPE } from '../formats/byte-level.ts';
import { type CheckpointConfig, readJson } from '../formats/checkpoint.ts';
import { type GgufValue, TENSOR_TYPE } from '../formats/gguf-write.ts';
import { cannotConvert, MOSTLY_Q8_0 } from './llama-layout.ts';
import type { Weight } from './safetensors.ts';

const POOL_BY_FIRST_TOKEN = 2;
const UNKNOWN_TOKEN_TYPE = 2;
const TOKEN = { start: 0, padding: 1, end: 2, unknown: 3 };
/** RoBERTa counts positions from after the padding token's id. */
const UNUSED_POSITIONS = TOKEN.padding + 1;

const TOP_NAMES: Record<string, string> = {
  'embeddings.word_embeddings': 'token_embd',
  'embeddings.position_embeddings': 'position_embd',
  'embeddings.token_type_embeddings': 'token_types',
  'embeddings.LayerNorm': 'token_embd_norm',
};
const LAYER_NAMES: Record<string, string> = {
  'attention.self.query': 'attn_q',
  'attention.self.key': 'attn_k',
  'attention.self.value': 'attn_v',
  'attention.output.dense': 'attn_output',
  'attention.output.LayerNorm': 'attn_output_norm',
  'intermediate.dense': 'ffn_up',
  'output.dense': 'ffn_down',
  'output.LayerNorm': 'layer_output_norm',
};

const Normalizer = z.object({ precompiled_charsmap: z.string().optional() });
const UnigramTokenizer = z.object({
  added_tokens: z.array(z.object({ id: z.number() })),
  normalizer: Normalizer.extend({ normalizers: z.array(Normalizer).default([]) }).nullish(),
  // A quarter of a million entries, which zod would copy one by one.
  model: z.object({ type: z.literal('Unigram'), vocab: z.custom<[string, number][]>(Array.isArray) }),
});

export function bertTensors(weights: Weight[]) {
  return weights
    .filter(({ name }) => !name.startsWith('pooler.'))
    .map((weight) => {
      const [, layer, part = '', kind] = /^(?:encoder\.layer\.(\d+)\.)?(.*)\.(weight|bias)$/.exec(weight.name) ?? [];
      const own = (layer ? LAYER_NAMES : TOP_NAMES)[part];
      if (!own) throw cannotConvert({ zh: `权重 ${weight.name}`, en: `the weight ${weight.name}` });
      const skipped = own === 'position_embd' ? UNUSED_POSITIONS : 0;
      const [length = 0, ...rest] = weight.shape;
      const isQuantized = rest[0] !== undefined && rest[0] % 32 === 0 && (layer || own === 'token_embd');
      return {
        name: `${layer ? `blk.${layer}.` : ''}${own}.${kind}`,
        shape: [length - skipped, ...rest],
        type: isQuantized ? TENSOR_TYPE.q8 : TENSOR_TYPE.f32,
        rows: (first: number, count: number) => weight.rows(first + skipped, count),
      };
    });
}

export function bertMetadata(folder: string, config: CheckpointConfig, name: string) {
  if (config.model_type !== 'xlm-roberta')
    throw cannotConvert({ zh: `架构 ${config.model_type}`, en: `the architecture ${config.model_type}` });
  const { added_tokens, normalizer, model } = readJson(join(folder, 'tokenizer.json'), UnigramTokenizer);
  const charsmap = [normalizer, ...(normalizer?.normalizers ?? [])]
    .map((one) => one?.precompiled_charsmap)
    .find(Boolean);
  const types: number[] = model.vocab.map(() => TOKEN_TYPE.normal);
  for (const { id } of added_tokens) types[id] = id === TOKEN.unknown ? UNKNOWN_TOKEN_TYPE : TOKEN_TYPE.control;
  return {
    'general.architecture': 'bert',
    'general.name': name,
    'general.file_type': MOSTLY_Q8_0,
    'bert.context_length': (config.max_position_embeddings ?? 514) - UNUSED_POSITIONS,
    'bert.embedding_length': config.hidden_size,
    'bert.feed_forward_length': config.intermediate_size,
    'bert.block_count': config.num_hidden_layers,
    'bert.attention.head_count': config.num_attention_heads,
    'bert.attention.layer_norm_epsilon': { float: config.layer_norm_eps },
    'bert.attention.causal': false,
    'bert.pooling_type': POOL_BY_FIRST_TOKEN,
    'tokenizer.ggml.model': 't5',
    'tokenizer.ggml.pre': 'default',
    'tokenizer.ggml.tokens': model.vocab.map(([token]) => token),
    'tokenizer.ggml.scores': Float32Array.from(model.vocab, ([, score]) => score),
    'tokenizer.ggml.token_type': types,
    'tokenizer.ggml.token_type_count': config.type_vocab_size,
    'tokenizer.ggml.add_space_prefix': true,
    'tokenizer.ggml.remove_extra_whitespaces': true,
    'tokenizer.ggml.precompiled_charsmap': charsmap ? Buffer.from(charsmap, 'base64') : undefined,
    'tokenizer.ggml.bos_token_id': TOKEN.start,
    'tokenizer.ggml.padding_token_id': TOKEN.padding,
    'tokenizer.ggml.eos_token_id': TOKEN.end,
    'tokenizer.ggml.unknown_token_id': TOKEN.unknown,
  } satisfies Record<string, GgufValue | undefined>;
}
