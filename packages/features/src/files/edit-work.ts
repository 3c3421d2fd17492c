/** What the operations on one file share. */
import type { Step } from '@kohana/core';
import type { EditReply, Operation } from './edit-reply.ts';
import {
  withLabelOf,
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

/** Puts the model's line in the place of a piece, with what it lost in copying put back. */
export function replacing({ reply, request }: EditWork, piece: Piece, line: string): Operation | undefined {
  const [whole, old] = [reply.text, piece.text];
  const held = [withMonth, withOtherFigures, withOtherFields, withOtherWords, withOtherCells].reduce(
    (written, mend) => mend(old, written, request),
    line,
  );
  const fresh = withMarkerOf(old, withLabelOf(old, withOwnCells(old, held, whole, request), whole));
  return line ? reply.at(piece, (text, { start, end }) => text.slice(0, start) + fresh + text.slice(end)) : undefined;
}
