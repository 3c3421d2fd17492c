// Gathers many small pieces of text cheaply.

const PIECES_IN_A_BLOCK = 256;

/** Collects many short pieces. `+=` would keep every one alive as a node of a rope, for the collector to copy. */
export class TextBuffer {
  private blocks = '';
  private readonly pieces: string[] = [];
  private count = 0;

  add(piece: string): void {
    this.pieces[this.count++] = piece;
    if (this.count < PIECES_IN_A_BLOCK) return;
    this.blocks += this.pieces.join('');
    this.count = 0;
  }

  /** Returns all that was added, and starts anew. */
  take(): string {
    const text = this.blocks + this.pieces.slice(0, this.count).join('');
    this.blocks = '';
    this.count = 0;
    return text;
  }
}
