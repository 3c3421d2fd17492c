/**
 * The model's work on the lines of one file. It names one operation at a time and picks its line from the file's own,
 * so it writes only the new words, and cannot lose a line that it did not point at. Code applies them.
 */
import { parse } from 'node:path/posix';
import {
  clausesIn,
  excerptRules,
  figuresIn,
  foldName,
  likeliest,
  overlap,
  quotationsIn,
  type Step,
  termsHeld,
} from '@kohana/core';
import { lineToAdd, lineWithOtherFigure, listJoinedBy, placeFor } from './addition.ts';
import { secondLook, sureAnswer } from './confirm.ts';
import { EditReply, LEAST_CHANCE, type Operation, WORTH_CHECKING } from './edit-reply.ts';
import { readsAsEverywhere } from './leanings.ts';
import { isAddition, isStrayChange } from './line-change.ts';
import { termsBeside } from './line-fit.ts';
import {
  lineLabelledLike,
  shiftIn,
  withDayCorrected,
  withLabelOf,
  withMarkerOf,
  withMonth,
  withOtherCells,
  withOtherFields,
  withOtherFigures,
  withOtherWords,
  withOwnCells,
  withTitleQuoted,
  wordsAppended,
} from './new-line.ts';
import { lineMeant } from './own-line.ts';
import { holdsWordOf, type Piece, replaceWords, without } from './passages.ts';
import { withLine, withSection } from './place.ts';
import { removal } from './removal.ts';
import { asName, isNameRespelt, nameSpelledOut } from './respelling.ts';
import { totalMoved, withShiftWorkedOut } from './shift.ts';
import { clausesLeft, isIdleChange, linesOf } from './support.ts';
import { changedWords, hasSlipped, isGivenIn, isRespelling, quotedOnlyIn, swapIn, withUnit } from './swap.ts';

export const MOST_OPERATIONS = 12;
const SURE_OF_EVERYWHERE = 0.2;
const SURE_OF_END = 0.6;
const SURE_OF_REMOVAL = 0.9;
const SURE_OF_CLAUSE = 0.7;
const SURE_OF_CHANGE = 0.95;
const PLAIN_REMOVAL = 10;
const LIKELY = 0.5;
const LEAST_SHARE_GIVEN = 0.6;
const LEAST_LEAD = 0.4;
const SURE_OF_OTHER_PLACES = 0.85;
/** After one change a small model is apt to find another, and a removal is the one that costs. */
const LATER_PRIORS: Record<string, number> = { Remove: 0.4, Add: 0.3 };
const LONGEST_ENTRY = 30;
const TICKED_LIST = 0.15;
const OPERATIONS = ['Change', 'Add', 'Remove', 'Replace', 'Done'] as const;
type OperationName = (typeof OPERATIONS)[number];

/** The reading's labels that speak for each operation. */
const LABELS = {
  Change: ['edit', 'correct'],
  Replace: ['edit'],
  Add: ['add'],
  Remove: ['remove', 'delete'],
  Done: ['ask'],
};

const METHODS = { Change: 'change', Add: 'add', Remove: 'remove', Replace: 'replace' } as const;

export class FileEdit {
  readonly operations: Operation[] = [];
  readonly added: string[] = [];
  /** At the start, no operation stood out. */
  wasAtLoss = false;
  private readonly reply: EditReply;
  /** The text after code mended a name in it. */
  private respelt?: string;
  private shift = 0;
  private thoughtOfRemoving = false;
  private chances: Record<string, number> = {};

  constructor(
    private readonly step: Step,
    private readonly path: string,
    private readonly original: string,
    private readonly request: string,
  ) {
    this.reply = new EditReply(step, path, original, request);
  }

  get text(): string {
    return this.reply.text;
  }

  /** The request's words, less those by which it names the file. */
  private get ownTerms(): string[] {
    return termsBeside(this.path, this.request);
  }

