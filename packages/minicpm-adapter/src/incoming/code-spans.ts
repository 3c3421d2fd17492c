/** Follows Markdown's code spans and fences, inside which a call is only an example. */
export class CodeSpans {
  private opener = '';
  private onOpeningLine = false;

  get inside(): boolean {
    return this.opener !== '';
  }

  /** Takes a run of backticks or tildes, and the character after it. */
  takeRun(run: string, startsLine: boolean, next: string): void {
    if (!this.inside) {
      if (run[0] === '`' || run.length >= 3) this.opener = run;
      this.onOpeningLine = true;
      return;
    }
    // Small models often close a fence at the end of its last line.
    const mayClose = startsLine || this.onOpeningLine || next === '\n' || next === '<';
    if (mayClose && (this.opener.length < 3 ? run === this.opener : run.startsWith(this.opener))) this.opener = '';
  }

  endLine(): void {
    this.onOpeningLine = false;
    if (this.opener.length < 3) this.opener = '';
  }
}
