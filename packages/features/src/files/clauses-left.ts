/** Of two changes in one message the model may pass over one, or mix them up. A clause that nothing was done for is done by itself. */
import { clausesIn, keyTerms, likeliest, nothingChangedFor, quotationsIn, type Step } from '@kohana/core';
import { sureAnswer } from './confirm.ts';
import { SHOWN_CHARACTERS } from './edit-reply.ts';
import { FileEdit } from './file-edit.ts';
import { fitOfLines, termsBeside } from './line-fit.ts';
import { partThatMatters } from './material.ts';
import { holdsWordOf } from './passages.ts';
import { isHeading } from './place.ts';
import { withoutEntries } from './removal.ts';
import { clausesLeft, linesOf, supportFor } from './support.ts';
import { newQuotationsIn, withTitlesQuoted } from './swap.ts';

const LABELS = ['edit', 'add', 'remove'];
const SURE = 0.85;
const MOST_CLAUSES = 3;

export const lacksQuotation = (text: string, request: string) =>
  newQuotationsIn(withTitlesQuoted(request), text).length > 0;

/** The lines that the clause speaks of, among those that are as they were. */
function linesFor(clause: string, path: string, before: string, after: string): string[] {
  const shown = partThatMatters(after, clause, SHOWN_CHARACTERS);
  const { lesser } = fitOfLines(shown, clause, path);
  const terms = termsBeside(path, clause);
  const spoken = linesOf(shown).filter(
    (line) => holdsWordOf(terms, line) && !lesser.has(line) && before.includes(line),
  );
  return spoken.length > 1 ? spoken.filter((line) => !isHeading(line)) : spoken;
}

/** The step for this clause alone, where it asks for a change. The first is as a rule the reason, unless it is plainly a removal or quotes new words. */
async function stepFor(step: Step, clause: string, isOfOneLine: boolean): Promise<Step | undefined> {
  const probabilityOf = await step.readClause(clause.replace(/^[^:：]+[:：](?=.{3})/, ''));
  const { item: label } = likeliest(LABELS, LABELS.map(probabilityOf));
  const own = { ...step, request: clause };
  const isFirst = clause === clausesIn(step.request)[0];
  if (probabilityOf('remove') >= SURE) return { ...own, label, probabilityOf };
  // By itself a new title reads like a new name for the file.
  if (
    isFirst &&
    quotationsIn(withTitlesQuoted(clause)).length > 0 &&
    probabilityOf('edit') + probabilityOf('rename') >= SURE
  )
    return own;
  if (isFirst) return undefined;
  if (probabilityOf('add') >= SURE) return { ...own, label, probabilityOf };
  const isChange =
    isOfOneLine && (await sureAnswer(own, 'Is it to be changed, or left alone?', ['changed', 'left'])) === 'changed';
  return isChange ? own : undefined;
}

export async function withClausesLeft(step: Step, path: string, before: string, edited: string): Promise<string> {
  let text = edited;
  // Where the whole was refused, a part of it would look like all.
  if (clausesIn(step.request).length < 2 || edited === before) return text;
  for (const clause of clausesLeft(step.request, before, edited, 0).slice(-MOST_CLAUSES)) {
    if (!clausesLeft(step.request, before, text, 0).includes(clause)) continue;
    const lines = linesFor(clause, path, before, text);
    // A removal that speaks of no line may be the one that was made, in other words.
    if (lines.length === 0 && linesOf(text).length < linesOf(before).length && text === edited) continue;
    const own = await stepFor(step, clause, lines.length === 1);
    if (!own || (own.label === 'add' && linesOf(text).length > linesOf(before).length)) continue;
    const work = new FileEdit(own, path, text, clause);
    await work.run({ mayLeave: own.label === step.label, only: own.label === 'add' ? 'new' : 'old' });
    const { doubts, reach } = supportFor(text, work.text, clause);
    const isOneRemoval =
      own.label === 'remove' && reach.length === 1 && linesOf(work.text).length < linesOf(text).length;
    const isFit =
      own.label === 'remove'
        ? doubts === 0 || isOneRemoval
        : doubts === 0 && linesOf(work.text).length >= linesOf(text).length;
    // Of several lines, one may be what another clause says is to stay.
    const rest = keyTerms(step.request.replace(clause, ' ')).filter((term) => !holdsWordOf([term], clause));
    const spoken = reach.filter((line) => holdsWordOf(rest, line));
    const going = reach.filter((line) => !spoken.includes(line));
    const isSomeSpared = own.label === 'remove' && spoken.length > 0 && going.length > 0;
    if (isFit && reach.every((line) => before.includes(line)))
      text = isSomeSpared ? withoutEntries(going)(text) : work.text;
    else step.turn.warn(nothingChangedFor(clause));
  }
  return text;
}
