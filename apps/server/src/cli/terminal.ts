// Reads from and writes to the terminal, in the user's language.

import { createInterface, type Interface } from 'node:readline';
import { type Localized, systemLanguage } from '@kohana/core';

const CLEAR_LINE = '\r\x1b[K';
/** Where there is no line to redraw, progress is a new line at most this often. */
const PLAIN_PROGRESS_MS = 5000;

/** A model's or a file's text must not be able to drive the terminal. */
function inert(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, '');
}

/** A Chinese input method may give full-width letters. */
export const isYes = (answer: string) => /^(y|yes|是|好|允许)$/i.test(answer.trim().normalize('NFKC'));

/** Answers go to stdout, and everything else to stderr. */
class Terminal {
  language = systemLanguage();
  readonly isInteractive = Boolean(process.stdin.isTTY && process.stderr.isTTY);
  private hasProgress = false;
  private isMidLine = false;
  private progressAt = 0;
  private reader: Interface | undefined;
  private readonly typedAhead: string[] = [];
  private onLine: ((line: string | undefined) => void) | undefined;
  private hasInputEnded = false;

  pick(text: Localized | string): string {
    return typeof text === 'string' ? text : text[this.language];
  }

  print(text: string): void {
    if (!text) return;
    this.clearProgress();
    process.stdout.write(inert(text));
    this.isMidLine = !text.endsWith('\n');
  }

  endLine(): void {
    if (this.isMidLine) this.print('\n');
  }

  tell(text: Localized | string): void {
    this.endLine();
    this.clearProgress();
    process.stderr.write(`${inert(this.pick(text))}\n`);
  }

  progress(text: Localized | string): void {
    if (this.isMidLine || this.onLine) return;
    if (process.stderr.isTTY) {
      process.stderr.write(`${CLEAR_LINE}\x1b[?7l\x1b[2m${inert(this.pick(text))}\x1b[0m\x1b[?7h`);
      this.hasProgress = true;
    } else if (Date.now() - this.progressAt >= PLAIN_PROGRESS_MS) {
      this.progressAt = Date.now();
      this.tell(text);
    }
  }

  clearProgress(): void {
    if (this.hasProgress) process.stderr.write(CLEAR_LINE);
    this.hasProgress = false;
  }

  /** The next line typed, or undefined at the end of the input or on a signal. With `fresh`, lines typed before the question do not answer it. */
  readLine(
    prompt: Localized | string,
    { fresh = false, signal }: { fresh?: boolean; signal?: AbortSignal } = {},
  ): Promise<string | undefined> {
    this.endLine();
    this.clearProgress();
    if (!fresh && this.typedAhead.length > 0) return Promise.resolve(this.typedAhead.shift());
    if (this.hasInputEnded) return Promise.resolve(undefined);
    this.reader ??= this.openReader();
    this.reader.setPrompt(this.isInteractive ? this.pick(prompt) : '');
    this.reader.prompt();
    return new Promise((resolve) => {
      const onLine = (line: string | undefined) => {
        if (this.onLine === onLine) this.onLine = undefined;
        resolve(line);
      };
      this.onLine = onLine;
      signal?.addEventListener('abort', () => onLine(undefined), { once: true });
    });
  }

  async confirm(question: Localized): Promise<boolean> {
    if (!this.isInteractive) return false;
    const answer = await this.readLine(`${this.pick(question)} [y/N] `, { fresh: true });
    return isYes(answer ?? '');
  }

  close(): void {
    this.endLine();
    this.clearProgress();
    this.reader?.close();
  }

  private openReader(): Interface {
    const reader = createInterface({ input: process.stdin, output: process.stderr, terminal: this.isInteractive });
    reader.on('line', (line) => (this.onLine ? this.onLine(line) : this.typedAhead.push(line)));
    reader.on('SIGINT', () => process.kill(process.pid, 'SIGINT'));
    reader.on('close', () => {
      this.hasInputEnded = true;
      this.onLine?.(undefined);
    });
    return reader;
  }
}

export const terminal = new Terminal();
