// Reads the small JSON files of a Hugging Face checkpoint: configuration, chat template and tokenizer.

import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describeIssues } from '@kohana/core';
import { z } from 'zod';
import { damagedModel } from './failures.ts';

const TokenIds = z.union([z.number(), z.array(z.number())]).nullish();
const Rope = z.looseObject({
  rope_theta: z.number().optional(),
  rope_type: z.string().optional(),
  type: z.string().optional(),
});

const Config = z.object({
  model_type: z.string().default('unknown'),
  architectures: z.array(z.string()).default([]),
  hidden_act: z.string().default('silu'),
  hidden_size: z.number().default(0),
  intermediate_size: z.number().default(0),
  num_hidden_layers: z.number().default(0),
  num_attention_heads: z.number().default(1),
  num_key_value_heads: z.number().nullish(),
  head_dim: z.number().nullish(),
  vocab_size: z.number().default(0),
  max_position_embeddings: z.number().optional(),
  rms_norm_eps: z.number().default(1e-6),
  layer_norm_eps: z.number().default(1e-12),
  type_vocab_size: z.number().default(1),
  rope_theta: z.number().nullish(),
  rope_scaling: Rope.nullish(),
  rope_parameters: Rope.nullish(),
  attention_multiplier: z.number().default(1),
  embedding_multiplier: z.number().default(1),
  residual_multiplier: z.number().default(1),
  logits_scaling: z.number().default(1),
  no_rope_layers: z.array(z.number()).nullish(),
  bos_token_id: z.number().nullish(),
  eos_token_id: TokenIds,
  quantization: z.object({ bits: z.number(), group_size: z.number(), mode: z.string().default('affine') }).nullish(),
});

const NamedToken = z
  .union([z.string(), z.object({ content: z.string() }).transform(({ content }) => content)])
  .nullish();
const TokenizerConfig = z.object({
  bos_token: NamedToken,
  eos_token: NamedToken,
  added_tokens_decoder: z.record(z.string(), z.object({ content: z.string(), special: z.boolean() })).catch({}),
  chat_template: z.union([z.string(), z.array(z.object({ name: z.string(), template: z.string() }))]).nullish(),
});

const Splitter = z.object({
  type: z.string(),
  pattern: z.object({ Regex: z.string().optional() }).optional(),
  individual_digits: z.boolean().optional(),
  use_regex: z.boolean().optional(),
});
export type Splitter = z.infer<typeof Splitter>;

const Tokenizer = z.object({
  added_tokens: z.array(z.object({ id: z.number(), content: z.string(), special: z.boolean() })).default([]),
  pre_tokenizer: Splitter.extend({ pretokenizers: z.array(Splitter).optional() }).nullish(),
  model: z.object({
    type: z.string().default('BPE'),
    byte_fallback: z.boolean().nullish(),
    // These two hold a hundred thousand entries, which zod would copy one by one.
    vocab: z.custom<Record<string, number>>((value) => typeof value === 'object' && value !== null),
    merges: z.custom<(string | [string, string])[]>(Array.isArray).default([]),
  }),
});

export function readJson<Schema extends z.ZodType>(
  path: string,
  schema: Schema,
  whenMissing?: object,
): z.output<Schema> {
  const isThere = existsSync(path);
  if (!isThere && !whenMissing) throw damagedModel(path, { zh: '缺少这个文件', en: 'it is missing' });
  const text = isThere ? readFileSync(path, 'utf8').replace(/^\uFEFF/, '') : JSON.stringify(whenMissing);
  try {
    return schema.parse(JSON.parse(text));
  } catch (error) {
    const reason = error instanceof z.ZodError ? describeIssues(error) : 'JSON';
    throw damagedModel(path, { zh: `内容有误（${reason}）`, en: `its content is not valid (${reason})` });
  }
}

export function readConfig(folder: string) {
  const config = readJson(join(folder, 'config.json'), Config);
  const generation = readJson(join(folder, 'generation_config.json'), z.object({ eos_token_id: TokenIds }), {});
  return {
    ...config,
    kvHeads: config.num_key_value_heads ?? config.num_attention_heads,
    headSize: config.head_dim ?? config.hidden_size / config.num_attention_heads,
    endIds: [config.eos_token_id ?? [], generation.eos_token_id ?? []].flat(),
  };
}
export type CheckpointConfig = ReturnType<typeof readConfig>;

export function readChatFormat(folder: string) {
  const config = readJson(join(folder, 'tokenizer_config.json'), TokenizerConfig, {});
  const inConfig = Array.isArray(config.chat_template)
    ? config.chat_template.find(({ name }) => name === 'default')?.template
    : config.chat_template;
  const file = join(folder, 'chat_template.jinja');
  const template = existsSync(file) ? readFileSync(file, 'utf8') : (inConfig ?? undefined);
  const controlTokens = Object.values(config.added_tokens_decoder).flatMap((token) =>
    token.special ? token.content : [],
  );
  return { template, bos: config.bos_token ?? '', eos: config.eos_token ?? '', controlTokens };
}

export function readTokenizer(folder: string) {
  const { added_tokens, pre_tokenizer, model } = readJson(join(folder, 'tokenizer.json'), Tokenizer);
  return {
    ...model,
    added: added_tokens,
    merges: model.merges.map((pair) => (typeof pair === 'string' ? pair : pair.join(' '))),
    splitters: pre_tokenizer?.pretokenizers ?? (pre_tokenizer ? [pre_tokenizer] : []),
  };
}

export const isWeightFile = (name: string) => /^model[^/\\]*\.safetensors$/.test(name);

export function weightFilesIn(folder: string): string[] {
  return readdirSync(folder)
    .filter(isWeightFile)
    .sort()
    .map((name) => join(folder, name));
}
