// Parses JSON as models write it, with raw line breaks, stray quotes and Python's literals.

export const BACKSLASH = 0x5c;
const MAX_DEPTH = 64;
const WORDS = new Map<string, unknown>([
  ['true', true],
  ['false', false],
  ['null', null],
  ['none', null],
]);
const ESCAPES: Record<string, string> = { n: '\n', t: '\t', r: '\r', b: '\b', f: '\f', '\\': '\\', '/': '/' };
const BLANKS = /\s*/y;
const BARE = /[\w.+-]+/y;
const NUMBER = /^[+-]?\d+(?:\.\d+)?(?:e[+-]?\d+)?$/i;
/** A quote ends a value only where structure follows: weak models leave the quotes in a sentence unescaped. */
const AFTER_VALUE = /\s*(?:[}\]]|$|,\s*(?:["'{[\]}\d-]|$|\w+\s*:|(?:true|false|null|none)\b)|["']\w+["']\s*:)/iy;

export interface Literals {
  /** Where reading failed, the containers hold what was whole up to there. */
  values: unknown[];
  failed: boolean;
  /** How many containers the text left open after a whole value. */
  unclosed: number;
  repeatedKey?: string;
}

class Unreadable extends Error {}

class LiteralReader {
  readonly result: Literals = { values: [], failed: false, unclosed: 0 };
  private at = 0;

  constructor(private readonly text: string) {}

  readAll(): void {
    while (this.peek()) {
      if (this.result.values.length > 0 && ',}]'.includes(this.peek())) this.at++;
      else this.value(0, (value) => this.result.values.push(value));
    }
  }

  private match(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.at;
    const found = pattern.exec(this.text)?.[0];
    this.at += found?.length ?? 0;
    return found;
  }

  private peek(): string {
    this.match(BLANKS);
    return this.text.charAt(this.at);
  }

  /** A container is handed to `keep` before it is filled, so that a failure leaves what was read. */
  private value(depth: number, keep: (value: unknown) => void): void {
    const first = this.peek();
    if (depth > MAX_DEPTH) throw new Unreadable();
    if (first === '{') {
      const object = {};
      keep(object);
      this.items('}', () => this.member(object, depth));
    } else if (first === '[') {
      const list: unknown[] = [];
      keep(list);
      this.items(']', () => this.value(depth + 1, (item) => list.push(item)));
    } else keep(first === '"' || first === "'" ? this.string(true) : this.word());
  }

  private items(closer: string, readItem: () => void): void {
    do {
      this.at++;
      if (this.peek() === closer) break;
      readItem();
    } while (this.peek() === ',');
    const next = this.peek();
    if (next === closer) this.at++;
    else if (next === '') this.result.unclosed++;
    // The closer of an outer container closes this one too.
    else if (next !== '}' && next !== ']') throw new Unreadable();
  }

  private member(object: Record<string, unknown>, depth: number): void {
    const key = /["']/.test(this.peek()) ? this.string(false) : this.match(BARE);
    if (key === undefined || this.peek() !== ':') throw new Unreadable();
    this.at++;
    const earlier = Object.hasOwn(object, key) ? JSON.stringify(object[key]) : undefined;
    // Plain assignment would take a key `__proto__` for the prototype.
    this.value(depth + 1, (value) => Object.defineProperty(object, key, { value, enumerable: true, writable: true }));
    if (earlier !== undefined && earlier !== JSON.stringify(object[key])) this.result.repeatedKey = key;
  }

  private word(): unknown {
    const word = this.match(BARE)?.toLowerCase() ?? '';
    if (WORDS.has(word)) return WORDS.get(word);
    if (!NUMBER.test(word)) throw new Unreadable();
    return Number(word);
  }

  private string(isValue: boolean): string {
    const { text } = this;
    const quote = text.charAt(this.at);
    const quoteCode = text.charCodeAt(this.at);
    const start = this.at + 1;
    for (let index = start; index < text.length; index++) {
      const code = text.charCodeAt(index);
      if (code === BACKSLASH) index++;
      else if (code === quoteCode) {
        AFTER_VALUE.lastIndex = index + 1;
        if (isValue && !AFTER_VALUE.test(text)) continue;
        this.at = index + 1;
        return resolveEscapes(text.slice(start, index), quote);
      }
    }
    throw new Unreadable();
  }
}

/** An escape that means nothing, as in `C:\Users` or `\d+`, keeps its backslash. */
function resolveEscapes(text: string, quote: string): string {
  return text.replace(/\\(u[\da-fA-F]{4}|x[\da-fA-F]{2}|.)/gs, (whole, code: string) => {
    if (code.length === 1) return code === '"' || code === "'" ? code : (ESCAPES[code] ?? whole);
    return code[0] === 'u' || quote === "'" ? String.fromCharCode(Number.parseInt(code.slice(1), 16)) : whole;
  });
}

/** Reads JSON or Python literals as weak models write them: raw newlines, bare keys, a comma or a closer too many. */
export function readLiterals(text: string): Literals {
  const reader = new LiteralReader(text);
  try {
    reader.readAll();
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    reader.result.failed = true;
  }
  return reader.result;
}

/** The one whole value that the text spells, else undefined. */
export function readLiteral(text: string): unknown {
  const { values, failed, unclosed, repeatedKey } = readLiterals(text);
  return failed || unclosed > 0 || repeatedKey !== undefined || values.length !== 1 ? undefined : values[0];
}
