import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { toHalf } from '../../packages/runtimes/src/convert/numbers.ts';
import { BYTE_CHARACTERS, WORD_PATTERNS } from '../../packages/runtimes/src/formats/byte-level.ts';
import { need } from './needs.ts';

const HIDDEN = 64;
const SPECIAL = ['<s>', '</s>', '<|im_start|>', '<|im_end|>', '<function', '</function>', '<param', '</param>'];
const ADDED = [...SPECIAL, '<tool_response>', '</tool_response>', '<think>', '</think>'];
const MERGES = ['t h', 'th e', 'Ġ the', 'i n', 'Ġ a', 'ä ½', 'ä½ ł', '1 2'];

export const POEM = '小花开了 .\n<think> is only a word here !\n';
export const POEM_CALL = `<function name="write"><param name="path">poem.md</param><param name="content"><![CDATA[${POEM}]]></param></function>`;

const bytesOf = (text) => [...Buffer.from(text)];
const flower = bytesOf('花');

/**
 * Each token leads to the next, and the last of a chain to the end of the turn. A token can lead only one way, so the
 * second `<param` is spelled in ordinary pieces, as the real model may do too. A list of bytes is half a character.
 */
const CHAINS = [
  ['\n', '<function', ' name="write">', '<param', ' name="path">', 'poem.md', '</param>', '<par', 'am name="content">'],
  ['am name="content">', '<![CDATA[', [...bytesOf('小'), flower[0]], [flower[1], flower[2]], '开了', ' .\n', '<think>'],
  ['<think>', ' is only a word here', ' !\n', ']]>', '</par', 'am>', '</function>'],
  ['\t', 'Saved', ' the poem.'],
  // Never ends.
  ['~', 'la ', 'di ', 'da ', 'la '],
  // A coin that is a little heavier on one side, tossed inside and outside a call.
  ['@', 'heads '],
  ['@', 'tails '],
  ['heads ', '@'],
  ['tails ', '@'],
  ['#', '<tool_call>', '@'],
];

/** It has the shape of MiniCPM's. A one-layer model sees only the last token, so each kind of turn ends in its own. */
const TEMPLATE = `{{- bos_token }}
{%- for message in messages %}
{%- if message.role == 'tool' %}{{ '<|im_start|>user\\n<tool_response>\\n' + message.content + '\\n</tool_response>' }}
{%- elif message.role == 'assistant' %}{{ '<|im_start|>assistant\\n<think>\\n\\n</think>\\n\\n' + message.content }}
{%- else %}{{ '<|im_start|>' + message.role + '\\n' + message.content }}{% endif %}
{%- if loop.first and tools %}{% for tool in tools %}{{ '\\n' }}{{ tool | tojson }}{% endfor %}{{ '\\nCall with <function name="NAME">.' }}{% endif %}
{{- '<|im_end|>\\n' }}
{%- endfor %}
{{- '<|im_start|>assistant\\n<think>\\n' }}
{%- if not enable_thinking %}{{ '\\n</think>\\n\\n' }}{% if messages[-1].role == 'tool' %}{{ '\\t' }}{% endif %}{% endif %}`;

function spelled(piece) {
  if (ADDED.includes(piece)) return piece;
  return (Array.isArray(piece) ? piece : bytesOf(piece)).map((byte) => BYTE_CHARACTERS[byte]).join('');
}

const ENCODERS = {
  F32: (floats) => floats,
  F16: (floats) => Uint16Array.from(floats, toHalf),
  BF16: (floats) => Uint16Array.from(new Uint32Array(floats.buffer), (bits) => bits >>> 16),
};

function safetensors(weights, dtype) {
  const header = {};
  let offset = 0;
  const data = weights.map(({ name, shape, values }) => {
    const bytes = Buffer.from(ENCODERS[dtype](values).buffer);
    header[name] = { dtype, shape, data_offsets: [offset, offset + bytes.length] };
    offset += bytes.length;
    return bytes;
  });
  const json = Buffer.from(JSON.stringify(header));
  return Buffer.concat([Buffer.from(BigUint64Array.of(BigInt(json.length)).buffer), json, ...data]);
}

