// Asks the model what a message wants of a long document or a table.

import { type Asker, classify } from '@kohana/core';
import prompt from './prompts/request.json' with { type: 'json' };

/** `whole` needs every section's gist, `question` only what bears on it, and `rework` new text for each section. */
export type Task = 'whole' | 'question' | 'rework';

const WISHES = ['whole', 'question', 'rework', 'continue', 'sum', 'part', 'file'] as const;
export type Wish = (typeof WISHES)[number];

const LEAST_CHANCE = 0.5;

/** `skill` says what the skill in use is for. Its steps are for all of the document. Nothing where the model is in doubt. */
export async function askForWish(asker: Asker, instruction: string, skill: string): Promise<Wish | undefined> {
  const request = `${skill}\n${instruction}`.trim();
  const verdict = request ? await classify(asker, prompt, request, WISHES) : undefined;
  if (skill) return verdict?.label === 'rework' ? 'rework' : 'whole';
  if (!verdict) return undefined;
  const { label, chanceOf } = verdict;
  const isLookUp = label === 'question' || label === 'sum' || label === 'part';
  return (isLookUp ? chanceOf('question', 'sum', 'part') : chanceOf(label)) >= LEAST_CHANCE ? label : undefined;
}

/** Reading everything is slow, but misses nothing, so it is what a doubt comes to. */
export function taskFor(wish: Wish | undefined): Task {
  return wish === 'question' || wish === 'part' ? 'question' : wish === 'rework' ? wish : 'whole';
}
