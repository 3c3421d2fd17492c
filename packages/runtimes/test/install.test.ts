import { once } from 'node:events';
import { chmodSync, existsSync, readdirSync, readFileSync, rmSync, utimesSync } from 'node:fs';
import { createServer, get } from 'node:http';
import { connect } from 'node:net';
import { join } from 'node:path';
import { pipeline } from 'node:stream';
import { homeAt } from '@kohana/core';
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { fixtureFiles, needRuntime, POEM_CALL, writeFixture } from '../../../test/support/fixture-model.ts';
import { tempFolder } from '../../../test/support/folders.ts';
import { startHub } from '../../../test/support/hub-server.ts';
import { meterFor } from '../src/install/meter.ts';
import { preparePython } from '../src/mlx/environment.ts';
import { localSourceOf } from '../src/source.ts';
import { ask, convertedFixture, startModels } from './rig.ts';

const FILES = fixtureFiles();
const WEIGHTS = 'model.safetensors';
const id = 'acme/tiny';

afterEach(() => {
  vi.unstubAllEnvs();
  vi.useRealTimers();
});

async function start(repos = { [id]: FILES }, settings = {}) {
  const hub = await startHub(repos);
  vi.stubEnv('HF_ENDPOINT', `${hub.url}/`);
  vi.stubEnv('MODELSCOPE_ENDPOINT', hub.url);
  const rig = startModels({ source: 'huggingface', mirror: hub.url, ...settings });
  const stored = () =>
    readdirSync(join(rig.home, 'models'), { recursive: true, withFileTypes: true })
      .flatMap((entry) => (entry.isFile() ? [entry.name] : []))
      .sort();
  const asked = (name) => hub.requests.filter((request) => request.name === name);
  return { ...rig, hub, stored, asked, install: (input = { id }) => rig.handle('model.install', input) };
}

describe('a hub name', () => {
  test('is fetched, converted and described, and changes no setting unless asked', async () => {
    const { install, handle, models, events, host, stored, asked } = await start({
      [id]: { ...FILES, 'evil.py': 'x' },
    });
    await expect(models.get({ modelId: id })).rejects.toMatchObject({ code: 'MODEL_MISSING' });
    const before = host.settings.current;
    const { model } = await install({ override: { model: id } });
    expect(model).toMatchObject({
      state: 'ready',
      window: 32_768,
      kvBytesPerToken: 128,
      weightBytes: expect.any(Number),
    });
    const phases = events.flatMap((event) => (event.type === 'model.progress' ? [event.progress.phase] : []));
    expect([...new Set(phases)]).toEqual(['preparing', 'downloading', 'converting']);
    expect(stored()).toEqual(['installed.json', 'model.q8_0.gguf']);
    expect(host.settings.current).toBe(before);

    await install({ id, activate: true });
    expect([asked(WEIGHTS).length, asked('evil.py').length]).toEqual([1, 0]);
    expect(await handle('model.list')).toMatchObject({
      activeId: id,
      models: [{ state: 'missing' }, { state: 'missing' }, { id }],
    });
    await handle('model.remove', { id });
    expect(stored()).toEqual([]);
    expect(events.at(-1)).toEqual({ type: 'model.removed', id });
  });

  test('with several GGUF builds gives the 8-bit one, or the one named', async () => {
    const gguf = readFileSync(await convertedFixture());
    const { install, stored } = await start({
      [id]: { 'tiny-Q4_K_M.gguf': gguf, 'tiny-Q8_0.gguf': gguf, 'mmproj-Q8_0.gguf': 'x' },
    });
    await install();
    expect(stored()).toEqual(['installed.json', 'tiny-Q8_0.gguf']);
    await install({ id: `${id}/tiny-Q4_K_M.gguf` });
    expect(stored()).toContain('tiny-Q4_K_M.gguf');
    expect((await install({ override: { model: id, runtime: 'mlx' } })).failure.problem.message.en).toContain(
      'llama.cpp',
    );
  });

  test('of an architecture that cannot be converted is refused by name, before its weights are fetched', async () => {
    const { install, asked } = await start({
      [id]: fixtureFiles({ config: { model_type: 'mamba', architectures: ['MambaForCausalLM'] } }),
    });
    expect((await install()).failure.problem).toMatchObject({
      code: 'MODEL_UNSUPPORTED',
      message: { en: expect.stringContaining('Mamba') },
    });
    expect(asked(WEIGHTS)).toEqual([]);
  });

  test.each([
    ['huggingface', 'Bearer hf-token'],
    ['mirror', undefined],
    ['modelscope', undefined],
  ])('comes from the source %s, which alone may get the token', async (source, token) => {
    vi.stubEnv('HF_TOKEN', 'hf-token');
    const { install, asked } = await start(undefined, { source });
    expect((await install()).outcome).toBe('ready');
    expect(asked(WEIGHTS)).toMatchObject([{ token }]);
  });
});

