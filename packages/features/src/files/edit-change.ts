/** The operation that changes a line. The model points at it and writes it anew, and code holds that to the request. */
import { clausesIn, figuresIn, overlap, quotationsIn } from '@kohana/core';
import { sureAnswer } from './confirm.ts';
import { addition } from './edit-addition.ts';
import { LEAST_CHANCE, type Operation, WORTH_CHECKING } from './edit-reply.ts';
import { type EditWork, heldToOld, replacing } from './edit-work.ts';
import { isForEveryPlace, SURE_OF_EVERYWHERE } from './everywhere.ts';
import { isAddition, isStrayChange } from './line-change.ts';
import { shiftIn, withDayCorrected, withTitleQuoted, wordsAppended } from './new-line.ts';
import { lineMeant } from './own-line.ts';
import { holdsWordOf, type Piece, replaceWords, without } from './passages.ts';
import { asName, nameSpelledOut, withSignCorrected } from './respelling.ts';
import { totalMoved, withFigureAsGiven, withShiftWorkedOut } from './shift.ts';
import { isIdleChange } from './support.ts';
import { changedWords, hasSlipped, quotedOnlyIn, swapIn, withUnit } from './swap.ts';

const SURE_OF_CHANGE = 0.95;
const LONGEST_ENTRY = 30;

/** Where the model slipped as it copied the line, it is asked for the new words alone. */
async function swapMeant(
  work: EditWork,
  before: string,
  line: string,
): Promise<{ old: string; fresh: string } | undefined> {
  const { step } = work;
  const { said } = work.reply;
  const swap = swapIn(before, line, step.request);
  const old = quotedOnlyIn(before, line, step.request);
  if (swap || old.length < 2 || !hasSlipped(line, work.reply.shown + step.request)) return swap;
  work.reply.said = '';
  const fresh = await work.reply.write(`Replace everywhere: ${old}\nWith:`);
  work.reply.said = said;
  return fresh && fresh !== old && step.request.includes(fresh) ? { old, fresh } : undefined;
}

/** A whole sentence after a line that is none, such as "Place: the hall", always is. */
async function isOwnLine(work: EditWork, { text, end }: Piece, added: string): Promise<boolean> {
  const isSentence = (words: string) => /[。.!！]$/.test(words);
  if (!/^[ \t]*(?:\n|$)/.test(work.reply.text.slice(end))) return false;
  // So are quoted words in a list that has one entry to a line.
  if (!isSentence(added)) return quotationsIn(work.request).includes(added) && !/[,，、;；]/.test(work.reply.text);
  if (!isSentence(text)) return work.step.label === 'add';
  const answer = await sureAnswer(work.step, 'Does it go on a line of its own, or in the same line?', ['own', 'same']);
  return answer !== 'same';
}

/** After what was asked for, the model goes on to changes of its own. */
function isUnasked(work: EditWork, old: string, line: string): boolean {
  const { request } = work.step;
  if (work.added.some((one) => line.includes(one))) return true;
  if (work.operations.length === 0) return false;
  // A figure from nowhere is one, though not a total that moves by as much as the last figure did.
  const shift = shiftIn(old, line);
  const isKnown = (line.match(/\d+/g) ?? []).every((figure) => (work.reply.shown + request).includes(figure));
  if (!isKnown && (!shift || shift !== work.shift)) return true;
  // Nor does a further line lose the name that it starts with, where the request has no word of that.
  const [name = ''] = /\p{L}{2,}(?=[ :：|])/u.exec(old) ?? [];
  const isNameLost = old.length <= LONGEST_ENTRY && !line.includes(name) && overlap(name, request) === 0;
  return isNameLost || isIdleChange(old, line, request);
}

/** The change of that line, or of its old words wherever they stand. */
async function changing(work: EditWork, piece: Piece, written: string, pointed: Piece): Promise<Operation | undefined> {
  work.shift = shiftIn(piece.text, written);
  const swap = await swapMeant(work, piece.text, written);
  // A name that was wrong is wrong throughout, if the model thought of that at all.
  if (swap && (work.chances.Replace ?? 0) >= SURE_OF_EVERYWHERE)
    return (text) => replaceWords(text, swap.old, swap.fresh);
  const line = swap ? replaceWords(piece.text, swap.old, swap.fresh) : written;
  const changed = withUnit(changedWords(piece.text, heldToOld(work, piece.text, line)), work.request, piece.text);
  // Two spellings of a name differ in one character.
  const words = changed.old.length < 2 ? (swap ?? asName(piece.text, line) ?? changed) : changed;
  // Only a swap that the request spells out goes on to a line that it fits less well.
  if (work.operations.length > 0 && work.reply.isLesser(piece) && !(words.old && work.request.includes(words.old)))
    return undefined;
  if (await isForEveryPlace(work, piece, words, pointed)) return (text) => replaceWords(text, words.old, words.fresh);
  const [own, here] = [work.reply.text, replacing(work, piece, line)];
  // A swap that the request spells out holds in the job's other files, whatever their lines are.
  const isSpelledOut = [words.old, words.fresh].every(
    (one) => one.length > 1 && /\p{L}/u.test(one) && work.request.includes(one),
  );
  return (text) =>
    here?.(text) ?? (text !== own && isSpelledOut ? replaceWords(text, words.old, words.fresh) : undefined);
}

