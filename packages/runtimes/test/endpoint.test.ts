import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { TokenEstimate } from '../src/endpoint/estimate.ts';
import { endpointInfo } from '../src/endpoint/traits.ts';
import { connect, delta, event, failing, HELLO, KEY, serve } from './endpoint-rig.ts';
import { ask, requestOf, startModels } from './rig.ts';

const SAMPLING = { temperature: 0.2, topP: 0.9, topK: 40, minP: 0.05, repetitionPenalty: 1.05 };

describe('the request', () => {
  const usage = { stream_options: { include_usage: true } };
  const standard = { ...usage, max_tokens: 100, temperature: 0.2, top_p: 0.9 };
  const extended = { ...standard, top_k: 40, min_p: 0.05 };
  const template = { chat_template_kwargs: { enable_thinking: false } };
  const tags = { preserved_tokens: ['<function', '</function>', '<param', '</param>'] };

  test.each([
    ['kimi', 'kimi-k2.6', { ...usage, max_tokens: 100, thinking: { type: 'disabled' } }],
    ['kimi', 'kimi-k3', { ...usage, max_tokens: 8292, reasoning_effort: 'low' }],
    ['openai', 'gpt-4.1', { ...usage, max_completion_tokens: 100, temperature: 0.2, top_p: 0.9 }],
    ['openai', 'gpt-5', { ...usage, max_completion_tokens: 8292 }],
    ['cloud', 'deepseek-chat', standard],
    ['ollama', 'qwen3', { ...standard, reasoning_effort: 'none' }],
    ['lm-studio', 'qwen3', { ...extended, repeat_penalty: 1.05 }],
    ['llama-server', 'minicpm5', { ...extended, ...template, ...tags, repeat_penalty: 1.05 }],
    ['vllm', 'minicpm5', { ...extended, ...template, repetition_penalty: 1.05, skip_special_tokens: false }],
    [undefined, 'qwen3', { ...extended, ...template, repetition_penalty: 1.05, repeat_penalty: 1.05 }],
  ])('to %s for %s has just the fields that it knows', async (kind, name, fields) => {
    const { model, requests } = await connect([HELLO], { kind, model: name });
    expect(await ask(model, { sampling: SAMPLING })).toMatchObject({ text: '你好', reason: 'stop' });
    const messages = [
      { role: 'system', content: 'Be brief.' },
      { role: 'user', content: 'Hello' },
    ];
    expect(requests).toEqual([
      { url: '/v1/chat/completions', key: `Bearer ${KEY}`, body: { model: name, messages, stream: true, ...fields } },
    ]);
  });

  test('carries tools, calls with their reasoning, and results', async () => {
    const { model, requests } = await connect([HELLO], { kind: 'kimi' });
    const tool = { name: 'ls', description: 'List.', parameters: { type: 'object' } };
    const messages = [
      { role: 'assistant', text: '', calls: [] },
      { role: 'assistant', text: '', reasoning: 'Look.', calls: [{ id: 'a', name: 'ls', arguments: { path: '.' } }] },
      { role: 'tool', callId: 'a', name: 'ls', text: 'poem.md' },
    ];
    await ask(model, { system: '', tools: [tool], messages });
    const tool_calls = [{ id: 'a', type: 'function', function: { name: 'ls', arguments: '{"path":"."}' } }];
    expect(requests[0].body.tools).toEqual([{ type: 'function', function: tool }]);
    expect(requests[0].body.messages).toEqual([
      { role: 'assistant', content: '', reasoning_content: 'Look.', tool_calls },
      { role: 'tool', tool_call_id: 'a', content: 'poem.md' },
    ]);
  });

  test('opens the reply on a server that can go on from it', async () => {
    const { model, requests } = await connect([HELLO], { kind: 'vllm' });
    await ask(model, { replyStart: 'Once' });
    expect(requests[0].body).toMatchObject({ continue_final_message: true, add_generation_prompt: false });
    expect(requests[0].body.messages.at(-1)).toEqual({ role: 'assistant', content: 'Once' });
  });

  test('drops, for good, a field that the server refuses by name', async () => {
    const { model, requests } = await connect([failing(400, 'Unknown field: top_k'), HELLO]);
    await ask(model);
    await ask(model);
    expect(requests.map(({ body }) => ['top_k' in body, 'min_p' in body])).toEqual([
      [true, true],
      [false, true],
      [false, true],
    ]);
  });

  test('asks a server for its model where none is named', async () => {
    const { baseUrl, requests } = await serve([HELLO], { '/v1/models': { data: [{ id: 'MiniCPM5-2B' }] } });
    const model = await startModels().models.get({ override: { baseUrl: `${baseUrl}/chat/completions/` } });
    await ask(model);
    expect(model.info.dialect).toBe('minicpm');
    expect(requests.map(({ url }) => url)).toEqual(['/v1/chat/completions']);
  });
});

