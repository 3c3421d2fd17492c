/**
 * A request may mean some of many like entries: the sold ones, or Noor's lessons. Asked about each by itself, a small
 * model says yes to all. So code finds the words that tell the entries apart, and the model picks the one that is meant.
 */
import { foldText, keyTerms, likeliest, type Step, shortened } from '@kohana/core';
import prompt from './prompts/marks.json' with { type: 'json' };

const MOST_OFFERED = 8;
const LONGEST_MARK = 16;
const SURE = 0.5;
/** How much a word counts that the request holds, beside one that it does not. */
const MENTIONED = 100;

const wordsOf = (entry: string) =>
  new Set(
    foldText(entry)
      .replace(/(?<=[a-z]{3})s\b/g, '')
      .match(/\[[ x]\]|[✓✔√☑✅]|\p{L}+/gu),
  );

/** The words that some of the entries hold and others do not, the commonest first. */
export function marksOf(entries: string[]): Map<string, string[]> {
  const holders = new Map<string, string[]>();
  for (const entry of entries)
    for (const word of wordsOf(entry)) holders.set(word, [...(holders.get(word) ?? []), entry]);
  const isTelling = (word: string) => (/\p{L}/u.test(word) ? word.length > 1 && keyTerms(word).length > 0 : true);
  const marks = [...holders].filter(
    ([word, some]) => some.length > 1 && some.length < entries.length && word.length <= LONGEST_MARK && isTelling(word),
  );
  return new Map(marks.sort(([, a], [, b]) => b.length - a.length).slice(0, MOST_OFFERED));
}

/** The entries that bear the word which the request means; undefined where it means no such word. */
export async function entriesMarked(step: Step, marks: Map<string, string[]>): Promise<string[] | undefined> {
  if (marks.size === 0) return undefined;
  const words = [...marks.keys()];
  const question = `Request: ${shortened(step.request)}\nWords: ${words.join(', ')}`;
  const choices = [...words, 'none'];
  const weights = await step.choose(
    prompt,
    question,
    choices.map((word) => `${word};`),
  );
  const priors = choices.map((word) => (foldText(step.request).includes(word) ? MENTIONED : 1));
  const { item, probability } = likeliest(choices, weights, priors);
  return probability >= SURE ? marks.get(item) : undefined;
}

/** Lists of figures without the entries that a sum is not about. A line of another shape, such as a heading, stays. */
export async function entriesToAddUp(step: Step, texts: string[]): Promise<string[]> {
  const figuresIn = (line: string) => line.match(/\d+(?:[.,:/-]\d+)*/g)?.length ?? 0;
  const lists = texts.map((text) => text.split('\n'));
  const marks = marksOf(lists.flat().filter(figuresIn));
  // A request that names two such words, as a difference does, needs the entries of both.
  if ([...marks.keys()].filter((word) => foldText(step.request).includes(word)).length > 1) return texts;
  const meant = (await entriesMarked(step, marks)) ?? [];
  return lists.map((lines) => {
    const shapes = new Set(lines.filter((line) => meant.includes(line)).map(figuresIn));
    return lines.filter((line) => meant.includes(line) || !shapes.has(figuresIn(line))).join('\n');
  });
}
