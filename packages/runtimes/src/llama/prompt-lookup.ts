// Prompt-lookup speculation: guesses the next tokens from an earlier place in the text.

const SHORTEST_MATCH = 3;
const LONGEST_MATCH = 32;
const LONGEST_GUESS = 15;

/**
 * Guesses the next tokens from where the latest ones stood before, so that a text being copied is checked several
 * tokens at a time. A wrong guess costs time, so one is made only on evidence, and on more of it after each miss.
 */
export class PromptLookup {
  private evidenceNeeded = SHORTEST_MATCH + 1;

  guess<Token extends number>(tokens: readonly Token[], most: number): Token[] {
    const last = tokens.length - 1;
    let best = { length: 0, at: 0 };
    for (let at = last - 1; at >= 0 && best.length < LONGEST_MATCH; at--) {
      let length = 0;
      while (length <= at && length < LONGEST_MATCH && tokens[at - length] === tokens[last - length]) length++;
      if (length > best.length) best = { length, at };
    }
    if (best.length < this.evidenceNeeded) return [];
    // With the token before them, guesses fill batches of four, the unit of llama.cpp's matrix kernels.
    const size = Math.min(most, LONGEST_GUESS, Math.max(1, best.length >> 3) * 4 - 1);
    return tokens.slice(best.at + 1, best.at + 1 + size);
  }

  learn(guessed: number, right: number): void {
    if (guessed === 0) return;
    const change = right * 2 < guessed ? 2 : -1;
    this.evidenceNeeded = Math.min(LONGEST_MATCH, Math.max(SHORTEST_MATCH, this.evidenceNeeded + change));
  }
}
