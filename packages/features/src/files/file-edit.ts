/**
 * The model's work on the lines of one file. It names one operation at a time and picks its line from the file's own,
 * so it writes only the new words, and cannot lose a line that it did not point at. Code applies them.
 */
import { foldName, foldText, keyTerms, likeliest, overlap, type Step } from '@kohana/core';
import { chanceOfFitting } from './confirm.ts';
import { linesWrittenIn } from './correct.ts';
import { broughtBy, partThatMatters } from './material.ts';
import { hasSlipped, quotedOnlyIn, swapIn, withLabelOf, withLine, withWholeLabel } from './new-line.ts';
import { occurrenceMeant, type Piece, piecesOf, replaceWords, without } from './passages.ts';
import prompt from './prompts/edit.json' with { type: 'json' };

const SHOWN_CHARACTERS = 2000;
export const MOST_OPERATIONS = 12;
const SURE_OF_EVERYWHERE = 0.2;
export const LEAST_CHANCE = 0.1;
const WORTH_CHECKING = 0.2;
const SURE_OF_LINE = 0.5;
const SURE_OF_FURTHER_LINE = 0.9;
/** How much a line counts that shares no word with the request, beside one that does. */
const UNRELATED_LINE = 0.2;
const JUST_WRITTEN_LINE = 20;
/** After one change a small model is apt to find another, and a removal is the one that costs. */
const LATER_PRIORS: Record<string, number> = { Remove: 0.4, Insert: 0.4 };
const OPERATIONS = ['Change', 'Add', 'Remove', 'Insert', 'Replace', 'Done'] as const;

/** The reading's labels that speak for each operation. */
const LABELS = {
  Change: ['edit', 'correct'],
  Replace: ['edit'],
  Add: ['add'],
  Insert: ['add'],
  Remove: ['remove', 'delete'],
  Done: ['ask'],
};

/** What was done to a file, in a form that may fit the next one. Undefined where it does not fit. */
export type Operation = (text: string) => string | undefined;

export class FileEdit {
  readonly operations: Operation[] = [];
  private readonly shown: string;
  private readonly question: string;
  /** The model's reply so far. */
  private said = '';
  private chanceOfEverywhere = 0;
  private hasPointed = false;
  private mistaken: string | undefined;

  constructor(
    private readonly step: Step,
    path: string,
    public text: string,
    private readonly request: string,
  ) {
    this.shown = partThatMatters(text, step.request, SHOWN_CHARACTERS);
    this.question = [...broughtBy(step), `File ${path}:\n${this.shown}`, `Request: ${request}`].join('\n\n');
  }

  async run(mayLeave: boolean): Promise<void> {
    while (this.operations.length < MOST_OPERATIONS) {
      const isFirst = this.operations.length === 0;
      const offered = OPERATIONS.filter((name) => {
        if (name === 'Done') return !isFirst || mayLeave;
        return name === 'Add' || this.candidates().length > 0;
      });
      const weights = await this.step.choose(prompt, this.question, offered, this.said);
      this.chanceOfEverywhere = weights[offered.indexOf('Replace')] ?? 0;
      // The reading saw the same request, and has a say in how the work begins.
      const priors = offered.map((name) =>
        isFirst
          ? LABELS[name].reduce((sum, label) => sum + this.step.probabilityOf(label), 0.7)
          : (LATER_PRIORS[name] ?? 1),
      );
      const { item: name } = likeliest(offered, weights, priors);
      const operation = name === 'Done' ? undefined : await this.operationFor(name);
      const changed = operation?.(this.text);
      if (!operation || changed === undefined || changed === this.text) return;
      this.operations.push(operation);
      this.text = changed;
    }
  }

  get mayHaveLeftSome(): boolean {
    return this.operations.length === MOST_OPERATIONS || (this.hasPointed && this.text.length > SHOWN_CHARACTERS);
  }

  /** The lines that were shown and have not been changed yet. */
  private candidates(): Piece[] {
    const shown = piecesOf(this.text).filter(({ text }) => this.shown.includes(text));
    // The line may also have been right already, so a second try keeps to those that the request mentions.
    return shown.filter(({ text }) => !this.mistaken || (text !== this.mistaken && overlap(this.request, text) > 0));
  }

  private async write(start: string): Promise<string> {
    const replyStart = this.said + start;
    const stopWhen = (text: string) => text.slice(replyStart.length).includes('\n');
    const { text, reason } = await this.step.complete(prompt, this.question, { replyStart, stopWhen, maxOutput: 600 });
    const line = reason === 'length' ? '' : (text.slice(replyStart.length).split('\n')[0] ?? '').trim();
    this.said = `${replyStart} ${line}\n`;
    return line;
  }

  /** A table's row that comes back short has lost its first cell, so the model is given that and goes on. */
  private async rewrite(old: string): Promise<string> {
    const { said } = this;
    const line = await this.write('To:');
    const firstCell = /^\|[^|]*\|(?=.*\|$)/.exec(old)?.[0];
    if (!firstCell || line.split('|').length >= old.split('|').length) return line;
    this.said = said;
    return `${firstCell} ${await this.write(`To: ${firstCell}`)}`;
  }

