import { once } from 'node:events';
import { createServer } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';

/** A call as MiniCPM spells it. */
export function call(name, args = {}) {
  const params = Object.entries(args).map(([key, value]) => {
    const text = typeof value === 'string' ? value : JSON.stringify(value);
    return `<param name="${key}">${/[<&\n]/.test(text) ? `<![CDATA[${text}]]>` : text}</param>`;
  });
  return `<function name="${name}">${params.join('')}</function>`;
}

/** The text of a request's last message. */
export function lastMessage(body) {
  return body.messages.at(-1).content;
}

async function play(step, response) {
  const {
    text = '',
    reasoning,
    toolCalls,
    finish = 'stop',
    usage,
    delay = 0,
    chunk = 7,
    until,
    after,
    status,
    raw,
  } = step;
  if (status) return response.writeHead(status).end(JSON.stringify({ error: { message: text } }));
  response.writeHead(200, { 'Content-Type': 'text/event-stream' });
  if (raw !== undefined) return response.end(raw);
  const send = (delta, reason = null) =>
    response.write(`data: ${JSON.stringify({ choices: [{ index: 0, delta, finish_reason: reason }] })}\n\n`);
  send({ role: 'assistant' });
  if (reasoning) send({ reasoning_content: reasoning });
  const characters = [...text];
  for (let at = 0; at < characters.length && !response.destroyed; at += chunk) {
    send({ content: characters.slice(at, at + chunk).join('') });
    if (delay) await sleep(delay);
  }
  if (toolCalls) {
    const asWire = ({ name, arguments: args }, index) => ({
      index,
      id: `call_${index}`,
      type: 'function',
      function: { name, arguments: JSON.stringify(args) },
    });
    send({ tool_calls: toolCalls.map(asWire) });
  }
  await until;
  if (after === 'hang') return;
  if (after === 'cut') return response.end();
  if (after === 'die') return response.write('', () => response.destroy());
  send({}, toolCalls ? 'tool_calls' : finish);
  if (usage) response.write(`data: ${JSON.stringify({ choices: [], usage })}\n\n`);
  response.end('data: [DONE]\n\n');
}

/** A feature's own question (`classify`), with its labels and the reply that `answer` gives to it. */
async function sideQuestion(body, answer) {
  const labels = /Begin your reply with one of: (.*)\.$/m.exec(body.messages[0].content)?.[1].split(', ');
  if (!labels) return undefined;
  const text = body.messages.findLast(({ role }) => role === 'user').content;
  const reply = (await answer?.(text, labels)) ?? '';
  if (typeof reply !== 'string') return { text, labels, reply };
  const [label, details = ''] = reply.split(/:(.*)/s);
  const isBegun = body.messages.at(-1).role === 'assistant';
  return { text, labels, reply: { text: body.logprobs ? label : isBegun ? details : reply } };
}

/**
 * An OpenAI-compatible server that plays a script. `replies` is a queue (push more at any time), or one function for
 * all requests. A reply is a string, a function of the request's body that gives one, or
 * `{ text, reasoning, toolCalls, finish, usage, delay, chunk, until: promise, after: 'hang' | 'cut' | 'die', status, raw }`.
 * The features' own questions stay out of the script: they are kept in `questions`, and `answer(text, labels)` replies.
 */
export async function startScriptedServer(replies = [], answer = undefined) {
  const [requests, questions] = [[], []];
  const server = createServer(async (request, response) => {
    if (request.method !== 'POST' || request.url !== '/v1/chat/completions') return response.writeHead(404).end();
    const chunks = await request.toArray().catch(() => undefined);
    if (!chunks) return;
    const body = JSON.parse(Buffer.concat(chunks).toString());
    const question = await sideQuestion(body, answer);
    if (question) return questions.push(question) && play(question.reply, response);
    requests.push(body);
    const next =
      typeof replies === 'function'
        ? replies
        : (replies.shift() ?? { status: 400, text: 'The script has no reply left.' });
    const step = typeof next === 'function' ? await next(body) : next;
    await play(typeof step === 'string' ? { text: step } : step, response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    baseUrl: `http://127.0.0.1:${server.address().port}/v1`,
    requests,
    questions,
    replies,
    close() {
      server.closeAllConnections();
      return new Promise((resolve) => server.close(resolve));
    },
  };
}

/** The `model` section of the settings that selects a scripted server. */
export function scriptedModel(server, endpoint = {}) {
  return { active: 'test', endpoints: [{ id: 'test', baseUrl: server.baseUrl, model: 'minicpm5-test', ...endpoint }] };
}

/** An `answer` from tables of replies by the question's text. Of several replies, the one with a label on offer is given. */
export function answering(...tables) {
  return (text, labels) =>
    tables.flatMap((table) => table[text] ?? []).find((reply) => labels.includes(reply.split(':')[0]));
}
