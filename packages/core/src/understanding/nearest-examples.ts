/**
 * Finds, among far more worked examples than a prompt can hold, those whose requests are worded most like one at hand.
 * A small model copies the shape of the examples just before its question.
 */
import type { Prompt } from '../contracts/step.ts';
import { featuresOf } from './second-opinion.ts';

type Example = Prompt['examples'][number];

const REQUEST = /^Request: /m;

/** A question shows its material and then the request. Words that the two share are its subject, and not what it asks. */
function wordingOf(question: string): string[] {
  const [material = '', request = ''] = question.split(REQUEST);
  const names = material
    .split(/[\n:,|']|^Table /m)
    .map((name) => name.trim().toLowerCase())
    .filter((name) => name.length > 1 && !/^[\d.]+$/.test(name))
    .sort((a, b) => b.length - a.length);
  return featuresOf(names.reduce((rest, name) => rest.replaceAll(name, ' □ '), request.toLowerCase()));
}

export class ExampleStore {
  private readonly entries: { example: Example; wording: string[] }[];
  private readonly counts = new Map<string, number>();

  constructor(examples: Example[]) {
    this.entries = examples.map((example) => ({ example, wording: wordingOf(example.question) }));
    for (const feature of this.entries.flatMap(({ wording }) => wording))
      this.counts.set(feature, (this.counts.get(feature) ?? 0) + 1);
  }

  /** A rare word counts for more than a common one. */
  private weightOf(features: string[]): number {
    const rarityOf = (feature: string) => Math.log(this.entries.length / (1 + (this.counts.get(feature) ?? 0)));
    return features.reduce((sum, feature) => sum + Math.max(0, rarityOf(feature)), 0);
  }

  /** The nearest comes last, so that it stands next to the question. */
  nearest(question: string, most: number, fits: (example: Example) => boolean = () => true): Example[] {
    const own = new Set(wordingOf(question));
    return this.entries
      .filter(({ example }) => fits(example))
      .map(({ example, wording }) => {
        const shared = this.weightOf(wording.filter((feature) => own.has(feature)));
        return { example, nearness: shared / Math.sqrt(this.weightOf(wording) || 1) };
      })
      .filter(({ nearness }) => nearness > 0)
      .sort((a, b) => a.nearness - b.nearness)
      .slice(-most)
      .map(({ example }) => example);
  }
}
