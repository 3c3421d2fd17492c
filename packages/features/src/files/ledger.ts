/**
 * A sum over a list of amounts. A small model adds entries that were not asked for, skips one, and takes a date for an
 * amount. So code narrows the list before the model sees it, and holds the model's sum to the entries that are left.
 */
import { figuresIn, foldText, keyTerms, MONTH_PATTERN, type Step, serialFit, termsHeld } from '@kohana/core';
import { sureAnswer } from './confirm.ts';
import { entriesMarked, marksOf } from './marks.ts';
import { holdsWordOf } from './passages.ts';
import { isHeading } from './place.ts';
import prompt from './prompts/ledger.json' with { type: 'json' };

const SURE = 0.7;
const FEWEST_ENTRIES = 3;
/** A term that is this many times smaller than any entry is none of them. */
const STRAY_BELOW = 20;
/** A sum that has fewer of the entries than this is of some that the model chose. */
const LEAST_SHARE_ADDED = 0.6;
const DATE = new RegExp(
  `^\\W*\\d\\d?[./]\\d\\d? (?=.*\\d)|^\\d{1,3}[.、)] |\\d{4}-\\d\\d-\\d\\d|(?:\\d{4}年)?\\d\\d?月(?:\\d\\d?[日号]?)?|\\d\\d? (?:${MONTH_PATTERN})\\b|\\b(?:${MONTH_PATTERN})\\.? \\d\\d?\\b`,
  'g',
);
const DENIED = /[未没]\p{sc=Han}{1,3}|\b(?:not |un)[a-z]{3,}/u;
const RUN = /(?<![\d.]|[*/-] )[\d.]+(?: \+ [\d.]+)+(?![\d.%]| [*/])/;

export interface Ledger {
  texts: string[];
  /** The entries that code found to be meant; undefined where it left the list whole. */
  meant?: string[];
}

const amountsIn = (line: string) => figuresIn(foldText(line).replace(DATE, ' '));
const countIn = (line: string) => line.match(/\d+(?:[.,:/-]\d+)*/g)?.length ?? 0;
const unitOf = (line: string) => /\d ?(\D?)\D*$/.exec(line)?.[1] ?? '';
const closingUnitOf = (line: string) => /\d(\p{sc=Han}{1,2})$/u.exec(line)?.[1] ?? '';
const isSpokenOf = ({ request }: Step, line: string) => holdsWordOf(keyTerms(request), line);

const sideMeant = (step: Step, which: string, sides: string[]) =>
  sureAnswer(step, `Which entries: ${which}?`, sides, SURE, prompt);

/** Of entries that are paid and unpaid, or 已报 and 未报, the side that is asked for. */
async function entriesOfStatus(step: Step, entries: string[]): Promise<string[] | undefined> {
  const [denied] = entries.flatMap((entry) => DENIED.exec(foldText(entry)) ?? []);
  const stem = denied?.replace(/^(?:[未没]|not |un)/, '');
  if (!denied || !stem) return undefined;
  const open = entries.filter((entry) => foldText(entry).includes(denied));
  const done = entries.filter((entry) => !open.includes(entry) && foldText(entry).includes(stem));
  if (done.length === 0) return undefined;
  const sides = [/[a-z]/.test(stem) ? stem : `已${stem}`, denied, 'both'];
  return [done, open][sides.indexOf((await sideMeant(step, sides.join(', '), sides)) ?? '')];
}

async function entriesOfWord(
  step: Step,
  entries: string[],
  isOneList: boolean,
  isNarrowed: boolean,
): Promise<string[] | undefined> {
  const marks = marksOf(entries);
  const spoken = [...marks.keys()].filter((word) => foldText(step.request).includes(word));
  // A request that names two such words, as a difference does, needs the entries of both. Like lists share words anyway.
  if (spoken.length > 1 || (spoken.length === 0 && !isOneList)) return undefined;
  // 借给老耿 and 老耿还 are both about 老耿.
  const [word = ''] = spoken;
  const isOfSameName = (other: string) =>
    other !== word && isSpokenOf({ ...step, request: word }, other) && isSpokenOf(step, other);
  if (/^\p{sc=Han}{3,}$/u.test(word) && [...marks.keys()].some(isOfSameName)) return undefined;
  // One name of several, each with entries of its own, is meant though the model picks none.
  const own = marks.get(spoken[0] ?? '');
  const hasRival = [...marks.values()].some((some) => !some.some((entry) => own?.includes(entry)));
  const marked = (await entriesMarked(step, marks)) ?? (hasRival || isNarrowed ? own : undefined);
  // Where the request does not say the word, a line that it does speak of may be what the entries are taken from.
  return spoken.length === 0 && entries.some((line) => !marked?.includes(line) && isSpokenOf(step, line))
    ? undefined
    : marked;
}

