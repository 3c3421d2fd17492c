// Gets from a PDF's character codes to the characters that a person would type.
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { basename, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** Many Chinese PDFs name a standard character map and do not embed it. The build puts those beside the bundle. */
export class CharacterMaps {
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
