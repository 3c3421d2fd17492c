/** What the operations on one file share. */
import type { Step } from '@kohana/core';
import type { EditReply, Operation } from './edit-reply.ts';
import {
  withLabelOf,
  withLastWords,
  withMarkerOf,
  withMonth,
  withOtherCells,
  withOtherFields,
  withOtherFigures,
  withOtherWords,
  withOwnCells,
} from './new-line.ts';
import type { Piece } from './passages.ts';

export type OperationName = 'Change' | 'Add' | 'Remove' | 'Replace' | 'Done';

export interface EditWork {
  readonly step: Step;
  readonly path: string;
  readonly original: string;
  /** The part of the message that is about this file. */
  readonly request: string;
  /** The request's words, less those by which it names the file. */
  readonly ownTerms: string[];
  readonly reply: EditReply;
  /** Those made so far. */
  readonly operations: Operation[];
  readonly added: string[];
  /** The model's own, for the operation in hand. */
  chances: Partial<Record<OperationName, number>>;
  /** By how much the last change moved a figure. */
  shift: number;
  /** The text after code mended a name in it. */
  respelt?: string;
}

/** The model's line, with what it lost in copying the old one put back. */
export function heldToOld({ reply, request }: EditWork, old: string, line: string): string {
  const held = [withMonth, withLastWords, withOtherFigures, withOtherFields, withOtherWords, withOtherCells].reduce(
    (written, mend) => mend(old, written, request),
    line,
  );
  return withMarkerOf(old, withLabelOf(old, withOwnCells(old, held, reply.text, request), reply.text));
}

export function replacing(work: EditWork, piece: Piece, line: string): Operation | undefined {
  const fresh = heldToOld(work, piece.text, line);
  return line
    ? work.reply.at(piece, (text, { start, end }) => text.slice(0, start) + fresh + text.slice(end))
    : undefined;
}
