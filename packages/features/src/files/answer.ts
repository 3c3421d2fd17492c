/**
 * Answers a question, and changes nothing: picks the files, reads them, and asks the model with only those in view.
 * Where the answer takes a sum or a date, the model gives the expression and code the result.
 */
import {
  allowanceOf,
  daysIn,
  type FileFact,
  figuresIn,
  keyTerms,
  listOfPaths,
  namesMissingOfSeries,
  type Step,
  type StepEnd,
  serialFit,
} from '@kohana/core';
import { isTableName } from '@kohana/documents/tables';
import { answerPrompt } from './answer-prompt.ts';
import { askIfAnother, chancesOfAnswers, secondLook } from './confirm.ts';
import { daysBetweenIn } from './day-count.ts';
import { differenceOf } from './difference.ts';
import { dueDayIn } from './due-day.ts';
import { figurePassedOver, linePassedOver } from './evidence.ts';
import { withExactCopies } from './exact-copies.ts';
import { type Way, wayFor, waySkipped, workedOut, workingFor } from './expression.ts';
import { gapBetween } from './gap.ts';
import { chanceOfOwnAffair } from './leanings.ts';
import { areApart, type Ledger, ledgerFor } from './ledger.ts';
import { areLikeLists, type Text, whatListsLack } from './like-lists.ts';
import { backgroundOf, broughtBy, partThatMatters, today } from './material.ts';
import { groundOf, OPINION } from './opinion.ts';
import { holdsWordOf } from './passages.ts';
import { sayNotFound } from './talk.ts';
import { dayForWeekdayIn } from './weekday.ts';
import { isAtOddsWith, workingThatGives } from './working.ts';

const MOST_FILES = 4;
const SURE_OF_OPINION = 0.9;
/** A longer one holds the text that it asks about. */
const SHORT_REQUEST = 80;
const MAY_BE_CORRECTION = 0.02;
/** Beside a match as good as this, a file that shares no word only distracts. */
const CLEAR_SCORE = 5;
const MAY_COMPARE = 0.05;
const LIKELY_TO_COMPARE = 0.18;
const MOST_LISTS = 8;
const MOST_RIVALS = 2;
const SHORT_CHARACTERS = 300;
const MOST_CHARACTERS = 6000;
const SURE_OF_FILE = 0.75;
const NEEDS_NO_FILE = 0.15;
const LEAST_CHANCE_OF_TALK = 0.1;

/** Without it a small model leaves out the day, or the last of three things. */
const SUMMARY = {
  zh: '把定下的、要做的事一件不漏地说出来，带上时间和数目；客套和闲话不要。',
  en: 'Give every thing that was decided or is to be done, with its day and figure. Leave out the asides.',
};

/** The model may go on to give the answer again in another language, or to a question of its own. */
const PAST_ANSWER = /\nAnswer|\n\n\((?:\d{4}-\d\d-\d\d\)|[A-Z][a-z]+[:)])/;

