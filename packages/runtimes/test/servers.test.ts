// Each stand-in here answers as one server program's source or documentation says that it does.
import { describe, expect, test } from 'vitest';
import { findServers } from '../src/endpoint/inspect.ts';
import { connect, delta, END, event, failing, HELLO, serve } from './endpoint-rig.ts';
import { ask } from './rig.ts';

const ALL = ['schema', 'grammar', 'choices'];
const listing = (owned_by, more) => ({ '/v1/models': { data: [{ id: 'some', owned_by, ...more }] } });
const tools = [{ name: 'ls', description: '', parameters: {} }];
const callPiece = (id, name, text, more) =>
  delta({ tool_calls: [{ index: 0, id, function: { name, arguments: text }, ...more }] });
const callsIn = ({ events }) => events.filter(({ type }) => type === 'native-call');

test.each([
  ['llama-server', { '/props': { default_generation_settings: { n_ctx: 6144 } } }, 6144, ALL],
  ['vLLM', listing('vllm', { max_model_len: 9000 }), 9000, ALL],
  [
    'Ollama',
    { ...listing('library'), '/api/ps': { models: [{ name: 'some:latest', context_length: 16_384 }] } },
    16_384,
    ['schema'],
  ],
  [
    'LM Studio',
    { ...listing('organization_owner'), '/api/v0/models': { data: [{ id: 'some', loaded_context_length: 8192 }] } },
    8192,
    ['schema'],
  ],
  ['an unknown server', listing('acme'), 32_768, []],
])('%s tells its window and its constraints, with no chat request', async (_name, pages, window, constraints) => {
  const { model, requests, handle } = await connect([HELLO], { pages });
  expect(model.info).toMatchObject({ window, constraints });
  expect([(await handle('model.describe')).window, requests]).toEqual([window, []]);
});

test('running servers are found, also an Ollama that has no model yet', async () => {
  const [ollama, studio, other] = await Promise.all(
    [{ '/v1/models': { data: null } }, listing('organization_owner'), {}].map((pages) => serve([], pages)),
  );
  const usual = [ollama, studio, other].map(({ baseUrl }) => ({ label: '', baseUrl }));
  expect(await findServers(usual)).toMatchObject([{ models: [] }, { baseUrl: studio.baseUrl, models: ['some'] }]);
});

describe('choices', () => {
  const constraint = { choices: ['read', 'rename', 'edit'] };
  const token = (text, chances) => {
    const top_logprobs = Object.entries(chances).map(([token, chance]) => ({ token, logprob: Math.log(chance) }));
    return event({ choices: [{ delta: { content: text }, logprobs: { content: [{ token: text, top_logprobs }] } }] });
  };

  test('are weighed along the way that the server took', async () => {
    const reply = token(' re', { ' re': 0.8, edit: 0.2 }) + token('name', { name: 0.75, ad: 0.25 }) + END;
    const { model, requests } = await connect([reply], { kind: 'vllm' });
    const probabilities = [0.2, 0.6, 0.2].map((share) => expect.closeTo(share));
    expect(await ask(model, { constraint })).toMatchObject({ text: 'rename', probabilities });
    expect(requests[0].body.structured_outputs.grammar).toBe('root ::= " "? ("read" | "rename" | "edit")');
  });

  test('go to what was written where the server gives no probabilities', async () => {
    const { model } = await connect([delta({ content: 'rename' }) + END], { kind: 'llama-server' });
    expect(await ask(model, { constraint })).toMatchObject({ text: 'rename', probabilities: [0, 1, 0] });
  });
});

test.each([
  [['Once ', 'upon', ' a time'], ' a time'],
  [[' a', ' time'], ' a time'],
  [['On'], 'On'],
])("llama-server's echo of the given start is left out of %j", async (pieces, text) => {
  const reply = pieces.map((content) => delta({ content })).join('') + END;
  const { model } = await connect([reply], { kind: 'llama-server' });
  expect((await ask(model, { replyStart: 'Once upon' })).text).toBe(text);
});

