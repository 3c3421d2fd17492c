/** Words that are replaced wherever they stand, and whether a change to one line was meant so. */
import { excerptRules, overlap, termsHeld } from '@kohana/core';
import { secondLook } from './confirm.ts';
import { type Operation, WORTH_CHECKING } from './edit-reply.ts';
import type { EditWork } from './edit-work.ts';
import { readsAsEverywhere } from './leanings.ts';
import { type Piece, replaceWords } from './passages.ts';
import { isNameRespelt } from './respelling.ts';
import { isGivenIn, isRespelling } from './swap.ts';

export const SURE_OF_EVERYWHERE = 0.2;
const LIKELY = 0.5;
const SURE_OF_OTHER_PLACES = 0.85;

export async function replacement(work: EditWork): Promise<Operation> {
  const { reply } = work;
  const { said } = reply;
  let old = await reply.write('Replace everywhere:');
  // The model may spell a name in another script, and is then held to the request's words.
  const grammar = work.reply.text.includes(old)
    ? undefined
    : `root ::= " " excerpt "\\n"\n${excerptRules(work.request)}`;
  if (grammar) {
    reply.said = said;
    old = await reply.write('Replace everywhere:', grammar);
  }
  const fresh = await reply.write('With:', grammar);
  // It may copy the words with the label that they first stand under.
  const [, label = '', value = ''] = /^([^:：]+)[:：] ?(.+)/.exec(old) ?? [];
  if (value && work.request.includes(value) && !fresh.includes(label) && !work.request.includes(old)) old = value;
  // Or it replaces a label by that label and the new value.
  const field = reply.candidates().find(({ text }) => /^[:：]/.test(text.replace(old, '')) && text.startsWith(old));
  if (field && fresh.startsWith(field.text.slice(0, old.length + 1))) old = field.text;
  // After what was asked for, the model may swap words of its own choosing for some of the request's reason.
  const isOwn = work.operations.length > 0 && overlap(old, work.request) === 0 && (work.chances.Replace ?? 0) < LIKELY;
  // Or it takes words for the old ones only because the new ones are like them.
  const isEcho =
    overlap(old, fresh) > 0 &&
    overlap(old, work.request.replace(fresh, ' ')) === 0 &&
    (work.chances.Change ?? 0) >= WORTH_CHECKING &&
    !work.request.includes(old);
  return (text) => (old && fresh && !isOwn && !isEcho ? replaceWords(text, old, fresh) : undefined);
}

/** Where the old words stand in other lines too. If the request sets this line apart from those, the model must be sure. */
export async function isForEveryPlace(
  work: EditWork,
  piece: Piece,
  { old, fresh }: { old: string; fresh: string },
  pointed: Piece,
): Promise<boolean> {
  if (
    old.length < 2 ||
    !/\p{L}/u.test(old) ||
    !fresh ||
    !(isGivenIn(fresh, work.request) || (isNameRespelt({ old, fresh }) && work.request.includes(fresh.charAt(1))))
  )
    return false;
  const others = work.reply
    .candidates()
    .filter(({ start, text }) => start !== piece.start && replaceWords(text, old, '') !== text);
  const own = termsHeld(work.ownTerms, piece.text.replace(old, ' '));
  if (others.length === 0) return false;
  if (
    isRespelling(
      old,
      fresh,
      work.request,
      others.map(({ text }) => text),
    )
  )
    return true;
  // The model that points at one of the lines and writes another has not told them apart.
  const isMixedUp = pointed !== piece && pointed.text.includes(old);
  const isSetApart =
    !isMixedUp && others.every((other) => work.reply.isLesser(other) || termsHeld(own, other.text).length < own.length);
  // One field of a form, or a short word that the request does not quote, may stand elsewhere for another reason.
  if (isSetApart && (/[:：]/.test(piece.text) || (old.length < 4 && !work.request.includes(old)))) return false;
  if (!isSetApart && (work.chances.Replace ?? 0) >= SURE_OF_EVERYWHERE) return true;
  // The model that passes over the first place for a later one has seen a reason.
  const isFirst = isMixedUp || others.every(({ start }) => start > piece.start);
  const isGiven = isGivenIn(old, work.request);
  const mayBeAll = !piece.text.startsWith('|') && (isFirst || !isSetApart || isGiven);
  if (mayBeAll && (await readsAsEverywhere(work.request, isGiven, isFirst && own.length === 0))) return true;
  const question = `Is ${old} to become ${fresh} in all places, or in one?`;
  const chance = await secondLook(work.step, question, ['all', 'one'], { path: work.path });
  return chance >= (isSetApart ? SURE_OF_OTHER_PLACES : LIKELY);
}
