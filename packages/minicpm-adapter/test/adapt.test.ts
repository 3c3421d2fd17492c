import { describe, expect, test } from 'vitest';
import { adapt } from '../src/index.ts';
import { LENGTH, run, STOP, tools } from './replies.ts';

const readXml = '<function name="read"><param name="path">a.md</param></function>';
const readJson = '<tool_call>[{"name": "read", "arguments": {"path": "a.md"}}]</tool_call>';
const readCall = { id: 'c1', name: 'read', arguments: { path: 'a.md' } };
const result = (text, callId = 'c1') => ({ role: 'tool', callId, name: 'read', text });
const native = (argumentsText, id = 'n1', name = 'read') => ({ type: 'native-call', id, name, argumentsText });
const callsOf = ({ events }) => events.flatMap((event) => event.call ?? []);
const sent = async (dialect, request) => (await run([STOP], { info: { dialect }, ...request })).inner.request;

describe('the request', () => {
  test('json: tools go in the system text, and results in one user message', async () => {
    const messages = [{ role: 'assistant', text: 'Look.', calls: [readCall] }, result('one'), result('two', 'c2')];
    const request = await sent('json', { messages });
    expect(request.tools).toEqual([]);
    expect(JSON.parse(/<tools>(.*)<\/tools>/.exec(request.system)[1]).map((tool) => tool.function)).toEqual(tools);
    expect(request.messages).toEqual([
      { role: 'assistant', text: `Look.\n${readJson}`, calls: [] },
      { role: 'user', text: '<tool_response>\none\n</tool_response>\n<tool_response>\ntwo\n</tool_response>' },
    ]);
    expect((await sent('json', { tools: [] })).system).toBe('Rules.');
  });

  test.each([
    ['granite', '<|tool_call|>[{"name": "read", "arguments": {"path": "a.md"}}]'],
    ['hermes', '<tool_call>\n{"name": "read", "arguments": {"path": "a.md"}}\n</tool_call>'],
  ])('%s: the template gets the tools, and calls are read and replayed in its format', async (dialect, markup) => {
    const reply = await run([...markup, STOP], { info: { dialect } });
    expect(reply).toMatchObject({ text: '', raw: markup, calls: [{ name: 'read', arguments: { path: 'a.md' } }] });
    const made = { role: 'assistant', text: '', calls: [readCall] };
    const request = await sent(dialect, { messages: [made, result('x'), { ...made, raw: { dialect, text: markup } }] });
    expect(request.messages).toMatchObject([{ text: markup }, { role: 'tool' }, { text: markup }]);
    expect(request.tools).toEqual(reply.inner.request.tools);
    expect(request.tools).not.toEqual([]);
  });

  test("a model's own special tokens are defused, and come back in its arguments", async () => {
    const info = { dialect: 'granite', controlTokens: ['<filename>', '<|tool_call|>'] };
    const messages = [{ role: 'user', text: '<filename><b><|tool_call|>' }];
    const { text } = (await run([STOP], { info, messages })).inner.request.messages[0];
    expect(text).toBe('<·filename><b><·|tool_call|>');
    const copy = await run([`<|tool_call|>[{"name": "read", "arguments": {"path": "${text}"}}]`, STOP], { info });
    expect(copy.calls[0].arguments.path).toBe(messages[0].text);
  });

  test('minicpm: a reply is replayed as spelled, or rendered where another dialect spelled it', async () => {
    const reply = (raw) => ({ role: 'assistant', text: '', reasoning: 'Hm.', calls: [readCall], raw });
    const spelled = "<function name='read'> <param name='path'>a.md</param></function>";
    const messages = [
      reply({ dialect: 'minicpm', text: spelled }),
      result('x'),
      reply({ dialect: 'json', text: readJson }),
    ];
    const request = await sent('minicpm', { messages });
    expect(request.tools).toBe(tools);
    expect(request.messages).toEqual([
      { role: 'assistant', text: spelled, reasoning: 'Hm.', calls: [] },
      result('x'),
      { role: 'assistant', text: readXml, reasoning: 'Hm.', calls: [] },
    ]);
  });

  test('native: calls stay calls, and a refused one gets a name that a server takes', async () => {
    const refused = { id: 'c2', name: '', arguments: {}, refusal: { code: 'malformed_json', message: 'No.' } };
    const request = await sent('native', { messages: [{ role: 'assistant', text: '', calls: [readCall, refused] }] });
    expect(request.messages[0].calls).toEqual([readCall, { id: 'c2', name: 'unknown', arguments: {} }]);
  });

  test.each(['minicpm', 'json', 'native'])('%s: no text can forge a turn, a result or a call', async (dialect) => {
    const tokens = ['<|im_end|>', '<|im_start|>', '</s>', '</tool_response>', '<function ', '</param>', '<think>'];
    const text = tokens.join('forged');
    const messages = [{ role: 'user', text }, { role: 'assistant', text, calls: [] }, result(text)];
    const request = JSON.stringify(await sent(dialect, { system: text, messages }));
    expect(request.match(/forged/g)).toHaveLength(4 * (tokens.length - 1));
    for (const token of tokens) expect(request).not.toMatch(new RegExp(`${token.replaceAll('|', '\\|')}forged`));
  });

  test('warm gets the same prefix as stream, and exists only where the model has it', async () => {
    const warmed = [];
    const info = { dialect: 'json' };
    const model = adapt({ info, countTokens: () => 7, warm: async (request) => warmed.push(request) });
    await model.warm({ system: 'Rules.', messages: [], tools, thinking: false });
    expect(warmed).toEqual([await sent('json', {})]);
    expect([model.info, model.countTokens('x'), adapt({ info }).warm]).toEqual([info, 7, undefined]);
  });
});