test('a vLLM with no tool parser still gets the tools, to write its calls as text', async () => {
  const refusal = failing(
    400,
    '"auto" tool choice requires --enable-auto-tool-choice and --tool-call-parser to be set',
  );
  const { model, requests } = await connect([refusal, HELLO], { kind: 'vllm' });
  await ask(model, { tools });
  await ask(model, { tools });
  expect(requests.map(({ body }) => body.tool_choice)).toEqual([undefined, 'none', 'none']);
  expect(requests[2].body).toMatchObject({ tools: [{}], skip_special_tokens: false });
});

test("Gemini's signature and OpenRouter's details go back with their call", async () => {
  const extra_content = { google: { thought_signature: 'signed' } };
  const detail = (more) => delta({ reasoning_details: [{ type: 'reasoning.text', index: 0, ...more }] });
  const reply = [
    detail({ text: 'Lo' }),
    detail({ text: 'ok', signature: 's' }),
    callPiece('', 'ls', '{}', { extra_content }),
  ];
  const { model, requests } = await connect([reply.join('') + END, HELLO], { kind: 'cloud' });
  const [{ id }] = callsIn(await ask(model, { tools }));
  await ask(model, {
    system: '',
    messages: [{ role: 'assistant', text: '', calls: [{ id, name: 'ls', arguments: {} }] }],
  });
  expect(requests[1].body.messages[0]).toMatchObject({
    tool_calls: [{ extra_content }],
    reasoning_details: [{ type: 'reasoning.text', text: 'Look', signature: 's' }],
  });
});

test("Mistral's parts are read as reasoning and text", async () => {
  const content = [
    { type: 'thinking', thinking: [{ type: 'text', text: 'Hm' }] },
    { type: 'text', text: 'Hi' },
  ];
  const { model } = await connect([delta({ content }) + END]);
  expect((await ask(model)).events).toMatchObject([{ type: 'reasoning', text: 'Hm' }, { text: 'Hi' }, {}]);
});

test.each(['', 'same'])('calls that all have the id %j are kept apart', async (id) => {
  const pieces = [
    ['ls', '{"path":'],
    ['ls', '{"a":1}}'],
    ['ls', ''],
    [undefined, '{"path":"b"}'],
    ['read', '{}'],
  ];
  const { model } = await connect([pieces.map((piece) => callPiece(id, ...piece)).join('') + END]);
  const calls = callsIn(await ask(model, { tools }));
  expect(calls.map((call) => call.name + call.argumentsText)).toEqual([
    'ls{"path":{"a":1}}',
    'ls{"path":"b"}',
    'read{}',
  ]);
  expect(new Set(calls.map((call) => call.id)).size).toBe(3);
});

test("a gateway's [DONE] ends a reply that has no finish", async () => {
  const { model } = await connect([`${delta({ content: 'Hi' })}data: [DONE]\n\n`]);
  expect(await ask(model)).toMatchObject({ text: 'Hi', reason: 'stop' });
});

test('a retired Kimi model gives way to its successor, and the user is told', async () => {
  const pages = { '/v1/models': { data: ['kimi-k4', 'kimi-k3-turbo', 'kimi-k3', 'kimi-k2'].map((id) => ({ id })) } };
  const { model, models, requests, host } = await connect([failing(404, 'Gone'), HELLO], { model: 'kimi-k2.6', pages });
  expect((await ask(model)).text).toBe('你好');
  expect(requests[1].body).toMatchObject({ model: 'kimi-k3', reasoning_effort: 'low' });
  expect(host.settings.current.model.endpoints[0].model).toBe('kimi-k3');
  const cards = [];
  models.afterTurn({ chat: { showCard: (_turn, _kind, text) => cards.push(text.en) } });
  expect(cards).toEqual([expect.stringMatching(/kimi-k2\.6.*kimi-k3/)]);
});
