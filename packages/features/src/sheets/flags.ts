/** In a column of yes and no the model takes either. It does better between "paid" and "not paid", with only the request in view. */
import { type Step, shortened } from '@kohana/core';
import { clauseNaming } from './own-clause.ts';
import prompt from './prompts/flag.json' with { type: 'json' };

const YES = /^(?:是|yes|y|true)$/i;
const NO = /^(?:否|no|n|false)$/i;
const SURE = 0.7;

/** How a column of yes and no spells each. */
export function flagsIn(cells: string[]): { yes: string; no: string } | undefined {
  const [yes, no] = [YES, NO].map((flag) => cells.find((cell) => flag.test(cell)));
  return yes && no ? { yes, no } : undefined;
}

/** The column's other value, where the request means that. */
export async function flagMeant(
  step: Step,
  column: string,
  value: string,
  cells: string[],
): Promise<string | undefined> {
  const values = Object.values(flagsIn(cells) ?? {});
  if (!values.includes(value)) return undefined;
  const word = column
    .replace(/^是否|[?？]$/g, '')
    .replace(/^已/, '')
    .replaceAll('_', ' ')
    .toLowerCase();
  const choices = /\p{sc=Han}/u.test(word) ? [`已${word}`, `未${word}`] : [word, `not ${word}`];
  const request = /\p{sc=Han}/u.test(word) ? step.request : clauseNaming(word, step.request);
  const ask = (some: string[]) => step.choose(prompt, `${shortened(request)}\n${some.join(' / ')}`, some);
  const weights = await ask(choices);
  // 是否复查 may say who needs it as well as who has had it, and then "not yet" is no reason for 否.
  const mayBeNeed = column.startsWith('是否') && !column.includes('已') && YES.test(value) && (weights[1] ?? 0) >= SURE;
  if (mayBeNeed && ((await ask([...choices, `要${word}`]))[2] ?? 0) >= 0.5) return undefined;
  return values.find((one, at) => one !== value && (weights[at] ?? 0) >= SURE);
}

/** The one of a column's few values that the request means in other words, where the model is sure. */
export async function statusMeant(step: Step, values: string[]): Promise<string | undefined> {
  const weights = await step.choose(prompt, `${shortened(step.request)}\n${values.join(' / ')}`, values);
  return values.find((_, at) => (weights[at] ?? 0) >= SURE);
}
