import type { CallReader, WrittenCall } from './written-call.ts';

/** What a server that drops special tokens leaves of a call. Nothing shows where its values end, so it takes the rest. */
export class StrippedCallReader implements CallReader {
  readonly done = false;

  constructor(readonly name: string) {}

  read(text: string): number {
    return text.length;
  }

  calls(): WrittenCall[] {
    return [{ name: this.name, members: [], fault: 'tags_stripped' }];
  }
}
