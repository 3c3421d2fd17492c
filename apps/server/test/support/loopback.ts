import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

/** An HTTP server on 127.0.0.1 for one test. `handle` returns a JSON value, a Buffer, or nothing where it has answered itself. */
export async function serveOnLoopback(handle) {
  const server = createServer(async (request, response) => {
    const bytes = await buffer(request).catch(() => undefined);
    if (!bytes) return;
    const json = request.headers['content-type']?.includes('json') && bytes.length ? JSON.parse(String(bytes)) : {};
    const reply = await handle({ url: new URL(request.url, 'http://127.0.0.1'), request, response, bytes, json });
    if (reply === undefined) return;
    response.setHeader('Content-Type', Buffer.isBuffer(reply) ? 'application/octet-stream' : 'application/json');
    response.end(Buffer.isBuffer(reply) ? reply : JSON.stringify(reply));
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => {
    server.close();
    server.closeAllConnections();
  });
  return { server, url: `http://127.0.0.1:${server.address().port}` };
}