  /** With `mayLeave` the file may need no change. `only` limits it to new lines, or to its old ones. */
  async run({ mayLeave, only }: { mayLeave: boolean; only?: 'new' | 'old' }): Promise<void> {
    while (this.operations.length < MOST_OPERATIONS && !this.reply.isFinished) {
      const isFirst = this.operations.length === 0;
      const isPlainRemoval = isFirst && !mayLeave && this.step.probabilityOf('remove') >= SURE_OF_REMOVAL;
      const offered = OPERATIONS.filter((name) => {
        if (name === 'Done') return !isFirst || mayLeave;
        if (name === 'Add' && isPlainRemoval && only !== 'new') return false;
        // Both messages are in view, and the first has been done.
        if (name === 'Add' && isFirst && this.reply.corrected().length > 0) return false;
        return name === 'Add' ? only !== 'old' : only !== 'new' && this.reply.candidates().length > 0;
      });
      if (offered.length === 0) return;
      const weights = await this.reply.weigh(offered);
      this.chances = Object.fromEntries(offered.map((name, at) => [name, weights[at] ?? 0]));
      if (isFirst) this.wasAtLoss = Math.max(...weights) < LEAST_LEAD;
      if (isFirst && this.step.label === 'add') this.thoughtOfRemoving = (this.chances.Remove ?? 0) >= LEAST_CHANCE;
      // The reading saw the same request, and has a say in how the work begins.
      const priors = offered.map((name) =>
        isFirst
          ? LABELS[name].reduce((sum, label) => sum + this.step.probabilityOf(label), 0.7)
          : (LATER_PRIORS[name] ?? 1),
      );
      // In a list whose items are ticked off, one that is done is more likely ticked than removed.
      const isTicked = (name: string) => name === 'Remove' && /\[x\]/i.test(this.text) && this.text.includes('[ ]');
      const { item: first } = likeliest(
        offered,
        weights,
        offered.map(
          (one, at) =>
            (priors[at] ?? 1) * (isTicked(one) ? TICKED_LIST : one === 'Remove' && isPlainRemoval ? PLAIN_REMOVAL : 1),
        ),
      );
      const name = isFirst || first === 'Done' ? first : await this.ofClauseLeft(first, offered);
      let made = name === 'Done' ? undefined : await this.attempt(name);
      const other = name === 'Remove' || (name === 'Replace' && this.step.label !== 'add') ? 'Change' : 'Add';
      const isWorthTrying =
        (this.chances[other] ?? 0) >= LEAST_CHANCE && (other === 'Change' || this.step.label === 'add');
      if (!made && isFirst && name !== 'Done' && name !== other && isWorthTrying) made = await this.attempt(other);
      // The model's own wish to add a line was outweighed, and the change that won came to nothing.
      if (!made && !isFirst && name === 'Change' && (this.chances.Add ?? 0) >= SURE_OF_END)
        made = await this.attempt('Add');
      if (!made) return;
      const { operation, changed } = made;
      this.operations.push(operation);
      this.reply.text = changed;
    }
  }

  /** The model tends to do again what it did first, so a later clause that nothing was done for is read by itself. */
  private async ofClauseLeft(own: OperationName, offered: OperationName[]): Promise<OperationName> {
    const [clause] = clausesLeft(this.request, this.original, this.text);
    if (!clause) return own;
    const chanceOf = await this.step.readClause(clause);
    const isSure = (name: OperationName) =>
      LABELS[name].reduce((sum, label) => sum + chanceOf(label), 0) >= SURE_OF_CLAUSE;
    const isPossible = (name: OperationName) => offered.includes(name) && (this.chances[name] ?? 0) >= LEAST_CHANCE / 2;
    return (['Add', 'Remove'] as const).find((name) => isPossible(name) && isSure(name)) ?? own;
  }

  /** Nothing where the model's answers change nothing. They are then taken back. */
  private async attempt(name: keyof typeof METHODS): Promise<{ operation: Operation; changed: string } | undefined> {
    const { said } = this.reply;
    const operation = await this[METHODS[name]]();
    const changed = operation?.(this.text);
    if (operation && changed !== undefined && changed !== this.text) return { operation, changed };
    this.reply.said = said;
    return undefined;
  }

