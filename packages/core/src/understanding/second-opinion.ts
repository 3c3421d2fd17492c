/**
 * A second opinion on a message's label: a logistic regression over its characters and words, trained at first use on
 * every label's examples. Far more examples fit here than in a prompt, and its mistakes are seldom the model's.
 */
import { setImmediate } from 'node:timers/promises';
import { foldText } from '../base/text/fold.ts';

const PASSES = 12;
/** Between these the engine gets on with other work. */
const EXAMPLES_AT_ONCE = 1000;
/** A prime, so that stepping by it visits the examples in a mixed order that is the same every time. */
const STRIDE = 7919;
/** With fewer examples nothing can be learnt of a label, and the model's word stands. */
const FEWEST_EXAMPLES = 5;
/** A small model is surer than it is right, so every label keeps this much of a chance. */
const FLOOR = 0.004;
const SAY = 2;
/** What the model said by itself always counts this much, so that a disagreement stays a doubt. */
const OWN_SHARE = 0.3;

/** Each word or character, and each pair of them. All numbers are one word. */
export function featuresOf(text: string): string[] {
  const words = (foldText(text).match(/[a-z']+|\d+|\S/gu) ?? []).map((word) => (/^\d/.test(word) ? '0' : word));
  return [...new Set([...words, ...words.slice(1).map((word, at) => `${words[at]} ${word}`)])];
}

export class SecondOpinion {
  private readonly weights = new Map<string, Float32Array>();

  private constructor(private readonly labels: string[]) {}

  static async trainedOn(examples: Record<string, string[]>): Promise<SecondOpinion> {
    const known = Object.entries(examples).filter(([, texts]) => texts.length >= FEWEST_EXAMPLES);
    const opinion = new SecondOpinion(known.map(([label]) => label));
    await opinion.train(known);
    return opinion;
  }

  private async train(known: [label: string, texts: string[]][]): Promise<void> {
    const rowOf = (feature: string) => {
      const row = this.weights.get(feature) ?? new Float32Array(known.length);
      this.weights.set(feature, row);
      return row;
    };
    const all = known.flatMap(([, texts], label) =>
      texts.map((text) => ({ label, rows: featuresOf(text).map(rowOf) })),
    );
    for (let seen = 0; seen < all.length * PASSES; seen++) {
      if (seen % EXAMPLES_AT_ONCE === 0) await setImmediate();
      const { label, rows } = all[(seen * STRIDE) % all.length] as (typeof all)[number];
      const errors = this.chancesOf(rows).map((chance, at) => (Number(at === label) - chance) / Math.sqrt(rows.length));
      for (const row of rows) for (let at = 0; at < row.length; at++) row[at] = (row[at] ?? 0) + (errors[at] ?? 0);
    }
  }

  private chancesOf(rows: (Float32Array | undefined)[]): Float32Array {
    const sums = new Float32Array(this.labels.length);
    for (const row of rows) for (let at = 0; row && at < row.length; at++) sums[at] = (sums[at] ?? 0) + (row[at] ?? 0);
    const odds = sums.map((sum) => Math.exp(sum / Math.sqrt(rows.length || 1)));
    const total = odds.reduce((sum, one) => sum + one, 0);
    return odds.map((one) => one / total);
  }

  /** The model's probabilities for `labels`, weighed by this opinion. One that the model ruled out stays out. */
  weigh(message: string, labels: string[], weights: number[]): number[] {
    const chances = this.chancesOf(featuresOf(message).map((feature) => this.weights.get(feature)));
    const weighed = labels.map((label, at) => {
      const [weight = 0, chance] = [weights[at], chances[this.labels.indexOf(label)]];
      if (weight === 0) return 0;
      return chance === undefined ? weight * Math.max(...chances, 0.01) ** SAY : (weight + FLOOR) * chance ** SAY;
    });
    const total = weighed.reduce((sum, weight) => sum + weight, 0);
    return weighed.map((weight, at) => OWN_SHARE * (weights[at] ?? 0) + ((1 - OWN_SHARE) * weight) / (total || 1));
  }
}

/**
 * A second opinion on one narrow question, trained at first use. It gives the chances of `answers`. The model is sure of
 * these where it is wrong, so `floor` is added to each of its `own`; without those, the opinion speaks alone.
 */
export function secondOpinionOn(
  answers: string[],
  load: () => Promise<{ default: Record<string, string[]> }>,
  floor = 1,
): (message: string, own?: number[]) => Promise<number[]> {
  let opinion: Promise<SecondOpinion> | undefined;
  return async (message, own = answers.map(() => 1 / answers.length)) => {
    opinion ??= load().then((examples) => SecondOpinion.trainedOn(examples.default));
    const softened = own.map((weight) => (weight + floor) / (1 + floor * answers.length));
    return (await opinion).weigh(message, answers, softened);
  };
}
