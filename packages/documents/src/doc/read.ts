// Reads a .doc, or WPS's .wps, in the same notation as a docx. Tracked changes read as accepted.
import type { DocumentText } from '@kohana/core';
import CFB from 'cfb';
import type { DocumentFile } from '../document-file.ts';
import { fieldText } from '../docx/symbols.ts';
import { ListCounter, type ListLevel } from '../list-labels.ts';
import { type Look, markedText, tableText } from '../notation.ts';
import { locked, needsConverting } from '../refusals.ts';
import { type Properties, WordBinary } from './binary.ts';

const WORD_97 = 0xc1;
const CODES = {
  style: 0,
  deleted: 0x0800,
  strike: 0x0837,
  doubleStrike: 0x2a53,
  hidden: 0x083c,
  script: 0x2a48,
  inTable: 0x2416,
  endsRow: 0x2417,
  list: 0x460b,
  depth: 0x260a,
  outline: 0x2640,
};
/** The stories follow one another, and the header gives their lengths in this order. */
const STORIES = [
  '',
  '[Footnote] ',
  '[Header or footer] ',
  '',
  '[Comment] ',
  '[Endnote] ',
  '[Text box] ',
  '[Text box] ',
];
const SIGNS: Record<string, string> = { '\x01': '[Image]', '\x08': '[Drawing]', '\t': '\t', '\v': '\n', '\x1e': '-' };

const isOn = (properties: Properties, code: number) => ((properties.get(code) ?? 0) & 1) === 1;

class StoryWriter {
  readonly blocks: string[] = [];
  private pieces: (Look & { text: string })[] = [];
  private rows: string[][] = [];
  private cells: string[] = [];
  private cellLines: string[] = [];
  private readonly fields: { instruction: string; isInResult: boolean }[] = [];
  private readonly counters = new Map<ListLevel[], ListCounter>();

  constructor(private readonly lists: (ListLevel[] | undefined)[]) {}

  add(character: string, format: Properties): void {
    const field = this.fields.at(-1);
    let text = character < ' ' ? (SIGNS[character] ?? '') : character;
    if (character === '\x13') this.fields.push({ instruction: '', isInResult: false });
    else if (character === '\x15') text = this.fields.pop()?.isInResult ? '' : fieldText(field?.instruction ?? '');
    else if (field && character === '\x14') field.isInResult = true;
    else if (field && !field.isInResult) field.instruction += character;
    if (!text || this.fields.some(({ isInResult }) => !isInResult)) return;
    if (isOn(format, CODES.deleted) || isOn(format, CODES.hidden)) return;
    const strike = isOn(format, CODES.strike) || isOn(format, CODES.doubleStrike);
    this.pieces.push({ text, strike, script: ([undefined, 'super', 'sub'] as const)[format.get(CODES.script) ?? 0] });
  }

  endParagraph(endsCell: boolean, format: Properties, place: string): void {
    const text = markedText(this.pieces).trim();
    const line = this.prefixOf(format) + text;
    this.pieces = [];
    if (isOn(format, CODES.endsRow)) this.rows.push(this.cells.splice(0));
    else if (endsCell) this.cells.push([...this.cellLines.splice(0), line].filter(Boolean).join('\n'));
    else if (isOn(format, CODES.inTable)) this.cellLines.push(line);
    else {
      if (this.rows.length > 0) this.blocks.push(tableText(this.rows.splice(0)));
      if (text) this.blocks.push(place + line);
    }
  }

  private prefixOf(format: Properties): string {
    const [style = 0, outline = 9] = [format.get(CODES.style), format.get(CODES.outline)];
    const heading = style >= 1 && style <= 9 ? style : (outline + 1) % 10;
    const [levels, depth = 0] = [this.lists[(format.get(CODES.list) ?? 0) - 1], format.get(CODES.depth)];
    const prefix = heading ? `${'#'.repeat(Math.min(6, heading))} ` : '';
    if (!levels) return prefix;
    const counter = this.counters.get(levels) ?? new ListCounter();
    this.counters.set(levels, counter);
    const label = counter.next(levels, Math.min(8, depth));
    return (prefix || '   '.repeat(depth)) + (label && `${label} `);
  }
}

export async function read({ name, bytes }: DocumentFile): Promise<DocumentText> {
  const container = CFB.read(bytes, { type: 'buffer' });
  const stream = (path: string) => Buffer.from(CFB.find(container, `/${path}`)?.content ?? []);
  const main = stream('WordDocument');
  const flags = main.readUInt16LE(0x0a);
  if (flags & 0x100) throw locked(name);
  if (main.readUInt16LE(2) < WORD_97) throw needsConverting(name, '.docx');
  const word = new WordBinary(main, stream(flags & 0x200 ? '1Table' : '0Table'));
  const [runAt, paragraphAt] = [word.formatting('characters'), word.formatting('paragraphs')];
  const writer = new StoryWriter(word.lists());
  const lengthOf = (story: number) => (story < STORIES.length ? main.readUInt32LE(0x4c + story * 4) : Infinity);
  let [story, left, count] = [0, lengthOf(0), 0];
  for (const { character, position } of word.characters()) {
    while (left === 0) left = lengthOf(++story);
    left--;
    // Pieces may overlap, so that a small damaged file would never end.
    if (++count > main.length) throw new Error('The text is longer than the file.');
    if ('\r\x07\f'.includes(character))
      writer.endParagraph(character === '\x07', paragraphAt(position), STORIES[story] ?? '');
    else writer.add(character, runAt(position));
  }
  writer.endParagraph(false, new Map(), '');
  return { format: 'doc', text: writer.blocks.join('\n\n') };
}
