import { existsSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { afterEach, expect, test, vi } from 'vitest';
import { need } from '../../../test/support/needs.ts';
import {
  archiveNamed,
  halfScanned,
  hasArchives,
  LINES,
  notice,
  serveArchives,
  WHEEL,
} from '../../../test/support/ocr.ts';
import { workbench } from '../../tools/test/workbench.ts';

afterEach(() => vi.unstubAllEnvs());

async function startMirror(contentOf) {
  const { asked, env } = await serveArchives(contentOf);
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  return asked;
}

test('a picture on its side and a scanned page are read with no key, after one download that is announced and outlasts a lost connection', async (context) => {
  need(context, hasArchives, "PaddleOCR's archives");
  let downloads = 0;
  const asked = await startMirror((name) => (++downloads === 2 ? undefined : archiveNamed(name)));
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
  expect(asked).toEqual(['rapidocr', WHEEL, ...Array(2).fill('onnxruntime-web-1.31.1.tgz')]);
  vi.stubEnv('KOHANA_OCR', 'off');
  expect((await k.use('read', { path: 'b.pdf' })).text).toBe(expected);
}, 300_000);

test('a download with the wrong checksum is not kept, and the page is named as unread', async () => {
  await startMirror(() => 'something else');
  const k = await workbench({ 'b.pdf': await halfScanned() });
  expect((await k.use('read', { path: 'b.pdf' })).text).toContain('[Page 2]\n(This page was not read');
  expect(JSON.stringify(k.host.chats.get(k.chatId).turns)).toContain('wrong checksum');
  expect(existsSync(join(k.host.home.cache, 'ocr'))).toBe(false);
});
