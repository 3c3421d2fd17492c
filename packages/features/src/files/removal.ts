/** Takes lines out of a file. The model points at one, and code finds the section or the entries that go with it. */
import { keyTerms, overlap, SecondOpinion, type Step, sentencesOf, shortened, termsHeld } from '@kohana/core';
import { sureAnswer } from './confirm.ts';
import { type EditReply, type Operation, WORTH_CHECKING } from './edit-reply.ts';
import { entriesMarked, entriesPastBound, marksOf } from './marks.ts';
import { holdsWordOf, type Piece, piecesOf, without } from './passages.ts';
import { endOfSection, isHeading, sectionAt } from './place.ts';
import howMany from './prompts/how-many.json' with { type: 'json' };

const SURE_OF_ONE = 0.6;
const opinion = SecondOpinion.trainedOn(howMany);

function withoutSection(reply: EditReply, lines: string[], heading: number): Operation {
  const [own, section] = [reply.text, sectionAt(lines, heading)];
  reply.said += `Remove: ${section.replace(/^.*/, '').trim().replace(/\n+/g, ' ')}\n`;
  reply.isSettled = true;
  return (text) => {
    const start = text.indexOf(section, text === own ? lines.slice(0, heading).join('\n').length : 0);
    return start < 0 ? undefined : without(text, { start, end: start + section.length, text: section });
  };
}

export function withoutEntries(entries: string[]) {
  return (text: string): string =>
    piecesOf(text)
      .filter((one) => entries.includes(one.text))
      .reduceRight(without, text);
}

/** A short paragraph is pointed at whole, though the request may speak of only one of its sentences. */
async function sentenceMeant(step: Step, { start, text }: Piece): Promise<Piece | undefined> {
  const sentences = sentencesOf(text).map((one) => one.trimEnd());
  const [meant, second] = sentences.filter((one) => holdsWordOf(keyTerms(step.request), one));
  if (!meant || second || sentences.length < 2 || meant === sentences[0]) return undefined;
  const answer = await sureAnswer(step, 'Does a sentence go, or its whole paragraph?', ['sentence', 'paragraph']);
  const from = start + text.indexOf(meant);
  return answer === 'sentence' ? { start: from, end: from + meant.length, text: meant } : undefined;
}

/** Of a sentence that lists several things, the request may speak of one. It goes with the comma before it. */
function clauseMeant(step: Step, { start, text }: Piece): Piece | undefined {
  const parts = /[。.]$/.test(text) ? text.slice(0, -1).split(/(?=[，；]|[,;] )/) : [];
  const counts = parts.map((part) => termsHeld(keyTerms(step.request), part).length);
  const at = counts.indexOf(Math.max(...counts));
  const meant = parts[at];
  // Like things have a word in common, which a sentence's steps of thought do not.
  const isListed = parts.length > 2 && parts.every((part) => overlap(part, parts[0] ?? '') > 0);
  if (!meant || at === 0 || !isListed || counts.lastIndexOf(counts[at] ?? 0) !== at) return undefined;
  const from = start + parts.slice(0, at).join('').length;
  return { start: from, end: from + meant.length, text: meant };
}

/** Having taken out one entry, the model goes on to its like whatever was asked, so it has no say in this. */
async function isForOne({ request }: Step): Promise<boolean> {
  const [one = 0] = (await opinion).weigh(shortened(request), ['one', 'all'], [0.5, 0.5]);
  return one >= SURE_OF_ONE;
}

/** For a section the model may point at its first entry. That is so where the request has the whole heading, and no other word of any entry. */
function headingMeant({ request }: Step, reply: EditReply, { start }: Piece): Piece | undefined {
  const lines = reply.text.split('\n');
  const at = reply.text.slice(0, start).split('\n').length - 1;
  const above = lines.slice(0, at).findLastIndex((line) => line.trim());
  const heading = lines[above]?.trim() ?? '';
  const entries = lines.slice(at, endOfSection(lines, above)).join('\n');
  const isNamed = above > 0 && isHeading(heading) && overlap(heading, request) === 1;
  const others = keyTerms(request).filter((term) => !holdsWordOf([term], heading));
  return isNamed && !holdsWordOf(others, entries)
    ? reply.candidates().findLast((one) => one.start < start && one.text === heading)
    : undefined;
}

