// The OCR process. It takes one job, reports each page's text as it is read, and ends, which gives its memory back.
import { readFileSync } from 'node:fs';
import sharp from 'sharp';
import { Job, type Recognised } from './job.ts';

/** A PDF's page is drawn with this many pixels on its longer side, about 200 to the inch for A4. */
const PAGE_PIXELS = 2300;
const MOST_PIXELS = 250_000_000;

async function* picturesOf({ bytes, pages }: Job): AsyncGenerator<[page: number, picture: Buffer]> {
  if (!pages) {
    const upright = sharp(bytes, { limitInputPixels: MOST_PIXELS })
      .autoOrient()
      .resize({ width: 4000, withoutEnlargement: true });
    yield [1, await upright.flatten({ background: '#ffffff' }).png({ compressionLevel: 1 }).toBuffer()];
    return;
  }
  const { PDFiumLibrary } = await import('@hyzyla/pdfium');
  const wasmBinary = new Uint8Array(readFileSync(new URL('pdfium.wasm', import.meta.url))).buffer;
  const pdf = await (await PDFiumLibrary.init({ wasmBinary })).loadDocument(bytes);
  for (const number of pages) {
    const page = pdf.getPage(number - 1);
    const { originalWidth, originalHeight } = page.getOriginalSize();
    const scale = PAGE_PIXELS / Math.max(originalWidth, originalHeight);
    const { data, width, height } = await page.render({ scale, render: 'bitmap' });
    yield [
      number,
      await sharp(data, { raw: { width, height, channels: 4 } })
        .removeAlpha()
        .png({ compressionLevel: 1 })
        .toBuffer(),
    ];
  }
}

/** Vision on macOS, and Windows.Media.Ocr, which puts a space between Chinese characters. */
async function loadSystem(): Promise<(picture: Buffer) => Promise<string>> {
  const { recognize } = await import('@napi-rs/system-ocr');
  return async (picture) => {
    const { text } = await recognize(picture, undefined, ['zh-Hans', 'en-US']).catch((error: Error) =>
      /no text/i.test(error.message) ? { text: '' } : Promise.reject(error),
    );
    return text.replace(/(?<=\p{sc=Han}) (?=\p{sc=Han})/gu, '');
  };
}

process.once('disconnect', () => process.exit());
process.once('message', async (message) => {
  const job = Job.parse(message);
  const recognise = await (job.models ? (await import('./paddle.ts')).loadPaddle(job.models) : loadSystem());
  for await (const [page, picture] of picturesOf(job)) {
    const result: Recognised = { page, text: (await recognise(picture)).trim() };
    await new Promise((sent) => process.send?.(result, sent));
  }
  process.disconnect();
});
