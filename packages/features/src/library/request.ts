// Asks the model what a message wants of a long document or a table.

import { type Asker, classify } from '@kohana/core';
import prompt from './prompts/request.json' with { type: 'json' };

/** `whole` needs every section's gist, `question` only what bears on it, and `rework` new text for each section. */
export type Task = 'whole' | 'question' | 'rework';
export type Wish = Task | 'continue' | 'sum' | 'file';

/** The model's labels are plain, narrow words: a wide one, such as "rework", draws every request to it. */
const WISHES = {
  overview: 'whole',
  question: 'question',
  translate: 'rework',
  proofread: 'rework',
  continue: 'continue',
  calculate: 'sum',
  edit: 'file',
} satisfies Record<string, Wish>;
const LABELS = Object.keys(WISHES) as (keyof typeof WISHES)[];
const LEAST_CHANCE = 0.5;

/** `skill` says what the skill in use is for. Its steps are for all of the document. Nothing where the model is in doubt. */
export async function askForWish(asker: Asker, instruction: string, skill: string): Promise<Wish | undefined> {
  const request = `${skill}\n${instruction}`.trim();
  const verdict = request ? await classify(asker, prompt, request, LABELS) : undefined;
  const wish = verdict && WISHES[verdict.label];
  if (skill) return wish === 'rework' ? wish : 'whole';
  const alike = LABELS.filter((label) => WISHES[label] === wish);
  return verdict && verdict.chanceOf(...alike) >= LEAST_CHANCE ? wish : undefined;
}

/** Reading everything is slow, but misses nothing, so it is what a doubt comes to. */
export function taskFor(wish: Wish | undefined): Task {
  return wish === 'question' || wish === 'sum' ? 'question' : wish === 'rework' ? wish : 'whole';
}
