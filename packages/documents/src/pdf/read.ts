import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { basename, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { type DocumentText, KohanaError } from '@kohana/core';
import { getDocumentProxy } from 'unpdf';
import type { DocumentFile } from '../formats.ts';
import { checkSize, LIMITS, locked, tooLarge } from '../refusals.ts';

/** Many Chinese PDFs name a standard character map and do not embed it. The build puts those beside the bundle. */
class CharacterMaps {
  async fetch({ name }: { name: string }) {
    const bundled = fileURLToPath(new URL('../cmaps/', import.meta.url));
    const folder = existsSync(bundled)
      ? bundled
      : join(dirname(createRequire(import.meta.url).resolve('pdfjs-dist/package.json')), 'cmaps');
    return { cMapData: new Uint8Array(await readFile(join(folder, `${basename(name)}.bcmap`))), isCompressed: true };
  }
}

/** Radicals that Unicode normalisation does not turn into their simplified character, and those characters. */
const RADICALS = '⺁⺠⻁⻄⻅⻆⻉⻋⻑⻓⻔⻘⻙⻚⻛⻜⻝⻢⻣⻤⻥⻦⻧⻨⻩⻪⻬⻮⻰⻳⼾';
const CHARACTERS = '厂民虎西见角贝车長长门青韦页风飞食马骨鬼鱼鸟卤麦黄黾齐齿龙龟户';

/** Fonts often map a Chinese character to the radical that looks like it, which no search would find. */
export function withPlainCharacters(text: string): string {
  return text
    .replace(/[\u2e80-\u2fd5\uf900-\ufb06]/g, (sign) => CHARACTERS[RADICALS.indexOf(sign)] ?? sign.normalize('NFKC'))
    .replace(/[^\P{Cc}\t\n]/gu, '');
}

function scanned(name: string): KohanaError {
  return new KohanaError('SCANNED_PDF', {
    zh: `${name} 是扫描版 PDF，只有图片，没有文字层。请把需要的页面截图后发来。`,
    en: `${name} is a scanned PDF: pictures with no text. Screenshots of the pages needed can be read instead.`,
  });
}

export async function read({ name, bytes }: DocumentFile): Promise<DocumentText> {
  const options = { verbosity: 0, CMapReaderFactory: CharacterMaps, useWorkerFetch: false, isEvalSupported: false };
  const pdf = await getDocumentProxy(new Uint8Array(bytes), options).catch((error) => {
    if (error?.name === 'PasswordException') throw locked(name);
    throw error;
  });
  try {
    if (pdf.numPages > LIMITS.pdfPages)
      throw tooLarge(name, { zh: `${LIMITS.pdfPages} 页`, en: `${LIMITS.pdfPages} pages` });
    const pages: string[] = [];
    let length = 0;
    for (let number = 1; number <= pdf.numPages; number++) {
      const page = await pdf.getPage(number);
      const { items } = await page.getTextContent();
      const text = items.map((item) => ('str' in item ? item.str + (item.hasEOL ? '\n' : '') : '')).join('');
      pages.push(withPlainCharacters(text).trim());
      page.cleanup();
      length += text.length;
      checkSize(name, length, LIMITS.textBytes, { unpacked: true });
      await new Promise(setImmediate);
    }
    // A scan may still carry page numbers, or the scanning app's stamp, as text.
    const wordings = new Set(pages.map((page) => page.replace(/[^\p{L}]/gu, '')).filter(Boolean));
    const onlyStamps =
      wordings.size === 1 &&
      /^(ScannedwithCamScanner|Scannedby\w+|(CS)?扫描全能王\S{0,6})$/i.test([...wordings].join());
    if (onlyStamps || pages.every((page) => /^[\d\s-]{0,8}$/.test(page))) throw scanned(name);
    const marked = pages.map((page, at) => `[Page ${at + 1}]\n${page || '(no text: blank or scanned)'}`);
    return { format: 'pdf', text: marked.join('\n\n') };
  } finally {
    await pdf.loadingTask.destroy();
  }
}
