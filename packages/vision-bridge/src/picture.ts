// Prepares a picture for upload, within the sizes that the vision model takes.

import { execFile } from 'node:child_process';
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { KohanaError } from '@kohana/core';

const [MAX_WIDTH, MAX_HEIGHT] = [4096, 2160];
const MAX_PIXELS = 250_000_000;
/** A scrolling screenshot, shrunk to the height limit, could not be read: one this much taller than wide is cut in strips. */
const TALL = 2.5;
const MAX_STRIPS = 10;
const STRIP_WIDTH = 1440;
const STRIP_OVERLAP = 80;
const LARGEST_PNG = 1_500_000;

function needsSystemDecoder(bytes: Buffer): boolean {
  return /^(BM|.{4}ftyp(hei[cxms]|hev[cx]|m[is]f1))/s.test(bytes.toString('latin1', 0, 12));
}

/** sharp's builds read neither HEIC, which iPhones take, nor BMP. macOS has a converter for both. */
async function convertWithSips(bytes: Buffer): Promise<Buffer> {
  const folder = await mkdtemp(join(tmpdir(), 'kohana-picture-'));
  try {
    const [from, to] = [join(folder, 'from'), join(folder, 'to.jpg')];
    await writeFile(from, bytes);
    await promisify(execFile)('/usr/bin/sips', ['-s', 'format', 'jpeg', from, '--out', to], { timeout: 30_000 });
    return await readFile(to);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

async function encode(bytes: Buffer): Promise<string[]> {
  const { default: sharp } = await import('sharp');
  sharp.cache(false);
  const source = sharp(bytes, { limitInputPixels: MAX_PIXELS, failOn: 'error' });
  const { autoOrient: size, format } = await source.metadata();
  const isTall = size.height > MAX_HEIGHT && size.height > size.width * TALL;
  const step = MAX_HEIGHT - STRIP_OVERLAP;
  const bounds = isTall ? { width: STRIP_WIDTH, height: step * MAX_STRIPS } : { width: MAX_WIDTH, height: MAX_HEIGHT };
  // Bare pixels carry no metadata: no place, camera or thumbnail can come through.
  const { data, info } = await source
    .autoOrient()
    .resize({ ...bounds, fit: 'inside', withoutEnlargement: true })
    .flatten({ background: '#ffffff' })
    .toColourspace('srgb')
    .raw({ depth: 'uchar' })
    .toBuffer({ resolveWithObject: true });
  const { width, height, channels } = info;
  const urls: string[] = [];
  for (let top = 0; top === 0 || top + STRIP_OVERLAP < height; top += step) {
    const region = { left: 0, top, width, height: Math.min(MAX_HEIGHT, height - top) };
    const strip = () => sharp(data, { raw: { width, height, channels } }).extract(region);
    const png = format === 'jpeg' ? undefined : await strip().png().toBuffer();
    if (png && png.length <= LARGEST_PNG) urls.push(`data:image/png;base64,${png.toString('base64')}`);
    else urls.push(`data:image/jpeg;base64,${(await strip().jpeg({ quality: 88 }).toBuffer()).toString('base64')}`);
  }
  return urls;
}

/** A picture as `data:` URLs, top to bottom: upright, within the size limit, and with no metadata. */
export async function dataUrlsOf(bytes: Buffer, name: string): Promise<string[]> {
  try {
    return await encode(
      needsSystemDecoder(bytes) && process.platform === 'darwin' ? await convertWithSips(bytes) : bytes,
    );
  } catch (cause) {
    if (cause instanceof Error && /pixel limit/.test(cause.message)) {
      throw new KohanaError('TOO_LARGE', {
        zh: `${name} 超过了 2.5 亿像素的上限。请先缩小或裁剪。`,
        en: `${name} is over the limit of 250 megapixels. Shrink or crop it first.`,
      });
    }
    const message = {
      zh: `无法把 ${name} 当作图片打开：它已损坏，或是这里不支持的格式。请另存为 JPEG 或 PNG 后再发。`,
      en: `${name} cannot be opened as a picture: it is damaged, or its format is not supported here. Save it as JPEG or PNG and send it again.`,
    };
    throw new KohanaError('BAD_IMAGE', message, { cause });
  }
}
