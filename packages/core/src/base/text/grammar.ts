/** Pieces of GBNF that hold a model's reply to words that are at hand. */

/** A longer text would make a grammar that is slow to follow. */
const MOST_WORDS = 200;

export function oneOf(words: string[]): string {
  return `(${[...new Set(words)].map((word) => JSON.stringify(word.replace(/\p{Cc}/gu, ' '))).join(' | ')})`;
}

/** Rules under which `excerpt` is any unbroken run of a text's words, so that it can be copied but not reworded. */
export function excerptRules(text: string): string {
  const words = (text.match(/ *(?:\p{sc=Han}|[^\s\p{P}\p{sc=Han}]+|\S)/gu) ?? ['?']).slice(0, MOST_WORDS);
  const rest = (at: number) => (at + 1 < words.length ? ` run${at + 1}?` : '');
  return [
    `excerpt ::= ${words.map((word, at) => oneOf([word.trim()]) + rest(at)).join(' | ')}`,
    ...words.map((word, at) => `run${at} ::= ${oneOf([word])}${rest(at)}`),
  ].join('\n');
}

/** The rest of a line: words copied from `source`, or a dash for none. */
export function excerptOrDash(source: string): string {
  return `root ::= " " ("-" | excerpt) "\\n"\n${excerptRules(source)}`;
}
