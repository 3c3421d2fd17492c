import { execFileSync, spawn } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { fixtureFiles, needRuntime, POEM, writeFixture } from '../../../test/support/fixture-model.ts';
import { projectRoot, tempFolder } from '../../../test/support/folders.ts';
import { startHub } from '../../../test/support/hub-server.ts';
import { call, startKohana } from '../../../test/support/kohana.ts';
import { RemoteEngine } from '../src/http/remote-engine.ts';

const REQUEST = '请写一段优美的文字，并使用 write 工具将其保存到工作区中，文件名为 poem.md';

const processesWith = (text) =>
  execFileSync('ps', ['-ww', '-eo', 'args='], { encoding: 'utf8' })
    .split('\n')
    .filter((line) => line.includes(text));

describe.each(['llama', 'mlx'])('on the real %s runtime', (runtime) => {
  test('a model from a hub writes poem.md once the user approves, with no markup shown', async (context) => {
    needRuntime(context, runtime);
    const hub = await startHub({ 'acme/tiny': fixtureFiles() });
    const model = { runtime, threads: 1, source: 'mirror', mirror: hub.url };
    const k = await startKohana({ approvalMode: 'ask', settings: { model } });
    await k.handle('model.install', { id: 'acme/tiny', activate: true });
    const asked = k.nextEvent('approval.requested');
    const turn = k.send(REQUEST, { options: { way: 'loop' } });
    await k.handle('approval.answer', { id: (await asked).request.id, decision: 'once' });

    const { outcome, answer, steps } = await turn;
    expect([outcome, answer, k.read('poem.md')]).toEqual(['completed', 'Saved the poem.', POEM]);
    const shown = k.events.flatMap((event) => (event.type === 'turn.delta' ? [event.text, event.reasoning] : []));
    expect(shown.join('').trim()).toBe('Saved the poem.');
    const [first, second] = steps.filter(({ usage }) => usage).map(({ usage }) => usage);
    expect(second.cached).toBeGreaterThanOrEqual(first.input);
    expect(await k.handle('model.test')).toMatchObject({ ok: true, runtime, name: 'tiny' });
    expect((await k.handle('model.describe')).state).toBe('loaded');
  });

  test('no process outlives an engine that is killed outright', async (context) => {
    needRuntime(context, runtime);
    const root = tempFolder({ 'home/settings.json': JSON.stringify({ model: { threads: 1 } }) });
    const env = { ...process.env, KOHANA_HOME: join(root, 'home') };
    const engine = spawn(process.execPath, [join(projectRoot, 'dist/engine/cli.js'), 'serve'], {
      env,
      stdio: 'ignore',
    });
    onTestFinished(() => engine.kill('SIGKILL'));
    const addressFile = join(root, 'home/engine.json');
    await expect.poll(() => existsSync(addressFile)).toBe(true);
    const { url, token } = JSON.parse(readFileSync(addressFile, 'utf8'));
    const client = await RemoteEngine.connect(url, token, { guest: true });
    onTestFinished(() => client.close());
    const override = { runtime, model: writeFixture(join(root, 'fixture')) };
    await client.handle('model.install', { override });
    expect(await client.handle('model.test', { override })).toMatchObject({ ok: true });
    expect(processesWith(root)).toContainEqual(expect.stringMatching(/llama-worker|mlx_lm/));
    engine.kill('SIGKILL');
    await expect.poll(() => processesWith(root)).toEqual([]);
  });
});

test.each([
  [call('write', { path: 'hello.txt', content: 'hello' }), true, 'made the tool call'],
  ['I cannot write files.', false, 'I cannot write files.'],
  [' name="write"> name="path">hello.txt name="content">hello', false, "drops MiniCPM's call tags"],
  [{ status: 401 }, false, 'refused the API key'],
])('testing an endpoint that answers %j says what happened', async (reply, ok, words) => {
  const k = await startKohana({ replies: [reply] });
  expect(await k.handle('model.test')).toMatchObject({ ok, detail: { en: expect.stringContaining(words) } });
});
