/** llama-server sends the start that a reply was given once more, in one piece or several, before what follows it. */
export class EchoFilter {
  private held = '';

  constructor(private expected: string) {}

  /** The part of the text that is known to be new. */
  take(text: string, isLast: boolean): string {
    if (!this.expected) return text;
    this.held += text;
    if (!isLast && this.held.length < this.expected.length && this.expected.startsWith(this.held)) return '';
    const fresh = this.held.startsWith(this.expected) ? this.held.slice(this.expected.length) : this.held;
    this.expected = '';
    return fresh;
  }
}
