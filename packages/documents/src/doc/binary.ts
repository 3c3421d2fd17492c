// The structures of Word's format from 1997 to 2003 that reading needs, as Microsoft's [MS-DOC] lays them out.
import type { ListLevel } from '../list-labels.ts';

const PAGE = 512;
/** Where the file's header gives each structure's place in the table stream. */
const PLACES = { characters: 0xfa, paragraphs: 0x102, pieces: 0x1a2, lists: 0x2e2, listUses: 0x2ea };
const NUMBER_FORMATS: Record<number, string> = {
  1: 'upperRoman',
  2: 'lowerRoman',
  3: 'upperLetter',
  4: 'lowerLetter',
  5: 'ordinal',
  10: 'ideographDigital',
  11: 'japaneseCounting',
  18: 'decimalEnclosedCircle',
  22: 'decimalZero',
  23: 'bullet',
  28: 'decimalEnclosedCircleChinese',
  30: 'ideographTraditional',
  35: 'taiwaneseCountingThousand',
  37: 'chineseCounting',
  38: 'chineseLegalSimplified',
  39: 'chineseCountingThousand',
  255: 'none',
};

/** By each property's code. A paragraph's style is under 0. */
export type Properties = Map<number, number>;

interface Formatted {
  end: number;
  properties: Properties;
}

function propertiesIn(list: Buffer): Properties {
  const properties: Properties = new Map();
  for (let at = 0; at + 2 < list.length; ) {
    const code = list.readUInt16LE(at);
    const isTableDefinition = code === 0xd608 && at + 4 <= list.length;
    const varying = 1 + (isTableDefinition ? list.readUInt16LE(at + 2) : list.readUInt8(at + 2));
    const size = [1, 1, 2, 4, 2, 2, varying, 3][code >> 13] ?? 1;
    if (size <= 2 && at + 2 + size <= list.length) properties.set(code, list.readUIntLE(at + 2, size));
    at += 2 + size;
  }
  return properties;
}

export class WordBinary {
  constructor(
    private readonly main: Buffer,
    private readonly table: Buffer,
  ) {}

  /** Every character of every story, in order, with where it is stored: formatting goes by that. */
  *characters(): Generator<{ character: string; position: number }> {
    let list = this.structure('pieces');
    while (list[0] === 1) list = list.subarray(3 + list.readUInt16LE(1));
    const count = (list.readUInt32LE(1) - 4) / 12;
    for (let piece = 0; piece < count; piece++) {
      const length = list.readUInt32LE(9 + piece * 4) - list.readUInt32LE(5 + piece * 4);
      const stored = list.readUInt32LE(5 + (count + 1) * 4 + piece * 8 + 2);
      const [start, width] = stored & 0x40000000 ? [(stored & 0x3fffffff) / 2, 1] : [stored, 2];
      const bytes = this.main.subarray(start, start + length * width);
      const text =
        width === 2 ? bytes.toString('utf16le') : new TextDecoder('windows-1252').decode(bytes, { stream: true });
      for (let at = 0; at < text.length; at++) yield { character: text.charAt(at), position: start + at * width };
    }
  }

  /** Looks up the properties of the character or the paragraph at a position. */
  formatting(kind: 'characters' | 'paragraphs'): (position: number) => Properties {
    const index = this.structure(kind);
    const count = (index.length - 4) / 8;
    const runs: Formatted[] = [];
    for (let number = 0; number < count; number++) {
      const start = (index.readUInt32LE((count + 1 + number) * 4) & 0x3fffff) * PAGE;
      const page = this.main.subarray(start, start + PAGE);
      const entries = page.readUInt8(PAGE - 1);
      for (let entry = 0; entry < entries; entry++) {
        const at = page.readUInt8((entries + 1) * 4 + entry * (kind === 'characters' ? 1 : 13)) * 2;
        const properties = at === 0 ? new Map() : (kind === 'characters' ? ofRun : ofParagraph)(page.subarray(at));
        runs.push({ end: page.readUInt32LE((entry + 1) * 4), properties });
      }
    }
    let at = 0;
    return (position) => {
      while (at > 0 && position < (runs[at - 1]?.end ?? 0)) at--;
      while (position >= (runs[at]?.end ?? Infinity)) at++;
      return runs[at]?.properties ?? new Map();
    };
  }

  /** The levels of each list, by the number that a paragraph gives less one. Uses of one list share their array. */
  lists(): (ListLevel[] | undefined)[] {
    const [definitions, uses] = [this.structure('lists'), this.structure('listUses')];
    if (definitions.length === 0 || uses.length === 0) return [];
    const { table } = this;
    const count = definitions.readUInt16LE(0);
    let at = this.main.readUInt32LE(PLACES.lists) + 2 + count * 28;
    const nextLevel = (): ListLevel => {
      const [start, format] = [table.readInt32LE(at), NUMBER_FORMATS[table.readUInt8(at + 4)] ?? 'decimal'];
      const textAt = at + 28 + table.readUInt8(at + 24) + table.readUInt8(at + 25) + 2;
      at = textAt + table.readUInt16LE(textAt - 2) * 2;
      const text = table.toString('utf16le', textAt, at).replace(/\p{Cc}/gu, (level) => `%${level.charCodeAt(0) + 1}`);
      return { start, format, text };
    };
    const byId = new Map<number, ListLevel[]>();
    for (let list = 0; list < count; list++) {
      const length = definitions.readUInt8(2 + list * 28 + 26) & 1 ? 1 : 9;
      byId.set(definitions.readInt32LE(2 + list * 28), Array.from({ length }, nextLevel));
    }
    const length = Math.min(uses.readUInt32LE(0), uses.length >> 4);
    return Array.from({ length }, (_, use) => byId.get(uses.readInt32LE(4 + use * 16)));
  }

  private structure(name: keyof typeof PLACES): Buffer {
    const start = this.main.readUInt32LE(PLACES[name]);
    return this.table.subarray(start, start + this.main.readUInt32LE(PLACES[name] + 4));
  }
}

function ofRun(stored: Buffer): Properties {
  return propertiesIn(stored.subarray(1, 1 + stored.readUInt8(0)));
}

function ofParagraph(stored: Buffer): Properties {
  const words = stored.readUInt8(0);
  const list = words ? stored.subarray(1, words * 2) : stored.subarray(2, 2 + stored.readUInt8(1) * 2);
  return propertiesIn(list.subarray(2)).set(0, list.length < 2 ? 0 : list.readUInt16LE(0));
}
