import { clausesIn } from '@kohana/core';
import { isMentioned } from '@kohana/documents/tables';

/** The one clause that names a column, or else the whole request. A word in another clause would draw the model's choice. */
export function clauseNaming(column: string, request: string): string {
  const [own, second] = clausesIn(request).filter((clause) => isMentioned(column, clause));
  return own && !second ? own : request;
}