describe('a download', () => {
  const half = FILES[WEIGHTS].length >> 1;

  test('that is cancelled goes on from where it stopped', async () => {
    const { install, handle, hub, asked } = await start();
    hub.intercept = (name, bytes, response) =>
      name === WEIGHTS && Boolean(response.write(bytes.subarray(0, half)) || true);
    const both = [install(), install()];
    await expect.poll(async () => (await handle('model.describe', { id })).partialBytes).toBeGreaterThan(half);
    await handle('model.cancel', { id });
    expect(await Promise.all(both)).toMatchObject([{ outcome: 'cancelled' }, { outcome: 'cancelled' }]);
    hub.intercept = () => false;
    expect((await install()).outcome).toBe('ready');
    expect(asked(WEIGHTS)).toMatchObject([{ range: undefined }, { range: expect.stringMatching(/^bytes=[1-9]\d+-$/) }]);
  });

  test.each([
    ['honours', false],
    ['ignores', true],
  ])('that is cut is taken up again, from a server that %s ranges', async (_what, ignores) => {
    const { install, hub, asked } = await start();
    hub.intercept = (name, bytes, response) => {
      if (name !== WEIGHTS) return false;
      if (asked(WEIGHTS).length === 1) return Boolean(response.end(bytes.subarray(0, half)));
      return ignores && Boolean(response.end(bytes));
    };
    expect((await install()).outcome).toBe('ready');
    expect(asked(WEIGHTS)[1].range).toBe(`bytes=${half}-`);
  });

  test.each([WEIGHTS, 'config.json'])('of a damaged %s is deleted, and the next try is clean', async (damaged) => {
    const { install, hub, stored } = await start();
    hub.intercept = (name, bytes, response) =>
      name === damaged && Boolean(response.end(Buffer.from(bytes).fill(32, 9, 12)));
    expect(await install()).toMatchObject({ outcome: 'failed', failure: { problem: { code: 'DOWNLOAD_DAMAGED' } } });
    expect(stored().filter((name) => name.startsWith(damaged))).toEqual([]);
    hub.intercept = () => false;
    expect((await install()).model).toMatchObject({ state: 'ready' });
  });

  test('goes through a proxy, except to loopback', async () => {
    const { install, hub, host } = await start({ [id]: FILES, 'acme/other': FILES }, { source: 'mirror' });
    const targets = [];
    const proxy = createServer((request, response) => {
      targets.push(new URL(request.url).host);
      const { pathname } = new URL(request.url);
      get(`${hub.url}${pathname}`, (answer) => answer.pipe(response));
    }).on('connect', (request, socket) => {
      targets.push(request.url);
      socket.write('HTTP/1.1 200 OK\r\n\r\n');
      pipeline(socket, connect(Number(new URL(hub.url).port), '127.0.0.1'), socket, () => {});
    });
    await once(proxy.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void proxy.close());
    vi.stubEnv('http_proxy', `http://127.0.0.1:${proxy.address().port}`);
    expect([(await install()).outcome, targets]).toEqual(['ready', []]);
    host.settings.update({ model: { mirror: 'http://hub.invalid' } });
    expect((await install({ id: 'acme/other' })).outcome).toBe('ready');
    expect(targets[0]).toMatch(/^hub\.invalid/);
  });

  test('that cannot fit is refused before it starts', async () => {
    const { install, hub, asked } = await start();
    hub.listedSize = 1e15;
    expect((await install()).failure.problem).toMatchObject({
      code: 'DISK_FULL',
      message: { en: expect.stringMatching(/needs [\d.]+ GB/) },
    });
    expect(asked(WEIGHTS)).toEqual([]);
  });

  test('reports its speed and the time left, a few times a second', () => {
    vi.useFakeTimers();
    const reports = [];
    const meter = meterFor((progress) => reports.push(progress));
    for (let step = 0; step <= 100; step++) {
      meter('downloading', 5000 + step * 10, 10_000);
      vi.advanceTimersByTime(10);
    }
    expect(reports).toHaveLength(5);
    expect(reports.at(-1)).toEqual({
      phase: 'downloading',
      done: 6000,
      total: 10_000,
      bytesPerSecond: 1000,
      secondsLeft: 4,
    });
  });
});

