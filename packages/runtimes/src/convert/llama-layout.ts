// Maps a checkpoint of the Llama family to llama.cpp's names and metadata, and refuses what does not fit.

import { KohanaError, type Localized } from '@kohana/core';
import { z } from 'zod';
import { patternsOf, TOKEN_TYPE, WORD_PATTERNS } from '../formats/byte-level.ts';
import { type CheckpointConfig, readChatFormat, readTokenizer } from '../formats/checkpoint.ts';
import type { GgufValue } from '../formats/gguf-write.ts';

export const MOSTLY_Q8_0 = 7;
const TOP_NAMES: Record<string, string> = {
  'model.embed_tokens': 'token_embd',
  'model.norm': 'output_norm',
  lm_head: 'output',
};
const LAYER_NAMES: Record<string, string> = {
  input_layernorm: 'attn_norm',
  'self_attn.q_proj': 'attn_q',
  'self_attn.k_proj': 'attn_k',
  'self_attn.v_proj': 'attn_v',
  'self_attn.o_proj': 'attn_output',
  post_attention_layernorm: 'ffn_norm',
  'mlp.gate_proj': 'ffn_gate',
  'mlp.up_proj': 'ffn_up',
  'mlp.down_proj': 'ffn_down',
};

export function cannotConvert(what: Localized): KohanaError {
  return new KohanaError('MODEL_UNSUPPORTED', {
    zh: `Kohana 不会转换这个模型，因为不认识它的${what.zh}。请改用它的 GGUF 版本（名字通常以 -GGUF 结尾），或通过 LM Studio、Ollama 使用它。`,
    en: `Kohana cannot convert this model, since it does not know ${what.en}. Use a GGUF build of it (the name usually ends in -GGUF), or serve it with LM Studio or Ollama.`,
  });
}

export function ggufNameOf(weightName: string): string {
  const [, layer, part = ''] = /^(?:model\.layers\.(\d+)\.)?(.*)\.weight$/.exec(weightName) ?? [];
  const name = (layer ? LAYER_NAMES : TOP_NAMES)[part];
  if (!name) throw cannotConvert({ zh: `权重 ${weightName}`, en: `the weight ${weightName}` });
  return `${layer ? `blk.${layer}.` : ''}${name}.weight`;
}

/** All but the output layer, which a model with tied embeddings does without. */
export function requiredNames(config: CheckpointConfig): string[] {
  const layers = Array.from({ length: config.num_hidden_layers }, (_, layer) =>
    Object.values(LAYER_NAMES).map((name) => `blk.${layer}.${name}`),
  );
  return ['token_embd', 'output_norm', ...layers.flat()].map((name) => `${name}.weight`);
}

const ropeBase = (config: CheckpointConfig) => config.rope_theta ?? config.rope_parameters?.rope_theta ?? 10_000;

const Llama3Rope = z.object({
  factor: z.number(),
  low_freq_factor: z.number(),
  high_freq_factor: z.number(),
  original_max_position_embeddings: z.number(),
});

/** What each rotary frequency is divided by, for a model that stretches its window as Llama 3 does. */
export function ropeFactors(config: CheckpointConfig): Float32Array | undefined {
  const scaling = config.rope_scaling ?? config.rope_parameters;
  const kind = scaling?.rope_type ?? scaling?.type ?? 'default';
  if (kind === 'default') return undefined;
  const parsed = Llama3Rope.safeParse(scaling);
  if (kind !== 'llama3' || !parsed.success)
    throw cannotConvert({ zh: `位置编码 ${kind}`, en: `the RoPE scaling "${kind}"` });
  const {
    factor,
    low_freq_factor: low,
    high_freq_factor: high,
    original_max_position_embeddings: window,
  } = parsed.data;
  return Float32Array.from({ length: config.headSize / 2 }, (_, pair) => {
    const turns = window / (2 * Math.PI * ropeBase(config) ** ((2 * pair) / config.headSize));
    const kept = Math.min(1, Math.max(0, (turns - low) / (high - low)));
    return 1 / ((1 - kept) / factor + kept);
  });
}

