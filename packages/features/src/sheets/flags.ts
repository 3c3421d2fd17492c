/** In a column of yes and no the model takes either. It does better between "paid" and "not paid", with only the request in view. */
import { type Step, shortened } from '@kohana/core';
import prompt from './prompts/flag.json' with { type: 'json' };

const YES = /^(?:是|yes|y|true)$/i;
const NO = /^(?:否|no|n|false)$/i;
const SURE = 0.7;

/** The column's other value, where the request means that. */
export async function flagMeant(
  step: Step,
  column: string,
  value: string,
  cells: string[],
): Promise<string | undefined> {
  const values = [YES, NO].map((flag) => cells.find((cell) => flag.test(cell)));
  if (values.includes(undefined) || !values.includes(value)) return undefined;
  const word = column
    .replace(/^是否|[?？]$/g, '')
    .replace(/^已/, '')
    .toLowerCase();
  const choices = /\p{sc=Han}/u.test(word) ? [`已${word}`, `未${word}`] : [word, `not ${word}`];
  const weights = await step.choose(prompt, `${shortened(step.request)}\n${choices.join(' / ')}`, choices);
  return values.find((one, at) => one !== value && (weights[at] ?? 0) >= SURE);
}