export async function change(work: EditWork): Promise<Operation | undefined> {
  const { step } = work;
  const { said } = work.reply;
  const addInstead = () => {
    work.reply.said = said;
    return addition(work);
  };
  const pointed = await work.reply.point('Change:');
  const name = pointed && (await nameSpelledOut({ ...step, request: work.request }, work.reply.text, pointed.text));
  if (name) {
    work.respelt = replaceWords(work.reply.text, name.old, name.fresh);
    work.reply.said += `To: ${pointed.text.replaceAll(name.old, name.fresh)}\n`;
    work.reply.isSettled = true;
    return (text) => replaceWords(text, name.old, name.fresh);
  }
  // What is to be added goes on a line of its own, and not into one that the request does not mention.
  const isOnlyAddition =
    step.label === 'add' && ((work.chances.Change ?? 0) < SURE_OF_CHANGE || clausesIn(work.request).length < 2);
  if (pointed && isOnlyAddition && overlap(work.request, pointed.text) === 0) return addInstead();
  let line = pointed && (await work.reply.rewrite(pointed.text));
  // A line of the request's that is changed to nothing is to go.
  if (
    pointed &&
    /^[-*•]?$/.test(line ?? '') &&
    !work.reply.isLesser(pointed) &&
    holdsWordOf(work.ownTerms, pointed.text)
  ) {
    work.reply.said = `${said}Remove: ${pointed.text}\n`;
    return work.reply.at(pointed, without);
  }
  if (!pointed || !line) return undefined;
  line = withTitleQuoted(pointed.text, line, work.reply.text, work.request);
  if (work.reply.corrected().some(({ text }) => text === pointed.text))
    line = await withSignCorrected(
      step,
      pointed.text,
      withDayCorrected(pointed.text, line, step.turn.text),
      step.facts.last?.request,
    );
  else if (line.length * 2 <= pointed.text.length && !work.request.includes(line))
    line = await withSignCorrected(step, pointed.text, line);
  line = withFigureAsGiven(pointed.text, line, work.request);
  const isGiven = figuresIn(line)
    .slice(-1)
    .some((figure) => figuresIn(work.request).includes(figure));
  line =
    (!isGiven && totalMoved(work.original, pointed.text, work.shift)) ||
    withShiftWorkedOut(pointed.text, line, work.request);
  const piece = lineMeant(pointed, line, work.reply.candidates(), work.request);
  const { mistaken } = work.reply;
  const proposed = { old: piece.text, line, text: work.reply.text, path: work.path, request: work.request };
  // Having nothing to change in a line, the model shows that it pointed at the wrong one.
  const isAmiss = isStrayChange(proposed) ? mistaken.length < 2 : line === piece.text && mistaken.length === 0;
  if (work.operations.length === 0 && isAmiss) {
    work.reply.said = said;
    mistaken.push(piece.text);
    return work.reply.candidates().length > 0 ? change(work) : undefined;
  }
  if (isAddition(proposed, (work.chances.Add ?? 0) >= LEAST_CHANCE, step.label === 'add')) return addInstead();
  // News of an open item is written into it, where the others are ticked.
  if (step.label === 'remove' && line.includes('[ ] ') && /\[x\]/i.test(work.reply.text))
    line = piece.text.replace('[ ]', '[x]');
  const added = wordsAppended(piece.text, line, step.request);
  if (added) {
    // Dictated words that are hung on to a line of which the request says nothing are a line of their own.
    if (!holdsWordOf(work.ownTerms, piece.text) && (step.label === 'add' || (work.chances.Add ?? 0) >= WORTH_CHECKING))
      return addInstead();
    // The model may run a dictated sentence into the old one, whose full stop is then lost.
    const isRunOn = !line.startsWith(piece.text) && /[。.]$/.test(added) && (work.chances.Add ?? 0) >= WORTH_CHECKING;
    if ((isRunOn && work.reply.text.split('\n').includes(piece.text)) || (await isOwnLine(work, piece, added)))
      return replacing(work, piece, `${piece.text}\n${added}`);
  }
  return isUnasked(work, piece.text, line) ? undefined : changing(work, piece, line, pointed);
}