/** `established` is what code has found, and is shown after the model's words. */
async function answerFrom(
  step: Step,
  material: string[],
  established?: string,
  ledger?: Ledger,
  way?: Way,
): Promise<StepEnd> {
  const { turn, request } = step;
  const isOpinion = step.probabilityOf('review') >= 0.5;
  const isSummary = step.probabilityOf('summarize') >= 0.5;
  const hint = isOpinion ? OPINION : isSummary && SUMMARY;
  const question = [
    ...backgroundOf(step),
    ...material,
    `${way === 'Answer' || hint === SUMMARY ? '' : `(${today()}) `}${request}${hint ? `\n${hint[turn.language]}` : ''}`,
  ].join('\n\n');
  const [note = ''] = material;
  const due =
    !way &&
    !isOpinion &&
    ((await dayForWeekdayIn(step, note)) ??
      (await daysBetweenIn(step, note, question)) ??
      (await dueDayIn(step, daysIn(note).length > 0 ? note : material.join('\n'))));
  const taken = due ? 'Date' : (way ?? (await wayFor(step, question)));
  const isOfTwo =
    taken === 'Sum' && material.length > 1 && step.probabilityOf('compare') >= (way ? MAY_COMPARE : LIKELY_TO_COMPARE);
  const { said, working } =
    (due && workedOut(step, taken, due)) ||
    (isOfTwo && (await gapBetween(step, material))) ||
    (await workingFor(step, question, taken, ledger)) ||
    {};
  const result = working?.split(/ [=≈] /).at(-1);
  const replyStart = `${working ? `${said}\nResult: ${result}\n` : ''}${turn.language === 'zh' ? 'Answer（中文）:' : 'Answer:'}`;
  const answerTo = async (asked: string) => {
    const { text, reason } = await step.complete(answerPrompt(step), asked, {
      replyStart,
      sampling: turn.plan.sampling,
      show: 'new',
      stopWhen: (said) => PAST_ANSWER.test(said.slice(replyStart.length)),
    });
    const [written = ''] = text.slice(replyStart.length).split(PAST_ANSWER);
    return { words: withExactCopies(written.trim(), `${question}\n${working ?? ''}`), reason };
  };
  let { words, reason } = await answerTo(question);
  const evidence =
    !working &&
    ['ask', 'find'].includes(step.label) &&
    (linePassedOver(words, material, request) ?? figurePassedOver(words, material, request));
  if (evidence) {
    turn.show({ replace: true });
    const second = await answerTo(`${evidence.heading}\n${evidence.line}\n\n${request}`);
    if (evidence.isUsedBy(second.words)) ({ words, reason } = second);
  }
  const skipped = !way && !working && !isOpinion && waySkipped(step, words, question);
  const proof =
    skipped === 'Date' || skipped === 'Days' ? workingThatGives(words, material.join('\n'), turn.language) : undefined;
  if (skipped && !proof) {
    turn.show({ replace: true });
    return answerFrom(step, material, established, ledger, skipped);
  }
  // The model may pass over the result and give a figure of its own.
  if (isAtOddsWith(words, result, question)) turn.show({ replace: true });
  else turn.reply(words, 'model');
  const ground =
    step.label === 'review' ? await groundOf(step, question, `${replyStart} ${words}`, material) : undefined;
  for (const fact of [working, proof, ground, established]) if (fact) turn.reply(fact);
  return reason === 'length' ? 'length' : 'done';
}

async function roomFor(step: Step, files: number): Promise<number> {
  const { tokens, count } = await allowanceOf(step.turn);
  // A character can be more than a token.
  return Math.max(500, Math.min(MOST_CHARACTERS, (tokens - count(JSON.stringify(answerPrompt(step)))) / 1.5) / files);
}

/**
 * Reading a file more can do no harm, and the model picked from a line of each. So a better match by words is read too
 * and, unless the request names its file, the next best that are short.
 */
