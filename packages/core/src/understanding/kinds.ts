/** Finds the kinds of step that features offer, and the one that a label stands for. */
import type { EngineParts } from '../contracts/parts.ts';
import type { StepKind } from '../contracts/step.ts';

export function kindsOf({ features }: EngineParts): StepKind[] {
  return features.flatMap(({ steps }) => steps ?? []);
}

/** For a kind that takes other kinds' labels, and adds nothing to the prompt. */
export function sharedLabels(...names: string[]): StepKind['labels'] {
  return Object.fromEntries(names.map((label) => [label, { about: '', examples: [] }]));
}

/** The kinds that offer a label, in the order in which they are tried: the special before the general. */
export function takersOf(label: string, kinds: StepKind[]): StepKind[] {
  return kinds.filter(({ labels }) => label in labels).sort((a, b) => Number(!a.isPossible) - Number(!b.isPossible));
}

/** The most general kind that offers a label, which gives it its name and effect. */
export function ownerOf(label: string, kinds: StepKind[]): StepKind | undefined {
  return takersOf(label, kinds).at(-1);
}