  /** The model stopped, but was in two minds about it. */
  get mayBeUnfinished(): boolean {
    return (
      !this.isSettled &&
      this.operations.length > 0 &&
      (this.thoughtOfRemoving || (this.chances.Done ?? 1) < SURE_OF_END)
    );
  }

  /** Code found the lines, and not the model alone. */
  private get isSettled(): boolean {
    return this.reply.isSettled || this.reply.isFinished;
  }

  /** Lines that code found for removal need no check, nor does a name that it mended. Any new words beside those do. */
  get isCodesOwn(): boolean {
    const isRemoval = this.isSettled && linesOf(this.text).every((line) => this.original.includes(line));
    return isRemoval || (this.operations.length === 1 && this.text === this.respelt);
  }

  get mayHaveLeftSome(): boolean {
    return this.operations.length === MOST_OPERATIONS || this.reply.hasSeenOnlyPart;
  }

  /** Where the model slipped as it copied the line, it is asked for the new words alone. */
  private async swapMeant(before: string, line: string): Promise<{ old: string; fresh: string } | undefined> {
    const { step } = this;
    const { said } = this.reply;
    const swap = swapIn(before, line, step.request);
    const old = quotedOnlyIn(before, line, step.request);
    if (swap || old.length < 2 || !hasSlipped(line, this.reply.shown + step.request)) return swap;
    this.reply.said = '';
    const fresh = await this.reply.write(`Replace everywhere: ${old}\nWith:`);
    this.reply.said = said;
    return fresh && fresh !== old && step.request.includes(fresh) ? { old, fresh } : undefined;
  }

  private remove(): Promise<Operation | undefined> {
    return removal(this.step, this.reply);
  }

  private async add(): Promise<Operation | undefined> {
    const { request } = this;
    const { said, text: own } = this.reply;
    const line = await lineToAdd(this.reply, request, this.operations.length === 0);
    if (
      !line ||
      (this.operations.length > 0 && own.includes(line)) ||
      (this.step.label !== 'add' && own.split('\n').includes(line))
    )
      return undefined;
    // After what was asked for, the model may add a remark of its own.
    if (
      this.operations.length > 0 &&
      this.added.length === 0 &&
      overlap(line, request) < LEAST_SHARE_GIVEN &&
      !/\d/.test(line)
    )
      return undefined;
    // "The board is out of date" is said of the file, and not to be written in it.
    if (
      this.step.label !== 'add' &&
      request.includes(line) &&
      overlap(parse(this.path).name, line) === 1 &&
      this.operations.length > 0
    )
      return undefined;
    // An open item of a checklist that is written again with a remark has been done.
    const open = this.reply.candidates().find(({ text }) => text.includes('[ ] ') && line.startsWith(text));
    if (open && this.step.label !== 'add') {
      this.reply.said = `${said}Change: ${open.text}\nTo: ${open.text.replace('[ ]', '[x]')}\n`;
      return this.replacing(open, open.text.replace('[ ]', '[x]'));
    }
    // "Snacks: Dana" beside "Snacks: nobody" is that line, changed. With a figure it is more likely a ledger's entry.
    const labelled = lineLabelledLike(line, own);
    const twin = this.reply.candidates().find(({ text }) => text === labelled);
    const isLonger = twin && line.startsWith(twin.text) && line !== twin.text;
    if (twin && (isLonger || (!/\d/.test(line) && (this.chances.Change ?? 0) >= LEAST_CHANCE))) {
      this.reply.said = `${said}Change: ${twin.text}\n`;
      return this.replacing(twin, isLonger ? line : await this.reply.write('To:'));
    }
    // So is a line that differs from an old one in its figure alone, where a change was about as likely.
    const same = lineWithOtherFigure(line, this.reply.candidates());
    if (same && this.step.label === 'edit' && (this.chances.Change ?? 0) >= WORTH_CHECKING) {
      this.reply.said = `${said}Change: ${same.text}\nTo: ${line}\n`;
      return this.replacing(same, line);
    }
    const list = listJoinedBy(line, this.reply.candidates(), request);
    if (list) {
      this.reply.said = `${said}Change: ${list.piece.text}\nTo: ${list.line}\n`;
      return this.replacing(list.piece, list.line);
    }
    const [title, second] = this.added;
    if (title && !second && withSection(own, title, line)) {
      this.reply.said += `Place: after ${title}\n`;
      this.added.push(line);
      return (text) => withSection(text, title, line);
    }
    const place = await placeFor(this.step, this.reply, request, line, this.ownTerms);
    this.added.push(line);
    const isDictated = foldName(this.step.request).includes(foldName(line));
    return (text) => (text === own || isDictated ? withLine(text, line, place) : undefined);
  }

