// Estimates token counts for an endpoint, and corrects itself from the server's usage figures.

import { estimateTokens } from '@kohana/core';

const WIDE = /[\u2e80-\uffff]/g;
/** In a shorter prompt, the server's own wrapping outweighs the text. */
const SHORTEST_LESSON = 200;

function weigh(text: string) {
  const narrow = text.replace(WIDE, '');
  return { wide: text.length - narrow.length, narrow: estimateTokens(narrow) };
}

/** Token counts for a model whose tokenizer is elsewhere. CJK and other text each learn their own rate from usage. */
export class TokenEstimate {
  private wideRate = 1;
  private narrowRate = 1;

  count(text: string): number {
    const { wide, narrow } = weigh(text);
    return Math.ceil(wide * this.wideRate + narrow * this.narrowRate);
  }

  learn(prompt: string, reported: number): void {
    const { wide, narrow } = weigh(prompt);
    const plain = wide + narrow;
    // A figure far from any tokenizer's comes from a server that cut the prompt, or leaves out what it cached.
    if (plain < SHORTEST_LESSON || reported < plain * 0.4 || reported > plain * 4) return;
    const error = reported - (wide * this.wideRate + narrow * this.narrowRate);
    // Too low a count overflows the window, so the rates rise at once and fall by halves.
    const step = (error > 0 ? error : error / 2) / (wide ** 2 + narrow ** 2);
    this.wideRate = Math.max(0.6, this.wideRate + step * wide);
    this.narrowRate = Math.max(0.75, this.narrowRate + step * narrow);
  }
}
