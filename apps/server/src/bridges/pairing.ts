// The code by which a person claims a bot as its owner.

import { randomInt } from 'node:crypto';
import type { Incoming } from './transport.ts';

const GUESSES_EACH = 5;

/** Whoever can read the code in the settings sits at the computer, and may become the owner. */
export class Pairing {
  readonly code = String(randomInt(100_000_000)).padStart(8, '0');
  private readonly guesses = new Map<string, number>();

  admits({ senderId, text }: Incoming): boolean {
    const guess = text.normalize('NFKC').replace(/[\s-]/g, '');
    const guesses = this.guesses.get(senderId) ?? 0;
    if (!/^\d+$/.test(guess) || guesses >= GUESSES_EACH) return false;
    if (guess !== this.code) this.guesses.set(senderId, guesses + 1);
    return guess === this.code;
  }
}
