import { isUtf8 } from 'node:buffer';

/** GBK and GB2312 are subsets of GB18030, and go by its name. */
export type Encoding =
  'utf-8' | 'utf-16le' | 'utf-16be' | 'utf-32le' | 'utf-32be' | 'gb18030' | 'big5' | 'shift_jis' | 'windows-1252';

const MARKS: [Encoding, number[]][] = [
  ['utf-8', [0xef, 0xbb, 0xbf]],
  ['utf-32le', [0xff, 0xfe, 0, 0]],
  ['utf-32be', [0, 0, 0xfe, 0xff]],
  ['utf-16le', [0xff, 0xfe]],
  ['utf-16be', [0xfe, 0xff]],
  ['gb18030', [0x84, 0x31, 0x95, 0x33]],
];

const SAMPLE_BYTES = 8192;

/** Everyday characters and surnames in both scripts. Read in the wrong encoding, a text has almost none of them. */
const EVERYDAY = new Set(
  '的一是不了在人有我他她你它中大上下到地也子就道要出得里後后自以家可而天去能小多然心之都好看起成只如事把用第想作生前所本' +
    '但因同日月年手又行意方期头长回位分老名给世什向使被其此工全三二四五六七八九十百千万文明力理水山花金合计品数量部门' +
    '这个们来为国说时会着过学对么于发当没还样种开总从无情现面经动实点间问题业务报价单额销员项议记录书写与产费进' +
    '這個們來為國說時會著過學對麼於發當沒還樣種開總從無情現經動實點間問題業務報價單額銷員項議記錄書寫與產費進頭長給萬計數門裡' +
    '王李张張刘劉陈陳杨楊黄黃赵趙周吴吳林北京海台臺市体體繁简簡字测測试試内內容章标標，。、：；！？「」“”《》（）',
);

export async function loadIconv() {
  return (await import('iconv-lite')).default;
}

type Decode = (bytes: Buffer, encoding: Encoding) => string;

let firstLevel: Set<string> | undefined;

/** The characters that GB2312 and Big5 each rank as in common use. */
function commonCharacters(decode: Decode): Set<string> {
  const rows = (encoding: Encoding, from: number, to: number, trails: [number, number][]) => {
    const bytes: number[] = [];
    for (let lead = from; lead <= to; lead++)
      for (const [low, high] of trails) for (let trail = low; trail <= high; trail++) bytes.push(lead, trail);
    return decode(Buffer.from(bytes), encoding).match(/\p{sc=Han}/gu) ?? [];
  };
  const upper: [number, number] = [0xa1, 0xfe];
  firstLevel ??= new Set([...rows('gb18030', 0xb0, 0xd7, [upper]), ...rows('big5', 0xa4, 0xc5, [[0x40, 0x7e], upper])]);
  return firstLevel;
}

function eastAsianScore(text: string, common: Set<string>, expectsKana: boolean): number {
  let score = 0;
  for (const { 0: character, index } of text.matchAll(/\P{ASCII}/gu)) {
    // An accented letter and the one after it also make a valid pair of bytes.
    const insideLatinWord = /[a-z]/i.test(text.charAt(index - 1)) && /[a-z ]/.test(text.charAt(index + 1));
    if (EVERYDAY.has(character)) score += 4;
    else if (common.has(character)) score += insideLatinWord ? 0.5 : 2;
    else if (/[\u3041-\u30ff]/.test(character)) score += expectsKana ? 4 : -1;
    else if (/[\ufffd\p{Co}\p{Cc}]/u.test(character)) score -= 4;
    else if (!/[\u2010-\u2027\u3000-\u301f\uff01-\uff5e￥]/.test(character)) score -= 1;
  }
  return score;
}

/** Western text has accented letters and typographic signs one or two at a time. */
function westernScore(text: string): number {
  let score = 0;
  for (const [run] of text.matchAll(/\P{ASCII}+/gu)) {
    const isUsual = run.length <= 2 && /^[À-ÖØ-öø-ÿŒœŠšŽž€£‘’“”–—…°©®«»•\u00a0]+$/.test(run);
    score += isUsual ? 1 / run.length : -run.length;
  }
  return score;
}

/** The likeliest encoding of text that has no mark and is not sound UTF-8. */
export function legacyEncodingOf(bytes: Buffer, decode: Decode): Encoding {
  const common = commonCharacters(decode);
  const start = bytes.findIndex((byte) => byte > 0x7f);
  const sample = bytes.subarray(Math.max(0, start - 1), start + SAMPLE_BYTES);
  const asUtf8 = sample.toString();
  const count = (pattern: RegExp) => asUtf8.match(pattern)?.length ?? 0;
  // UTF-8 with a stray or cut-off byte: other encodings seldom form a valid sequence by chance.
  if (count(/[^\p{ASCII}\ufffd]/gu) >= 3 * count(/\ufffd/g)) return 'utf-8';
  const candidates = (['gb18030', 'big5', 'shift_jis', 'windows-1252'] as const).map((encoding) => {
    const text = decode(sample, encoding);
    const isWestern = encoding === 'windows-1252';
    return { encoding, score: isWestern ? westernScore(text) : eastAsianScore(text, common, encoding === 'shift_jis') };
  });
  return candidates.reduce((best, next) => (next.score > best.score ? next : best)).encoding;
}

/** UTF-16 with no mark is the reading in which nearly every unit is ordinary text. */
function unmarkedUtf16Of(sample: Buffer): Encoding | undefined {
  const ordinary = /[\t\n\r -~\u00a0-\u017f\u2010-\u2027\u3000-\u30ff\u4e00-\u9fa5\uff01-\uff5e]/g;
  const readings = (['utf-16le', 'utf-16be'] as const).map((encoding) => {
    const text = new TextDecoder(encoding).decode(sample);
    const familiar = [...text].filter((unit) => (unit >= '\t' && unit <= '~') || EVERYDAY.has(unit)).length;
    const isText = (text.match(ordinary)?.length ?? 0) >= text.length * 0.9 && !text.includes('\0');
    return { encoding, share: isText ? familiar / text.length : 0 };
  });
  const best = readings.reduce((first, second) => (second.share > first.share ? second : first));
  return best.share > 0.25 ? best.encoding : undefined;
}

const isControl = (byte: number) => byte < 8 || (byte > 13 && byte < 32 && byte !== 26 && byte !== 27);

function hasControlBytes(sample: Buffer): boolean {
  return sample.includes(0) || sample.filter(isControl).length > Math.max(2, sample.length / 50);
}

/** Nothing where the bytes are not text. */
export async function detectEncoding(bytes: Buffer): Promise<{ encoding: Encoding; bom: boolean } | undefined> {
  const marked = MARKS.find(([, mark]) => mark.every((byte, index) => bytes[index] === byte));
  if (marked) return { encoding: marked[0], bom: true };
  const sample = bytes.subarray(0, SAMPLE_BYTES);
  if (hasControlBytes(sample)) {
    const encoding = bytes.length % 2 === 0 ? unmarkedUtf16Of(sample) : undefined;
    if (encoding) return { encoding, bom: false };
    // An export or a crash can leave a stray NUL in what is plainly text.
    const strays = sample.filter(isControl).length;
    if (strays > sample.length / 40 || !(isUtf8(bytes) || strays < sample.length / 500)) return undefined;
  }
  return { encoding: isUtf8(bytes) ? 'utf-8' : legacyEncodingOf(bytes, (await loadIconv()).decode), bom: false };
}
