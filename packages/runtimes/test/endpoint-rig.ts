import { once } from 'node:events';
import { createServer } from 'node:http';
import { onTestFinished } from 'vitest';
import { startModels } from './rig.ts';

export const KEY = 'key-0123456789';
export const event = (chunk) => `data: ${JSON.stringify(chunk)}\n\n`;
export const delta = (content, finish_reason = null) => event({ choices: [{ delta: content, finish_reason }] });
export const END = `${delta({}, 'stop')}data: [DONE]\n\n`;
export const HELLO = delta({ content: '你好' }) + END;
export const failing = (status, error) => (response) =>
  response.writeHead(status, { 'retry-after': '0' }).end(JSON.stringify({ error }));

/** Each reply answers a POST, and is a body or a function of the response; the last one repeats. `pages` answer GETs. */
export async function serve(replies, pages = {}) {
  const [requests, gets] = [[], []];
  const server = createServer(async (request, response) => {
    const seen = { url: request.url, key: request.headers.authorization };
    if (request.method === 'GET') {
      gets.push(seen);
      return response.writeHead(pages[seen.url] ? 200 : 404).end(JSON.stringify(pages[seen.url]));
    }
    requests.push({ ...seen, body: JSON.parse(Buffer.concat(await request.toArray()).toString()) });
    const reply = replies.length > 1 ? replies.shift() : replies[0];
    if (typeof reply === 'string') response.end(reply);
    else reply(response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const close = () => server.close().closeAllConnections();
  onTestFinished(close);
  return { requests, gets, close, baseUrl: `http://127.0.0.1:${server.address().port}/v1` };
}

export async function connect(replies, { pages, ...fields } = {}, settings = {}) {
  const server = await serve(replies, pages);
  const rig = startModels(settings);
  const endpoint = { baseUrl: server.baseUrl, model: 'some', apiKey: KEY, activate: true, ...fields };
  const entry = await rig.handle('model.saveEndpoint', endpoint);
  return { ...server, ...rig, entry, model: await rig.models.get({}) };
}
