import { randomBytes } from 'node:crypto';
import { appendFileSync, mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { homeAt } from '@kohana/core';
import type { Browser, Page } from 'playwright-core';
import { assemble } from '../apps/server/src/assemble.ts';
import { startServer } from '../apps/server/src/http/server.ts';
import { launchChromium } from '../test/support/chromium.ts';
import { scriptedModel, startScriptedServer } from '../test/support/scripted-server.ts';
import { type Benchmark, median } from './row.ts';

const root = fileURLToPath(new URL('..', import.meta.url));
const TITLE = 'A long chat';

/** Prose, a list and a table in every section; code and maths in every third. */
function section(number: number): string {
  const prose = `### 第 ${number} 节\n\n到第 ${number} 天，**山路**转向了东边，走了 ${number * 3} 里才见到第 ${number + 1} 座桥。 On day ${number} the road turned east.`;
  const list = `- 第 ${number} 件行李\n- item \`${number * 7}\``;
  const table = `| 日 ${number} | 里 |\n|---|---|\n| ${number} | ${number * 3} |`;
  const code = `\`\`\`python\nwalked = sum(range(${number}))\n\`\`\`\n\n$$d_{${number}} = \\sqrt{${number} + x^2}$$`;
  return [prose, list, table, ...(number % 3 ? [] : [code])].join('\n\n');
}

async function prepareHome(folder: string, messages: number, model: object): Promise<void> {
  const engine = assemble(homeAt(join(folder, 'home')), root);
  const workspace = join(folder, 'workspace');
  mkdirSync(workspace);
  await engine.handle('settings.update', { patch: { language: 'en', firstRunDone: true, workspace, model } });
  const { path } = engine.host.chats.get((await engine.handle('chat.create', { title: TITLE })).id);
  await engine.close();
  const entries = Array.from({ length: messages / 2 }, (_, number) => {
    const inTurn = { turnId: `turn${number}`, at: Date.now() };
    return [
      { type: 'user', ...inTurn, text: `第 ${number} 天发生了什么？`, attachments: [] },
      { type: 'assistant', ...inTurn, id: `reply${number}`, source: 'model', text: section(number), calls: [] },
      { type: 'end', ...inTurn, outcome: 'completed' },
    ];
  });
  appendFileSync(
    path,
    entries
      .flat()
      .map((entry) => `${JSON.stringify(entry)}\n`)
      .join(''),
  );
}

/** A fresh engine and a fresh page, so that neither has read the chat before. */
async function inNewWindow<Result>(
  browser: Browser,
  folder: string,
  work: (page: Page, scriptBytes: number) => Promise<Result>,
) {
  const engine = assemble(homeAt(join(folder, 'home')), root);
  const server = await startServer(engine, { token: randomBytes(24).toString('hex') });
  const page = await browser.newPage({ viewport: { width: 1280, height: 820 } });
  try {
    const scripts: Promise<Buffer>[] = [];
    page.on('response', (response) => response.url().endsWith('.js') && scripts.push(response.body()));
    await page.goto(new URL(`/#token=${server.token}`, server.url).href, { waitUntil: 'networkidle' });
    await page.locator('.chat-row').waitFor();
    page.removeAllListeners('response');
    return await work(
      page,
      (await Promise.all(scripts)).reduce((sum, script) => sum + gzipSync(script).length, 0),
    );
  } finally {
    await page.close();
    await server.close();
    await engine.close();
  }
}

/** From the click to the end of the frame that shows the last message. */
function timeOpening(page: Page): Promise<number> {
  return page.evaluate(async () => {
    const start = performance.now();
    document.querySelector<HTMLElement>('.chat-row button')?.click();
    while (!document.querySelector('.turn[data-last]')) await new Promise(requestAnimationFrame);
    await new Promise((painted) => setTimeout(painted));
    return performance.now() - start;
  });
}

/** The length of each frame from the reply's first words to its end. */
async function timeStreaming(page: Page): Promise<number[]> {
  await page.locator('.composer textarea').fill('接下来的路呢？');
  await page.keyboard.press('Enter');
  return page.evaluate(async () => {
    const frames: number[] = [];
    const streaming = '.turn[data-last]:not([data-outcome]) .markdown';
    while (!document.querySelector(streaming)) await new Promise(requestAnimationFrame);
    for (let last = performance.now(); document.querySelector(streaming); last += frames.at(-1) ?? 0) {
      await new Promise(requestAnimationFrame);
      frames.push(performance.now() - last);
    }
    return frames;
  });
}

const benchmark: Benchmark = async ({ smoke }) => {
  const messages = smoke ? 100 : 5000;
  const text = Array.from({ length: smoke ? 4 : 40 }, (_, number) => section(9000 + number)).join('\n\n');
  const folder = mkdtempSync(join(tmpdir(), 'kohana-bench-'));
  const model = await startScriptedServer([{ text, chunk: 4, delay: 8 }]);
  const browser = await launchChromium();
  try {
    await prepareHome(folder, messages, scriptedModel(model));
    const openings: number[] = [];
    for (let run = 0; run < (smoke ? 1 : 5); run++) openings.push(await inNewWindow(browser, folder, timeOpening));
    const opening = median(openings);
    const { kilobytes, frames } = await inNewWindow(browser, folder, async (page, scriptBytes) => {
      await timeOpening(page);
      await page.locator('.katex').first().waitFor();
      return {
        kilobytes: scriptBytes / 1000,
        frames: await timeStreaming(page),
      };
    });
    const long = frames.filter((frame) => frame > 50).length;
    return [
      {
        what: `Window: a chat of ${messages} messages opens, read from disk`,
        measured: `${opening.toFixed(0)} ms`,
        target: 'under 300 ms',
        met: opening < 300,
      },
      {
        what: `Window: frames over 50 ms while ${text.length} characters of Markdown stream into it`,
        measured: `${long} of ${frames.length} (longest ${Math.max(...frames).toFixed(0)} ms)`,
        target: 'none',
        met: long === 0,
      },
      {
        what: 'Window: script on the first screen, with the desk, gzipped',
        measured: `${kilobytes.toFixed(0)} KB`,
        target: 'under 250 KB',
        met: kilobytes < 250,
      },
    ];
  } finally {
    await browser.close();
    await model.close();
    rmSync(folder, { recursive: true, force: true });
  }
};

export default benchmark;
