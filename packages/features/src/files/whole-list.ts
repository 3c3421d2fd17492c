/** Changes that take two or more of a list's entries at once. The model does half of them, so it only says whether one is meant. */
import { keyTerms, type Step } from '@kohana/core';
import { sureAnswer } from './confirm.ts';
import { holdsWordOf } from './passages.ts';
import { isHeading } from './place.ts';
import prompt from './prompts/whole-list.json' with { type: 'json' };
import { NUMBERED } from './sort.ts';
import { changedWords } from './swap.ts';

const SURE = 0.8;

async function isMeant(step: Step, question: string): Promise<boolean> {
  return (await sureAnswer(step, question, ['yes', 'no'], SURE, prompt)) === 'yes';
}

/** Each entry once, where it first stands. Undefined unless some are there twice, and the request speaks of none of those. */
export async function withoutRepeatsIfMeant(step: Step, text: string): Promise<string | undefined> {
  const lines = text.split('\n');
  const entries = lines.map((line) => line.replace(NUMBERED, '').trim());
  const firstPlaces = new Map([...entries.entries()].toReversed().map(([at, entry]) => [entry, at]));
  const isRepeat = (at: number) => /\p{L}/u.test(entries[at] ?? '') && firstPlaces.get(entries[at] ?? '') !== at;
  const repeats = entries.filter((_, at) => isRepeat(at));
  // Under another heading, the same words are another entry.
  const isOneList = !lines.slice(1).some(isHeading);
  if (
    repeats.length === 0 ||
    !isOneList ||
    step.label === 'add' ||
    holdsWordOf(keyTerms(step.request), repeats.join('\n'))
  )
    return undefined;
  if (!(await isMeant(step, 'Are repeated entries to be taken out?'))) return undefined;
  const numbers = lines.flatMap((line) => NUMBERED.exec(line)?.[0] ?? []);
  return lines
    .filter((_, at) => !isRepeat(at))
    .map((line) => line.replace(NUMBERED, (own) => numbers.shift() ?? own))
    .join('\n');
}

/** Where one name has taken another's place, and still has its own, the two may be trading them. */
export async function withTradeIfMeant(step: Step, before: string, after: string): Promise<string> {
  const [old, fresh] = [before.split('\n'), after.split('\n')];
  const [at, second] = old.flatMap((line, place) => (line === fresh[place] ? [] : place));
  if (at === undefined || second !== undefined || old.length !== fresh.length) return after;
  const { old: one, fresh: other } = changedWords(old[at] ?? '', fresh[at] ?? '');
  const isName = (name: string) =>
    /^\p{L}{2}/u.test(name) && step.request.includes(name) && before.split(name).length === 2;
  if (!isName(one) || !isName(other) || !(await isMeant(step, `Do ${one} and ${other} change places?`))) return after;
  return fresh.map((line, place) => (place === at ? line : line.replace(other, () => one))).join('\n');
}