/** Lists of figures without the entries that a sum is not about. A line of another shape, such as a heading, stays. */
export async function ledgerFor(step: Step, texts: string[]): Promise<Ledger> {
  const lists = texts.map((text) => text.split('\n'));
  const all = lists.flat().filter(countIn);
  const fitOf = (entry: string) => serialFit(entry, step.request);
  const ofMonth = all.filter((entry) => fitOf(entry) === 'same');
  const isWithin = ofMonth.length > 1 && all.some((entry) => fitOf(entry) === 'other') && (await isOnlyThatMonth(step));
  let meant = isWithin ? ofMonth : undefined;
  const ofStatus = await entriesOfStatus(step, meant ?? all);
  meant = ofStatus ?? meant;
  const namesSection = lists.some((lines) => lines.slice(1).some((line) => isHeading(line) && isSpokenOf(step, line)));
  // A word that the request does not say narrows the entries only where nothing else has.
  const isOneList = !meant && !namesSection && lists.filter((lines) => lines.some(countIn)).length === 1;
  meant = (await entriesOfWord(step, meant ?? all, isOneList, meant !== undefined)) ?? meant;
  // A line that two offers have alike is their subject.
  if (!meant || (lists.length > 1 && meant.every((entry) => lists.every((lines) => lines.includes(entry)))))
    return { texts };
  // A rate in 元 is no entry among those in 小时.
  const units = new Set(meant.map(closingUnitOf));
  const isOfOtherUnit = (line: string) =>
    units.size === 1 && !units.has('') && closingUnitOf(line) !== '' && !units.has(closingUnitOf(line));
  const kept = (lines: string[]) => {
    const shapes = new Set(lines.filter((line) => meant.includes(line)).map(countIn));
    return lines.filter((line) => meant.includes(line) || !shapes.has(countIn(line)) || isOfOtherUnit(line)).join('\n');
  };
  return { texts: lists.map(kept), meant };
}

/** "Since March" names one month and means several. */
async function isOnlyThatMonth(step: Step): Promise<boolean> {
  return (await sideMeant(step, 'that time only, or other times too', ['only', 'too'])) === 'only';
}

async function wantsAll(step: Step): Promise<boolean> {
  return (await sideMeant(step, 'all, or some', ['all', 'some'])) === 'all';
}

/** The lines whose last figure is followed by what follows most of the added ones, such as 箱. */
function entriesLike(terms: number[], texts: string[]): string[] {
  const lines = texts.flatMap((text) => text.split('\n')).filter((line) => amountsIn(line).length > 0);
  const units = lines.filter((line) => terms.includes(amountsIn(line).at(-1) ?? 0)).map(unitOf);
  const usual = units.find((unit) => units.filter((one) => one === unit).length * 2 > units.length);
  return lines.filter((line) => unitOf(line) === usual);
}

/** Of the figures in "2栋 橙子1箱 苹果2箱", the one that has the request's words on both sides. */
function amountAskedFor(entry: string, request: string): number | undefined {
  const amounts = [...entry.matchAll(/(\p{sc=Han}{2}) ?(\d+(?:\.\d+)?) ?(?=(\p{sc=Han}))/gu)];
  const [own, rival] = amounts.filter(([, word = '', , unit = '']) => request.includes(word) && request.includes(unit));
  return own && !rival ? Number(own[2]) : undefined;
}

/** Its run of added figures becomes the entries' own amounts, where it was plainly to have them all. */
export async function heldToLedger(step: Step, sum: string, { texts, meant }: Ledger): Promise<string> {
  const [run] = RUN.exec(sum) ?? [];
  if (!run) return sum;
  const terms = figuresIn(run);
  const elsewhere = figuresIn(sum.replace(run, ' '));
  // A list of which the model took nothing was only read beside the one meant.
  const used = texts.filter((text) => terms.some((term) => figuresIn(text).includes(term)));
  const entries = meant?.filter((entry) => used.some((text) => text.includes(entry))) ?? entriesLike(terms, used);
  const asked = entries.flatMap((entry) => amountAskedFor(entry, step.request) ?? []);
  if (meant && run === sum && asked.length === entries.length && asked.length >= FEWEST_ENTRIES)
    return asked.join(' + ');
  const added = entries.filter((entry) => terms.includes(amountsIn(entry).at(-1) ?? 0));
  // Those that it took may have a word that the others lack.
  if ([...marksOf(entries).values()].some((some) => some.join() === added.join())) return sum;
  const amounts = entries.flatMap((entry) => amountsIn(entry).slice(-1));
  const total = amounts.reduce((all, amount) => all + amount, 0);
  const shared = terms.filter((term) => amounts.includes(term)).length;
  // The 一 of 一共 may come out as a term of its own.
  const isStray = (term: number) =>
    term * STRAY_BELOW < Math.min(...amounts) && !figuresIn(step.request).includes(term);
  const isOfEntries = terms.every((term) => isStray(term) || entries.some((entry) => figuresIn(entry).includes(term)));
  const isOfAmounts = shared * 2 > terms.length || entries.every((entry) => amountsIn(entry).length === 1);
  const isPlain = amounts.length === entries.length && amounts.length >= FEWEST_ENTRIES && !amounts.includes(total / 2);
  const isUsedElsewhere = amounts.some((amount) => elsewhere.includes(amount) && !terms.includes(amount));
  if (!isOfEntries || !isOfAmounts || !isPlain || isUsedElsewhere) return sum;
  const isShort = terms.length < amounts.length;
  const mayBeChosen = () =>
    terms.length < amounts.length * LEAST_SHARE_ADDED || entries.some((entry) => isSpokenOf(step, entry));
  if (isShort && !meant && (mayBeChosen() || !(await wantsAll(step)))) return sum;
  return amounts.toSorted().join() === terms.toSorted().join() ? sum : sum.replace(run, amounts.join(' + '));
}

/** Both are lists of amounts, and no entry of one has a word of the other's. */
export function areApart(one: string, other: string): boolean {
  const [own = [], others = []] = [one, other].map((text) =>
    text.split('\n').filter((line) => amountsIn(line).length > 0),
  );
  const words = keyTerms(own.join('\n').replace(/\d/g, ' ')).filter((term) => term.length > 1);
  return Math.min(own.length, others.length) >= FEWEST_ENTRIES && termsHeld(words, others.join('\n')).length === 0;
}
