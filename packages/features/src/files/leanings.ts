/** What the model misses about a request, and a second opinion on its wording finds. */
import { secondOpinionOn, shortened } from '@kohana/core';

/** Without the model's say, an opinion gives 0.85 at most. */
const SURE = 0.8;
const NEARLY_SURE = 0.75;
const LIKELY = 0.35;

const weighPlaces = secondOpinionOn(
  ['all', 'one'],
  () => import('./prompts/everywhere-examples.json', { with: { type: 'json' } }),
);
const weighSources = secondOpinionOn(
  ['file', 'message'],
  () => import('./prompts/source-examples.json', { with: { type: 'json' } }),
);
const weighOwners = secondOpinionOn(
  ['own', 'anyone'],
  () => import('./prompts/whose-examples.json', { with: { type: 'json' } }),
  0.25,
);

const weighSaving = secondOpinionOn(
  ['file', 'tell'],
  () => import('./prompts/save-or-tell-examples.json', { with: { type: 'json' } }),
  0.5,
);

const weighEnds = secondOpinionOn(
  ['top', 'end'],
  () => import('./prompts/ends-examples.json', { with: { type: 'json' } }),
);

/** The model takes the 头 of 最后头 for the top. */
export async function readsAsAtEnd(request: string): Promise<boolean> {
  const [, end = 0] = await weighEnds(shortened(request));
  return end >= SURE;
}

/** The chance that a summary is wanted as a file, given the model's. */
export async function chanceOfSaving(request: string, own: number): Promise<number> {
  return (await weighSaving(shortened(request), [own, 1 - own]))[0] ?? 0;
}

/** The chance that only the user's own notes can answer, given the model's. */
export async function chanceOfOwnAffair(request: string, own: number): Promise<number> {
  return (await weighOwners(shortened(request), [own, 1 - own]))[0] ?? 0;
}

/** It need be less sure where the request gives the old words, and least where nothing then tells their places apart. */
export async function readsAsEverywhere(request: string, isGiven: boolean, areAlike: boolean): Promise<boolean> {
  const [all = 0] = await weighPlaces(shortened(request));
  return all >= (isGiven ? (areAlike ? LIKELY : NEARLY_SURE) : SURE);
}

export async function readsAsFromFile(request: string): Promise<boolean> {
  const [file = 0] = await weighSources(shortened(request));
  return file >= SURE;
}