  private async replace(): Promise<Operation> {
    const { reply } = this;
    const { said } = reply;
    let old = await reply.write('Replace everywhere:');
    // The model may spell a name in another script, and is then held to the request's words.
    const grammar = this.text.includes(old) ? undefined : `root ::= " " excerpt "\\n"\n${excerptRules(this.request)}`;
    if (grammar) {
      reply.said = said;
      old = await reply.write('Replace everywhere:', grammar);
    }
    const fresh = await reply.write('With:', grammar);
    // It may copy the words with the label that they first stand under.
    const [, label = '', value = ''] = /^([^:：]+)[:：] ?(.+)/.exec(old) ?? [];
    if (value && this.request.includes(value) && !fresh.includes(label) && !this.request.includes(old)) old = value;
    // Or it replaces a label by that label and the new value.
    const field = reply.candidates().find(({ text }) => /^[:：]/.test(text.replace(old, '')) && text.startsWith(old));
    if (field && fresh.startsWith(field.text.slice(0, old.length + 1))) old = field.text;
    // After what was asked for, the model may swap words of its own choosing for some of the request's reason.
    const isOwn =
      this.operations.length > 0 && overlap(old, this.request) === 0 && (this.chances.Replace ?? 0) < LIKELY;
    // Or it takes words for the old ones only because the new ones are like them.
    const isEcho =
      overlap(old, fresh) > 0 &&
      overlap(old, this.request.replace(fresh, ' ')) === 0 &&
      (this.chances.Change ?? 0) >= WORTH_CHECKING &&
      !this.request.includes(old);
    return (text) => (old && fresh && !isOwn && !isEcho ? replaceWords(text, old, fresh) : undefined);
  }

  private replacing(piece: Piece, line: string): Operation | undefined {
    const [{ request, text: whole }, old] = [this, piece.text];
    const held = [withMonth, withOtherFigures, withOtherFields, withOtherWords, withOtherCells].reduce(
      (written, mend) => mend(old, written, request),
      line,
    );
    const fresh = withMarkerOf(old, withLabelOf(old, withOwnCells(old, held, whole, request), whole));
    return line
      ? this.reply.at(piece, (text, { start, end }) => text.slice(0, start) + fresh + text.slice(end))
      : undefined;
  }

