// A text file as it is saved: its bytes become text, and changed text becomes bytes in the same encoding and line ends.

import { KohanaError } from '../base/errors.ts';
import { decode, type Encoding, encode, encodingOf } from './codec.ts';

export interface TextFormat {
  encoding: Encoding;
  bom: boolean;
  /** The commonest one, where they are mixed. */
  lineEnd: '\n' | '\r\n' | '\r';
}

export interface SavedText {
  /** With `\n` line ends and no BOM. */
  text: string;
  format: TextFormat;
  /** With the line ends as they were saved. */
  raw: string;
  bytes: Buffer;
}

export interface EncodedText {
  bytes: Buffer;
  /** The file's encoding lacks one of the new characters, so all of it is now UTF-8 with a BOM. Tell the user. */
  upgraded: boolean;
}

const PLAIN: TextFormat = { encoding: 'utf-8', bom: false, lineEnd: '\n' };

export function withUnixLineEnds(text: string): string {
  return text.replace(/\r\n?/g, '\n');
}

function lineEndOf(raw: string): TextFormat['lineEnd'] {
  if (!raw.includes('\r')) return '\n';
  const counts = { '\n': 0, '\r\n': 0, '\r': 0 };
  for (const [end] of raw.slice(0, 1 << 20).matchAll(/\r\n?|\n/g)) counts[end as TextFormat['lineEnd']]++;
  return (['\r\n', '\n', '\r'] as const).reduce((best, end) => (counts[end] > counts[best] ? end : best));
}

function fits(text: string, encoding: Encoding): boolean {
  return encoding.startsWith('utf') || decode(encode(text, encoding), encoding) === text;
}

/**
 * Bytes as people save them: UTF-8, -16 or -32, GBK, Big5, Shift JIS or Windows-1252. Nothing for a binary file;
 * UNSUPPORTED_ENCODING for text in any other encoding.
 */
export function decodeText(content: Uint8Array): SavedText | undefined {
  const bytes = Buffer.from(content.buffer, content.byteOffset, content.byteLength);
  const encoding = encodingOf(bytes);
  if (!encoding) return undefined;
  const decoded = decode(bytes, encoding);
  const bom = decoded.startsWith('\ufeff');
  const raw = decoded.slice(Number(bom));
  return { text: withUnixLineEnds(raw), format: { encoding, bom, lineEnd: lineEndOf(raw) }, raw, bytes };
}

/** For a caller that has its own answer to bytes that cannot be read, whatever the cause. */
export function decodeIfPossible(content: Uint8Array): SavedText | undefined {
  try {
    return decodeText(content);
  } catch (error) {
    if (error instanceof KohanaError) return undefined;
    throw error;
  }
}

function encodeRaw(raw: string, { encoding, bom }: TextFormat): EncodedText {
  const upgraded = !fits(raw, encoding);
  return { bytes: encode(bom || upgraded ? `\ufeff${raw}` : raw, upgraded ? 'utf-8' : encoding), upgraded };
}

function withLineEnds(text: string, { lineEnd }: TextFormat): string {
  return withUnixLineEnds(text).replaceAll('\n', lineEnd);
}

/** A whole text in a format, by default UTF-8 with `\n`. */
export function encodeText(text: string, format: Partial<TextFormat> = {}): EncodedText {
  const whole = { ...PLAIN, ...format };
  return encodeRaw(withLineEnds(text, whole), whole);
}

/** Encoding such a text again would put a replacement character where the bytes were. */
function refuseUnreadableBytes({ raw, format, bytes }: SavedText): void {
  if (!raw.includes('\ufffd') || encodeRaw(raw, format).bytes.equals(bytes)) return;
  throw new KohanaError('DAMAGED_TEXT', {
    zh: `文件里有不符合 ${format.encoding} 编码的字节，改写会丢失它们，所以没有改动。请另存为新文件。`,
    en: `The file has bytes that are not valid ${format.encoding}. A rewrite would lose them, so it was left unchanged. Save the text as a new file.`,
  });
}

/** Where an offset in `text` lies in `raw`. */
function rawOffset(raw: string, offset: number): number {
  let at = offset;
  for (let pair = raw.indexOf('\r\n'); pair >= 0 && pair < at; pair = raw.indexOf('\r\n', pair + 2)) at++;
  return at;
}

/** The file with `newText` as its text. What comes before and after the change keeps even its mixed line ends. */
export function reviseText(saved: SavedText, newText: string): EncodedText {
  refuseUnreadableBytes(saved);
  const [before, after] = [saved.text, withUnixLineEnds(newText)];
  const shorter = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shorter && before[head] === after[head]) head++;
  while (tail < shorter - head && before[before.length - 1 - tail] === after[after.length - 1 - tail]) tail++;
  const raw =
    saved.raw.slice(0, rawOffset(saved.raw, head)) +
    withLineEnds(after.slice(head, after.length - tail), saved.format) +
    saved.raw.slice(rawOffset(saved.raw, before.length - tail));
  // A lone CR that comes to stand before a lone LF would merge two line ends into one.
  return withUnixLineEnds(raw) === after ? encodeRaw(raw, saved.format) : encodeText(after, saved.format);
}

/** The file with `addition` at its end, exactly as given. The old bytes stay as they are, unless it is `upgraded`. */
export function appendText(saved: SavedText, addition: string): EncodedText {
  const added = withLineEnds(addition, saved.format);
  if (!fits(added, saved.format.encoding)) return reviseText(saved, saved.text + addition);
  return { bytes: Buffer.concat([saved.bytes, encode(added, saved.format.encoding)]), upgraded: false };
}
