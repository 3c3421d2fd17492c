/** The model's reply about one file, as it grows: it points at the file's own lines, and writes one new line at a time. */
import {
  clausesIn,
  completeLine,
  excerptRules,
  figuresIn,
  keyTerms,
  likeliest,
  overlap,
  type Step,
  termsHeld,
} from '@kohana/core';
import { chanceOfFitting, secondLook, sureAnswer } from './confirm.ts';
import { linesWrittenIn } from './correct.ts';
import { withExactCopies, withExactNames } from './exact-copies.ts';
import { fitOfLines, type LineFit, spelledOut, termsBeside } from './line-fit.ts';
import { broughtBy, partThatMatters } from './material.ts';
import { cellNamed, headerOf, isFromOtherRows, withBars } from './new-line.ts';
import { requestFor } from './own-line.ts';
import { holdsWordOf, occurrenceMeant, type Piece, piecesOf } from './passages.ts';
import prompt from './prompts/edit.json' with { type: 'json' };
import { linesOf } from './support.ts';
import { newQuotationsIn } from './swap.ts';

export const SHOWN_CHARACTERS = 2000;
export const LEAST_CHANCE = 0.1;
export const WORTH_CHECKING = 0.2;
const SURE_OF_LINE = 0.5;
const SURE_OF_FURTHER_LINE = 0.9;
/** How much a line counts that shares no word with the request, beside one that does. */
const UNRELATED_LINE = 0.2;
/** And one whose words of the request are in other lines too, where some line has a word to itself. */
const COMMON_WORD_LINE = 0.6;
const LESSER_LINE = 0.002;
/** The model may give no chance at all to the line that the request fits best. */
const BEST_LINE_FLOOR = 0.02;
const LEAST_SHARE_QUOTED = 0.5;
const FEWEST_TELLING_WORDS = 3;
const MOST_RARE_WORDS = 2;
const JUST_WRITTEN_LINE = 20;

/** The model points at a table's first row whichever it means, so that is left out where the request speaks of another. */
function withoutHeaders(pieces: Piece[], terms: string[]): Piece[] {
  const isRule = (piece?: Piece) => /^\|[-:| ]+$/.test(piece?.text ?? '');
  const body = pieces.filter((piece, at) => !isRule(piece) && !isRule(pieces[at + 1]));
  const isMentionedRow = ({ text }: Piece) => text.startsWith('|') && holdsWordOf(terms, text);
  return body.some(isMentionedRow) ? body : pieces;
}

/** What was done to a file, in a form that may fit the next one. Undefined where it does not fit. */
export type Operation = (text: string) => string | undefined;

export class EditReply {
  readonly shown: string;
  /** The reply so far. */
  said = '';
  /** Code has found all the lines of a sort, so none that the request does not mention is left to find. */
  isSettled = false;
  /** Code has done all that was asked. */
  isFinished = false;
  /** The lines that the model pointed at, and then had nothing to change in. */
  readonly mistaken: string[] = [];
  /** The file's text with the changes so far. */
  text: string;
  private readonly question: string;
  private readonly fit: LineFit;
  private hasPointed = false;

  constructor(
    private readonly step: Step,
    private readonly path: string,
    private readonly original: string,
    private readonly request: string,
  ) {
    this.text = original;
    this.shown = partThatMatters(original, step.request, SHOWN_CHARACTERS);
    this.fit = fitOfLines(this.shown, request, path);
    this.question = [...broughtBy(step), `File ${path}:\n${this.shown}`, `Request: ${request}`].join('\n\n');
  }

  get hasChanged(): boolean {
    return this.text !== this.original;
  }

  get hasSeenOnlyPart(): boolean {
    return this.hasPointed && this.text.length > SHOWN_CHARACTERS;
  }

  private lineOf({ start }: Piece): string {
    return this.text
      .slice(this.text.lastIndexOf('\n', start) + 1)
      .split('\n', 1)
      .join()
      .trim();
  }

  /** Another line has all that the request says of this piece's, and more. */
  isLesser(piece: Piece): boolean {
    return this.fit.lesser.has(this.lineOf(piece));
  }

