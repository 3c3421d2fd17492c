import { once } from 'node:events';
import { readdirSync, readFileSync, realpathSync } from 'node:fs';
import { createServer } from 'node:http';
import { basename, join } from 'node:path';
import { homeAt, sha256 } from '@kohana/core';
import { strToU8, zipSync } from 'fflate';
import { expect, onTestFinished, test, vi } from 'vitest';
import { tempFolder } from '../../../test/support/folders.ts';
import { need } from '../../../test/support/needs.ts';
import { preparePython } from '../src/mlx/environment.ts';
import { PACKAGES, readyPython } from '../src/mlx/python.ts';

/** A folder with uv's wheel and a Python 3.12 in `python.tar.gz`. `.ci/run` makes it. */
const archives = process.env.KOHANA_TEST_PYTHON_ARCHIVES;

/** An empty package that meets a requirement. The real ones are large, and the tests of MLX run them. */
function wheelFor(requirement) {
  const [, project, version] = /^([\w-]+).*?=([\d.]+)/.exec(requirement);
  const name = project.replaceAll('-', '_');
  const info = `${name}-${version}.dist-info`;
  const files = {
    [`${name}/server.py`]: '',
    [`${info}/METADATA`]: `Metadata-Version: 2.1\nName: ${project}\nVersion: ${version}\n`,
    [`${info}/WHEEL`]: 'Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n',
    [`${info}/RECORD`]: '',
  };
  const bytes = zipSync(Object.fromEntries(Object.entries(files).map(([path, text]) => [path, strToU8(text)])));
  return [`${name}-${version}-py3-none-any.whl`, bytes];
}

/** Stands in for a package index and for the makers of Python, and points uv at itself. */
async function serveSources() {
  const stored = readdirSync(archives).map((name) => [name, readFileSync(join(archives, name))]);
  const files = new Map([...stored, ...PACKAGES.map(wheelFor)]);
  const server = createServer(({ url }, response) => {
    if (!url.endsWith('/')) return response.end(files.get(basename(url)));
    const wheel = [...files.keys()].find((name) => name.startsWith(`${basename(url).replaceAll('-', '_')}-`));
    response.writeHead(200, { 'content-type': 'text/html' }).end(`<a href="/files/${wheel}">${wheel}</a>`);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  const address = `http://127.0.0.1:${server.address().port}`;
  const python = {
    name: 'cpython',
    arch: { family: process.arch === 'x64' ? 'x86_64' : 'aarch64' },
    os: 'linux',
    libc: 'gnu',
    major: 3,
    minor: 12,
    patch: 0,
    url: `${address}/files/python.tar.gz`,
    sha256: sha256(files.get('python.tar.gz')),
  };
  const list = join(tempFolder({ 'pythons.json': JSON.stringify({ python }) }), 'pythons.json');
  vi.stubEnv('UV_DEFAULT_INDEX', `${address}/simple`);
  // uv takes no mirror for such an address, so the try with Kohana's mirror fails before it sends anything.
  vi.stubEnv('UV_PYTHON_DOWNLOADS_JSON_URL', list);
}

test('with no Python and no uv on the PATH, Kohana fetches the real uv, which fetches a Python', async (context) => {
  need(context, archives, "uv's wheel and a packed Python");
  onTestFinished(() => vi.unstubAllEnvs());
  await serveSources();
  vi.stubEnv('KOHANA_MLX_PYTHON', '');
  vi.stubEnv('PATH', tempFolder());
  const home = homeAt(tempFolder());
  const python = await preparePython(home, new AbortController().signal);
  expect(readyPython(home)).toBe(python);
  expect(realpathSync(python)).toContain(join(realpathSync(home.root), 'runtimes/python'));
});