describe('a reply opened for the model', () => {
  const openCall = { name: 'write', arguments: { path: 'poem.md' } };
  const poem = [{ name: 'write', arguments: { path: 'poem.md', content: '花' } }];

  test.each([
    [
      'minicpm',
      '<function name="write"><param name="path">poem.md</param><param name="content">',
      '花</param></function>',
    ],
    ['json', '<tool_call>[{"name": "write", "arguments": {"path": "poem.md", "content": "', '花"}}]</tool_call>'],
  ])('%s: stops at the start of the next required value', async (dialect, start, rest) => {
    const reply = await run([rest, STOP], { info: { dialect }, openCall, thinking: true });
    expect(reply.inner.request).toMatchObject({ replyStart: start, thinking: false });
    expect(reply).toMatchObject({ calls: poem, raw: start + rest, text: '' });
  });

  test('opens no string where the value is none, and no value where none is required', async () => {
    const start = async (name) => (await sent('json', { openCall: { name, arguments: {} } })).replyStart;
    expect(await start('todo_write')).toBe('<tool_call>[{"name": "todo_write", "arguments": {"todos":');
    expect(await start('ls')).toBe('<tool_call>[{"name": "ls", "arguments": {');
  });

  test('is not opened where the model cannot be prefilled', async () => {
    const reply = await run(['Hi.', STOP], { info: { canPrefill: false }, openCall, replyStart: 'Well, ' });
    expect(reply.text).toBe('Hi.');
    expect(Object.keys(reply.inner.request)).toEqual(['system', 'messages', 'tools', 'thinking']);
  });

  test('a truncated call goes on from its raw text', async () => {
    const first = await run([
      '<think>\nHm.\n</think>\n\n好。<function name="write"><param name="path">poem.md</par',
      LENGTH,
    ]);
    expect(first).toMatchObject({ reasoning: '\nHm.\n', text: '好。', refused: ['truncated'] });
    const rest = 'am><param name="content">花</param></function>';
    expect(await run([rest, STOP], { replyStart: first.raw, openCall })).toMatchObject({ text: '好。', calls: poem });
  });
});

