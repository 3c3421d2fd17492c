/**
 * "No, I meant…": where the last turn acted in the wrong place, takes back what it did, by calls like any other, has the model restate the
 * request with the correction in it, and does that. New writing is never taken back; the correction is then a change to it.
 */
import { dirname, parse } from 'node:path/posix';
import type { Facts, Feature, FileFact, Step, StepEnd, ToolCall, Turn } from '@kohana/core';
import {
  clausesIn,
  daysIn,
  figuresIn,
  foldText,
  keyTerms,
  likeliest,
  overlap,
  saysToLeave,
  sentencesOf,
  shortened,
  WEEKDAYS,
} from '@kohana/core';
import { sureAnswer } from './confirm.ts';
import { holdsWordOf } from './passages.ts';
import prompt from './prompts/restate.json' with { type: 'json' };
import { requestForOtherRow } from './wrong-row.ts';

type Last = NonNullable<Facts['last']>;

const LONGEST_ENTRY = 40;
const FEWEST_REWRITTEN = 3;
const MAY_BE_CORRECTION = 0.1;
const SURE_OF_UNDO = 0.85;
const AFTER_WRITING = ['edit', 'polish', 'rename', 'move'];

/** Most of a long passage is new. */
function isRewriting(before: string, after: string): boolean {
  const fresh = sentencesOf(after).filter((sentence) => !before.includes(sentence.trim()));
  return fresh.length >= FEWEST_REWRITTEN && fresh.join('').length > after.length / 2;
}

/** The call that takes this one back, where there is one. */
function inverseOf({ name, arguments: given }: ToolCall) {
  const { path, action, target, old_text: oldText, new_text: newText } = given;
  if (name === 'edit' && isRewriting(String(oldText), String(newText))) return undefined;
  if (name === 'edit') return { name, arguments: { path, old_text: newText, new_text: oldText } };
  return action === 'move' ? { name, arguments: { action, path: target, target: path } } : undefined;
}

function labelOf(call: ToolCall | undefined): string {
  if (call?.name === 'edit') {
    const lines = String(call.arguments.new_text).split('\n');
    return String(call.arguments.old_text)
      .split('\n')
      .every((line) => lines.includes(line))
      ? 'add'
      : 'edit';
  }
  return dirname(String(call?.arguments.path)) === dirname(String(call?.arguments.target)) ? 'rename' : 'move';
}

function changingCallsOf({ steps }: Turn): ToolCall[] {
  const changed = new Set(steps.flatMap((step) => (step.type === 'result' && step.changes?.length ? step.callId : [])));
  return steps.flatMap((step) => (step.type === 'assistant' ? step.calls.filter(({ id }) => changed.has(id)) : []));
}

export function linesWrittenIn(turn: Turn | undefined): string[] {
  if (!turn || turn.undone) return [];
  return changingCallsOf(turn).flatMap(({ arguments: { old_text: before = '', new_text: after = '' } }) =>
    String(after)
      .split('\n')
      .filter((line) => !String(before).split('\n').includes(line)),
  );
}

/** For each turn, the line that was changed in place of another, and has been put back. */
const restored = new WeakMap<Step['turn'], string>();

/** With both messages in view the model changes that line again. Denied it, it would change any other, so its change is dropped. */
export function withRestoredLine({ turn }: Step, before: string, after: string): string {
  const [old, fresh] = [before.split('\n'), after.split('\n')];
  const line = restored.get(turn);
  return line && old.length === fresh.length
    ? fresh.map((one, at) => (old[at] === line ? line : one)).join('\n')
    : after;
}

/** A line's first word, after any number or time; of "Oct 21:", the day. A weekday is spelled out, where `said` does so. */
function labelIn(line: string, said: string): string {
  const [date, dayOfMonth] = /^\W*[a-z]+ (\d\d?)(?=: )/i.exec(line) ?? [];
  if (date && dayOfMonth && daysIn(date).length > 0) return dayOfMonth;
  const word = /[\p{L}\p{N}]{2,}/u.exec(foldText(line).replace(/^\W*\d\d?(?::\d\d|[号.、]) +/, ''))?.[0] ?? '';
  const day = WEEKDAYS.en.map(foldText).find((name) => word.length > 2 && name.startsWith(word));
  return day && foldText(said).includes(day) ? day : word;
}

const fieldsOf = (line = ''): string[] =>
  foldText(line).match(/(?<=^|[ ，、：:])\p{sc=Han}{2,}(?=$|[ ，、：:])/gu) ?? [];

/** Its whole name is given, or just the word by which that differs from the last file's, as 周日 for 周日歌单 after 周六歌单. */
function isCalled({ path, named }: FileFact, { request, facts: { last } }: Step): boolean {
  const lastPath = last?.files[0] ?? '';
  const terms = keyTerms(parse(path).name).filter((term) => term.length > 1);
  const own = terms.filter((term) => !holdsWordOf([term], `${lastPath} ${last?.request}`));
  return named === 1 || (own.length < terms.length && holdsWordOf(own, request));
}

const otherFileNamed = (step: Step) =>
  step.facts.likely.find(
    (file, at) => !step.facts.last?.files.includes(file.path) && ((at === 0 && file.named > 0) || isCalled(file, step)),
  );

