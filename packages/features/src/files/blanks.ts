/** The blanks of a form that is filled in where it is. The model stops after the first, so it is asked for each of the others. */
import {
  clip,
  figuresIn,
  foldText,
  keyTerms,
  type Step,
  termsHeld,
  warnOfBlanks,
  withoutUnit,
  wordsForBlank,
} from '@kohana/core';
import { linesOf } from './support.ts';

const BLANK = /[_＿]{3,}|\{\{[^{}\n]+\}\}|[[【][\p{L} ]{2,30}[\]】](?!\()/gu;
const MOST_BLANKS = 40;
const MOST_SOURCES = 4;
const MOST_OWN_BLANKS = 4;
const LONGEST_NOTES = 600;

const countIn = (text: string) => text.match(BLANK)?.length ?? 0;

/** A ruled blank is known by the words before it. */
function labelEnding(text: string): string {
  const lead = text.split(/[\n_＿]/).at(-1) ?? '';
  return lead
    .replace(/[\s:：|]+$/, '')
    .slice(-30)
    .trim();
}

/** The one line of another file that has the words which were filled in first, such as a guest's name. */
async function recordOf(step: Step, path: string, words: string[]): Promise<string> {
  const others = step.facts.files.filter((file) => file.path !== path && file.words > 0).slice(0, MOST_SOURCES);
  const lines = (await Promise.all(others.map((file) => step.peek(file.path)))).flatMap(linesOf);
  const [record, second] = lines.filter((line) => words.length > 0 && termsHeld(words, line).length === words.length);
  return record && !second ? clip(record, 400) : '';
}

/**
 * Undefined unless the change filled a blank, and the request is to fill the form or has a figure left over. No words go
 * into two blanks, since a guest's name is not their signature.
 */
export async function withOtherBlanks(
  step: Step,
  path: string,
  before: string,
  after: string,
): Promise<string | undefined> {
  const open = countIn(after);
  if (open === 0 || open > MOST_BLANKS || open >= countIn(before)) return undefined;
  if (linesOf(after).length !== linesOf(before).length) return undefined;
  const isFilling = step.probabilityOf('fill') >= 0.5;
  const known = figuresIn(after);
  const unused = figuresIn(step.request).filter((figure) => !known.includes(figure));
  if (!isFilling && unused.length === 0) return undefined;
  let used = linesOf(after)
    .filter((line) => !before.includes(line))
    .join('\n');
  const record = await recordOf(
    step,
    path,
    keyTerms(used).filter((term) => termsHeld([term], before).length === 0),
  );
  const source = `${step.request} ${record}`.trim();
  const left: string[] = [];
  let [said, filled, from] = ['', '', 0];
  for (const { 0: blank, index } of after.matchAll(BLANK)) {
    const name = /^[_＿]/.test(blank) ? `[${labelEnding(after.slice(0, index))}]` : blank;
    const given = await wordsForBlank(step, after, source, said, name);
    const isNew =
      given !== '' && !used.includes(given) && (isFilling || figuresIn(given).some((one) => unused.includes(one)));
    said += `${name} = ${isNew ? given : '-'}\n`;
    filled += after.slice(from, index) + (isNew ? withoutUnit(given, after.slice(index + blank.length)) : blank);
    from = index + blank.length;
    if (isNew) used += `\n${given}`;
    else left.push(name);
  }
  if (left.length > 0) warnOfBlanks(step, left);
  return filled + after.slice(from);
}

/** In a letter that it makes from notes, the model leaves "[Recipient's Name]" though the notes give that. */
export async function withBlanksFromNotes(step: Step, text: string, notes: string): Promise<string> {
  const blanks = [...new Set(text.match(BLANK))].filter((blank) => /\p{L}/u.test(blank) && !notes.includes(blank));
  if (notes.length > LONGEST_NOTES || countIn(notes) > 0) return text;
  let [said, filled] = ['', text];
  for (const blank of blanks.slice(0, MOST_OWN_BLANKS)) {
    const given = await wordsForBlank(step, text, notes.replaceAll('\n', '; '), said, blank);
    const isNew = given !== '' && !foldText(filled).includes(foldText(given));
    said += `${blank} = ${isNew ? given : '-'}\n`;
    if (isNew) filled = filled.replaceAll(blank, () => given);
  }
  return filled;
}
