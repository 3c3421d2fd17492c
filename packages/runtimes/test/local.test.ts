import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, rmSync, symlinkSync, truncateSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeEach, describe, expect, test, vi } from 'vitest';
import { needRuntime, POEM_CALL, writeFixture } from '../../../test/support/fixture-model.ts';
import { tempFolder } from '../../../test/support/folders.ts';
import { LAUNCHER } from '../src/mlx/launcher.ts';
import { ask, COLD, childrenWith, convertedFixture, modelsAt, requestOf, startModels } from './rig.ts';

const sent = vi.hoisted(() => []);
vi.mock('@kohana/core', async (original) => {
  const core = await original();
  const request = (url, init) => {
    sent.push({ url: String(url), body: JSON.parse(init.body) });
    return core.request(url, init);
  };
  return { ...core, request };
});

const SYSTEM = 'Keep to these rules in the whole chat. '.repeat(8);
const WARM = { ...COLD, temperature: 1 };
const user = (text) => ({ role: 'user', text });
const never = new AbortController().signal;

async function open(rig, folder) {
  const override = { model: folder };
  expect(await rig.handle('model.install', { override })).toMatchObject({ outcome: 'ready' });
  return rig.models.get({ override });
}

/** One process serves all of a group's tests, since starting it is what takes the time. */
function shareModel(runtime) {
  const shared = {};
  beforeEach(async (context) => {
    needRuntime(context, runtime);
    if (shared.model) return;
    shared.root = mkdtempSync(join(tmpdir(), 'kohana-test-'));
    shared.rig = modelsAt(join(shared.root, 'home'), { runtime });
    shared.model = await open(shared.rig, writeFixture(join(shared.root, 'fixture')));
  });
  afterAll(async () => {
    await shared.rig?.models.close();
    if (shared.root) rmSync(shared.root, { recursive: true });
  });
  return shared;
}

