/** A job may be for those of several like files that have one value in a field: the pupils whose lesson is on Saturday. */
import { clausesIn, foldText, holdsTerm, keyTerms, type Step, saysToLeave } from '@kohana/core';
import { sureAnswer } from './confirm.ts';
import { holdsWordOf } from './passages.ts';
import { linesOf } from './support.ts';

export interface Edited {
  path: string;
  before: string;
  after: string;
}

const SURE_OF_OTHERS = 0.8;
const FIELD = /^[-*• ]*([^\d:：]{1,20})[:：] ?(.{2,20})$/;

function fieldsOf(text: string): Map<string, string> {
  const found = linesOf(text).map((line) => FIELD.exec(line) ?? []);
  return new Map(found.flatMap(([, label, value]) => (label && value ? [[label, foldText(value)]] : [])));
}

const gainedBy = ({ before, after }: Edited) =>
  linesOf(after)
    .filter((line) => !before.includes(line))
    .join('\n');

/** The value that the request gives of a field which all the files have, which differs among them, and which stays as it is. */
function conditionIn(request: string, edits: Edited[]): { value: string; holders: Edited[] } | undefined {
  const [before, after] = [edits.map((one) => fieldsOf(one.before)), edits.map((one) => fieldsOf(one.after))];
  const gained = foldText(edits.map(gainedBy).join('\n'));
  for (const label of before[0]?.keys() ?? []) {
    const values = before.map((fields) => fields.get(label));
    if (values.some((value, at) => value === undefined || value !== after[at]?.get(label))) continue;
    // "Pellam" is enough for Pellam Books, where no other value has that word.
    const isOwn = (word: string, own: string) => values.every((one = '') => one === own || !holdsWordOf([word], one));
    const isGiven = (one = '') =>
      holdsTerm(foldText(request), one) ||
      (edits.length === 2 &&
        keyTerms(one).some((word) => /^\D/.test(word) && isOwn(word, one) && holdsWordOf([word], request)));
    const [value, second] = new Set(values.filter(isGiven));
    const holders = edits.filter((_, at) => values[at] === value);
    if (value && !second && holders.length < edits.length && !gained.includes(value)) return { value, holders };
  }
  return undefined;
}

export async function meetingCondition(step: Step, edits: Edited[]): Promise<Edited[]> {
  // Two files may each have a change of their own.
  const isOneJob = edits.length > 2 || (edits.length === 2 && new Set(edits.map(gainedBy)).size === 1);
  const { value, holders } = (isOneJob && conditionIn(step.request, edits)) || {};
  if (!value || !holders) return edits;
  const clause = clausesIn(step.request).find((one) => foldText(one).includes(value)) ?? step.request;
  // A clause with no verb, such as "the Saturday pupils", is easily read as sparing them.
  const isSpared =
    (await saysToLeave(step, clause)) &&
    (await sureAnswer(step, `Which does it mean: ${value}, or others?`, [value, 'others'], SURE_OF_OTHERS)) ===
      'others';
  return isSpared ? edits.filter((one) => !holders.includes(one)) : holders;
}
