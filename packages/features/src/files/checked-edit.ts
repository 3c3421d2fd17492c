/** Holds an edit to the request before it is made. Where it is in doubt, a second way is tried, and the two are compared. */
import { clausesIn, figuresIn, keyTerms, overlap, type Step } from '@kohana/core';
import { LEAST_CHANCE } from './edit-reply.ts';
import { fitOfLines } from './line-fit.ts';
import { holdsWordOf, sharedEnds } from './passages.ts';
import { draftOf, withDraft } from './redraft.ts';
import { likenessOf, linesOf, supportFor } from './support.ts';

/** More would take too long to write anew, and lose too much. Of a longer file, the lines around the change are taken. */
const LONGEST_REDRAFTED = 600;
const LEAST_SHARE_GIVEN = 0.7;
const MAY_BE_REMOVAL = 0.3;

/** The better supported of the two. It is `before` where they disagree about a line that the request does not speak of. */
async function betterOf(step: Step, path: string, before: string, first: string): Promise<string> {
  const { request, probabilityOf } = step;
  const supportOf = (after: string) => {
    const own = supportFor(before, after, request);
    // Of "drop this, and swap that for another" the model may do only a removal.
    const isBare = own.reach.length > 0 && linesOf(after).every((line) => before.includes(line));
    const isUnlikely =
      probabilityOf('remove') + probabilityOf('delete') < LEAST_CHANCE && clausesIn(request).length > 1;
    return { ...own, doubts: own.doubts + Number(isBare && isUnlikely) };
  };
  const support = supportOf(first);
  if (support.doubts === 0) return first;
  const [old, kept] = [linesOf(before), linesOf(first)];
  const gained = kept.filter((line) => !old.includes(line));
  // A dictated entry may be made of words that the text has already.
  const isDictated = gained.length > 0 && gained.every((line) => request.includes(line.replace(/^[-*•] /, '')));
  if (isDictated && support.reach.length === 0 && figuresIn(request).every((one) => figuresIn(first).includes(one)))
    return first;
  const draft = await draftOf(step, path, before, request);
  if (first !== before && draft.join('\n') === kept.join('\n') && support.bringsWords) return first;
  // A draft that keeps the start and most of the lines has not merely left the others out.
  const isWhole = draft[0] === old[0] && draft.length * 2 >= old.length;
  const isRemoval = probabilityOf('remove') >= MAY_BE_REMOVAL && isWhole;
  const { lesser, best } = fitOfLines(before, request, path);
  // Beside the line that was meant, a draft changes like words in others.
  const hasBest = old.some(
    (line) => best.has(line) && draft.some((one) => !old.includes(one) && likenessOf(line, one) > 0.5),
  );
  // A new figure is for a line that the request speaks of, where one of those has a figure.
  const isForBest = hasBest || (/\d/.test(request) && [...best.keys()].some((line) => /\d/.test(line)));
  const second = withDraft(before, draft, {
    mayTouch: (line) => !kept.includes(line) || (isForBest ? best.has(line) : !lesser.has(line)),
    // A draft may end with a remark of the model's own.
    mayAdd: (line) =>
      (step.label === 'add' || probabilityOf('add') >= LEAST_CHANCE) && overlap(line, request) >= LEAST_SHARE_GIVEN,
    mayRemove: (line) =>
      isRemoval || (kept.length < old.length && !kept.includes(line) && holdsWordOf(keyTerms(request), line)),
    isDictated: (line) => request.includes(line),
  });
  const other = supportOf(second);
  // To do less is no way to have fewer doubts.
  const doesAsMuch = (other.bringsWords || support.unasked.length > 0 ? support.sound : support.reach).every((line) =>
    other.reach.includes(line),
  );
  if (second !== before && doesAsMuch && other.doubts < support.doubts) return second;
  // A line that the draft only left out supports its removal, and no new wording for it.
  const isAgreed = (line: string) => other.reach.includes(line) || (!draft.includes(line) && kept.length < old.length);
  return support.unasked.length > 0 && !support.unasked.some(isAgreed) ? before : first;
}

/** `edited`, or a better change of the passage that it changes, or `before` where the change is refused. */
export async function checkedEdit(step: Step, path: string, before: string, edited: string): Promise<string> {
  if (!edited.trim()) return edited;
  const [old, fresh] = [before.split('\n'), edited.split('\n')];
  let [head, tail] = sharedEnds(old, fresh);
  const passageOf = (lines: string[], above = head, below = tail) =>
    lines.slice(above, lines.length - below).join('\n');
  const fits = (above: number, below: number) =>
    above >= 0 && below >= 0 && passageOf(old, above, below).length <= LONGEST_REDRAFTED;
  // No change points at no passage.
  if (edited === before) [head, tail] = [0, 0];
  if (!fits(head, tail)) return edited;
  while (fits(head - 1, tail) || fits(head, tail - 1)) {
    if (fits(head - 1, tail)) head--;
    if (fits(head, tail - 1)) tail--;
  }
  const better = await betterOf(step, path, passageOf(old), passageOf(fresh));
  return better === passageOf(fresh) ? edited : old.toSpliced(head, old.length - head - tail, better).join('\n');
}