describe('with both hubs', () => {
  const repos = { [id]: FILES };
  async function both(modelScopeRepos = repos) {
    const rig = await start(repos, { source: 'auto' });
    const modelScope = await startHub(modelScopeRepos);
    vi.stubEnv('MODELSCOPE_ENDPOINT', modelScope.url);
    return { ...rig, modelScope };
  }

  test('one that never answers is not waited for, and MiniCPM5 comes from the other', async () => {
    const gguf = readFileSync(await convertedFixture());
    const { install } = await both({ 'OpenBMB/MiniCPM5-2B-GGUF': { 'MiniCPM5-2B-Q8_0.gguf': gguf } });
    const silent = createServer(() => {});
    await once(silent.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => silent.close().closeAllConnections());
    vi.stubEnv('HF_ENDPOINT', `http://127.0.0.1:${silent.address().port}`);
    expect(await install({})).toMatchObject({ outcome: 'ready', model: { id: 'minicpm5-2b' } });
  });

  test('a download that one breaks off goes on from the other', async () => {
    const { install, hub, modelScope } = await both();
    const half = FILES[WEIGHTS].length >> 1;
    let first = null;
    for (const one of [hub, modelScope])
      one.intercept = (name, bytes, response) => {
        if (name !== WEIGHTS || (first && first !== one)) return false;
        if (first) return Boolean(response.writeHead(403).end());
        first = one;
        return Boolean(response.end(bytes.subarray(0, half)));
      };
    expect((await install()).outcome).toBe('ready');
    const second = first === hub ? modelScope : hub;
    expect(second.requests.filter(({ name }) => name === WEIGHTS)).toMatchObject([{ range: `bytes=${half}-` }]);
  });

  test('no other model is offered where none can be reached', async () => {
    const { install } = await both();
    for (const name of ['HF_ENDPOINT', 'MODELSCOPE_ENDPOINT']) vi.stubEnv(name, 'nowhere');
    expect((await install({})).failure).toEqual({ problem: expect.objectContaining({ code: 'DOWNLOAD_FAILED' }) });
  });

  test('the size shown for MLX covers what either would send', async () => {
    const { handle, host } = await both();
    const shown = () => handle('model.describe', { override: { runtime: 'mlx' } });
    expect(await shown()).toMatchObject({ downloadBytes: 2_902_793_699, mostDownloadBytes: 5_253_083_011 });
    host.settings.update({ model: { source: 'modelscope' } });
    expect(await shown()).toMatchObject({ downloadBytes: 5_253_083_011, mostDownloadBytes: undefined });
  });
});

test('where MiniCPM5 is refused, Granite is offered and not taken', async () => {
  const { install, handle, hub } = await start({ 'ibm-granite/granite-3.3-2b-instruct': FILES });
  const { failure } = await install({ activate: true });
  expect(failure.problem).toMatchObject({ code: 'DOWNLOAD_REFUSED', message: { en: expect.stringContaining('403') } });
  expect(failure.offer.caveat.en).toMatch(/larger download/);
  expect(hub.requests.map(({ repo }) => repo)).toEqual(['openbmb/MiniCPM5-2B-GGUF']);
  expect(await handle('model.list')).toMatchObject({
    activeId: 'minicpm5-2b',
    models: [{ failure }, { state: 'missing' }],
  });

  await install({ id: failure.offer.id, activate: true });
  expect(await handle('model.describe')).toMatchObject({ name: 'granite-3.3-2b-instruct', state: 'ready' });
});

test('SmolLM2 is listed only for those who have it', async () => {
  const { install, handle } = await start({ 'HuggingFaceTB/SmolLM2-1.7B-Instruct': FILES });
  const listed = async () => (await handle('model.list')).models.find(({ id }) => id === 'smollm2-1.7b');
  expect(await listed()).toBeUndefined();
  await install({ id: 'smollm2-1.7b' });
  expect(await listed()).toMatchObject({ name: 'SmolLM2-1.7B', state: 'ready', englishOnly: true });
});

