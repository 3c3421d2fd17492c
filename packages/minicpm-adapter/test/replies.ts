import { readFileSync } from 'node:fs';
import { Reply } from '../src/incoming/reply.ts';
import { adapt } from '../src/index.ts';

export const { tools, cases } = JSON.parse(readFileSync(new URL('fixtures/tool-calls.json', import.meta.url), 'utf8'));

function summarize(given) {
  const retracted = given.findLastIndex(({ type }) => type === 'retract');
  const events = given.map((event, at) => (at < retracted ? { type: 'reasoning', text: event.text ?? '' } : event));
  const joined = (type) => events.flatMap((event) => (event.type === type ? event.text : [])).join('');
  const all = events.flatMap((event) => event.call ?? []);
  return {
    text: joined('text'),
    reasoning: joined('reasoning'),
    calls: all.filter((call) => !call.refusal).map((call) => ({ name: call.name, arguments: call.arguments })),
    refused: all.flatMap((call) => call.refusal?.code ?? []),
    raw: events.at(-1).raw,
  };
}

export function parse(chunks, { finish = 'stop', dialect = 'minicpm', offered = tools } = {}) {
  const reply = new Reply({ tools: offered, messages: [] }, dialect);
  const events = [...chunks.map((text) => ({ type: 'text', text })), { type: 'finish', reason: finish }];
  const checked = [];
  for (const event of events) {
    if (!reply.finished) reply.put(event);
    for (let next = reply.next(); next; next = reply.next()) checked.push(next);
  }
  return summarize(checked);
}

/** The text whole, cut in two at every point, and one character at a time. */
export function everySplit(text) {
  const halves = Array.from({ length: text.length }, (_, at) => [text.slice(0, at), text.slice(at)]);
  return [...halves, text.split('')];
}

/** Runs the adapter over a model that yields these events; a string is a text event. */
export async function run(script, { info = {}, ...request } = {}) {
  const inner = { request: undefined, yielded: 0, left: false };
  const model = adapt({
    info: { dialect: 'minicpm', canPrefill: true, ...info },
    countTokens: (text) => text.length,
    async *stream(sent) {
      inner.request = sent;
      try {
        for (const step of script) {
          inner.yielded++;
          yield typeof step === 'string' ? { type: 'text', text: step } : step;
        }
      } finally {
        inner.left = true;
      }
    },
  });
  const events = [];
  const whole = { system: 'Rules.', messages: [], tools, thinking: false, ...request };
  for await (const event of model.stream(whole, new AbortController().signal)) events.push(event);
  return { events, inner, ...summarize(events) };
}

export const STOP = { type: 'finish', reason: 'stop' };
export const LENGTH = { type: 'finish', reason: 'length' };
