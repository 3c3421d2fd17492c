import { createServer } from 'node:http';
import { createRequire } from 'node:module';
import { json } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

export const sharp = createRequire(new URL('../../packages/vision-bridge/package.json', import.meta.url))('sharp');

const SAMPLING = ['temperature', 'top_p', 'top_k', 'min_p', 'n', 'presence_penalty', 'frequency_penalty'];

/** A small PNG; each colour is another picture. */
export function pictureOf(background = '#ffffff', width = 64, height = 48) {
  return sharp({ create: { width, height, channels: 3, background } })
    .png()
    .toBuffer();
}

/** A reply that is one of Moonshot's errors. A real 429 names the account and the key, so this does too. */
export function kimiError(status, type, headers = { 'retry-after': '0.01' }) {
  return { status, headers, error: { type, message: `Your account org-private-id <ak-private-id> met ${type}` } };
}

async function breach(body, images) {
  const field = SAMPLING.find((name) => name in body);
  if (field) return `invalid ${field}: it is fixed for this model`;
  if (body.model === 'kimi-k3' && 'thinking' in body) return 'kimi-k3 takes reasoning_effort, not thinking';
  if (body.model !== 'kimi-k3' && 'reasoning_effort' in body) return 'unknown field reasoning_effort';
  if (body.reasoning_effort && !['low', 'high', 'max'].includes(body.reasoning_effort))
    return 'invalid reasoning_effort';
  for (const part of body.messages.flatMap(({ content }) => (Array.isArray(content) ? content : []))) {
    if (part.type !== 'image_url') continue;
    const [, format, data] = /^data:image\/(png|jpeg|webp|gif);base64,(.+)$/.exec(part.image_url.url) ?? [];
    if (!data) return 'an image must be a data: URL of a png, jpeg, webp or gif';
    const bytes = Buffer.from(data, 'base64');
    const found = await sharp(bytes)
      .metadata()
      .catch(() => undefined);
    if (found?.format !== format) return 'the image cannot be decoded';
    if (found.width > 4096 || found.height > 2160) return 'the image is larger than 4096 x 2160';
    images.push({ ...found, bytes });
  }
  return undefined;
}

/**
 * A loopback server that holds requests to the rules in Moonshot's documentation. Each accepted request takes the next
 * of `replies`: a text, a `kimiError`, or `{ hang: true }`.
 */
export async function startKimi({
  replies = [],
  apiKey = 'sk-kimi-test-key-0123456789',
  models = ['kimi-k2.6', 'kimi-k3'],
} = {}) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const send = (status, body, headers = {}) =>
      response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(body));
    const refuse = (status, type, message) => send(status, { error: { type, message } });
    const seen = { headers: request.headers, body: undefined, images: [], isClosed: false };
    if (request.method === 'POST') {
      seen.body = await json(request);
      requests.push(seen);
      response.on('close', () => Object.assign(seen, { isClosed: true }));
    }
    if (request.headers.authorization !== `Bearer ${apiKey}`)
      return refuse(401, 'invalid_authentication_error', 'Invalid Authentication');
    if (request.url === '/v1/models') return send(200, { object: 'list', data: models.map((id) => ({ id })) });
    if (request.url !== '/v1/chat/completions' || !models.includes(seen.body?.model))
      return refuse(404, 'resource_not_found_error', 'Not found the model or Permission denied');
    const problem = await breach(seen.body, seen.images);
    const reply = problem ? undefined : replies.shift();
    if (reply === undefined) return refuse(400, 'invalid_request_error', problem ?? 'no reply is scripted');
    if (reply.error) return send(reply.status, { error: reply.error }, reply.headers);
    if (!reply.hang)
      send(200, { choices: [{ message: { role: 'assistant', content: reply }, finish_reason: 'stop' }] });
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => void server.close().closeAllConnections());
  const baseUrl = `http://127.0.0.1:${server.address().port}/v1`;
  return { baseUrl, apiKey, requests, replies };
}
