import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fixtureFiles, POEM_CALL, writeFixture } from '../../../test/support/fixture-model.ts';
import { tempFolder } from '../../../test/support/folders.ts';
import { convertToGguf } from '../src/convert/convert.ts';
import { ropeFactors } from '../src/convert/llama-layout.ts';
import { toFloats, toHalf, toQ8, unpackAffine } from '../src/convert/numbers.ts';
import { readGguf } from '../src/formats/gguf-read.ts';
import { ask, convertedFixture, convertFolder, startModels } from './rig.ts';

const fromHalf = (bits) => toFloats(Uint16Array.of(bits).buffer, 'F16')[0];
/** Each row of a matrix holds its own number, which all three float types keep exactly. */
const rowNumber = (at) => (at >> 6) + 1;

test('16-bit floats come back as they were, and ties round to even', () => {
  const finite = Array.from({ length: 65_536 }, (_, bits) => bits).filter((bits) => (bits & 0x7c00) !== 0x7c00);
  expect(finite.filter((bits) => toHalf(fromHalf(bits)) !== bits)).toEqual([]);
  expect([1, 1 + 2 ** -11, 1 + 3 * 2 ** -11, 2 ** -25, 1e6].map(toHalf)).toEqual([0x3c00, 0x3c00, 0x3c02, 0, 0x7c00]);
});

test('Q8_0 keeps each value within half a step, and rounds halves away from zero', () => {
  const block = fc.array(fc.integer({ min: -4000, max: 4000 }), { minLength: 32, maxLength: 32 });
  const isClose = (values) => {
    const bytes = Buffer.from(toQ8(Float32Array.from(values)));
    const scale = fromHalf(bytes.readUInt16LE());
    return values.every((value, at) => Math.abs(bytes.readInt8(2 + at) * scale - value) <= scale * 0.57);
  };
  fc.assert(fc.property(block, isClose), { seed: 1 });
  const ties = Float32Array.from({ length: 32 }, (_, at) => [127, 2.5, -2.5, 0.4][at] ?? 0);
  expect([...new Int8Array(toQ8(ties).buffer).slice(2, 6)]).toEqual([127, 3, -3, 0]);
});

test("MLX's packed values are read lowest bits first, also across bytes", () => {
  const levels = (bytes, bits) => [
    ...unpackAffine(Uint8Array.from(bytes), bits, Float32Array.of(2), Float32Array.of(-1)),
  ];
  expect(levels([0x21, 0xf3], 4)).toEqual([1, 3, 5, 29]);
  expect(levels([0b10_000001, 0b0011_0000, 0b000100_00], 6)).toEqual([1, 3, 5, 7]);
});

test('F32, F16 and BF16 give the same file', async () => {
  const [f32, ...others] = await Promise.all(
    ['F32', 'F16', 'BF16'].map(async (dtype) => readFileSync(await convertedFixture({ dtype, inner: rowNumber }))),
  );
  expect(others.map((other) => other.equals(f32))).toEqual([true, true]);
});

test('a sharded checkpoint converts, with the halves of each query and key head interleaved', async () => {
  const path = await convertedFixture({ shards: 3, inner: rowNumber });
  const bytes = readFileSync(path);
  const rows = (...numbers) => Buffer.concat(numbers.map((number) => toQ8(new Float32Array(64).fill(number))));
  const occurrences = (part) => bytes.toString('latin1').split(part.toString('latin1')).length - 1;
  expect([rows(1, 17, 2, 18), rows(33, 49, 34, 50), rows(1, 2, 3, 4)].map(occurrences)).toEqual([2, 1, 5]);
  expect((await readGguf(path)).metadata).toMatchObject({
    llama: { rope: { freq_base: 5_000_000 }, attention: { head_count_kv: 1 } },
    tokenizer: { ggml: { pre: 'minicpm5', eos_token_id: 1, eot_token_id: 3 } },
  });
});

test.each([
  ['granite', { attention_multiplier: 0.25, embedding_multiplier: 12, residual_multiplier: 0.5, logits_scaling: 0.5 }],
  ['smollm3', { no_rope_layers: [1] }],
])('a %s checkpoint converts to a file that llama.cpp runs', async (model_type, own) => {
  const path = await convertedFixture({ config: { model_type, ...own } });
  expect((await readGguf(path)).metadata[model_type]).toMatchObject({
    block_count: 1,
    ...(own.logits_scaling && { embedding_scale: 12, attention: { scale: 0.25 } }),
  });
  expect((await ask(await startModels().models.get({ override: { model: path } }))).text).toBe(POEM_CALL);
});

test("Llama 3's scaling slows the long waves only", () => {
  const rope_scaling = {
    rope_type: 'llama3',
    factor: 32,
    low_freq_factor: 1,
    high_freq_factor: 4,
    original_max_position_embeddings: 8192,
  };
  const factors = [...ropeFactors({ rope_scaling, rope_theta: 500_000, headSize: 64 })];
  expect([factors[0], factors.at(-1), factors.filter((factor) => factor > 1 && factor < 32).length]).toEqual([
    1, 32, 3,
  ]);
});

const changed = (changes) => ({ ...fixtureFiles(), ...changes });
const { 'model-00002-of-00002.safetensors': _lost, ...halfOfShards } = fixtureFiles({ shards: 2 });

test.each([
  ['SentencePiece', changed({ 'tokenizer.json': '{"model":{"type":"BPE","byte_fallback":true,"vocab":{}}}' })],
  ['Qwen3ForCausalLM', fixtureFiles({ config: { model_type: 'qwen3', architectures: ['Qwen3ForCausalLM'] } })],
  ['longrope', fixtureFiles({ config: { rope_scaling: { type: 'longrope' } } })],
  ['a shard may be', halfOfShards],
  ['cut short', changed({ 'model.safetensors': fixtureFiles()['model.safetensors'].subarray(0, -1) })],
  ['not a valid safetensors', changed({ 'model.safetensors': 'version https://git-lfs.github.com/spec/v1' })],
  ['config.json', changed({ 'config.json': '{' })],
])('a refusal says "%s"', async (words, files) => {
  await expect(convertFolder(tempFolder(files))).rejects.toThrow(words);
});

test('a conversion that is stopped leaves nothing', async () => {
  const [stop, out] = [new AbortController(), tempFolder()];
  const onProgress = (done) => done > 0 && stop.abort(new Error('Stopped'));
  const conversion = {
    folder: writeFixture(tempFolder()),
    target: join(out, 'a.gguf'),
    name: '',
    signal: stop.signal,
    onProgress,
  };
  await expect(convertToGguf(conversion)).rejects.toThrow('Stopped');
  expect(readdirSync(out)).toEqual([]);
});
