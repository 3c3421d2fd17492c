import { KohanaError } from '../base/errors.ts';
import { detectEncoding, type Encoding, loadIconv } from './detect.ts';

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

async function decode(bytes: Buffer, encoding: Encoding): Promise<string> {
  return encoding === 'utf-8' ? bytes.toString() : (await loadIconv()).decode(bytes, encoding, { stripBOM: false });
}

async function encode(text: string, encoding: Encoding): Promise<Buffer> {
  return encoding === 'utf-8' ? Buffer.from(text) : (await loadIconv()).encode(text, encoding);
}

async function fits(text: string, encoding: Encoding): Promise<boolean> {
  return encoding.startsWith('utf') || (await decode(await encode(text, encoding), encoding)) === text;
}

/** Bytes as people save them: UTF-8, -16 or -32, GBK, Big5, Shift JIS or Windows-1252. Nothing for a binary file. */
export async function decodeText(content: Uint8Array): Promise<SavedText | undefined> {
  const bytes = Buffer.from(content.buffer, content.byteOffset, content.byteLength);
  const found = await detectEncoding(bytes);
  if (!found) return undefined;
  const raw = (await decode(bytes, found.encoding)).slice(found.bom ? 1 : 0);
  return { text: withUnixLineEnds(raw), format: { ...found, lineEnd: lineEndOf(raw) }, raw, bytes };
}

async function encodeRaw(raw: string, { encoding, bom }: TextFormat): Promise<EncodedText> {
  const upgraded = !(await fits(raw, encoding));
  return { bytes: await encode(bom || upgraded ? `\ufeff${raw}` : raw, upgraded ? 'utf-8' : encoding), upgraded };
}

function withLineEnds(text: string, { lineEnd }: TextFormat): string {
  return withUnixLineEnds(text).replaceAll('\n', lineEnd);
}

/** A whole text in a format, by default UTF-8 with `\n`. */
export function encodeText(text: string, format: Partial<TextFormat> = {}): Promise<EncodedText> {
  const whole = { ...PLAIN, ...format };
  return encodeRaw(withLineEnds(text, whole), whole);
}

/** Encoding such a text again would put a replacement character where the bytes were. */
async function refuseUnreadableBytes({ raw, format, bytes }: SavedText): Promise<void> {
  if (!raw.includes('\ufffd') || (await encodeRaw(raw, format)).bytes.equals(bytes)) return;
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
export async function reviseText(saved: SavedText, newText: string): Promise<EncodedText> {
  await refuseUnreadableBytes(saved);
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
export async function appendText(saved: SavedText, addition: string): Promise<EncodedText> {
  const added = withLineEnds(addition, saved.format);
  if (!(await fits(added, saved.format.encoding))) return reviseText(saved, saved.text + addition);
  return { bytes: Buffer.concat([saved.bytes, await encode(added, saved.format.encoding)]), upgraded: false };
}
