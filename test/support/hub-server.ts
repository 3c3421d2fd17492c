import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { onTestFinished } from 'vitest';

const digest = (kind, ...parts) => parts.reduce((hash, part) => hash.update(part), createHash(kind)).digest('hex');

const LISTINGS = {
  huggingFace: (files) =>
    files.map(([path, bytes]) => ({
      type: 'file',
      path,
      size: bytes.length,
      oid: digest('sha1', `blob ${bytes.length}\0`, bytes),
      ...(/\.(gguf|safetensors)$/.test(path) && { lfs: { oid: digest('sha256', bytes) } }),
    })),
  modelScope: (files) => ({
    Data: {
      Files: files.map(([Path, bytes]) => ({
        Type: 'blob',
        Path,
        Size: bytes.length,
        Sha256: digest('sha256', bytes),
      })),
    },
  }),
};

/**
 * A model hub on loopback that speaks Hugging Face's and ModelScope's API, and refuses with 403 what is not in `repos`
 * (`{ 'owner/name': { file: content } }`). Set `intercept` to answer for a file instead, by returning true.
 */
export async function startHub(repos = {}) {
  const hub = { url: '', requests: [], listedSize: undefined, intercept: (_name, _bytes, _response) => false };
  const server = createServer((request, response) => {
    const { pathname, searchParams } = new URL(request.url, 'http://hub');
    const [, api, repo, action, rest] = /^\/(api\/(?:v1\/)?models\/)?([^/]+\/[^/]+)\/(\w+)\/?(.*)/.exec(pathname) ?? [];
    const name = searchParams.get('FilePath') ?? (api ? undefined : rest?.replace(/^[^/]+\//, ''));
    hub.requests.push({ repo, name, range: request.headers.range, token: request.headers.authorization });
    if (!repos[repo]) return response.writeHead(403).end();
    const files = Object.entries(repos[repo]).map(([path, content]) => [path, Buffer.from(content)]);
    if (!name) {
      const resized = (key, value) => (key === 'size' && value > 100_000 ? (hub.listedSize ?? value) : value);
      return response.end(JSON.stringify(LISTINGS[action === 'tree' ? 'huggingFace' : 'modelScope'](files), resized));
    }
    const bytes = files.find(([path]) => path === name)?.[1];
    if (!bytes) return response.writeHead(404).end();
    if (hub.intercept(name, bytes, response)) return;
    const start = Number(/\d+/.exec(request.headers.range ?? '')?.[0] ?? 0);
    if (start) response.writeHead(206, { 'content-range': `bytes ${start}-${bytes.length - 1}/${bytes.length}` });
    response.end(bytes.subarray(start));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  hub.url = `http://127.0.0.1:${server.address().port}`;
  return hub;
}
