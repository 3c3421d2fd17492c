/**
 * A second opinion on a message's label: a logistic regression over its characters and words, trained at first use on
 * every label's examples. Far more examples fit here than in a prompt, and its mistakes are seldom the model's.
 */
import { foldText } from '../base/text/fold.ts';
import type { StepKind } from '../contracts/step.ts';

const PASSES = 20;
/** A prime, so that stepping by it visits the examples in a mixed order that is the same every time. */
const STRIDE = 7919;
/** With fewer examples nothing can be learnt of a label, and the model's word stands. */
const FEWEST_EXAMPLES = 5;
/** A small model is surer than it is right, so every label keeps this much of a chance. */
const FLOOR = 0.01;
const SAY = 1.75;
/** What the model said by itself always counts this much, so that a disagreement stays a doubt. */
const OWN_SHARE = 0.3;

/** Each word or character, and each pair of them. All numbers are one word. */
function featuresOf(text: string): string[] {
  const words = (foldText(text).match(/[a-z']+|\d+|\S/gu) ?? []).map((word) => (/^\d/.test(word) ? '0' : word));
  return [...new Set([...words, ...words.slice(1).map((word, at) => `${words[at]} ${word}`)])];
}

class Regression {
  readonly labels: string[];
  private readonly weights = new Map<string, number[]>();

  constructor(examples: Map<string, string[]>) {
    this.labels = [...examples.keys()];
    const all = [...examples.values()].flatMap((texts, label) =>
      texts.map((text) => ({ label, of: featuresOf(text) })),
    );
    for (let seen = 0; seen < all.length * PASSES; seen++) {
      const { label, of } = all[(seen * STRIDE) % all.length] as (typeof all)[number];
      const errors = this.chancesOf(of).map((chance, at) => (Number(at === label) - chance) / Math.sqrt(of.length));
      for (const feature of of) {
        const old = this.weights.get(feature);
        this.weights.set(
          feature,
          errors.map((error, at) => error + (old?.[at] ?? 0)),
        );
      }
    }
  }

  chancesOf(features: string[]): number[] {
    const known = features.map((feature) => this.weights.get(feature));
    const odds = this.labels.map((_, at) =>
      Math.exp(known.reduce((sum, weights) => sum + (weights?.[at] ?? 0), 0) / Math.sqrt(features.length || 1)),
    );
    const total = odds.reduce((sum, one) => sum + one, 0);
    return odds.map((one) => one / total);
  }
}

let trained: { key: string; regression: Regression } | undefined;

function regressionFor(kinds: StepKind[]): Regression {
  const examples = new Map<string, string[]>();
  for (const [label, { examples: shown, more = [] }] of kinds.flatMap(({ labels }) => Object.entries(labels))) {
    const texts = [...shown, ...more].map((text) => text.replace(/ ?\[.*?\] ?/g, ''));
    if (texts.length >= FEWEST_EXAMPLES) examples.set(label, texts);
  }
  const key = JSON.stringify([...examples]);
  if (trained?.key !== key) trained = { key, regression: new Regression(examples) };
  return trained.regression;
}

/** The model's probabilities for `labels`, weighed by the second opinion. One that the model ruled out stays out. */
export function withSecondOpinion(message: string, labels: string[], weights: number[], kinds: StepKind[]): number[] {
  const regression = regressionFor(kinds);
  const chances = regression.chancesOf(featuresOf(message));
  const weighed = labels.map((label, at) => {
    const [weight = 0, chance] = [weights[at], chances[regression.labels.indexOf(label)]];
    if (weight === 0) return 0;
    return chance === undefined ? weight * Math.max(...chances, 0.01) ** SAY : (weight + FLOOR) * chance ** SAY;
  });
  const total = weighed.reduce((sum, weight) => sum + weight, 0);
  return weighed.map((weight, at) => OWN_SHARE * (weights[at] ?? 0) + ((1 - OWN_SHARE) * weight) / (total || 1));
}
