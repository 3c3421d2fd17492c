import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { ENDPOINT_PRESETS } from '@kohana/core/protocol';
import { expect, test } from 'vitest';
import { HELLO, serve } from '../../../../packages/runtimes/test/endpoint-rig.ts';
import { expectAccessible, goToSettings, openWindow, send } from '../../../../test/support/browser.ts';
import { fixtureFiles, writeFixture } from '../../../../test/support/fixture-model.ts';
import { tempFolder } from '../../../../test/support/folders.ts';
import { startKohana } from '../../../../test/support/kohana.ts';
import { button, choose, composer, ended, held, tabTo, textOf } from './window.ts';

const field = (page, name) => page.getByRole('textbox', { name, exact: true });

/** A hub that refuses MiniCPM5, and serves a tiny checkpoint as Granite, whose weights stop half-way until released. */
async function startHub(context) {
  const files = fixtureFiles();
  const weights = held();
  const paths = [];
  const server = createServer(async ({ url }, response) => {
    paths.push(url);
    if (!url.includes('granite')) return response.writeHead(403).end();
    const listing = Object.entries(files).map(([path, content]) => ({
      type: 'file',
      path,
      size: Buffer.byteLength(content),
    }));
    if (url.startsWith('/api/')) return response.end(JSON.stringify(listing));
    const bytes = Buffer.from(files[url.split('/').at(-1)]);
    response.writeHead(200, { 'content-length': bytes.length }).write(bytes.subarray(0, bytes.length >> 1));
    if (url.endsWith('.safetensors')) await weights.until;
    response.end(bytes.subarray(bytes.length >> 1));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  context.onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return { url: `http://127.0.0.1:${server.address().port}`, paths, release: weights.release };
}

test('first run by keyboard: language, name, persona, and Granite in one step when MiniCPM5 is refused', async (context) => {
  const hub = await startHub(context);
  const k = await startKohana({
    settings: { model: { active: 'minicpm5-2b', runtime: 'llama', source: 'mirror', mirror: hub.url } },
  });
  const page = await openWindow(context, k, { firstRun: true, language: 'zh' });
  const press = async (name) => {
    await tabTo(page, button(page, name));
    await page.keyboard.press('Enter');
  };
  await tabTo(page, page.getByRole('radio', { name: '跟随系统' }));
  await expectAccessible(page);
  await page.keyboard.press('ArrowLeft');
  await tabTo(page, field(page, 'What should I call you?'));
  await page.keyboard.type('Lin');
  await page.keyboard.press('Enter');

  await page.getByRole('heading', { name: 'Who would you like to work with?' }).waitFor();
  await tabTo(page, page.getByRole('radio').first());
  await page.keyboard.press('ArrowRight');
  await expectAccessible(page);
  await press('Next');

  await button(page, /^Download · 2.9 GB/).waitFor();
  expect(hub.paths).toEqual([]);
  await press(/^Download/);
  await textOf(page.getByRole('alert')).toContain('403');
  await page.getByText(/larger download/).waitFor();
  expect(hub.paths.join()).not.toContain('granite');
  await expectAccessible(page);
  await press(/^Use granite/);
  await textOf(page.locator('.installing')).toMatch(/Downloading · [\d.]+ \w+ \/ [\d.]+ \w+/);
  await press('Pause');
  await press(/^Use granite/);
  await page.locator('.installing').waitFor();
  await page.evaluate(() => {
    const note = () => Object.assign(window, { alerted: window.alerted || !!document.querySelector('[role=alert]') });
    new MutationObserver(note).observe(document.body, { childList: true, subtree: true });
  });
  hub.release();
  await press('Start chatting');
  expect(await page.evaluate(() => window.alerted), 'the first failure came back').toBe(false);

  await page.getByRole('heading', { name: /, Lin$/ }).waitFor();
  await button(page, 'Model: granite-3.3-2b-instruct').waitFor();
  const { personas } = await k.handle('persona.list');
  expect(k.host.settings.current).toMatchObject({ language: 'en', firstRunDone: true, personaId: personas[1].id });
});

test('context and sampling: ranges, reset, and a saved value is in the very next request', async (context) => {
  const k = await startKohana({ replies: ['Seven.'] });
  const page = await openWindow(context, k, { settingsPage: 'Context and sampling' });
  const saved = () => expect.poll(() => k.host.settings.current.generation);
  await field(page, 'Temperature').fill('7');
  await page.keyboard.press('Enter');
  await textOf(page.getByRole('alert')).toBe('Enter a number from 0 to 2');
  await expectAccessible(page);
  await field(page, 'Temperature').fill('０。７');
  await page.getByRole('slider', { name: 'Top P' }).press('ArrowLeft');
  await field(page, 'Max output').fill('512');
  await button(page, 'Back').click();
  await send(page, 'Name a number');
  await ended(page);
  expect(k.model.requests[0]).toMatchObject({ temperature: 0.7, top_p: 0.89, max_tokens: 512 });

  await goToSettings(page, 'Context and sampling');
  await button(page, 'Reset Temperature to 0.2').click();
  await saved().toMatchObject({ temperature: 0.2, topP: 0.89 });
  await button(page, 'Reset all').click();
  await saved().toMatchObject({ topP: 0.9, maxOutput: 1024 });

  await k.handle('settings.update', { patch: { model: { active: 'minicpm5-2b' } } });
  await page.getByText('About 3.4 GB of memory').waitFor();
  await page.getByRole('slider', { name: 'Context' }).press('End');
  await page.getByText('About 4.1 GB of memory').waitFor();
  await saved().toMatchObject({ context: 32_768 });
});

test('models: an endpoint is added and tested, its key never comes back, and a folder is taken', async (context) => {
  const key = 'sk-test-0123456789abcdef';
  const k = await startKohana({ settings: { model: { runtime: 'llama' } }, replies: ['I would rather talk.'] });
  const received = [];
  const before = (opening) =>
    opening.on('websocket', (socket) => socket.on('framereceived', ({ payload }) => received.push(payload)));
  const page = await openWindow(context, k, { settingsPage: 'Model', theme: 'dark', before });
  await button(page, 'Add an endpoint').click();
  await page.getByRole('combobox', { name: 'Service' }).selectOption('Kimi (moonshot.cn)');
  await page.getByText(/are sent to api\.moonshot\.cn/).waitFor();
  await expectAccessible(page);
  await field(page, 'Address').fill(k.model.baseUrl);
  await page.getByLabel('API key').fill(key);
  await page.getByLabel('Model name').fill('my-model');
  await page.keyboard.press('Enter');

  const row = page.getByRole('region', { name: 'my-model' });
  await row.getByText('In use').waitFor();
  await button(row, 'Test').click();
  await row.locator('.notice.tone-warning').waitFor();
  k.model.replies.push(({ tools: [{ function: tool }] }) => ({
    toolCalls: [
      { name: tool.name, arguments: Object.fromEntries(tool.parameters.required.map((name) => [name, 'hello.txt'])) },
    ],
  }));
  await button(row, 'Test').click();
  await row.locator('.notice.tone-ok').waitFor();
  await expectAccessible(page);

  await choose(page, 'Actions for my-model', 'Edit');
  expect(await page.getByLabel('API key').inputValue()).toBe('');
  await field(page, 'Address').fill('http://127.0.0.1:9/v1');
  expect(await page.getByLabel('API key').getAttribute('placeholder')).not.toContain('Saved');
  await field(page, 'Address').fill(k.model.baseUrl);
  await button(page, 'Save').click();
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  expect((await k.handle('model.describe')).endpoint.hasKey).toBe(true);
  expect(received.join()).toContain('my-model');
  expect(received.join()).not.toContain(key);

  await button(page, 'Add a model').click();
  await field(page, 'File, folder or hub name').fill(join(k.workspace, 'nothing.gguf'));
  await page.keyboard.press('Enter');
  await textOf(page.getByRole('dialog').getByRole('alert')).toContain('nothing.gguf');
  await field(page, 'File, folder or hub name').fill(writeFixture(join(tempFolder(), 'tiny-model')));
  await page.keyboard.press('Enter');
  await page.getByRole('region', { name: 'tiny-model' }).getByText('In use').waitFor();
  await choose(page, 'Actions for my-model', 'Remove');
  await button(page.getByRole('dialog'), 'Remove').click();
  await row.waitFor({ state: 'detached' });
});

test('"Look on this computer" says when nothing runs, then finds a server, its chat model and its window', async (context) => {
  const pages = {};
  const { baseUrl, gets } = await serve([HELLO], pages);
  // The engine looks at this test's server in place of the usual ports.
  const usual = ENDPOINT_PRESETS.splice(0, Infinity, { label: 'Ollama', kind: 'ollama', baseUrl, needsKey: false });
  context.onTestFinished(() => void ENDPOINT_PRESETS.splice(0, Infinity, ...usual));
  const k = await startKohana();
  const page = await openWindow(context, k, { settingsPage: 'Model' });
  await button(page, 'Add an endpoint').click();
  expect(gets).toEqual([]);
  await button(page, 'Look on this computer').click();
  await page.getByText('None was found.').waitFor();

  pages['/v1/models'] = { data: ['nomic-embed-text:latest', 'qwen3:4b'].map((id) => ({ id, owned_by: 'library' })) };
  pages['/api/ps'] = { models: [{ name: 'qwen3:4b', context_length: 8192 }] };
  await button(page, 'Look on this computer').click();
  await page.getByText('Running: Ollama.').waitFor();
  await button(page, 'Save and use').click();
  await page.getByRole('region', { name: 'qwen3:4b' }).getByText('In use').waitFor();
  const turn = await k.send('Say something');
  expect(turn.answer).toBe('你好');
  expect((await k.handle('model.describe')).window).toBe(8192);
});

test('appearance follows the system until it is set, and takes hold at once', async (context) => {
  const k = await startKohana();
  const page = await openWindow(context, k, { settingsPage: 'Appearance', theme: 'dark' });
  const paper = () => expect.poll(() => page.evaluate(() => getComputedStyle(document.body).backgroundColor));
  await paper().toBe('rgb(32, 30, 27)');
  await page.getByRole('radio', { name: 'Light' }).click();
  await paper().toBe('rgb(250, 247, 240)');
  await page.getByRole('radio', { name: 'Large' }).click();
  await field(page, 'Your name').fill('小林');
  await goToSettings(page, 'Memory');
  await page.getByRole('switch', { name: 'Instant replies' }).click();
  await goToSettings(page, 'Appearance');
  await page.getByRole('radio', { name: '中文' }).click();
  await page.getByRole('heading', { name: '外观' }).waitFor();
  await expectAccessible(page);
  expect(k.host.settings.current).toMatchObject({
    userName: '小林',
    reflexes: false,
    appearance: { textSize: 'large' },
  });

  await goToSettings(page, '关于');
  await page.getByText(k.home, { exact: true }).waitFor();
  await page.keyboard.press('Escape');
  await page.getByRole('heading', { name: /，小林$/ }).waitFor();
  expect(await composer(page).getAttribute('aria-label')).toBe('消息');
});
