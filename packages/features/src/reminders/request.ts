/**
 * Asks the model what a message wants of reminders, and for the user's words for the repeat, the day, the time and the
 * task. Code holds that form to the message: a time that the model made up is ignored, and one that it cut short is
 * made whole. Where the time cannot be accounted for, `when` is the message itself, which is no time, so the user is asked.
 */
import { type Asker, classify, estimateTokens, type Span } from '@kohana/core';
import { hasClock, isAnchored, mainClauseOf, masked, namesDay, overlaps, type Time, taskAskedFor } from './clauses.ts';
import { asTime, type Wish } from './exact-forms.ts';
import prompt from './prompts/wish.json' with { type: 'json' };
import { evened, holdsTime, parseTime, timesIn } from './time-phrase.ts';

const LABELS = ['remind', 'reschedule', 'cancel', 'list', 'none'] as const;
/** A plan that is only mentioned reads much like a wish. Between a new reminder and a moved one, the new loses nothing. */
const LEAST_CHANCE = { expected: 0.35, otherwise: 0.9, ofNew: 0.05 };
/** With more than this besides the time and the task, a message holds another job, which must not be dropped. */
const MOST_OTHER_TOKENS = 20;
/** These bound a time in ways that no reminder can hold. */
const LIMITS = /直到|为止|工作日|\b(?:annual|until|unless|before|after)\b/;
const EXCEPTS = /除了|除外|连续|\bexcept\b/;
/** In 发工资那天8点, other words run straight into the time, and so qualify it. */
const RUNS_ON = /(?![我个在下是请你得就那儿钟醒设定烦忙了着要声])\p{sc=Han}$/u;

/** A number, "every" or "a week from" that touches a time and is not understood. */
const TOUCHES = /_[之以]?[前后]|\d[\s/.-]?_|_\d|\b(?:from|every|each) _|每个?_/;
const ONLY_ASKS = /(?:提醒[一下]*我?|[叫喊]醒?我)(?:一?[下声])?$/;
/** Words this near to a time touch it: only a space or a comma is between. */
const NEAR = 2;

const piecesOf = (words: string): string[] => evened(words).match(/[a-z]+|\d+|[^\s\p{P}]/gu) ?? [];

function spansOf(message: string, words: string): Span[] {
  const start = words ? message.indexOf(evened(words)) : -1;
  return start < 0 ? [] : [{ start, end: start + words.length }];
}

/**
 * A small model adds fields, puts them out of order, and spreads the task over several. Words that follow the last
 * field with a time are the task, less any that only ask to be reminded. Those that touch an incomplete time in the
 * message may qualify it instead, as in 明天下班后.
 */
function sortFields(form: string, message: string): { fields: string[]; parts: string[] } {
  const fields = form.split('|').map((field) => field.trim());
  const times = timesIn(message);
  const clockAt = fields.findIndex((field) => timesIn(field).some(hasClock));
  const isDayKnown = times.some(namesDay);
  const timeAt = clockAt >= 0 ? clockAt : fields.findLastIndex(holdsTime);
  const touchesTime = (field: string) =>
    spansOf(message, field).every(({ start, end }) =>
      times.some((time) => overlaps({ start: start - NEAR, end: end + NEAR }, time)),
    );
  const isTask = (field: string, at: number) =>
    timeAt >= 0 &&
    at > timeAt &&
    field !== '' &&
    !holdsTime(field) &&
    ((clockAt >= 0 && isDayKnown) || at === fields.length - 1 || !touchesTime(field));
  const parts = fields.filter(isTask);
  if (parts.length === 0) return { fields: fields.slice(0, -1), parts: fields.slice(-1) };
  const told = parts.filter((part) => !ONLY_ASKS.test(part));
  return { fields: fields.filter((field, at) => !isTask(field, at)), parts: told.length > 0 ? told : parts };
}

/** The model may keep only the verb of 给绿萝浇水. Whom or what it is for belongs to the task. */
function withItsStart(task: string, text: string): string {
  const at = text.lastIndexOf(task);
  const before = masked(text, timesIn(text), ' ').slice(0, Math.max(0, at));
  const run = /\p{sc=Han}*$/u.exec(before)?.[0] ?? '';
  return (/(?:[给跟和陪帮把替找向](?!我)[^我]{1,6})$/u.exec(run)?.[0] ?? '') + task;
}