  /** Where the old words stand in other lines too. If the request sets this line apart from those, the model must be sure. */
  private async isForEveryPlace(
    piece: Piece,
    { old, fresh }: { old: string; fresh: string },
    pointed: Piece,
  ): Promise<boolean> {
    if (
      old.length < 2 ||
      !/\p{L}/u.test(old) ||
      !fresh ||
      !(isGivenIn(fresh, this.request) || (isNameRespelt({ old, fresh }) && this.request.includes(fresh.charAt(1))))
    )
      return false;
    const others = this.reply
      .candidates()
      .filter(({ start, text }) => start !== piece.start && replaceWords(text, old, '') !== text);
    const own = termsHeld(this.ownTerms, piece.text.replace(old, ' '));
    if (others.length === 0) return false;
    if (
      isRespelling(
        old,
        fresh,
        this.request,
        others.map(({ text }) => text),
      )
    )
      return true;
    // The model that points at one of the lines and writes another has not told them apart.
    const isMixedUp = pointed !== piece && pointed.text.includes(old);
    const isSetApart =
      !isMixedUp &&
      others.every((other) => this.reply.isLesser(other) || termsHeld(own, other.text).length < own.length);
    // One field of a form, or a short word that the request does not quote, may stand elsewhere for another reason.
    if (isSetApart && (/[:：]/.test(piece.text) || (old.length < 4 && !this.request.includes(old)))) return false;
    if (!isSetApart && (this.chances.Replace ?? 0) >= SURE_OF_EVERYWHERE) return true;
    // The model that passes over the first place for a later one has seen a reason.
    const isFirst = isMixedUp || others.every(({ start }) => start > piece.start);
    const mayBeAll = !piece.text.startsWith('|') && (isFirst || !isSetApart);
    const isUsual = isFirst && own.length === 0 && isGivenIn(old, this.request);
    if (mayBeAll && (await readsAsEverywhere(this.request, isUsual))) return true;
    const question = `Is ${old} to become ${fresh} in all places, or in one?`;
    const chance = await secondLook(this.step, question, ['all', 'one'], { path: this.path });
    return chance >= (isSetApart ? SURE_OF_OTHER_PLACES : LIKELY);
  }

  /** A whole sentence after a line that is none, such as "Place: the hall", always is. */
  private async isOwnLine({ text, end }: Piece, added: string): Promise<boolean> {
    const isSentence = (words: string) => /[。.!！]$/.test(words);
    if (!/^[ \t]*(?:\n|$)/.test(this.text.slice(end))) return false;
    // So are quoted words in a list that has one entry to a line.
    if (!isSentence(added)) return quotationsIn(this.request).includes(added) && !/[,，、;；]/.test(this.text);
    if (!isSentence(text)) return this.step.label === 'add';
    const answer = await sureAnswer(this.step, 'Does it go on a line of its own, or in the same line?', [
      'own',
      'same',
    ]);
    return answer !== 'same';
  }

  private async change(): Promise<Operation | undefined> {
    const { step } = this;
    const { said } = this.reply;
    const addInstead = () => {
      this.reply.said = said;
      return this.add();
    };
    const pointed = await this.reply.point('Change:');
    const name = pointed && (await nameSpelledOut({ ...step, request: this.request }, this.text, pointed.text));
    if (name) {
      this.respelt = replaceWords(this.text, name.old, name.fresh);
      this.reply.said += `To: ${pointed.text.replaceAll(name.old, name.fresh)}\n`;
      this.reply.isSettled = true;
      return (text) => replaceWords(text, name.old, name.fresh);
    }
    // What is to be added goes on a line of its own, and not into one that the request does not mention.
    const isOnlyAddition =
      step.label === 'add' && ((this.chances.Change ?? 0) < SURE_OF_CHANGE || clausesIn(this.request).length < 2);
    if (pointed && isOnlyAddition && overlap(this.request, pointed.text) === 0) return addInstead();
    let line = pointed && (await this.reply.rewrite(pointed.text));
    // A line of the request's that is changed to nothing is to go.
    if (pointed && !line && !this.reply.isLesser(pointed) && holdsWordOf(this.ownTerms, pointed.text)) {
      this.reply.said = `${said}Remove: ${pointed.text}\n`;
      return this.reply.at(pointed, without);
    }
    if (!pointed || !line) return undefined;
    line = withTitleQuoted(pointed.text, line, this.text, this.request);
    if (this.reply.corrected().some(({ text }) => text === pointed.text))
      line = withDayCorrected(pointed.text, line, step.turn.text);
    const isGiven = figuresIn(line)
      .slice(-1)
      .some((figure) => figuresIn(this.request).includes(figure));
    line =
      (!isGiven && totalMoved(this.original, pointed.text, this.shift)) ||
      withShiftWorkedOut(pointed.text, line, this.request);
    const piece = lineMeant(pointed, line, this.reply.candidates(), this.request);
    const { mistaken } = this.reply;
    const change = { old: piece.text, line, text: this.text, path: this.path, request: this.request };
    // Having nothing to change in a line, the model shows that it pointed at the wrong one.
    const isAmiss = isStrayChange(change) ? mistaken.length < 2 : line === piece.text && mistaken.length === 0;
    if (this.operations.length === 0 && isAmiss) {
      this.reply.said = said;
      mistaken.push(piece.text);
      return this.reply.candidates().length > 0 ? this.change() : undefined;
    }
    if (isAddition(change, (this.chances.Add ?? 0) >= LEAST_CHANCE)) return addInstead();
    // News of an open item is written into it, where the others are ticked.
    if (step.label === 'remove' && line.includes('[ ] ') && /\[x\]/i.test(this.text))
      line = piece.text.replace('[ ]', '[x]');
    const added = wordsAppended(piece.text, line, step.request);
    if (added) {
      // Dictated words that are hung on to a line of which the request says nothing are a line of their own.
      if (
        !holdsWordOf(this.ownTerms, piece.text) &&
        (step.label === 'add' || (this.chances.Add ?? 0) >= WORTH_CHECKING)
      )
        return addInstead();
      // The model may run a dictated sentence into the old one, whose full stop is then lost.
      const isRunOn = !line.startsWith(piece.text) && /[。.]$/.test(added) && (this.chances.Add ?? 0) >= WORTH_CHECKING;
      if ((isRunOn && this.text.split('\n').includes(piece.text)) || (await this.isOwnLine(piece, added)))
        return this.replacing(piece, `${piece.text}\n${added}`);
    }
    return this.isUnasked(piece.text, line) ? undefined : this.changing(piece, line, pointed);
  }