  /** The request says of this piece's line only what it says of one that has been taken out or changed. */
  isTwinOfDone(piece: Piece): boolean {
    const [terms, left] = [termsBeside(this.path, this.request), linesOf(this.text)];
    const heldBy = (line: string) => this.fit.best.get(line) ?? termsHeld(terms, line);
    const own = heldBy(this.lineOf(piece));
    const done = linesOf(this.shown).filter((line) => !left.includes(line));
    return own.length > 0 && done.some((line) => own.every((term) => heldBy(line).includes(term)));
  }

  /** The probability of each choice, as what comes after `start`. */
  weigh(choices: string[], start = ''): Promise<number[]> {
    return this.step.choose(prompt, this.question, choices, this.said + start);
  }

  /** An operation on a piece: here where it is, and in another text where the same words stand once. */
  at(piece: Piece, change: (text: string, piece: Piece) => string): Operation {
    const own = this.text;
    return (text) => {
      if (text === own) return change(text, piece);
      const [same, second] = piecesOf(text).filter((other) => other.text === piece.text);
      return same && !second ? change(text, same) : undefined;
    };
  }

  /** The lines that were shown and have not been changed yet. */
  candidates(): Piece[] {
    const shown = piecesOf(this.text).filter(({ text }) => this.shown.includes(text));
    // The line may also have been right already, so a second try keeps to those that the request mentions.
    return shown.filter(
      ({ text }) => this.mistaken.length === 0 || (!this.mistaken.includes(text) && overlap(this.request, text) > 0),
    );
  }

  /** The lines that the last turn wrote, where the message is likely enough to correct it. */
  corrected(leastChance = 0.5): Piece[] {
    const { step } = this;
    const written = step.probabilityOf('correct') >= leastChance ? linesWrittenIn(step.facts.last?.turn) : [];
    // What has been taken back is no longer there.
    const standing = written.filter((line) => this.original.includes(line));
    return this.candidates().filter(({ text }) => standing.some((line) => line.includes(text)));
  }

  async write(start: string, grammar?: string, request = this.request): Promise<string> {
    const replyStart = this.said + start;
    const question = this.question.slice(0, -this.request.length) + request;
    const line = await completeLine(this.step, prompt, question, { replyStart, maxOutput: 600, grammar });
    this.said = `${replyStart} ${line}\n`;
    const seen = `${this.shown}\n${this.request}`;
    return withExactNames(withExactCopies(line, seen, this.request), seen, this.request);
  }

  /**
   * A table's row that comes back short has lost its first cell, and the model may also write the new words over the
   * cell or label by which the request finds the line. It is then given that, and goes on.
   */
  async rewrite(old: string): Promise<string> {
    const { said, step, request } = this;
    const others = piecesOf(this.shown).flatMap(({ text }) => (old.includes(text) ? [] : text));
    const line = withBars(await this.write('To:', undefined, requestFor(old, others, request)), old);
    const [cells, written] = [old.split('|'), line.split('|')];
    const isCopied = isFromOtherRows(old, line, this.text, request);
    const at = cellNamed(old, this.text, request) ?? (isCopied ? await this.cellMeant(old) : undefined);
    // The request names the column, and the model has written over a cell by which it finds the row, or another beside it.
    const isOverKey = cells.some(
      (cell, one) => one < (at ?? 0) && cell !== written[one] && request.includes(cell.trim()),
    );
    const isFigure = (cell = '') => /^\W*[\d.,]+\W*$/.test(cell);
    const isBeside =
      isFigure(cells[at ?? 0]) &&
      cells[at ?? 0] === written[at ?? 0] &&
      written.some((cell, one) => cell !== cells[one] && isFigure(cell));
    if (at && (isOverKey || isBeside || isCopied || written.length < cells.length)) {
      const head = `${cells.slice(0, at).join('|')}|`;
      this.said = said;
      const cell = await this.write(`To: ${head}`, `root ::= " " excerpt " |\\n"\n${excerptRules(request)}`);
      const row = `${head} ${cell}${cells.slice(at + 1).join('|')}`;
      this.said = `${said}To: ${row}\n`;
      return row;
    }
    // Beside the column that is named, one that had the same words may have been given the new ones too.
    const isTwin = (cell: string, one: number) => at && one !== at && cell !== cells[one] && cell === written[at];
    if (written.length === cells.length && written.some(isTwin))
      return written.map((cell, one) => (isTwin(cell, one) ? cells[one] : cell)).join('|');
    const [start = '', key = ''] = /^\| *([^|]*?) *\|(?=.*\|$)/.exec(old) ?? /^([^\d:：]{1,30})[:：]/.exec(old) ?? [];
    const isShort = start.startsWith('|') && line.split('|').length < old.split('|').length;
    // A correction is shown with the message that gave the wrong label, which it may be about.
    const isOverwritten =
      !(request.includes('\n') && !step.turn.text.includes(key)) &&
      key !== '' &&
      request.includes(key) &&
      !line.includes(key) &&
      line.endsWith(old.slice(start.length));
    const question = `Is ${key} itself renamed, or given something new?`;
    if (!isShort && !(isOverwritten && (await secondLook(step, question, ['given', 'renamed'])) >= 0.5)) return line;
    this.said = said;
    return start + (/^\s/.test(old.slice(start.length)) ? ' ' : '') + (await this.write(`To: ${start}`));
  }

