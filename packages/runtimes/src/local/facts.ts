import { realpathSync, statSync } from 'node:fs';
import { basename } from 'node:path';
import { TOKEN_TYPE } from '../formats/byte-level.ts';
import { readChatFormat, readConfig, weightFilesIn } from '../formats/checkpoint.ts';
import { damagedModel } from '../formats/failures.ts';
import { readGguf } from '../formats/gguf-read.ts';

/** What a model's own files say of it. */
export interface ModelFacts {
  name: string;
  window: number | undefined;
  weightBytes: number;
  /** For keys and values at 16 bits. */
  kvBytesPerToken: number;
  isLowPrecision: boolean;
  template?: string;
  bos: string;
  eos: string;
  /** The tokens that mark structure, which no user's text may become. */
  controlTokens: string[];
}

/** GGUF's file types of six bits or more: F32, F16, Q8_0, Q6_K and BF16. */
const PRECISE_FILE_TYPES = [0, 1, 7, 18, 32];

export const isGguf = (path: string) => !statSync(path).isDirectory();

function ggufFacts(path: string): ModelFacts {
  const metadata = readGguf(path);
  const text = (key: string) => (typeof metadata[key] === 'string' ? metadata[key] : undefined);
  // A model whose layers differ gives a list.
  const size = (key: string) =>
    Math.max(...[metadata[`${text('general.architecture')}.${key}`]].flat().map(Number)) || undefined;
  const tokens = metadata['tokenizer.ggml.tokens'];
  if (!Array.isArray(tokens))
    throw damagedModel(path, {
      zh: '它不是对话模型（没有词表）',
      en: 'it has no vocabulary, so it is not a chat model',
    });
  const token = (role: string) => String(tokens[Number(metadata[`tokenizer.ggml.${role}_token_id`])] ?? '');
  const heads = size('attention.head_count') ?? 1;
  const headSize = size('attention.key_length') ?? (size('embedding_length') ?? 0) / heads;
  const types = [metadata['tokenizer.ggml.token_type']].flat();
  return {
    name: text('general.name') ?? basename(path),
    window: size('context_length'),
    weightBytes: statSync(path).size * Number(metadata['split.count'] || 1),
    kvBytesPerToken: 4 * (size('block_count') ?? 0) * (size('attention.head_count_kv') ?? heads) * headSize,
    isLowPrecision: !PRECISE_FILE_TYPES.includes(Number(metadata['general.file_type'] ?? 0)),
    template: text('tokenizer.chat_template'),
    bos: token('bos'),
    eos: token('eos'),
    controlTokens: tokens.filter((_, id) => types[id] === TOKEN_TYPE.control),
  };
}

function checkpointFacts(folder: string): ModelFacts {
  const config = readConfig(folder);
  return {
    name: basename(folder),
    window: config.max_position_embeddings,
    weightBytes: weightFilesIn(folder).reduce((sum, file) => sum + statSync(file).size, 0),
    kvBytesPerToken: 4 * config.num_hidden_layers * config.kvHeads * config.headSize,
    isLowPrecision: (config.quantization?.bits ?? 16) < 6,
    ...readChatFormat(folder),
  };
}

/** Changes whenever the model at this path does. */
export function stampOf(path: string): string {
  const files = isGguf(path) ? [path] : weightFilesIn(path);
  // The eval reaches the user's models through a link that is new in each run.
  return JSON.stringify(files.map((file) => [realpathSync(file), statSync(file).size, statSync(file).mtimeMs]));
}

const known = new Map<string, { stamp: string; facts: ModelFacts }>();

/** Of a GGUF file or a checkpoint folder. */
export function factsOf(path: string): ModelFacts {
  const stamp = stampOf(path);
  const cached = known.get(path);
  if (cached?.stamp === stamp) return cached.facts;
  const facts = isGguf(path) ? ggufFacts(path) : checkpointFacts(path);
  known.set(path, { stamp, facts });
  return facts;
}
