import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { basename, join } from 'node:path';
import { PDFDocument } from '@cantoo/pdf-lib';
import sharp from 'sharp';
import { onTestFinished } from 'vitest';

/** A folder with the wheel and the tarball, as pip and npm download them. `.ci/run` makes it. */
const archives = process.env.KOHANA_TEST_OCR_ARCHIVES;
export const WHEEL = 'rapidocr-3.10.0-py3-none-any.whl';
export const hasArchives = Boolean(archives) && existsSync(join(archives, WHEEL));
export const LINES = ['会议通知：明天上午九点开会', 'Invoice 20417 is due'];

export const archiveNamed = (name) => readFileSync(join(archives, name));

/**
 * Stands in for PyPI and npm, and drops the connection where `contentOf` gives nothing. Gives the list of what it was
 * asked for, and the variables that point Kohana at it.
 */
export async function serveArchives(contentOf = archiveNamed) {
  const asked = [];
  const server = createServer(({ url }, response) => {
    asked.push(basename(url));
    const body = url.endsWith('/') ? `<a href="../../files/${WHEEL}#sha256=0">wheel</a>` : contentOf(basename(url));
    if (body) response.end(body);
    else response.destroy();
  });
  await new Promise((listening) => server.listen(0, '127.0.0.1', listening));
  onTestFinished(() => void server.close());
  const address = `http://127.0.0.1:${server.address().port}`;
  return { asked, env: { PIP_INDEX_URL: `${address}/simple`, npm_config_registry: address, KOHANA_OCR: 'paddle' } };
}

export function notice() {
  const lines = LINES.map((line, at) => `<text x="30" y="${70 + at * 70}">${line}</text>`).join('');
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="640" height="200" font-size="36" font-family="sans-serif"><rect width="640" height="200" fill="white"/>${lines}</svg>`;
  return sharp(Buffer.from(svg)).png().toBuffer();
}

export async function halfScanned() {
  const pdf = await PDFDocument.create();
  pdf.addPage().drawText('Cover');
  pdf.addPage([640, 200]).drawImage(await pdf.embedPng(await notice()), { width: 640, height: 200 });
  return pdf.save();
}