async function rivalsOf(step: Step, picked: FileFact[]): Promise<FileFact[]> {
  const { files, likely, last } = step.facts;
  const others = files.filter((file) => !picked.includes(file) && file.score > 0);
  const best = Math.max(...picked.map(({ score }) => score));
  const isGuess = picked.length === 1 && (picked[0]?.named ?? 0) < 1 && !last;
  const rivals: FileFact[] = [];
  for (const [at, file] of others.slice(0, MOST_RIVALS).entries()) {
    const text = await step.peek(file.path);
    const isShort = text.length > 0 && text.length <= SHORT_CHARACTERS;
    // Two lists that have no entry's word in common are no prices and amounts, and the model would add up both.
    if (step.label === 'calculate' && file.named < 0.5 && areApart(text, await step.peek(picked[0]?.path ?? '')))
      continue;
    const isLikely = step.label === 'find' ? likely.includes(file) : at === 0 && file.score > best;
    // A sum often takes its prices from one file and its amounts from another.
    const isNear =
      (step.label === 'calculate' && file.words >= 0.5 && serialFit(file.path, step.request) !== 'other') ||
      (isGuess && (file.words >= 1 || (at === 0 && best < CLEAR_SCORE)));
    if (isLikely || (isShort && isNear)) rivals.push(file);
  }
  // "Who is on this list and not the other" may name only one of them.
  const [only, second] = picked;
  const mayCompare = step.probabilityOf('compare') >= MAY_COMPARE || step.label === 'find';
  if (!only || second || !mayCompare) return rivals;
  const list: Text = [only.path, await step.peek(only.path)];
  for (const file of files.slice(0, MOST_LISTS).filter((one) => one !== only && !rivals.includes(one)))
    if (areLikeLists(list, [file.path, await step.peek(file.path)])) return [file, ...rivals];
  return rivals;
}

/** "It was the other one who paid" reads like a remark on the file. */
async function isCorrection(step: Step): Promise<boolean> {
  if (
    !step.facts.last?.turn.changes.length ||
    step.isConfirmed ||
    step.label === 'calculate' ||
    step.probabilityOf('correct') < MAY_BE_CORRECTION
  )
    return false;
  return (await secondLook(step, 'A question, or a correction of the last change?', ['correction', 'question'])) >= 0.7;
}

/** News of an open item in a checklist may be to tick it off. */
async function mayTickOff({ request, probabilityOf, isConfirmed, peek }: Step, { path }: FileFact): Promise<boolean> {
  const open = (await peek(path)).split('\n').filter((line) => line.includes('[ ] '));
  const isOfOne = open.filter((line) => holdsWordOf(keyTerms(request), line)).length === 1;
  return isOfOne && !isConfirmed && probabilityOf('edit') + probabilityOf('remove') >= LEAST_CHANCE_OF_TALK;
}

/** The request names a file but for its number, as chapter 5 does chapter-1.txt. */
const namesOtherOfSeries = ({ facts, request }: Step) =>
  facts.likely.some(({ path, named }) => named > 0 && serialFit(path, request) === 'other');

async function chanceOfNeedingFile(step: Step): Promise<number> {
  const question = 'Does it need a file of theirs, or can anyone answer?';
  const [, ofFile = 0] = await chancesOfAnswers(step, question, ['anyone', 'file']);
  return chanceOfOwnAffair(step.request, ofFile);
}

/** With no file found. In the conversation the model would make up what a letter says that it has never seen. */
async function isForTalk(step: Step): Promise<boolean> {
  const { turn, facts, label, request } = step;
  const mayBeKnown = facts.last || turn.notes.some(({ kind }) => kind.endsWith('memory'));
  const holdsItsText = label === 'review' && request.length >= SHORT_REQUEST;
  if (namesOtherOfSeries(step)) return false;
  if (mayBeKnown || holdsItsText) return true;
  return (await chanceOfNeedingFile(step)) < (step.probabilityOf('chat') >= LEAST_CHANCE_OF_TALK ? SURE_OF_FILE : 0.5);
}

/** Shown a small folder, the model picks a file even for how many grams a 斤 has. */
async function isOfNoFile(step: Step, files: FileFact[]): Promise<boolean> {
  const isSpokenOf = files.some(({ words }) => words >= 1) || step.facts.last || step.chosenFile;
  return step.label !== 'review' && !isSpokenOf && (await chanceOfNeedingFile(step)) < NEEDS_NO_FILE;
}