test.each([
  ['http://127.0.0.1:9/v1', 'openbmb/MiniCPM5-2B', { profile: 'minicpm', dialect: 'minicpm', window: 32_768 }],
  ['http://192.168.1.8:8000/v1', 'qwen3', { profile: 'small', dialect: 'native' }],
  ['http://studio.local:11434/v1', 'smollm2', { profile: 'small', window: 4096, englishOnly: true }],
  ['https://models.example/v1', 'big', { profile: 'cloud', dialect: 'native', window: 131_072 }],
])('%s with %s gets the profile that suits it', (baseUrl, model, info) => {
  expect(endpointInfo({ id: 'a', baseUrl, model })).toMatchObject(info);
});

describe('the stream', () => {
  test('gives reasoning, whole calls and usage, however its bytes are cut', async () => {
    const piece = (index, more) => delta({ tool_calls: [{ index, ...more }] });
    const body = [
      ': ping\n\n',
      delta({ reasoning_content: '想' }),
      delta({ content: '好' }),
      piece(0, { id: 'a', function: { name: 'read', arguments: '{"path":' } }),
      piece(1, { id: 'b', function: { name: 'ls', arguments: '{}' } }),
      piece(0, { function: { arguments: '"诗.md"}' } }),
      piece(1, { id: 'c', function: { name: 'ls', arguments: { path: '.' } } }),
      delta({}, 'tool_calls'),
      event({
        choices: [],
        usage: { prompt_tokens: 9, completion_tokens: 1, prompt_tokens_details: { cached_tokens: 4 } },
      }),
    ].join('');
    const { model } = await connect([
      (response) => {
        for (const byte of Buffer.from(body.replaceAll('\n', '\r\n'))) response.write(Buffer.of(byte));
        response.end();
      },
    ]);
    expect((await ask(model)).events.filter(({ type }) => type !== 'calling')).toEqual([
      { type: 'reasoning', text: '想' },
      { type: 'text', text: '好' },
      { type: 'native-call', id: 'a', name: 'read', argumentsText: '{"path":"诗.md"}' },
      { type: 'native-call', id: 'b', name: 'ls', argumentsText: '{}' },
      { type: 'native-call', id: 'c', name: 'ls', argumentsText: '{"path":"."}' },
      { type: 'finish', reason: 'stop', usage: { input: 9, output: 1, cached: 4 } },
    ]);
  });

  test('may be one JSON object', async () => {
    const { model } = await connect([
      JSON.stringify({ choices: [{ message: { content: 'Hi' }, finish_reason: 'length' }] }),
    ]);
    expect(await ask(model)).toMatchObject({ text: 'Hi', reason: 'length' });
  });

  test.each([
    ['ends with neither a finish nor [DONE]', delta({ content: 'Half' }), 'STREAM_CUT'],
    ['is empty', '', 'STREAM_CUT'],
    ['dies', (response) => response.write(delta({ content: 'Half' }), () => response.destroy()), 'STREAM_CUT'],
    ['holds garbage', 'data: {"choices":[\n\n', 'STREAM_GARBLED'],
    ['is a web page', '<html>Sign in</html>', 'STREAM_GARBLED'],
    ['holds an error', event({ error: { message: `Bad ${KEY}` } }), 'MODEL_REFUSED'],
    ['is filtered', delta({}, 'content_filter'), 'CONTENT_FILTERED'],
    ['is a 401', failing(401, { message: `Wrong key ${KEY}` }), 'KEY_REFUSED'],
    ['is a 404', failing(404, { message: 'No such model' }), 'MODEL_NOT_FOUND'],
    ['is out of quota', failing(429, { type: 'exceeded_current_quota_error', message: KEY }), 'QUOTA_EXCEEDED'],
    ['is over the window', failing(400, { type: 'exceed_context_size_error' }), 'CONTEXT_OVERFLOW'],
  ])('that %s is a named error, asked once and free of the key', async (_what, reply, code) => {
    const { model, requests } = await connect([reply], { kind: 'kimi' });
    await expect(ask(model)).rejects.toMatchObject({ code, message: expect.not.stringContaining(KEY) });
    expect(requests).toHaveLength(1);
  });

  test('that falls silent, or has no server, is a named error', async () => {
    const { model, close, host } = await connect(
      [(response) => response.write(delta({ content: 'A' }))],
      {},
      { patienceSeconds: 0.1 },
    );
    await expect(ask(model)).rejects.toMatchObject({ code: 'MODEL_SILENT' });
    close();
    host.settings.update({ model: { patienceSeconds: 60 } });
    await expect(ask(model)).rejects.toMatchObject({ code: 'MODEL_UNREACHABLE' });
  });

  test('is asked for again while a cloud is busy, but not for ever', async () => {
    const busy = failing(429, { type: 'engine_overloaded_error' });
    const { model, requests } = await connect([busy, failing(500, 'Oops'), HELLO, busy], { kind: 'kimi' });
    expect((await ask(model)).text).toBe('你好');
    await expect(ask(model)).rejects.toMatchObject({ code: 'RATE_LIMITED' });
    expect(requests).toHaveLength(7);
  });

  test('is closed when its reader leaves', async () => {
    let closed = null;
    const { model } = await connect([
      (response) => {
        closed = once(response, 'close');
        response.write(delta({ content: 'A' }));
      },
    ]);
    for await (const _event of model.stream(requestOf(), new AbortController().signal)) break;
    await expect(closed).resolves.toEqual([]);
  });
});