describe("a user's own model", () => {
  test('is converted again when it changes, and is never deleted', async () => {
    const { install, handle } = await start();
    const folder = writeFixture(join(tempFolder(), '我的 模型'));
    expect(await handle('model.add', { source: `"${join(folder, WEIGHTS)}"` })).toMatchObject({
      id: folder,
      state: 'missing',
    });
    expect((await install({ id: folder })).model.state).toBe('ready');
    utimesSync(join(folder, WEIGHTS), 1, 1);
    expect((await handle('model.describe', { id: folder })).state).toBe('missing');
    await handle('model.remove', { id: folder });
    expect(readdirSync(folder).sort()).toEqual(Object.keys(FILES).sort());
  });

  test('that is no model is refused with the reason, and not listed', async () => {
    const { handle, host } = await start();
    const gguf = readFileSync(await convertedFixture());
    const folder = tempFolder({
      'page.gguf': '<html>'.repeat(20),
      'cut.gguf': gguf.subarray(0, -2000),
      'head.gguf': gguf.subarray(0, 900),
      'empty/a': '',
    });
    const refusal = (name) => handle('model.add', { source: join(folder, name) }).catch((error) => error.message);
    expect(await refusal('page.gguf')).toContain('not a valid GGUF');
    expect(await refusal('cut.gguf')).toContain('cut short');
    expect(await refusal('head.gguf')).toContain('cut short');
    expect(await refusal('empty')).toContain('holds no model');
    expect(await refusal('gone.gguf')).toContain('is not there');
    await expect(handle('model.add', { source: '../up/../..' })).rejects.toThrow('There is no model');
    expect(host.settings.current.model.added).toEqual([]);
  });

  test('that has gone is listed with the reason', async () => {
    const { handle } = await start();
    const path = await convertedFixture();
    expect((await handle('model.add', { source: path })).state).toBe('ready');
    rmSync(path);
    expect((await handle('model.list')).models.at(-1)).toMatchObject({
      state: 'missing',
      failure: { problem: { code: 'MODEL_MISSING' } },
    });
  });
});

test.each([
  ['OpenBMB/minicpm5-2b', 'minicpm5-2b'],
  ['https://huggingface.co/acme/tiny/tree/main', 'acme/tiny'],
  ['https://huggingface.co/acme/tiny/resolve/main/q8/a.gguf?download=true', 'acme/tiny/q8/a.gguf'],
])('%s names the model %s', (name, expected) => {
  expect(localSourceOf(name).id).toBe(expected);
});

describe('MLX', () => {
  test('gets MiniCPM5 from ModelScope as a checkpoint, brought to 8 bits, which llama.cpp can take too', async (context) => {
    needRuntime(context, 'mlx');
    const repos = { 'OpenBMB/MiniCPM5-2B': fixtureFiles({ dtype: 'BF16' }) };
    const { install, models, home } = await start(repos, { runtime: 'mlx', source: 'modelscope' });
    expect(await install({})).toMatchObject({ outcome: 'ready', model: { runtime: 'mlx' } });
    const folder = join(home, 'models', readdirSync(join(home, 'models'))[0], 'mlx/8bit');
    expect(JSON.parse(readFileSync(join(folder, 'config.json'), 'utf8')).quantization.bits).toBe(8);
    expect((await ask(await models.get({}))).text).toBe(POEM_CALL);

    const override = { model: folder, runtime: 'llama' };
    await install({ override });
    expect((await ask(await models.get({ override }))).text).toBe(POEM_CALL);
  });

  test.skipIf(process.platform !== 'linux')('says what is wrong where its environment cannot be made', async () => {
    const programs = tempFolder({ 'bin/uv': '#!/bin/sh\necho "error: no route to the index" >&2; exit 2' });
    chmodSync(join(programs, 'bin/uv'), 0o755);
    const { install, home, hub } = await start(undefined, { runtime: 'mlx' });
    vi.stubEnv('KOHANA_MLX_PYTHON', '');
    vi.stubEnv('UV_DEFAULT_INDEX', `${hub.url}/pypi/simple`);
    vi.stubEnv('PATH', programs);
    expect((await install()).failure.problem.message.en).toMatch(/uv: DOWNLOAD_REFUSED/);
    vi.stubEnv('PATH', join(programs, 'bin'));
    expect((await install()).failure.problem.message.en).toMatch(/no route to the index.*llama\.cpp/);
    expect(existsSync(join(home, 'runtimes'))).toBe(false);
  });

  test.skipIf(process.platform === 'win32')('makes its environment once for two installs at a time', async () => {
    const uv = `#!/bin/sh
echo "$1" >> "$0.log"
[ "$1" = venv ] || exit 0
/bin/mkdir -p "$4/bin" && echo '#!/bin/sh' > "$4/bin/python" && /bin/chmod +x "$4/bin/python"`;
    const programs = tempFolder({ uv });
    chmodSync(join(programs, 'uv'), 0o755);
    vi.stubEnv('KOHANA_MLX_PYTHON', '');
    vi.stubEnv('PATH', programs);
    const home = homeAt(tempFolder());
    const pythons = await Promise.all([1, 2].map(() => preparePython(home, new AbortController().signal)));
    expect(pythons.map((python) => existsSync(python))).toEqual([true, true]);
    expect(readFileSync(join(programs, 'uv.log'), 'utf8')).toBe('venv\npip\n');
  });
});
