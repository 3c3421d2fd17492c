// A call as it was read, and what every reader of a call format offers.

import type { RefusalCode } from '@kohana/core';

export type Ending = 'stop' | 'length';

/** A call as it was read, before any check of its name or arguments. */
export interface WrittenCall {
  name: string;
  /** In the order written. Only whole values are here. */
  members: [string, unknown][];
  fault?: Extract<RefusalCode, 'malformed_xml' | 'malformed_json' | 'truncated' | 'tags_stripped'>;
  /** A key that a JSON object gave two values. */
  repeatedKey?: string;
}

/** Reads one stretch of call markup. */
export interface CallReader {
  /** The tool's name, once it is known. */
  readonly name: string;
  /** The markup has ended; what follows is prose again. */
  readonly done: boolean;
  /** Returns how far it read. Where it neither moves nor is done, it needs more text. */
  read(text: string, start: number, isLast: boolean): number;
  /** Called when it is done, or when the reply ends first. */
  calls(ending: Ending): WrittenCall[];
}