test('the estimate learns a rate for Chinese from usage, and leaves English alone', () => {
  const [estimate, chinese, english] = [new TokenEstimate(), '春眠不觉晓'.repeat(200), 'spring sleep '.repeat(200)];
  const before = estimate.count(english);
  estimate.learn(chinese, 10);
  expect(estimate.count(chinese)).toBe(1000);
  estimate.learn(chinese, 1500);
  expect([estimate.count(chinese), estimate.count(english)]).toEqual([1500, before]);
});

test('a key is kept apart, never comes back, and never follows an endpoint to another server', async () => {
  const { handle, host, events, entry, baseUrl, gets } = await connect([], {
    pages: { '/v1/models': { data: [{ id: 'a' }] } },
  });
  const other = await serve([], { '/v1/models': { data: null } });
  expect(entry).toMatchObject({ endpoint: { hasKey: true }, remote: false });
  expect(JSON.stringify([await handle('model.list'), events, readFileSync(host.home.settings, 'utf8')])).not.toContain(
    KEY,
  );
  expect(await handle('model.discover', { id: entry.id, baseUrl })).toEqual({ models: ['a'] });
  await handle('model.discover', { id: entry.id, baseUrl: other.baseUrl });
  expect([gets.at(-1).key, other.gets[0].key]).toEqual([`Bearer ${KEY}`, undefined]);

  const save = async (fields) =>
    (await handle('model.saveEndpoint', { id: entry.id, model: 'b', ...fields })).endpoint.hasKey;
  expect(await save({ baseUrl })).toBe(true);
  expect(await save({ baseUrl: other.baseUrl })).toBe(false);
  expect(await save({ baseUrl, apiKey: KEY })).toBe(true);
  await handle('model.remove', { id: entry.id });
  expect(readFileSync(host.home.secrets, 'utf8')).not.toContain(KEY);
  expect(host.settings.current.model).toMatchObject({ active: 'minicpm5-2b', endpoints: [] });
});

test.each([{ model: 'kimi-k2.5' }, { kind: 'cloud' }, { model: 'gpt-oss:120b-cloud' }])(
  'a cloud model behind a local address is marked as remote: %j',
  async (fields) => {
    expect((await connect([HELLO], fields)).entry.remote).toBe(true);
  },
);