export async function answer(step: Step): Promise<StepEnd> {
  const { turn, facts, label, request } = step;
  const isSum = label === 'calculate';
  const brought = broughtBy(step);
  if (brought.length > 0) return isSum ? answerFrom(step, brought) : 'chat';
  if (await isCorrection(step)) return step.runAs('correct', request);
  const isUnnamed = facts.likely.every(({ named, words }) => named < 0.5 && words < CLEAR_SCORE);
  const hasOwnFigures = isSum && isUnnamed && figuresIn(request).length > (facts.likely.length === 0 ? 1 : 2);
  const files = hasOwnFigures
    ? []
    : await step.pickFiles({ question: 'Which files hold the answer?', most: MOST_FILES, isForReading: true });
  if (files.length === 0) {
    const paths = facts.files.map(({ path }) => path);
    if (facts.files.slice(0, MOST_LISTS).some(({ path }) => namesMissingOfSeries(path, paths, request)))
      return sayNotFound(step);
    if (isSum && /\d/.test(request) && !namesOtherOfSeries(step)) return answerFrom(step, []);
    // With no text in view, the model would praise one that it has not read.
    const nearest = facts.files.filter(({ score }, at) => at < 3 && (score > 0 || facts.files.length <= 3));
    if (
      step.probabilityOf('review') >= SURE_OF_OPINION &&
      !facts.last &&
      nearest.length > 0 &&
      request.length < SHORT_REQUEST
    )
      step.askWhich([...nearest.map(({ path }) => ({ label, path })), { label: 'chat' }]);
    return (await isForTalk(step)) ? 'chat' : sayNotFound(step);
  }
  if (await isOfNoFile(step, files)) return 'chat';
  const [only, second] = files;
  // A word of the request may lead to a text that has nothing to add up.
  if (isSum && only && !second && !step.chosenFile && !/[\d十百千万]/.test(await step.peek(only.path))) {
    const among = ({ path }: FileFact) => isTableName(path);
    const [table] = await step.pickFiles({ question: 'Which files hold the answer?', among });
    if (table) return step.runAs(label, request, table.path);
  }
  if (only && !second) await askIfAnother(step, only);
  if (only && !second && (await mayTickOff(step, only))) step.askWhich([{ label: 'edit' }, { label }]);
  files.push(...(await rivalsOf(step, files)));
  const room = await roomFor(step, files.length);
  const partial: string[] = [];
  const texts: Text[] = [];
  for (const { path } of files) {
    const { text } = await step.read(path);
    const shown = partThatMatters(text, request, room);
    texts.push([path, shown]);
    if (text.length > room) partial.push(path);
  }
  const whole = texts.map(([, text]) => text);
  const ledger = isSum ? await ledgerFor(step, whole) : undefined;
  const material = texts.map(([path], at) => `File ${path}:\n${(ledger?.texts ?? whole)[at]}`);
  material.push(...(await whatListsLack(texts, turn.language)));
  const caveat = {
    zh: `（${partial.join('、')} 很长，只看了其中相关的段落。）`,
    en: `(${partial.join(', ')} is long, so only the passages that match were read.)`,
  };
  const paths = listOfPaths(
    files.map(({ path }) => path),
    turn.language,
  );
  const source = { zh: `看的是 ${paths}。`, en: `Read from ${paths}.` }[turn.language];
  return answerFrom(step, material, partial.length > 0 ? `${source} ${caveat[turn.language]}` : source, ledger);
}

export async function compare(step: Step): Promise<StepEnd> {
  if (broughtBy(step).length > 0) return 'chat';
  const files = await step.pickFiles({ question: 'Which two files are to be compared?', least: 2, most: 2 });
  const [first, second] = files;
  if (await isOfNoFile(step, files)) return 'chat';
  if (!first || !second) return sayNotFound(step);
  const [a, b] = [(await step.read(first.path)).text, (await step.read(second.path)).text];
  const room = await roomFor(step, 2);
  const { shown, sides } = await differenceOf([first.path, a], [second.path, b], step.turn.language);
  if (sides.length > 0)
    return answerFrom(
      step,
      sides.map((side) => side.slice(0, room)),
      shown,
    );
  step.turn.reply(shown);
  return 'done';
}