  /** A line, or a run of sentences in one. */
  private async point(start: string): Promise<Piece | undefined> {
    const { step, question } = this;
    // A correction is about the line that was just written, if that is still there.
    const written = step.probabilityOf('correct') >= LEAST_CHANCE ? linesWrittenIn(step.facts.last?.turn) : [];
    const candidates = this.candidates();
    const justWritten = candidates.filter(({ text }) => written.some((line) => line.includes(text)));
    const isCorrection = step.probabilityOf('correct') >= 0.5 && justWritten.length > 0 && this.operations.length === 0;
    const pieces = isCorrection ? justWritten : candidates;
    const terms = keyTerms(step.request);
    const texts = [...new Set(pieces.map(({ text }) => text))];
    const weights = await step.choose(prompt, question, texts, this.said + start);
    const priors = texts.map((text) => {
      if (justWritten.some((piece) => piece.text === text)) return JUST_WRITTEN_LINE;
      return terms.some((term) => foldText(text).includes(term)) ? 1 : UNRELATED_LINE;
    });
    const { item: likely, probability, shares } = likeliest(texts, weights, priors);
    const runnerUp = texts.find((text, at) => text !== likely && (shares[at] ?? 0) >= WORTH_CHECKING);
    let first = likely;
    // A line that the request does not mention is touched only where the model is sure of it.
    const isMentioned = priors[texts.indexOf(first)] !== UNRELATED_LINE;
    if (!isMentioned && probability < (this.operations.length > 0 ? SURE_OF_FURTHER_LINE : SURE_OF_LINE))
      return undefined;
    const needsCheck = !isMentioned && (this.operations.length > 0 || probability < SURE_OF_FURTHER_LINE);
    if (needsCheck && (await chanceOfFitting(step, { line: first })) < 0.5) {
      if (!runnerUp || (await chanceOfFitting(step, { line: runnerUp })) < 0.5) return undefined;
      first = runnerUp;
    }
    let piece = occurrenceMeant(
      this.text,
      pieces.filter(({ text }) => text === first),
      step.request,
    ) as Piece;
    for (const next of pieces.slice(pieces.indexOf(piece) + 1)) {
      if (!/^[ \t]*$/.test(this.text.slice(piece.end, next.start))) break;
      const [more = 0] = await step.choose(prompt, question, [next.text, '\n'], `${this.said}${start} ${piece.text}`);
      if (more < 0.5) break;
      piece = { start: piece.start, end: next.end, text: this.text.slice(piece.start, next.end) };
    }
    this.said += `${start} ${piece.text}\n`;
    this.hasPointed = true;
    return piece;
  }

  /** An operation on a piece: here where it is, and in another text where the same words stand once. */
  private at(piece: Piece, change: (text: string, piece: Piece) => string): Operation {
    const own = this.text;
    return (text) => {
      if (text === own) return change(text, piece);
      const [same, second] = piecesOf(text).filter((other) => other.text === piece.text);
      return same && !second ? change(text, same) : undefined;
    };
  }

  /** Where the model slipped as it copied the line, it is asked for the new words alone. */
  private async swapMeant(before: string, line: string): Promise<{ old: string; fresh: string } | undefined> {
    const { step, said } = this;
    const swap = swapIn(before, line, step.request);
    const old = quotedOnlyIn(before, line, step.request);
    if (swap || old.length < 2 || !hasSlipped(line, this.shown + step.request)) return swap;
    this.said = '';
    const fresh = await this.write(`Replace everywhere: ${old}\nWith:`);
    this.said = said;
    return fresh && fresh !== old && step.request.includes(fresh) ? { old, fresh } : undefined;
  }

  private async operationFor(name: Exclude<(typeof OPERATIONS)[number], 'Done'>): Promise<Operation | undefined> {
    if (name === 'Remove') {
      const piece = await this.point('Remove:');
      return piece && this.at(piece, without);
    }
    if (name === 'Add') {
      const [own, line] = [this.text, withWholeLabel(await this.write('Add:'), this.request)];
      if (!line || (this.operations.length > 0 && own.includes(line))) return undefined;
      const isDictated = foldName(this.step.request).includes(foldName(line));
      return (text) => (text === own || isDictated ? withLine(text, line, this.request) : undefined);
    }
    if (name === 'Replace') {
      const [old, fresh] = [await this.write('Replace everywhere:'), await this.write('With:')];
      return (text) => (old && fresh ? replaceWords(text, old, fresh) : undefined);
    }
    const { said } = this;
    const piece = await this.point(name === 'Change' ? 'Change:' : 'Insert before:');
    // What is to be added goes on a line of its own, and not into one that the request does not mention.
    if (name === 'Change' && piece && this.step.label === 'add' && overlap(this.request, piece.text) === 0) {
      this.said = said;
      return this.operationFor('Add');
    }
    const line = piece && (await (name === 'Change' ? this.rewrite(piece.text) : this.write('Line:')));
    if (!piece || !line) return undefined;
    // Having nothing to change in a line, the model shows that it pointed at the wrong one.
    if (line === piece.text && this.operations.length === 0 && !this.mistaken) {
      [this.said, this.mistaken] = [said, line];
      return this.candidates().length > 0 ? this.operationFor(name) : undefined;
    }
    // After what was asked for, a figure from nowhere is the model's own.
    const isKnown = (figure: string) => (this.shown + this.step.request).includes(figure);
    if (this.operations.length > 0 && !(line.match(/\d+/g) ?? []).every(isKnown)) return undefined;
    const swap = name === 'Change' ? await this.swapMeant(piece.text, line) : undefined;
    // A name that was wrong is wrong throughout, if the model thought of that at all.
    if (swap && this.chanceOfEverywhere >= SURE_OF_EVERYWHERE)
      return (text) => replaceWords(text, swap.old, swap.fresh);
    const changed = swap ? replaceWords(piece.text, swap.old, swap.fresh) : withLabelOf(piece.text, line, this.text);
    const fresh = name === 'Change' ? changed : `${line}\n${piece.text}`;
    return this.at(piece, (text, { start, end }) => text.slice(0, start) + fresh + text.slice(end));
  }
}
