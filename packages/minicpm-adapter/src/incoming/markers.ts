/** Text stands for itself, but a space for any whitespace or none. A RegExp stands for one bounded run of characters. */
export type Pattern = string | (string | RegExp)[];

/** The text ends in what may yet become a marker. */
export const UNDECIDED = Symbol('undecided');

function atomsOf(pattern: Pattern): string[] {
  return [pattern].flat().flatMap((part) => {
    if (part instanceof RegExp) return part.source;
    return [...part].map((character) => (character === ' ' ? '\\s{0,64}' : character.replace(/[[\]{}|?]/, '\\$&')));
  });
}

/**
 * Recognises markers in a stream that may be cut anywhere. Every pattern is bounded and none is the start of another,
 * so a reader holds back only a few characters, and reads the same however the stream is cut.
 */
export class Markers<Name extends string> {
  private readonly names: Name[];
  private readonly whole: RegExp;
  private readonly begun: RegExp;

  constructor(patterns: Record<Name, Pattern>) {
    this.names = Object.keys(patterns) as Name[];
    const atoms = this.names.map((name) => atomsOf(patterns[name]));
    this.whole = new RegExp(atoms.map((list) => `(${list.join('')})`).join('|'), 'y');
    this.begun = new RegExp(atoms.map((list) => list.map((atom) => `(?:${atom}|$)`).join('')).join('|'), 'y');
  }

  at(text: string, index: number, isLast: boolean): { name: Name; end: number } | typeof UNDECIDED | undefined {
    this.begun.lastIndex = index;
    if (!this.begun.test(text)) return undefined;
    this.whole.lastIndex = index;
    const match = this.whole.exec(text);
    const name = match && this.names.find((_, position) => match[position + 1] !== undefined);
    if (name) return { name, end: this.whole.lastIndex };
    return isLast ? undefined : UNDECIDED;
  }
}

export function isBlank(code: number): boolean {
  return code === 32 || code === 10 || code === 9 || code === 13;
}

export const CALL_OPENER = '<function name =';
/** As Qwen3-Coder and Llama 3.1 write it: `<function=read>`. */
export const KEYED_OPENER = '<function =';
export const PARAM_OPENER = '<param name =';