  /** Asked with the row's other cells out of view, which the model would copy. */
  private async cellMeant(row: string): Promise<number | undefined> {
    const header = headerOf(row, this.text);
    const names = header.slice(2, -1);
    const name = await sureAnswer(this.step, `Which is to be changed: ${names.join(', ')}?`, names);
    return name ? header.indexOf(name) : undefined;
  }

  /** The model may want to begin in the middle of a line, and its choice among their starts then says nothing. */
  private async quotedLine(start: string, texts: string[], priors: number[]): Promise<string | undefined> {
    const words = await completeLine(this.step, prompt, this.question, {
      replyStart: this.said + start,
      maxOutput: 120,
    });
    const shares = texts.map((text) => overlap(words, text));
    const best = Math.max(...shares);
    if (best < LEAST_SHARE_QUOTED || texts.some((text) => text.startsWith(words))) return undefined;
    return likeliest(
      texts,
      shares.map((share) => Number(share === best)),
      priors,
    ).item;
  }

  /** With `isField`, a clause that reads as a change by itself is enough: the model does not see that a song is a "programme". */
  private async fitsAny(requests: string[], line: string, isField: boolean): Promise<boolean> {
    const { step } = this;
    for (const request of requests.toReversed()) {
      if ((await chanceOfFitting({ ...step, request }, { line })) >= 0.5) return true;
      if (isField && (await step.readClause(request))('edit') >= SURE_OF_FURTHER_LINE) return true;
    }
    return false;
  }