function tokenizerMetadata(folder: string, config: CheckpointConfig): Record<string, GgufValue | undefined> {
  const { type, byte_fallback, vocab, merges, added, splitters } = readTokenizer(folder);
  const patterns = patternsOf(splitters).join('\n');
  const isByteLevel = type === 'BPE' && splitters.some((splitter) => splitter.type === 'ByteLevel');
  const pre = Object.keys(WORD_PATTERNS).find((name) => WORD_PATTERNS[name]?.join('\n') === patterns);
  if (!isByteLevel || !pre) {
    const name =
      byte_fallback && !isByteLevel ? 'SentencePiece' : [type, ...splitters.map((one) => one.type)].join(' + ');
    throw cannotConvert({ zh: `分词器（${name}）`, en: `its tokenizer (${name})` });
  }
  const tokens = Array.from({ length: config.vocab_size }, (_, id) => `[PAD${id}]`);
  const types: number[] = tokens.map(() => TOKEN_TYPE.unused);
  const put = (id: number, token: string, tokenType: number) => {
    if (id >= tokens.length) return;
    tokens[id] = token;
    types[id] = tokenType;
  };
  for (const [token, id] of Object.entries(vocab)) put(id, token, TOKEN_TYPE.normal);
  for (const { id, content, special } of added) put(id, content, special ? TOKEN_TYPE.control : TOKEN_TYPE.userDefined);
  const { template, bos, eos } = readChatFormat(folder);
  const idOf = (token: string) => [tokens.indexOf(token)].filter((id) => id >= 0);
  const [endId, secondEndId] = new Set([...idOf(eos), ...config.endIds]);
  return {
    'tokenizer.ggml.model': 'gpt2',
    'tokenizer.ggml.pre': pre,
    'tokenizer.ggml.tokens': tokens,
    'tokenizer.ggml.token_type': types,
    'tokenizer.ggml.merges': merges,
    'tokenizer.ggml.bos_token_id': idOf(bos)[0] ?? config.bos_token_id ?? undefined,
    'tokenizer.ggml.eos_token_id': endId,
    'tokenizer.ggml.eot_token_id': secondEndId,
    // A checkpoint's template writes the opening token itself where the model wants one.
    'tokenizer.ggml.add_bos_token': false,
    'tokenizer.chat_template': template,
  };
}

/** The architectures that have Llama's weights, by the name that a checkpoint and llama.cpp share, with what each adds. */
const ARCHITECTURES: Record<string, (config: CheckpointConfig) => Record<string, GgufValue>> = {
  llama: () => ({}),
  granite: (config) => ({
    'attention.scale': { float: config.attention_multiplier },
    embedding_scale: { float: config.embedding_multiplier },
    residual_scale: { float: config.residual_multiplier },
    logit_scale: { float: config.logits_scaling },
  }),
  smollm3: ({ no_rope_layers }) => {
    // llama.cpp leaves the rotation out of every fourth layer, and has no setting for it.
    if (no_rope_layers?.some((rotates, layer) => Boolean(rotates) !== (layer % 4 !== 3)))
      throw cannotConvert({ zh: '位置编码 no_rope_layers', en: 'its no_rope_layers' });
    return {};
  },
};

/** It reads only the small files, so a model that cannot be converted is refused before its weights are fetched. */
export function llamaMetadata(folder: string, config: CheckpointConfig, name: string) {
  const ownKeysOf = ARCHITECTURES[config.model_type];
  if (!ownKeysOf || config.hidden_act !== 'silu') {
    const architecture = config.architectures[0] ?? config.model_type;
    throw cannotConvert({ zh: `架构 ${architecture}`, en: `the architecture ${architecture}` });
  }
  const mode = config.quantization?.mode ?? 'affine';
  if (mode !== 'affine') throw cannotConvert({ zh: `量化方式 ${mode}`, en: `the quantization ${mode}` });
  ropeFactors(config);
  const shape = {
    context_length: config.max_position_embeddings ?? 2048,
    embedding_length: config.hidden_size,
    feed_forward_length: config.intermediate_size,
    block_count: config.num_hidden_layers,
    'attention.head_count': config.num_attention_heads,
    'attention.head_count_kv': config.kvHeads,
    'attention.key_length': config.headSize,
    'attention.value_length': config.headSize,
    'attention.layer_norm_rms_epsilon': { float: config.rms_norm_eps },
    'rope.dimension_count': config.headSize,
    'rope.freq_base': { float: ropeBase(config) },
    ...ownKeysOf(config),
  };
  return {
    'general.architecture': config.model_type,
    'general.name': name,
    'general.file_type': MOSTLY_Q8_0,
    ...Object.fromEntries(Object.entries(shape).map(([key, value]) => [`${config.model_type}.${key}`, value])),
    ...tokenizerMetadata(folder, config),
  };
}