/** `form` is "repeat | day | time | task". Nothing where the message is for the model to answer as usual. */
export function wishFrom(does: Wish['do'], form: string, text: string): Wish | undefined {
  const message = evened(text);
  const { fields, parts } = sortFields(form, message);
  const pieces = piecesOf(message);
  const kept = parts.filter((part) => piecesOf(part).every((piece) => pieces.includes(piece)) && !parseTime(part));
  const what = kept.length === 1 && does === 'set' ? withItsStart(kept[0] ?? '', text) : kept.join(' ');
  const [ofTask, pointed] = [
    kept.flatMap((part) => spansOf(message, part)),
    fields.flatMap((field) => spansOf(message, field.replace(ONLY_ASKS, ''))),
  ];
  const times = timesIn(message).filter(
    (time) =>
      time.fields.earlyMinutes ||
      pointed.some((span) => overlaps(span, time)) ||
      !ofTask.some((span) => overlaps(span, time)),
  );
  const joined = (some: Time[]) => some.map(({ words }) => words).join(' ');
  const bareHour = fields.map(asTime).find((field) => field.startsWith('at ') && pieces.includes(field.slice(3))) ?? '';
  if (does === 'move')
    return { do: does, what, when: times.at(-1)?.words ?? bareHour, from: joined(times.slice(0, -1)) };
  if (does !== 'set') return { do: does, what, when: joined(times) };

  const main = mainClauseOf(message, times);
  const [meant, { start, end }] = [main?.times ?? times, main?.clause ?? { start: 0, end: message.length }];
  const rest = masked(masked(message, ofTask, ' '), times, '_');
  // What comes before the clause that asks is its reason.
  if (estimateTokens(rest.slice(start).replace(/[\s_\p{P}]+/gu, ' ')) > MOST_OTHER_TOKENS) return undefined;
  const own = rest.slice(Math.max(0, start - 2 * NEAR), end);
  const qualifies = (span: Span) =>
    !main ||
    meant.some(
      (time) =>
        overlaps({ start: span.start - 1, end: span.end }, time) || (span.end === time.start && span.start >= start),
    );
  const isUnclear =
    pointed.some((span) => qualifies(span) && /[\p{L}\p{N}]/u.test(rest.slice(span.start, span.end))) ||
    LIMITS.test(rest.slice(start)) ||
    EXCEPTS.test(rest) ||
    TOUCHES.test(own) ||
    meant.some((time) => !isAnchored(time) && RUNS_ON.test(rest.slice(0, time.start))) ||
    // The time of the event, and that of its reminder.
    meant.filter(hasClock).length > 1;
  // Where the model put the task in words of its own, the user's say it better.
  const isReworded = !what && parts.some((part) => part && !holdsTime(part));
  const isOwn = spansOf(message, what).some((span) => !main || span.end > start);
  const said = isOwn ? '' : taskAskedFor(text, message, timesIn(message));
  const asked = said.length > 2 || !what ? said : '';
  return { do: does, what: asked || (isReworded ? text : what), when: isUnclear ? message : joined(meant) };
}

export interface Known {
  /** What the turn before left open. */
  after?: 'just set' | 'asked when';
  /** The reading or the user has said that it is about reminders. */
  isExpected?: boolean;
}

/** `findsOne` tells whether a wish to move a reminder names one that is set. */
export async function askForWish(
  asker: Asker,
  text: string,
  { after, isExpected }: Known,
  findsOne: (wish: Wish) => boolean,
): Promise<Wish | undefined> {
  const verdict = await classify(asker, prompt, after ? `[${after}] ${text}` : text, LABELS);
  if (!verdict) return undefined;
  const { chanceOf, details } = verdict;
  const label = verdict.label === 'none' ? 'remind' : verdict.label;
  const chance = label === 'remind' || label === 'reschedule' ? chanceOf('remind', 'reschedule') : chanceOf(label);
  if (chance < LEAST_CHANCE[isExpected && label !== 'cancel' ? 'expected' : 'otherwise']) return undefined;
  if (label === 'list') return wishFrom('list', '', text);
  if (label === 'cancel') return wishFrom('cancel', await details(), text);
  const mayBeNew = label === 'remind' || (!after && chanceOf('remind') >= LEAST_CHANCE.ofNew);
  const moving = mayBeNew ? undefined : wishFrom('move', await details(), text);
  // News of a changed plan reads like a move, though no reminder of it is set.
  const namesTask = Boolean(moving?.what || taskAskedFor(text, evened(text), timesIn(evened(text))));
  if (moving && (after || findsOne(moving) || !namesTask)) return moving;
  return wishFrom('set', await details('remind'), text);
}