function weightsFor(tokens, inner) {
  const weight = (name, shape, value) => ({
    name: `${name}.weight`,
    shape,
    values: Float32Array.from({ length: shape.reduce((a, b) => a * b) }, (_, at) => value(at)),
  });
  const links = CHAINS.flatMap((chain) => chain.slice(1).map((next, at) => [spelled(chain[at]), spelled(next)]));
  const leaders = [...new Set(links.map(([from]) => from))];
  const axisOf = (token) => (leaders.includes(token) ? leaders.indexOf(token) : HIDDEN - 1);
  const embedding = weight('model.embed_tokens', [tokens.length, HIDDEN], () => 0);
  const output = weight('lm_head', [tokens.length, HIDDEN], () => 0);
  for (const [id, token] of tokens.entries()) embedding.values[id * HIDDEN + axisOf(token)] = 1;
  for (const [from, next] of [...links, ['', '<|im_end|>']])
    output.values[tokens.indexOf(next) * HIDDEN + axisOf(from)] = next === spelled('tails ') ? 3.9375 : 4;
  const layer = (name, shape, value = inner) => weight(`model.layers.0.${name}`, shape, value);
  return [
    embedding,
    output,
    weight('model.norm', [HIDDEN], () => 1),
    ...['input_layernorm', 'post_attention_layernorm'].map((name) => layer(name, [HIDDEN], () => 1)),
    ...['self_attn.k_proj', 'self_attn.v_proj'].map((name) => layer(name, [HIDDEN / 2, HIDDEN])),
    ...['self_attn.q_proj', 'self_attn.o_proj', 'mlp.gate_proj', 'mlp.up_proj', 'mlp.down_proj'].map((name) =>
      layer(name, [HIDDEN, HIDDEN]),
    ),
  ];
}

/**
 * The files of a one-layer Llama that speaks MiniCPM's special tokens. Its attention and feed-forward weights are zero
 * (unless `inner` gives them), so each token follows from the one before alone. It proves the plumbing, not a model.
 */
export function fixtureFiles({ dtype = 'F32', shards = 1, config = {}, words = 'minicpm5', inner = (_at) => 0 } = {}) {
  const merged = MERGES.map((pair) => pair.replace(' ', ''));
  const tokens = [...new Set([...ADDED, ...BYTE_CHARACTERS, ...merged, ...CHAINS.flat().map(spelled)])];
  const weights = weightsFor(tokens, inner);
  const byteLevel = { type: 'ByteLevel', add_prefix_space: false, trim_offsets: false, use_regex: false };
  const splits = WORD_PATTERNS[words].map((Regex) => ({
    type: 'Split',
    pattern: { Regex },
    behavior: 'Isolated',
    invert: false,
  }));
  const flags = { single_word: false, lstrip: false, rstrip: false, normalized: false };
  const shardName = (at) => (shards === 1 ? 'model.safetensors' : `model-0000${at + 1}-of-0000${shards}.safetensors`);
  return {
    'config.json': JSON.stringify({
      architectures: ['LlamaForCausalLM'],
      model_type: 'llama',
      hidden_size: HIDDEN,
      intermediate_size: HIDDEN,
      num_hidden_layers: 1,
      num_attention_heads: 2,
      num_key_value_heads: 1,
      vocab_size: tokens.length,
      max_position_embeddings: 131_072,
      rms_norm_eps: 1e-6,
      rope_parameters: { rope_type: 'default', rope_theta: 5_000_000 },
      tie_word_embeddings: false,
      bos_token_id: 0,
      eos_token_id: [1, 3],
      ...config,
    }),
    'tokenizer.json': JSON.stringify({
      version: '1.0',
      added_tokens: ADDED.map((content, id) => ({ id, content, special: !content.includes('think'), ...flags })),
      pre_tokenizer: { type: 'Sequence', pretokenizers: [...splits, byteLevel] },
      decoder: byteLevel,
      model: {
        type: 'BPE',
        ignore_merges: true,
        vocab: Object.fromEntries(tokens.map((token, id) => [token, id])),
        merges: MERGES,
      },
    }),
    'tokenizer_config.json': JSON.stringify({
      tokenizer_class: 'PreTrainedTokenizerFast',
      bos_token: '<s>',
      eos_token: '</s>',
      chat_template: TEMPLATE,
    }),
    ...Object.fromEntries(
      Array.from({ length: shards }, (_, at) => [
        shardName(at),
        safetensors(
          weights.filter((_, index) => index % shards === at),
          dtype,
        ),
      ]),
    ),
  };
}

export function writeFixture(folder, options = {}) {
  mkdirSync(folder, { recursive: true });
  for (const [name, content] of Object.entries(fixtureFiles(options))) writeFileSync(join(folder, name), content);
  return folder;
}

export function needRuntime(context, runtime) {
  need(context, runtime === 'llama' || process.env.KOHANA_MLX_PYTHON, 'KOHANA_MLX_PYTHON, a Python with mlx-lm');
}
