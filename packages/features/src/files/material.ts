/** What a step shows the model beside the request: a file cut to what matters, attachments, and the talk before. */
import { basename, parse } from 'node:path/posix';
import { answerOf, clip, guidanceOf, Passages, type Step } from '@kohana/core';

/** The kinds of note that hold something which came with the message. */
const BROUGHT = ['attachment', 'transcript', 'findings', 'excerpts', 'sums'];
const EARLIER_CHARACTERS = { message: 150, answer: 400 };
const PASSAGE_CHARACTERS = 500;

/** Less the attachment whose copy is being changed. */
export function broughtBy({ turn, chosenFile }: Step): string[] {
  const isCopied = (name: string) => chosenFile && basename(chosenFile).startsWith(parse(name).name);
  return turn.notes.filter(({ kind, label }) => BROUGHT.includes(kind) && !isCopied(label.en)).map(({ text }) => text);
}

/** The whole text where it fits; otherwise its start and the passages that best match the request, in their order. */
export function partThatMatters(text: string, request: string, characters: number): string {
  if (text.length <= characters) return text.trim();
  const hits = new Passages(text).search([[request, 1]], Math.floor(characters / PASSAGE_CHARACTERS));
  if (hits.length === 0) return `${text.slice(0, characters).trim()}\n…`;
  const start = hits.some((hit) => hit.start === 0) ? [] : [clip(text.trim().split('\n')[0] ?? '', 100)];
  const passages = hits.sort((a, b) => a.start - b.start).map((hit) => text.slice(hit.start, hit.end).trim());
  return [...start, ...passages].join('\n…\n');
}

/** The last exchange, which a short message may lean on, and the user's standing rules and memories. */
export function backgroundOf({ facts: { last }, turn }: Step): string[] {
  const said = last && clip(last.request, EARLIER_CHARACTERS.message);
  const earlier =
    last && `Earlier they said: ${said}\nYou said: ${clip(answerOf(last.turn), EARLIER_CHARACTERS.answer)}`;
  return [guidanceOf(turn), earlier ?? ''].filter(Boolean);
}

export function today(): string {
  return new Date().toLocaleDateString('sv');
}

/** A file's own text, without the footnotes, headers and comments that follow a Word file's. */
export async function bodyOf(step: Step, path: string): Promise<string> {
  const { body, text } = await step.read(path);
  return body ?? text;
}
