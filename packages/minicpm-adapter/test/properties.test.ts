import fc from 'fast-check';
import { expect, test } from 'vitest';
import { defuse, restoreArguments } from '../src/defuse.ts';
import { renderReply } from '../src/outgoing/render.ts';
import { translateRequest } from '../src/outgoing/request.ts';
import { parse, tools } from './replies.ts';

const options = { seed: Number(process.env.KOHANA_SEED ?? 7), numRuns: Number(process.env.KOHANA_RUNS ?? 500) };

const FRAGMENTS = [
  ...['<function name="write">', '<function name="ls">', '</function>', '<param name="path">', '</param>', '<param>'],
  ...['<![CDATA[', ']]>', '<tool_call>', '</tool_call>', '<tool_response>', '</tool_response>', '<think>', '</think>'],
  ...['<|im_end|>', '<·|im_end|>', '<··think>', '{"name": "ls", "arguments": ', 'name="ls">', '&amp;', '```', 'None'],
  ...'<>&"\'\\{}[],:`~\n\r\t ·花🌸n1',
];
const awkward = fc.array(fc.oneof(fc.constantFrom(...FRAGMENTS), fc.string({ unit: 'binary', maxLength: 3 })), {
  maxLength: 30,
});
const text = awkward.map((parts) => parts.join(''));
const noise = fc.array(fc.constantFrom(...FRAGMENTS), { maxLength: 40, size: 'max' }).map((parts) => parts.join(''));
const sizes = fc.array(fc.integer({ min: 1, max: 20 }), { minLength: 1 });
const dialect = fc.constantFrom('minicpm', 'json');
const todo = fc.record({ content: text, status: fc.constantFrom('pending', 'completed') }, { noNullPrototype: true });
const named = (name, shape) => fc.record(shape, { noNullPrototype: true }).map((args) => ({ name, arguments: args }));
const call = fc.oneof(
  named('write', { path: text, content: text, append: fc.boolean() }),
  named('read', { path: text, offset: fc.integer({ min: 1 }) }),
  named('todo_write', { todos: fc.array(todo, { maxLength: 3 }) }),
);

function cut(whole, lengths) {
  const chunks = [];
  for (let at = 0; at < whole.length; at += chunks.at(-1).length) {
    chunks.push(whole.slice(at, at + lengths[chunks.length % lengths.length]));
  }
  return chunks;
}

test('any arguments, rendered, cut at random and parsed, come back equal', () => {
  const calls = fc.uniqueArray(call, { minLength: 1, maxLength: 3, selector: JSON.stringify });
  const property = fc.property(calls, dialect, sizes, (written, spelling, lengths) => {
    const raw = renderReply('', written, spelling);
    expect(parse(cut(raw, lengths))).toEqual({ text: '', reasoning: '', calls: written, refused: [], raw });
  });
  fc.assert(property, options);
});

test('a call cut off anywhere never runs in part, and its raw text is all that was written', () => {
  const property = fc.property(call, dialect, fc.nat(), (written, spelling, position) => {
    const whole = renderReply('', [written], spelling);
    const start = whole.slice(0, position % whole.length);
    const reply = parse([start], { finish: 'length' });
    expect(reply.raw).toBe(start);
    expect([[], [written]]).toContainEqual(reply.calls);
  });
  fc.assert(property, options);
});

test('any noise neither throws nor hangs, and reads the same however it is cut', () => {
  const finish = fc.constantFrom('stop', 'length');
  const property = fc.property(noise, sizes, finish, fc.constantFrom(tools, []), (output, lengths, reason, offered) => {
    expect(parse(cut(output, lengths), { finish: reason, offered })).toEqual(
      parse([output], { finish: reason, offered }),
    );
  });
  fc.assert(property, options);
});

test('defusing any text can be undone', () => {
  const property = fc.property(text, (value) => {
    expect(defuse(value)).not.toMatch(/<\|im_end\|>|<\/tool_response>|<\/param>/);
    expect(restoreArguments({ value: defuse(value) })).toEqual({ value });
  });
  fc.assert(property, options);
});

test('each request extends the last', () => {
  const step = fc
    .tuple(text, fc.array(call, { maxLength: 2 }))
    .map(([said, calls]) => [
      { role: 'user', text: said },
      { role: 'assistant', text: said, calls },
      ...calls.map(({ name }) => ({ role: 'tool', callId: '', name, text: said })),
    ]);
  const property = fc.property(step, step, fc.constantFrom('minicpm', 'json', 'native'), (first, second, spelling) => {
    const translate = (messages) => translateRequest({ system: 'Rules.', tools, messages }, { dialect: spelling });
    const [before, after] = [translate(first), translate([...first, ...second])];
    expect({ ...after, messages: after.messages.slice(0, before.messages.length) }).toEqual(before);
  });
  fc.assert(property, { ...options, numRuns: 50 });
});

// Work that grew with the square of the length would run for hours on these, far past the test's limit.
test.each(['', '<think>', '<function name="write"><param name="content">', '<function name="ls">', '<tool_call>'])(
  'long runs of one character after %j end',
  (start) => {
    for (const character of ' `<]["') {
      const chunks = [start, ...Array(25_000).fill(character.repeat(4))];
      expect(parse(chunks).calls).toEqual([]);
    }
  },
);