/** The model may find no line for "the ticked ones", and yet tell which mark is meant. */
async function withoutTicked(step: Step, reply: EditReply, lines: string[]): Promise<Operation | undefined> {
  const boxes = new Map([...marksOf(lines)].filter(([mark]) => !/\p{L}{2}/u.test(mark)));
  const marked = boxes.size > 0 && !(await isForOne(step)) && (await entriesMarked(step, boxes));
  if (!marked) return undefined;
  reply.isFinished = true;
  return withoutEntries(marked);
}

/** A heading takes its section with it, and an entry the others of its sort, where the model would go on to those. */
export async function removal(step: Step, reply: EditReply): Promise<Operation | undefined> {
  const lines = reply.text.split('\n');
  const trimmed = lines.map((line) => line.trim());
  const past = !reply.hasChanged && (await entriesPastBound(step, trimmed));
  if (past) {
    reply.isFinished = true;
    return withoutEntries(past);
  }
  const pointed = await reply.point('Remove:');
  if (!pointed) return reply.hasChanged ? undefined : withoutTicked(step, reply, trimmed);
  if (reply.isTwinOfDone(pointed) && (reply.isSettled || (await isForOne(step)))) return undefined;
  const goesOn = async () => ((await reply.weigh(['Remove', 'Done']))[0] ?? 0) >= WORTH_CHECKING;
  const above = headingMeant(step, reply, pointed);
  const isAllUnder = (heading: Piece) => sectionAt(lines, trimmed.indexOf(heading.text)).split(/\n+/).length === 2;
  const piece = above && (isAllUnder(above) || (await goesOn())) ? above : pointed;
  const first = reply.text.slice(0, piece.start).split('\n').length - 1;
  const section = isHeading(piece.text) ? sectionAt(lines, first) : '';
  const entries = [...new Set(reply.candidates().map(({ text }) => text))].filter((entry) => trimmed.includes(entry));
  // Among entries that the request does not name, the model may point at one of the wrong sort.
  const isGuess = !reply.hasChanged && !holdsWordOf(keyTerms(step.request), piece.text);
  const marks = [...marksOf(entries)].filter(([, some]) => isGuess || some.includes(piece.text));
  const isSection = async () =>
    (await goesOn()) ||
    (await sureAnswer(step, 'Does only the heading go, or its whole section?', ['section', 'heading'])) === 'section';
  if (section.length > piece.text.length && section.length < reply.text.trim().length && (await isSection()))
    return withoutSection(reply, lines, first);
  const sentence = (await sentenceMeant(step, piece)) ?? clauseMeant(step, piece);
  if (sentence) return reply.at(sentence, without);
  const marked =
    marks.length > 0 &&
    !reply.isSettled &&
    !(await isForOne(step)) &&
    (await goesOn()) &&
    (await entriesMarked(step, new Map(marks)));
  if (!marked) return reply.at(piece, without);
  // Lines that share a heading's word are its section.
  const heading = trimmed.findIndex((line) => isHeading(line) && marked.includes(line));
  if (heading >= 0 && heading < first && first < endOfSection(lines, heading))
    return withoutSection(reply, lines, heading);
  const lesser = reply.candidates().flatMap((one) => (reply.isLesser(one) && one.text !== piece.text ? one.text : []));
  const meant = marked.filter((entry) => !lesser.includes(entry));
  if (meant.length === 0) return reply.at(piece, without);
  reply.said += meant.map((entry) => (entry === piece.text ? '' : `Remove: ${entry}\n`)).join('');
  reply.isSettled = true;
  return withoutEntries(meant);
}