describe.each(['llama', 'mlx'])('the real %s runtime', (runtime) => {
  const shared = shareModel(runtime);

  test('keeps special tokens, split characters, spaces before marks and a <think> inside a file', async () => {
    const reply = await ask(shared.model);
    expect(reply).toMatchObject({ text: POEM_CALL, reason: 'stop' });
    expect(reply.types).toEqual(expect.arrayContaining(['loading', 'prefill']));
    expect(shared.model.info).toMatchObject({
      dialect: 'minicpm',
      profile: 'minicpm',
      window: 32_768,
      canPrefill: true,
    });
  });

  test('counts tokens as the runtime does', async () => {
    const text = "In the 你好 world,  it's 12345.6 <function>\r\n\n  😀 WE'LL see the end ";
    const inputOf = async (said) => (await ask(shared.model, { messages: [user(said)], purpose: 'side' })).usage.input;
    const counted = shared.model.countTokens(`a ${text} a`) - shared.model.countTokens('a');
    expect(counted).toBe((await inputOf(`a ${text} a`)) - (await inputOf('a')));
  });

  test('yields only what follows the start that it is given', async () => {
    const reply = await ask(shared.model, { replyStart: '<function' });
    expect(reply.text).toBe(POEM_CALL.slice('<function'.length));
  });

  test('says that a reply starts inside its reasoning', async () => {
    expect((await ask(shared.model, { thinking: true })).text).toBe(`<think>${POEM_CALL}`);
  });

  test('stops at the output limit, and goes on from exactly there', async () => {
    const first = await ask(shared.model, { maxOutput: 1 });
    expect(first).toMatchObject({ text: '<function', reason: 'length' });
    const rest = await ask(shared.model, { replyStart: first.text });
    expect(first.text + rest.text).toBe(POEM_CALL);
  });

  test('leaves out a character that the output limit cuts in two', async () => {
    expect((await ask(shared.model, { maxOutput: 10 })).text).toMatch(/CDATA\[小$/);
  });

  test('samples as it is told to', async () => {
    const tosses = async (changes) => (await ask(shared.model, { replyStart: '@', maxOutput: 40, ...changes })).text;
    expect(await tosses({ sampling: COLD })).not.toContain('tails');
    expect(await tosses({ sampling: WARM, maxOutput: 120 })).toMatch(/heads @tails|tails @heads/);
    for (const narrowing of [{ topK: 1 }, { topP: 0.3 }, { minP: 0.9 }])
      expect(await tosses({ sampling: { ...WARM, ...narrowing } })).not.toContain('tails');
    expect(await tosses({ sampling: { ...COLD, repetitionPenalty: 1.05 } })).toContain('tails');
    expect(await tosses({ sampling: WARM, callSampling: COLD, replyStart: '<function @' })).not.toContain('tails');
  });

  test('holds a reply to a schema', async () => {
    const count = { anyOf: [{ const: 7 }, { const: 8 }] };
    const schema = { type: 'object', properties: { kind: { enum: ['小花'] }, count }, required: ['kind', 'count'] };
    const reply = await ask(shared.model, { constraint: { schema }, thinking: true });
    expect(reply).toMatchObject({ reason: 'stop', text: expect.stringMatching(/^\{[^\n]*\}$/) });
    expect(JSON.parse(reply.text)).toEqual({ kind: '小花', count: expect.toBeOneOf([7, 8]) });
  });

  test('holds what follows the given start to a grammar, and refuses one that is broken', async () => {
    const reply = await ask(shared.model, { replyStart: '@', constraint: { grammar: 'root ::= "tails @tails"' } });
    expect(reply).toMatchObject({ text: 'tails @tails', reason: 'stop' });
    await expect(ask(shared.model, { constraint: { grammar: 'root ::= (' } })).rejects.toMatchObject({
      code: 'INVALID_CONSTRAINT',
    });
  });

  test.each([
    ['@', ['tails', 'heads', 'edge'], [0.38, 0.62, 0]],
    ['@ ', [' tails', ' heads'], [0.38, 0.62]],
    ['@', ['heads @tails', 'heads @heads', 'tails'], [0.24, 0.39, 0.38]],
  ])('weighs choices after %j: %j', async (replyStart, choices, expected) => {
    const { text, probabilities } = await ask(shared.model, { replyStart, constraint: { choices } });
    expect(probabilities).toEqual(expected.map((share) => expect.closeTo(share, 1)));
    expect(text).toBe(choices[expected.indexOf(Math.max(...expected))]);
  });

  test('opens no call when it is to answer in words', async () => {
    expect((await ask(shared.model, { maxOutput: 4 })).text).toContain('<function');
    expect((await ask(shared.model, { maxOutput: 4, wordsOnly: true })).text).not.toContain('<function');
  });

  test('reads only what is new, and a side request costs the conversation nothing', async () => {
    const messages = [user('One. '.repeat(40))];
    const first = await ask(shared.model, { system: SYSTEM, messages });
    await ask(shared.model, { system: 'Summarise.', purpose: 'side' });
    const result = { role: 'tool', callId: '1', name: 'write', text: 'ok' };
    const more = [...messages, { role: 'assistant', text: first.text, calls: [] }, result];
    const second = await ask(shared.model, { system: SYSTEM, messages: more });
    expect(second.text).toBe('Saved the poem.');
    expect(second.usage.cached).toBeGreaterThanOrEqual(first.usage.input);
  });

  test('keeps the fixed messages of side requests that come in turn', async () => {
    const side = (name, text) => ({ purpose: 'side', fixedMessages: 1, messages: [user(name + SYSTEM), user(text)] });
    for (const name of 'ab') await ask(shared.model, side(name, 'One'));
    const { usage } = await ask(shared.model, side('a', 'Two'));
    expect(usage.cached).toBeGreaterThan(shared.model.countTokens(SYSTEM));
  });

  test('has the fixed prefix in its cache once warm', async () => {
    const system = `Warm. ${SYSTEM}`;
    await shared.model.warm(requestOf({ system, messages: [] }), never);
    expect((await ask(shared.model, { system })).usage.cached).toBeGreaterThan(shared.model.countTokens(system));
  });

  test.each([
    ['prefill', { messages: [user('Long. '.repeat(1500))], context: 16_384 }],
    ['text', { replyStart: '~', maxOutput: 30_000, context: 32_768 }],
  ])('stops during %s, and answers the next request', async (phase, changes) => {
    const stop = new AbortController();
    const after = [];
    const reading = async () => {
      for await (const event of shared.model.stream(requestOf(changes), stop.signal)) {
        if (stop.signal.aborted) after.push(event);
        if (event.type === phase) stop.abort(new Error('Stopped'));
      }
    };
    await expect(reading()).rejects.toThrow('Stopped');
    expect(after).toEqual([]);
    expect(await ask(shared.model)).toMatchObject({ text: POEM_CALL, types: expect.not.arrayContaining(['loading']) });
  });

  test('serves requests that come together one at a time', async () => {
    const replies = await Promise.all(
      [{}, { purpose: 'side' }, { replyStart: '\t' }].map((changes) => ask(shared.model, changes)),
    );
    expect(replies.map(({ text }) => text)).toEqual([POEM_CALL, POEM_CALL, 'Saved the poem.']);
  });

  test('switches its sampling at the opener of a call', async () => {
    const model = await shared.rig.models.get({ override: { model: join(shared.root, 'fixture'), dialect: 'json' } });
    const tosses = async (replyStart) => (await ask(model, { replyStart, sampling: WARM, callSampling: COLD })).text;
    expect(await tosses('#')).toMatch(/^<tool_call>(@heads )+@?$/);
    expect(await tosses('@')).toContain('tails');
  });

  if (runtime === 'llama')
    test('reuses a reply that the model spelled in its own way', async () => {
      const first = await ask(shared.model, { messages: [user('Own')] });
      const messages = [user('Own'), { role: 'assistant', text: first.text, calls: [] }, user('More')];
      const second = await ask(shared.model, { messages });
      expect(second.usage.cached).toBe(first.usage.input + first.usage.output - 1);
    });

  if (runtime === 'llama')
    test('writes the same with speculation as without', async () => {
      const copy = () => ask(shared.model, { replyStart: '~', maxOutput: 101 });
      const guessed = await copy();
      shared.rig.host.settings.update({ model: { speculation: false } });
      const plain = await copy();
      expect(guessed).toMatchObject({ text: plain.text, reason: 'length', usage: { output: 101 } });
      expect(plain.events.length).toBeGreaterThan(guessed.events.length * 3);
    });

  if (runtime === 'mlx')
    test('sends sampling under the names of mlx_lm.server, and no model or seed', async () => {
      const sampling = { temperature: 0.2, topP: 0.9, topK: 40, minP: 0.05, repetitionPenalty: 1.05 };
      await ask(shared.model, { sampling, maxOutput: 1024 });
      expect(sent.at(-1).body).toEqual({
        prompt:
          '<s><|im_start|>system\nBe brief.<|im_end|>\n<|im_start|>user\nHello<|im_end|>\n<|im_start|>assistant\n<think>\n\n</think>\n\n',
        max_tokens: 1024,
        temperature: 0.2,
        top_p: 0.9,
        top_k: 40,
        min_p: 0.05,
        repetition_penalty: 1.05,
        repetition_context_size: 64,
        stream: true,
        stream_options: { include_usage: true },
      });
      expect((await fetch(sent.at(-1).url, { method: 'POST', body: '{"prompt":"Hi"}' })).status).toBe(401);
    });

  test('is replaced after a hang, and after a crash, and is unloaded when idle', async () => {
    const signalChild = (signal) => {
      const [pid, ...others] = childrenWith(shared.root);
      expect(others).toEqual([]);
      process.kill(pid, signal);
    };
    signalChild('SIGSTOP');
    shared.rig.host.settings.update({ model: { patienceSeconds: 0.1 } });
    await expect(ask(shared.model)).rejects.toMatchObject({ code: 'MODEL_SILENT' });
    expect(childrenWith(shared.root)).toEqual([]);
    shared.rig.host.settings.update({ model: { patienceSeconds: 120 } });

    const endless = async () => {
      const request = requestOf({ replyStart: '~', maxOutput: 30_000, context: 32_768 });
      let isKilled = false;
      for await (const { type } of shared.model.stream(request, never)) {
        if (type === 'text' && !isKilled) signalChild('SIGKILL');
        isKilled ||= type === 'text';
      }
    };
    await expect(endless()).rejects.toMatchObject({ code: 'MODEL_CRASHED' });
    shared.rig.host.settings.update({ model: { idleMinutes: 0.005 } });
    expect((await ask(shared.model)).text).toBe(POEM_CALL);
    await expect.poll(() => childrenWith(shared.root)).toEqual([]);
  });
});

describe('llama.cpp', () => {
  test('keeps fixed prefixes on disk, bounded, for a process that was never warmed', async () => {
    const rig = startModels();
    const model = await open(rig, writeFixture(tempFolder()));
    const folder = join(rig.host.home.cache, 'prefixes');
    for (let count = 0; count < 10; count++) await ask(model, { system: `${count} ${SYSTEM}` });
    expect(readdirSync(folder)).toHaveLength(8);

    await rig.handle('model.unload');
    const restored = await ask(model, { system: `5 ${SYSTEM}` });
    expect(restored).toMatchObject({ text: POEM_CALL, types: expect.arrayContaining(['loading']) });
    expect(restored.usage.cached).toBeGreaterThan(model.countTokens(SYSTEM));

    for (const name of readdirSync(folder)) truncateSync(join(folder, name), 3000);
    expect(await ask(model, { system: `6 ${SYSTEM}` })).toMatchObject({ text: POEM_CALL, usage: { cached: 0 } });
  });

  test('keeps side prefixes that are used in turn, and what a request shares with the last', async () => {
    const rig = startModels();
    const model = await open(rig, await convertedFixture());
    const examples = (name) => [user(`${name} ${SYSTEM}`), { role: 'assistant', text: 'Yes', calls: [] }];
    const side = (name, text) => ({ purpose: 'side', fixedMessages: 2, messages: [...examples(name), user(text)] });
    const unread = async (request) => {
      const { usage } = await ask(model, request);
      return usage.input - usage.cached;
    };
    // The reader has about 50 prompts.
    const names = Array.from({ length: 60 }, (_, at) => String.fromCharCode(97 + (at % 26)).repeat(1 + at / 26));
    await Promise.all(names.map((name) => model.warm(requestOf(side(name, '')), new AbortController().signal)));
    await ask(model, { system: SYSTEM });
    for (const name of names) expect(await unread(side(name, 'Hi'))).toBeLessThan(30);
    await ask(model, side('a', `${SYSTEM} one`));
    expect(await unread({ system: SYSTEM })).toBe(1);
    expect(await unread(side('a', `${SYSTEM} two`))).toBeLessThan(30);
  });

  test('finds a kept prefix again when the model is reached through a link', async () => {
    const rig = startModels();
    const path = await convertedFixture();
    await ask(await open(rig, path), { system: SYSTEM });
    await rig.handle('model.unload');
    const link = join(tempFolder(), 'linked.gguf');
    symlinkSync(path, link);
    const model = await open(rig, link);
    expect((await ask(model, { system: SYSTEM })).usage.cached).toBeGreaterThan(model.countTokens(SYSTEM));
  });

  test('grows to a larger request with its cache, and refuses one beyond its own window', async () => {
    const model = await open(startModels(), writeFixture(tempFolder(), { config: { max_position_embeddings: 2048 } }));
    expect(model.info.window).toBe(2048);
    const first = await ask(model, { context: 512 });
    const messages = [user('Hello'), { role: 'assistant', text: first.text, calls: [] }, user('x'.repeat(1500))];
    const grown = await ask(model, { messages, context: 32_768 });
    expect(grown.text).toBe(POEM_CALL);
    expect(grown.usage.cached).toBeGreaterThan(first.usage.input);

    const full = await ask(model, { messages, replyStart: '~', maxOutput: 1000, context: 2048 });
    expect(full.reason).toBe('length');
    expect(full.usage.input + full.usage.output).toBe(2048);
    await expect(ask(model, { messages: [user('x'.repeat(3000))] })).rejects.toMatchObject({
      code: 'CONTEXT_OVERFLOW',
    });
  });
});

test.for(['llama', 'mlx'])('%s names the cause when a model cannot be loaded', async (runtime, context) => {
  needRuntime(context, runtime);
  const folder = writeFixture(tempFolder(), { config: { intermediate_size: 128 } });
  await expect(ask(await open(startModels({ runtime }), folder))).rejects.toMatchObject({
    code: 'MODEL_LOAD_FAILED',
    message: expect.stringContaining('shape'),
  });
  await expect.poll(() => childrenWith(folder)).toEqual([]);
});

test('MLX takes a rope_theta that is given only under rope_parameters, and looks up no host name', (context) => {
  needRuntime(context, 'mlx');
  const bind = 'socket.gethostbyaddr = None; server.ThreadingHTTPServer(("127.0.0.1", 0), None)';
  const script = LAUNCHER.replace(
    'server.main()',
    `${bind}; print(server.load(os.environ["MODEL"])[0].args.rope_theta)`,
  );
  const env = { ...process.env, KOHANA_MLX_KEY: 'key', HF_HUB_OFFLINE: '1', MODEL: writeFixture(tempFolder()) };
  expect(Number(execFileSync(process.env.KOHANA_MLX_PYTHON, ['-c', script], { env, encoding: 'utf8' }))).toBe(
    5_000_000,
  );
});