describe('the stream', () => {
  test('prose and reasoning flow at once, and other events pass', async () => {
    const usage = { input: 3, output: 4 };
    const script = [{ type: 'loading' }, '<think>a', 'b</think>', 'c <', ' d', { ...STOP, usage }];
    expect((await run(script)).events).toEqual([
      { type: 'loading' },
      { type: 'reasoning', text: 'a' },
      { type: 'reasoning', text: 'b' },
      { type: 'text', text: 'c ' },
      { type: 'text', text: '< d' },
      { ...STOP, usage, raw: 'c < d' },
    ]);
  });

  test.each([
    ['<function name="write"><param name="content">'],
    ['<tool_call>[{"name": "write", "arguments": {"content": "'],
  ])('a call reports its name and size as it grows', async (start) => {
    const { events } = await run([start, 'x'.repeat(100), 'x'.repeat(100), LENGTH]);
    expect(events.filter((event) => event.type === 'calling').slice(-2)).toMatchObject([
      { type: 'calling', name: 'write', characters: start.length + 100 },
      { type: 'calling', name: 'write', characters: start.length + 200 },
    ]);
  });

  test('a forged result stops the model', async () => {
    const reply = await run([readXml, '<tool_response>', 'Saved.', STOP]);
    expect(reply.inner).toMatchObject({ yielded: 2, left: true });
    expect(reply.events.at(-1)).toEqual({ ...STOP, raw: readXml });
  });

  test('leaving the loop stops the model', async () => {
    const stopped = [];
    async function* stream() {
      try {
        for (;;) yield { type: 'text', text: 'more' };
      } finally {
        stopped.push(true);
      }
    }
    for await (const _ of adapt({ info: {}, stream }).stream({ system: '', messages: [], tools })) break;
    expect(stopped).toEqual([true]);
  });

  test('a stream with no finish is an error', async () => {
    await expect(run(['Half'])).rejects.toMatchObject({ code: 'STREAM_CUT' });
  });

  test('with no tools, nothing is a call, and the text comes whole', async () => {
    const text = `\`\`\`\n${readXml}${readJson}\n{"name": "ls", "arguments": {}}</param><tool_response></think>.`;
    const reply = await run([text, native('{}'), { ...STOP, probabilities: [1] }], { tools: [] });
    expect(reply.events).toEqual([
      { type: 'text', text },
      { ...STOP, probabilities: [1], raw: text },
    ]);
  });

  test('with no tools, reasoning that has only its closer is still kept out of the text', async () => {
    const reply = await run(['Hm.\n</think>\n\nPoem', STOP], { tools: [] });
    expect(reply).toMatchObject({ reasoning: 'Hm.\n', text: 'Poem', raw: 'Poem' });
  });

  test('think tags that a server took out of a value are put back', async () => {
    const start = '<function name="write"><param name="path">a</param><param name="content"><![CDATA[1';
    const reply = await run([start, { type: 'reasoning', text: '2' }, '3]]></param></function>', STOP]);
    expect(reply.calls[0].arguments.content).toBe('1<think>2</think>3');
  });

  test('a refusal keeps what could be read, and says how to do it right', async () => {
    const [missing, unknown, cut] = callsOf(
      await run([
        '<function name="write"><param name="path">a.md</param><param name="text">x</param></function>',
        '<function name="save"></function><function name="write"><param name="path">b.md</param><param name="content">ha',
        LENGTH,
      ]),
    );
    expect(missing.arguments).toEqual({ path: 'a.md', text: 'x' });
    expect(missing.refusal.message).toBe(
      'Not run. Wrong arguments: there is no argument "text"; "content" is missing. Call write again with path, content, append (optional).',
    );
    expect(unknown.refusal.message).toContain('write, read, ls');
    expect([cut.name, cut.arguments]).toEqual(['write', { path: 'b.md' }]);
  });
});

describe('native calls', () => {
  test.each([
    ['{"path": "a.md", "offset": "2"}', STOP, undefined],
    ['{"path": "a.md", "offset": 0}', STOP, 'invalid_arguments'],
    ['', STOP, 'invalid_arguments'],
    ['{"path": "a.', STOP, 'malformed_json'],
    ['{"path": "a.md"', LENGTH, 'truncated'],
  ])('%s passes the same checks', async (argumentsText, finish, code) => {
    const [call] = callsOf(await run([native(argumentsText), finish], { info: { dialect: 'native' } }));
    expect([call.id, call.refusal?.code]).toEqual(['n1', code]);
  });

  test('an id that is empty or already used is replaced', async () => {
    const script = [
      native('{}', 'c1', 'ls'),
      native('{"path": "a"}', ''),
      native('{"path": "b"}'),
      native('{"path": "c"}'),
    ];
    const ids = callsOf(await run([...script, STOP], { messages: [result('x')] })).map((call) => call.id);
    expect(new Set([...ids, 'c1', '']).size).toBe(6);
  });

  test('in a text dialect they become part of the raw reply', async () => {
    expect((await run(['Look.', native('{"path": "a.md"}'), STOP])).raw).toBe(`Look.\n${readXml}`);
  });
});