  /** After what was asked for, the model goes on to changes of its own. */
  private isUnasked(old: string, line: string): boolean {
    const { request } = this.step;
    if (this.added.some((one) => line.includes(one))) return true;
    if (this.operations.length === 0) return false;
    // A figure from nowhere is one, though not a total that moves by as much as the last figure did.
    const shift = shiftIn(old, line);
    const isKnown = (line.match(/\d+/g) ?? []).every((figure) => (this.reply.shown + request).includes(figure));
    if (!isKnown && (!shift || shift !== this.shift)) return true;
    // Nor does a further line lose the name that it starts with, where the request has no word of that.
    const [name = ''] = /\p{L}{2,}(?=[ :：|])/u.exec(old) ?? [];
    const isNameLost = old.length <= LONGEST_ENTRY && !line.includes(name) && overlap(name, request) === 0;
    return isNameLost || isIdleChange(old, line, request);
  }

  /** The change of that line, or of its old words wherever they stand. */
  private async changing(piece: Piece, written: string, pointed: Piece): Promise<Operation | undefined> {
    this.shift = shiftIn(piece.text, written);
    const swap = await this.swapMeant(piece.text, written);
    // A name that was wrong is wrong throughout, if the model thought of that at all.
    if (swap && (this.chances.Replace ?? 0) >= SURE_OF_EVERYWHERE)
      return (text) => replaceWords(text, swap.old, swap.fresh);
    const line = swap ? replaceWords(piece.text, swap.old, swap.fresh) : written;
    const changed = withUnit(changedWords(piece.text, line), this.request, piece.text);
    // Two spellings of a name differ in one character.
    const words = changed.old.length < 2 ? (swap ?? asName(piece.text, line) ?? changed) : changed;
    // Only a swap that the request spells out goes on to a line that it fits less well.
    if (this.operations.length > 0 && this.reply.isLesser(piece) && !(words.old && this.request.includes(words.old)))
      return undefined;
    if (await this.isForEveryPlace(piece, words, pointed)) return (text) => replaceWords(text, words.old, words.fresh);
    const [own, here] = [this.text, this.replacing(piece, line)];
    // A swap that the request spells out holds in the job's other files, whatever their lines are.
    const isSpelledOut = [words.old, words.fresh].every(
      (one) => one.length > 1 && /\p{L}/u.test(one) && this.request.includes(one),
    );
    return (text) =>
      here?.(text) ?? (text !== own && isSpelledOut ? replaceWords(text, words.old, words.fresh) : undefined);
  }
}
