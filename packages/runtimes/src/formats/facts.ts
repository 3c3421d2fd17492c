/*
 * What a model's own files say of it: its size, window, template and tokenizer. A GGUF file's header takes a second to
 * read, so what it says is kept in the cache folder, and start-up reads only that.
 */
import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { type Home, parseJson, sha256, writeAtomically } from '@kohana/core';
import { z } from 'zod';
import { TOKEN_TYPE } from './byte-level.ts';
import { readChatFormat, readConfig, weightFilesIn } from './checkpoint.ts';
import { damagedModel } from './failures.ts';

const Facts = z.object({
  name: z.string(),
  window: z.number().optional(),
  weightBytes: z.number(),
  /** For keys and values at 16 bits. */
  kvBytesPerToken: z.number(),
  isLowPrecision: z.boolean(),
  template: z.string().optional(),
  bos: z.string(),
  eos: z.string(),
  /** The tokens that mark structure, which no user's text may become. */
  controlTokens: z.array(z.string()),
});
type Facts = z.infer<typeof Facts>;
export type ModelFacts = Facts & { tokenizerPath: string };

/** GGUF's file types of six bits or more: F32, F16, Q8_0, Q6_K and BF16. */
const PRECISE_FILE_TYPES = [0, 1, 7, 18, 32];

export const isGguf = (path: string) => !statSync(path).isDirectory();

async function readGgufFacts(path: string): Promise<{ facts: Facts; tokenizer?: object }> {
  const [{ readGguf }, { tokenizerJsonOf }] = await Promise.all([
    import('./gguf-read.ts'),
    import('./gguf-tokenizer.ts'),
  ]);
  const { metadata, architectureMetadata: shape } = await readGguf(path);
  const vocabulary = metadata.tokenizer?.ggml;
  if (!Array.isArray(vocabulary?.tokens))
    throw damagedModel(path, {
      zh: '它不是对话模型（没有词表）',
      en: 'it has no vocabulary, so it is not a chat model',
    });
  // A model whose layers differ gives a list.
  const size = (value: unknown) => Math.max(...[value].flat().map(Number)) || undefined;
  const token = (id = -1) => vocabulary.tokens[id] ?? '';
  const heads = size(shape.attention?.head_count) ?? 1;
  const headSize = size(shape.attention?.key_length) ?? (size(shape.embedding_length) ?? 0) / heads;
  const parts = Number(/-of-(\d{5})\.gguf$/.exec(path)?.[1] ?? 1);
  const facts = {
    name: metadata.general?.name ?? basename(path),
    window: size(shape.context_length),
    weightBytes: statSync(path).size * parts,
    kvBytesPerToken: 4 * (size(shape.block_count) ?? 0) * (size(shape.attention?.head_count_kv) ?? heads) * headSize,
    isLowPrecision: !PRECISE_FILE_TYPES.includes(Number(metadata.general?.file_type ?? 0)),
    template: metadata.tokenizer.chat_template,
    bos: token(vocabulary.bos_token_id),
    eos: token(vocabulary.eos_token_id),
    controlTokens: vocabulary.tokens.filter((_, id) => Number(vocabulary.token_type?.[id]) === TOKEN_TYPE.control),
  };
  return { facts, tokenizer: tokenizerJsonOf(vocabulary) };
}

async function ggufFacts(path: string, folder: string): Promise<ModelFacts> {
  const [factsPath, tokenizerPath] = [join(folder, 'facts.json'), join(folder, 'tokenizer.json')];
  const kept = existsSync(factsPath) && Facts.safeParse(parseJson(readFileSync(factsPath, 'utf8'))).data;
  if (kept) return { ...kept, tokenizerPath };
  const { facts, tokenizer } = await readGgufFacts(path);
  try {
    if (tokenizer) writeAtomically(tokenizerPath, JSON.stringify(tokenizer));
    writeAtomically(factsPath, JSON.stringify(facts));
  } catch {
    // On a full disk the model still runs, and its tokens are estimated.
  }
  return { ...facts, tokenizerPath };
}

function checkpointFacts(folder: string): ModelFacts {
  const config = readConfig(folder);
  return {
    name: basename(folder),
    window: config.max_position_embeddings,
    weightBytes: weightFilesIn(folder).reduce((sum, file) => sum + statSync(file).size, 0),
    kvBytesPerToken: 4 * config.num_hidden_layers * config.kvHeads * config.headSize,
    isLowPrecision: (config.quantization?.bits ?? 16) < 6,
    tokenizerPath: join(folder, 'tokenizer.json'),
    ...readChatFormat(folder),
  };
}

/** Changes whenever the model at this path does. */
export function stampOf(path: string): string {
  const files = isGguf(path) ? [path] : weightFilesIn(path);
  // The eval reaches the user's models through a link that is new in each run.
  return JSON.stringify(files.map((file) => [realpathSync(file), statSync(file).size, statSync(file).mtimeMs]));
}

const known = new Map<string, Promise<ModelFacts>>();

/** Of a GGUF file or a checkpoint folder. */
export async function factsOf(home: Home, path: string): Promise<ModelFacts> {
  if (!isGguf(path)) return checkpointFacts(path);
  const folder = join(home.cache, 'models', sha256(stampOf(path)).slice(0, 16));
  // Those who ask while the file is being read share the reading.
  const facts = known.get(folder) ?? ggufFacts(path, folder).finally(() => known.delete(folder));
  known.set(folder, facts);
  return facts;
}
