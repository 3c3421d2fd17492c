import type { ChatModel, Dialect, ModelEvent, ModelRequest } from '@kohana/core';
import { Reply } from '../packages/minicpm-adapter/src/incoming/reply.ts';
import { adapt } from '../packages/minicpm-adapter/src/index.ts';
import { renderReply } from '../packages/minicpm-adapter/src/outgoing/render.ts';
import { type Benchmark, medianMilliseconds, type Row } from './row.ts';

const PARAGRAPH =
  '风过的时候，花落在石阶上，像一封没有寄出的信。她数了数，一共七瓣，便想起那年春天。\n' +
  'The wind passed, and **petals** lay on the steps; if `a[i] < b`, she said, "count them again".\n\n';

const parameters = { type: 'object', properties: { path: { type: 'string' }, content: { type: 'string' } } };
const request = { system: '', messages: [], tools: [{ name: 'write', description: '', parameters }] };

/** A reply that is half prose and half one `write`, in chunks of four characters. */
function replyOf(bytes: number, dialect: Dialect) {
  const content = PARAGRAPH.repeat(Math.ceil(bytes / 2 / Buffer.byteLength(PARAGRAPH)));
  const text = renderReply(content, [{ name: 'write', arguments: { path: 'a.md', content } }], dialect);
  return { chunks: text.match(/.{1,4}/gs) ?? [], content, megabytes: Buffer.byteLength(text) / 1e6 };
}

function eventOf(text: string | undefined): ModelEvent {
  return text === undefined ? { type: 'finish', reason: 'stop' } : { type: 'text', text };
}

type Consume = (chunks: string[], dialect: Dialect, seen: (event: ModelEvent) => void) => unknown;

const parseOnly: Consume = (chunks, dialect, seen) => {
  const reply = new Reply(request, dialect);
  for (let index = 0; !reply.finished; index++) {
    reply.put(eventOf(chunks[index]));
    for (let event = reply.next(); event; event = reply.next()) seen(event);
  }
};

const wholeStream: Consume = async (chunks, dialect, seen) => {
  let index = 0;
  const next = async () => ({ done: false, value: eventOf(chunks[index++]) });
  const stream = () => ({ [Symbol.asyncIterator]: () => ({ next }) });
  const model = adapt({ info: { dialect }, stream } as unknown as ChatModel);
  for await (const event of model.stream(request as unknown as ModelRequest, new AbortController().signal)) seen(event);
};

async function megabytesASecond(consume: Consume, bytes: number, dialect: Dialect): Promise<number> {
  const { chunks, content, megabytes } = replyOf(bytes, dialect);
  const milliseconds = await medianMilliseconds(7, async () => {
    let written: unknown;
    await consume(chunks, dialect, (event) => {
      if (event.type === 'call') written = event.call.arguments.content;
    });
    if (written !== content) throw new Error('The adapter did not return the call whole.');
  });
  return megabytes / (milliseconds / 1000);
}

const benchmark: Benchmark = async ({ smoke }) => {
  const bytes = smoke ? 20_000 : 500_000;
  const rows: Row[] = [];
  for (const [name, consume] of Object.entries({ parsing: parseOnly, 'as an asynchronous stream': wholeStream })) {
    for (const dialect of ['minicpm', 'json'] as const) {
      const usual = await megabytesASecond(consume, bytes, dialect);
      const tenfold = await megabytesASecond(consume, bytes * 10, dialect);
      rows.push({
        what: `Adapter on 4-character chunks of Chinese and English, ${dialect} dialect, ${name}`,
        measured: `${usual.toFixed(0)} MB/s at ${bytes / 1e6} MB, ${tenfold.toFixed(0)} MB/s at ten times that`,
        target: '20 MB/s at both sizes',
        met: Math.min(usual, tenfold) >= 20,
      });
    }
  }
  return rows;
};

export default benchmark;
