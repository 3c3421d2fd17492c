/** Takes lines out of a file. The model points at one, and code finds the section or the entries that go with it. */
import type { Step } from '@kohana/core';
import { type EditReply, type Operation, WORTH_CHECKING } from './edit-reply.ts';
import { entriesMarked, entriesPastBound, marksOf } from './marks.ts';
import { piecesOf, without } from './passages.ts';
import { endOfSection, isHeading, sectionAt } from './place.ts';

function withoutSection(reply: EditReply, lines: string[], heading: number): Operation {
  const [own, section] = [reply.text, sectionAt(lines, heading)];
  reply.said += `Remove: ${section.replace(/^.*/, '').trim().replace(/\n+/g, ' ')}\n`;
  reply.isSettled = true;
  return (text) => {
    const start = text.indexOf(section, text === own ? lines.slice(0, heading).join('\n').length : 0);
    return start < 0 ? undefined : without(text, { start, end: start + section.length, text: section });
  };
}

function withoutEntries(entries: string[]): Operation {
  return (text) =>
    piecesOf(text)
      .filter((one) => entries.includes(one.text))
      .reduceRight(without, text);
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
  const piece = await reply.point('Remove:');
  if (!piece) return undefined;
  const first = reply.text.slice(0, piece.start).split('\n').length - 1;
  const section = isHeading(piece.text) ? sectionAt(lines, first) : '';
  const entries = [...new Set(reply.candidates().map(({ text }) => text))].filter((entry) => trimmed.includes(entry));
  const marks = [...marksOf(entries)].filter(([, some]) => some.includes(piece.text));
  const goesOn = async () => ((await reply.weigh(['Remove', 'Done']))[0] ?? 0) >= WORTH_CHECKING;
  if (section.length > piece.text.length && section.length < reply.text.trim().length && (await goesOn()))
    return withoutSection(reply, lines, first);
  const marked =
    marks.length > 0 && !reply.isSettled && (await goesOn()) && (await entriesMarked(step, new Map(marks)));
  if (!marked) return reply.at(piece, without);
  // Lines that share a heading's word are its section.
  const heading = trimmed.findIndex((line) => isHeading(line) && marked.includes(line));
  if (heading >= 0 && heading < first && first < endOfSection(lines, heading))
    return withoutSection(reply, lines, heading);
  reply.said += marked.map((entry) => (entry === piece.text ? '' : `Remove: ${entry}\n`)).join('');
  reply.isSettled = true;
  return withoutEntries(marked);
}
