import type { CallReader, WrittenCall } from './written-call.ts';

/**
 * A call in a format that is not read, or what a server that drops special tokens leaves of one. Nothing shows where
 * it ends, so it takes the rest of the reply, and is sent back.
 */
export class UnreadableCallReader implements CallReader {
  readonly done = false;

  constructor(
    readonly name: string,
    private readonly fault: WrittenCall['fault'],
  ) {}

  read(text: string): number {
    return text.length;
  }

  calls(): WrittenCall[] {
    return [{ name: this.name, members: [], fault: this.fault }];
  }
}