/** The other file, or the first word of another line, that a correction names. With none, only the new words were wrong. */
async function placeMeant(step: Step, { turn, request }: Last, path: string): Promise<string | undefined> {
  if (otherFileNamed(step)) return '';
  const written = linesWrittenIn(turn);
  const entries = (await step.peek(path))
    .split('\n')
    .filter((line) => !written.includes(line) && line.length <= LONGEST_ENTRY);
  // An entry that is to go in place of another may be called by any of its fields, or by a word that no other has.
  const isForOther = written.length === 0;
  const labels = entries.flatMap((line) => [labelIn(line, step.request), ...(isForOther ? fieldsOf(line) : [])]);
  const words = isForOther && step.probabilityOf('correct') >= SURE_OF_UNDO ? keyTerms(step.request) : [];
  const telling = words.filter((word) => entries.filter((line) => holdsWordOf([word], line)).length === 1);
  return [...labels, ...telling].find(
    (label) => keyTerms(label).length > 0 && overlap(label, step.request) === 1 && !foldText(request).includes(label),
  );
}

/** A message that names the line just changed and another, and gives nothing to put in either, reads like a new change. */
export async function correctsPlace(step: Step, path: string): Promise<boolean> {
  const { last } = step.facts;
  const [written] = linesWrittenIn(last?.turn);
  if (!last || !written || !last.files.includes(path) || step.request !== step.turn.text) return false;
  const wrong = labelIn(written, step.request);
  const clause = clausesIn(step.request).find((one) => wrong && foldText(one).includes(wrong));
  if (!clause || /\d/.test(step.request) || !(await placeMeant(step, last, path))) return false;
  return step.probabilityOf('correct') >= MAY_BE_CORRECTION || saysToLeave(step, clause);
}

/** "Sorry, only in March" asks the last question again. The step that answers has that in view. */
export function askAgain(step: Step): Promise<StepEnd> {
  return step.runAs('ask', step.request);
}

/** A message that gives a figure or names another place wants more than that. */
async function isTakenBack(step: Step, last: Last): Promise<boolean> {
  const [path] = last.files;
  if (/\d/.test(step.request) || (path && (await placeMeant(step, last, path)) !== undefined)) return false;
  const question = 'Is the last change to be undone, or amended?';
  return (await sureAnswer(step, question, ['undone', 'amended'], SURE_OF_UNDO)) === 'undone';
}

export async function correct(step: Step, safety: Pick<Feature, 'slashCommands'>): Promise<StepEnd> {
  const { last } = step.facts;
  if (!last) return 'loop';
  const undo = () => safety.slashCommands?.find(({ names }) => names.includes('undo'))?.run(step.turn, '');
  const calls = changingCallsOf(last.turn);
  const otherRow = last.turn.undone ? undefined : await requestForOtherRow(step, shortened(last.request), calls);
  if (otherRow) {
    await undo();
    return step.turn.chat.turn(last.turn.id).undone ? step.runAs('edit', otherRow.request, otherRow.path) : 'done';
  }
  if (await isTakenBack(step, last)) {
    await undo();
    return 'unneeded';
  }
  const inverses = calls.flatMap((call) => inverseOf(call) ?? []);
  const isSimple =
    new Set(calls.map(({ name }) => name)).size === 1 &&
    new Set(calls.map((call) => call.arguments.path)).size === calls.length;
  // A table's change is not logged with the old cells, so a wrong value is changed again.
  if (calls.some((call) => call.arguments.change)) return step.runAs('edit', step.request);
  if (!isSimple || inverses.length < calls.length)
    return step.runAs(likeliest(AFTER_WRITING, AFTER_WRITING.map(step.probabilityOf)).item, step.request);

  const [first] = calls;
  const place = first?.name === 'edit' ? await placeMeant(step, last, String(first.arguments.path)) : '';
  if (place === undefined) return step.runAs('edit', `${shortened(last.request)}\n${step.request}`);

  const other = otherFileNamed(step);
  const isRefiled =
    other && isCalled(other, step) && calls.length === 1 && labelOf(first) === 'add' && !/\d/.test(step.request);
  const question = `First: ${shortened(last.request)}\nThen: ${shortened(step.request)}`;
  // An entry that only went into the wrong file needs no restating.
  const request = isRefiled ? '' : (await step.complete(prompt, question, { maxOutput: 200 })).text;
  const outcomes = await step.turn.call(inverses);
  if (outcomes.some(({ status }) => status !== 'ok')) return 'done';
  if (isRefiled) return step.runAs('add', last.request, other.path);
  const restated =
    (foldText(request).includes(place.replace(/(?<=[a-z]{3})e?s$/, '')) && request.trim()) ||
    `${shortened(last.request)}\n${step.request}`;
  // The model is apt to garble it, so where only the place was wrong, the first request is taken with the right place for the wrong one.
  const { old_text: before, new_text: after } = first?.arguments ?? {};
  const removed = String(before)
    .split('\n')
    .find((line) => !String(after).split('\n').includes(line));
  const earlier = foldText(last.request);
  const labels = [linesWrittenIn(last.turn)[0], removed].map((line = '') => labelIn(line, last.request));
  const wrong = [...labels, ...fieldsOf(removed)].find((label) => label && earlier.includes(label)) ?? '';
  // "She is still 24" gives only the figure that the wrong line had.
  const givesNoFigure = figuresIn(step.request).every((figure) => figuresIn(removed ?? '').includes(figure));
  const isPlaceAlone = givesNoFigure || foldText(restated).includes(wrong);
  const isMuddled = place && wrong && isPlaceAlone && removed !== undefined;
  if (place && removed) restored.set(step.turn, removed);
  const mended = last.request.replace(new RegExp(wrong, 'i'), place);
  return step.runAs(labelOf(first), isMuddled ? mended : restated);
}