  /** A line, or a run of sentences in one. */
  async point(start: string): Promise<Piece | undefined> {
    const { step, question } = this;
    const justWritten = this.corrected(LEAST_CHANCE);
    const isCorrection = this.corrected().length > 0 && !this.hasChanged;
    // The words by which the request names the file speak for a line only where no others do.
    const terms =
      this.hasChanged || this.fit.best.size > 0 ? termsBeside(this.path, step.request) : keyTerms(step.request);
    const pieces = withoutHeaders(isCorrection ? justWritten : this.candidates(), terms);
    const texts = [...new Set(pieces.map(({ text }) => text))];
    const weights = (await step.choose(prompt, question, texts, this.said + start)).map((weight, at) => {
      const isBest = (this.fit.best.get(texts[at] ?? '')?.length ?? 0) > 1 && !this.hasChanged;
      return weight + (isBest ? BEST_LINE_FLOOR / this.fit.best.size : 0);
    });
    // Several words that only one line has tell more than the model's choice among like lines.
    const rare = terms.filter((term) => texts.filter((text) => holdsWordOf([term], text)).length === 1);
    // A new figure is for a line that has one, though the request has other words for that line.
    const hasFigure = (text: string) => /\d/.test(text);
    const isFigureLeft =
      start === 'Change:' &&
      texts.filter(hasFigure).length === 1 &&
      figuresIn(this.request).some((figure) => !figuresIn(this.text).includes(figure));
    const priors = texts.map((text) => {
      if (justWritten.some((piece) => piece.text === text)) return JUST_WRITTEN_LINE;
      if (pieces.every((piece) => piece.text !== text || this.isLesser(piece))) return LESSER_LINE;
      const held = termsHeld(terms, spelledOut(text));
      const own = held.filter((term) => rare.includes(term));
      // Two words of one cell, as in "Mr Achebe", tell no more than one. Chinese terms overlap, so there more is a longer match.
      const isOfCells = text.startsWith('|') && !/\p{sc=Han}/u.test(own.join(''));
      const count = isOfCells ? text.split('|').filter((cell) => holdsWordOf(own, cell)).length : own.length;
      if (held.length === 0 && isFigureLeft && hasFigure(text)) return COMMON_WORD_LINE;
      if (held.length > 0 && own.length === 0 && rare.length > 0) return COMMON_WORD_LINE;
      return held.length > 0 ? Math.max(1, Math.min(MOST_RARE_WORDS, count) ** 3) : UNRELATED_LINE;
    });
    // The words of a new title are in the text below it too, and say nothing of the line.
    const isRetitled =
      /^# /.test(texts[0] ?? '') &&
      (weights[0] ?? 0) >= SURE_OF_FURTHER_LINE &&
      newQuotationsIn(this.request, this.text).length > 0;
    if (isRetitled && start === 'Change:' && !this.hasChanged) priors[0] = JUST_WRITTEN_LINE;
    const weighed = likeliest(texts, weights, priors);
    const isAtOdds =
      weighed.probability < SURE_OF_FURTHER_LINE &&
      !this.hasChanged &&
      priors[texts.indexOf(weighed.item)] === UNRELATED_LINE &&
      Math.max(...priors) >= 1;
    const quoted = isAtOdds ? await this.quotedLine(start, texts, priors) : undefined;
    const { item: likely, probability, shares } = quoted ? { item: quoted, probability: 1, shares: [] } : weighed;
    const runnerUp = texts.find((text, at) => text !== likely && (shares[at] ?? 0) >= WORTH_CHECKING);
    let first = likely;
    if (start === 'Remove:' && this.hasChanged && priors[texts.indexOf(first)] === LESSER_LINE) return undefined;
    // A line that the request does not mention is touched only where the model is sure of it.
    const isMentioned = priors[texts.indexOf(first)] !== UNRELATED_LINE;
    if (!isMentioned && this.isSettled) return undefined;
    if (!isMentioned && probability < (this.hasChanged ? SURE_OF_FURTHER_LINE : SURE_OF_LINE)) return undefined;
    const passesOver = start === 'Remove:' && texts.some((text) => holdsWordOf(terms, text));
    // An entry such as "Place: the hall" is often meant by a request that names neither its label nor its old value.
    const isField = start === 'Change:' && probability >= SURE_OF_LINE && /^[^\d:：]{1,12}[:：]/.test(first);
    const needsCheck =
      !isMentioned && (this.hasChanged || (!isField && (probability < SURE_OF_FURTHER_LINE || passesOver)));
    // A later clause that has no word of the text describes its line, and is asked about by itself.
    const describing = clausesIn(this.hasChanged ? this.request : '')
      .slice(1)
      .filter((one) => overlap(one, this.text) === 0);
    if (
      needsCheck &&
      !(await this.fitsAny(
        describing.length > 0 ? describing.slice(-2) : [step.request],
        first,
        isField && describing.length > 0,
      ))
    ) {
      // The line that has most of the request's words is tried, and the model may still find nothing to change in it.
      const counts = texts.map((text) => termsHeld(terms, text).length);
      const most = Math.max(FEWEST_TELLING_WORDS, ...counts.slice(1));
      const spoken = start === 'Change:' && !this.hasChanged ? texts[counts.indexOf(most, 1)] : undefined;
      const fits = runnerUp && (await chanceOfFitting(step, { line: runnerUp })) >= 0.5;
      const other = fits ? runnerUp : spoken;
      if (!other) return undefined;
      first = other;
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
}
