// The one place where bytes become text and text becomes bytes: jschardet names the encoding, and iconv-lite converts.
// Both load on first need, which a UTF-8 file never is, and synchronously, since a prompt is built that way.

import { isUtf8 } from 'node:buffer';
import { createRequire } from 'node:module';
import { KohanaError } from '../base/errors.ts';

const load = createRequire(import.meta.url);
const iconv = (): typeof import('iconv-lite') => load('iconv-lite');
const jschardet = (): typeof import('jschardet') => load('jschardet');

/** By the detector's names, in lower case. GBK and GB2312 are subsets of GB18030, and go by its name. */
const SUPPORTED = {
  'utf-8-sig': 'utf-8',
  'utf-16': 'utf-16le',
  'utf-16-le': 'utf-16le',
  'utf-16-be': 'utf-16be',
  'utf-32': 'utf-32le',
  'utf-32-be': 'utf-32be',
  gb18030: 'gb18030',
  big5: 'big5',
  shift_jis: 'shift_jis',
  cp932: 'shift_jis',
  'windows-1252': 'windows-1252',
} as const;

export type Encoding = (typeof SUPPORTED)[keyof typeof SUPPORTED];

const SAMPLE_BYTES = 16_384;
/** A word or two of Chinese looks like many other encodings, so one of those is believed only from this much text. */
const TELLING_BYTES = 12;

/** A stray NUL or a character cut in two does not make the rest something else. */
function isUtf8Text(bytes: Buffer, sample: Buffer): boolean {
  const count = (text: string, pattern: RegExp) => text.match(pattern)?.length ?? 0;
  const start = bytes.toString('latin1', 0, SAMPLE_BYTES);
  // biome-ignore lint/suspicious/noControlCharactersInRegex: they are what tells a binary file
  if (count(start, /[\0-\x06\x0e-\x19\x1c-\x1f]/g) > start.length / 40) return false;
  return isUtf8(bytes) || count(`${sample}`, /[^\p{ASCII}\ufffd]/gu) >= 3 * count(`${sample}`, /\ufffd/g);
}

/**
 * The detector knows GBK by its simplified characters, and takes a few traditional ones for almost anything.
 * A lone character beside a Latin letter or a digit is more likely `é` or `°`.
 */
function isTraditionalGbk(sample: Buffer): boolean {
  const text = decode(sample, 'gb18030');
  const isWords = /\p{sc=Han}/u.test(text) && !/\w\P{ASCII}(?!\P{ASCII})|(?<!\P{ASCII})\P{ASCII}\w/u.test(text);
  return isWords && decode(encode(text, 'big5'), 'big5') === text;
}

/** Nothing where the bytes are not text. Throws where they are text in another encoding than those supported. */
export function encodingOf(bytes: Buffer): Encoding | undefined {
  // A long start in plain ASCII says nothing. Whole units are skipped, for the sake of UTF-16 and UTF-32.
  const from = isUtf8(bytes) ? 0 : Math.max(0, bytes.findIndex((byte) => byte > 0x7f) - 64) & ~3;
  const sample = bytes.subarray(from, from + SAMPLE_BYTES);
  if (isUtf8Text(bytes, sample)) return 'utf-8';
  const guesses = jschardet().detectAll(sample, { minimumThreshold: 0 });
  const known: Record<string, Encoding | undefined> = SUPPORTED;
  const [best] = guesses;
  if (!best?.encoding) return undefined;
  const ours = guesses.find(({ encoding }) => known[encoding?.toLowerCase() ?? '']);
  const isSure = best.confidence > 0.1;
  if (!isSure && ours?.encoding !== 'Big5' && isTraditionalGbk(sample)) return 'gb18030';
  const isTelling = isSure && sample.filter((byte) => byte > 0x7f).length >= TELLING_BYTES;
  if (!ours?.encoding || (isTelling && best.confidence > ours.confidence * 1.2))
    throw new KohanaError('UNSUPPORTED_ENCODING', {
      zh: `这个文件的文字编码不受支持（像是 ${best.encoding}）。请把它另存为 UTF-8。`,
      en: `The file's text encoding is not supported (it looks like ${best.encoding}). It has to be saved as UTF-8.`,
    });
  const encoding = known[ours.encoding.toLowerCase()];
  // The detector does not name the byte order of a file with a mark.
  if (encoding === 'utf-16le' && bytes.readUInt16BE() === 0xfeff) return 'utf-16be';
  return encoding === 'utf-32le' && bytes[0] === 0 ? 'utf-32be' : encoding;
}

/** A byte order mark stays, as U+FEFF. */
export function decode(bytes: Buffer, encoding: Encoding): string {
  return encoding === 'utf-8' ? bytes.toString() : iconv().decode(bytes, encoding, { stripBOM: false });
}

export function encode(text: string, encoding: Encoding): Buffer {
  return encoding === 'utf-8' ? Buffer.from(text) : iconv().encode(text, encoding);
}
