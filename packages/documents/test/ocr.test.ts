import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { basename, join } from 'node:path';
import { PDFDocument } from '@cantoo/pdf-lib';
import sharp from 'sharp';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { need } from '../../../test/support/needs.ts';
import { workbench } from '../../tools/test/workbench.ts';

/** A folder with the wheel and the tarball, as pip and npm download them. `.ci/run` makes it. */
const archives = process.env.KOHANA_TEST_OCR_ARCHIVES;
const WHEEL = 'rapidocr-3.10.0-py3-none-any.whl';
const LINES = ['会议通知：明天上午九点开会', 'Invoice 20417 is due'];

afterEach(() => vi.unstubAllEnvs());

/** Stands in for PyPI and npm, and gives the list of what it was asked for. */
async function startMirror(contentOf) {
  const asked = [];
  const server = createServer(({ url }, response) => {
    asked.push(basename(url));
    response.end(url.endsWith('/') ? `<a href="../../files/${WHEEL}#sha256=0">wheel</a>` : contentOf(basename(url)));
  });
  await new Promise((listening) => server.listen(0, '127.0.0.1', listening));
  onTestFinished(() => void server.close());
  const address = `http://127.0.0.1:${server.address().port}`;
  vi.stubEnv('PIP_INDEX_URL', `${address}/simple`);
  vi.stubEnv('npm_config_registry', address);
  vi.stubEnv('KOHANA_OCR', 'paddle');
  return asked;
}

function notice() {
  const lines = LINES.map((line, at) => `<text x="30" y="${70 + at * 70}">${line}</text>`).join('');
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="640" height="200" font-size="36" font-family="sans-serif"><rect width="640" height="200" fill="white"/>${lines}</svg>`;
  return sharp(Buffer.from(svg)).png().toBuffer();
}

async function halfScanned() {
  const pdf = await PDFDocument.create();
  pdf.addPage().drawText('Cover');
  pdf.addPage([640, 200]).drawImage(await pdf.embedPng(await notice()), { width: 640, height: 200 });
  return pdf.save();
}

test('a picture on its side and a scanned page are read with no key, after one download that is announced', async (context) => {
  need(context, archives && existsSync(join(archives, WHEEL)), "PaddleOCR's archives");
  const asked = await startMirror((name) => readFileSync(join(archives, name)));
  const k = await workbench({
    'a.jpg': await sharp(await notice())
      .rotate(90)
      .jpeg()
      .toBuffer(),
    'b.pdf': await halfScanned(),
  });
  expect((await k.use('read', { path: 'a.jpg' })).text).toContain(LINES.join('\n'));
  expect(JSON.stringify(k.host.chats.get(k.chatId).turns)).toContain('is downloaded once');
  const expected = `[Page 1]\nCover\n\n[Page 2]\n${LINES.join('\n')}\n(Read by OCR, so a character may be wrong.)`;
  expect((await k.use('read', { path: 'b.pdf' })).text).toBe(expected);
  expect(asked).toEqual(['rapidocr', WHEEL, 'onnxruntime-web-1.31.1.tgz']);
  vi.stubEnv('KOHANA_OCR', 'off');
  expect((await k.use('read', { path: 'b.pdf' })).text).toBe(expected);
}, 120_000);

test('a download with the wrong checksum is not kept, and the page is named as unread', async () => {
  await startMirror(() => 'something else');
  const k = await workbench({ 'b.pdf': await halfScanned() });
  expect((await k.use('read', { path: 'b.pdf' })).text).toContain('[Page 2]\n(This page was not read');
  expect(JSON.stringify(k.host.chats.get(k.chatId).turns)).toContain('wrong checksum');
  expect(existsSync(join(k.host.home.cache, 'ocr'))).toBe(false);
});
