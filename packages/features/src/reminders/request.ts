/**
 * Asks the model what a message wants of reminders, and for the user's words for the repeat, the day, the time and the
 * task. Code holds that form to the message: a time that the model made up is ignored, and one that it cut short is
 * made whole. Where the time cannot be accounted for, `when` is the message itself, which is no time, so the user is asked.
 */
import { type Asker, classify, estimateTokens, type Span } from '@kohana/core';
import { asTime, type Wish } from './exact-forms.ts';
import prompt from './prompts/wish.json' with { type: 'json' };
import type { TimeFields } from './time-fields.ts';
import { evened, holdsTime, parseTime, timesIn } from './time-phrase.ts';

const LABELS = ['remind', 'reschedule', 'cancel', 'list', 'none'] as const;
const DOES = { remind: 'set', reschedule: 'move', cancel: 'cancel', list: 'list' } as const;
/** A plan that is only mentioned reads much like a wish. Between a new reminder and a moved one, the new loses nothing. */
const LEAST_CHANCE = { expected: 0.5, otherwise: 0.9, ofNew: 0.05 };
/** With more than this besides the time and the task, a message holds another job, which must not be dropped. */
const MOST_OTHER_TOKENS = 20;
/** These bound a time in ways that no reminder can hold. */
const LIMITS = /除了|除外|连续|直到|为止|工作日|_[之以]?[前后]|\b(?:annual|except|until|unless|before|after)\b/;
/** In 发工资那天8点, other words run straight into the time, and so qualify it. */
const RUNS_ON = /(?![我个在下是请你得就那儿钟醒设定烦忙了着要声])\p{sc=Han}$/u;

/** A number, "every" or "a week from" that touches a time and is not understood. */
const TOUCHES = /\d[\s/.-]?_|_\d|\b(?:from|every|each) _|每个?_/;
const ONLY_ASKS = /(?:提醒|[叫喊]醒?)我(?:一[下声])?$/;
/** Words this near to a time touch it: only a space or a comma is between. */
const NEAR = 2;

type Time = Span & { words: string; fields: TimeFields };

const overlaps = (one: Span, other: Span) => one.start < other.end && other.start < one.end;
const piecesOf = (words: string): string[] => evened(words).match(/[a-z]+|\d+|[^\s\p{P}]/gu) ?? [];
const hasClock = ({ fields }: Time) => Boolean(fields.clocks || fields.inMinutes);

function isAnchored({ fields: { inMinutes, inDays, inMonths, week, month, repeat, earlyMinutes } }: Time): boolean {
  return [inMinutes, inDays, inMonths, week, month, repeat, earlyMinutes].some((field) => field !== undefined);
}

function spansOf(message: string, words: string): Span[] {
  const start = words ? message.indexOf(evened(words)) : -1;
  return start < 0 ? [] : [{ start, end: start + words.length }];
}

function masked(text: string, spans: Span[], mark: string): string {
  return spans.reduce(
    (rest, { start, end }) => rest.slice(0, start) + mark.repeat(end - start) + rest.slice(end),
    text,
  );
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
  const isDayKnown = times.some((time) => isAnchored(time) || time.fields.weekdays || time.fields.days);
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
  const own = piecesOf(message);
  const kept = parts.filter((part) => piecesOf(part).every((piece) => own.includes(piece)) && !parseTime(part));
  const what = kept.length === 1 && does === 'set' ? withItsStart(kept[0] ?? '', text) : kept.join(' ');
  const [ofTask, pointed] = [
    kept.flatMap((part) => spansOf(message, part)),
    fields.flatMap((field) => spansOf(message, field)),
  ];
  const times = timesIn(message).filter(
    (time) =>
      time.fields.earlyMinutes ||
      pointed.some((span) => overlaps(span, time)) ||
      !ofTask.some((span) => overlaps(span, time)),
  );
  const joined = (some: Time[]) => some.map(({ words }) => words).join(' ');
  const bareHour = fields.map(asTime).find((field) => field.startsWith('at ') && own.includes(field.slice(3))) ?? '';
  if (does === 'move')
    return { do: does, what, when: times.at(-1)?.words ?? bareHour, from: joined(times.slice(0, -1)) };
  if (does !== 'set') return { do: does, what, when: joined(times) };

  const rest = masked(masked(message, ofTask, ' '), times, '_');
  if (estimateTokens(rest.replace(/[\s_\p{P}]+/gu, ' ')) > MOST_OTHER_TOKENS) return undefined;
  const isUnclear =
    pointed.some(({ start, end }) => /[\p{L}\p{N}]/u.test(rest.slice(start, end))) ||
    LIMITS.test(rest) ||
    TOUCHES.test(rest) ||
    times.some((time) => !isAnchored(time) && RUNS_ON.test(rest.slice(0, time.start))) ||
    // The time of the event, and that of its reminder.
    times.filter(hasClock).length > 1;
  // Where the model put the task in words of its own, the user's whole message says it better than nothing.
  const isReworded = !what && parts.some((part) => part && !holdsTime(part));
  return { do: does, what: isReworded ? text : what, when: isUnclear ? message : joined(times) };
}

/** `after` says what the turn before left open. With `isExpected`, the reading or the user has said that it is about reminders. */
export async function askForWish(
  asker: Asker,
  text: string,
  { after, isExpected }: { after?: 'just set' | 'asked when'; isExpected?: boolean },
): Promise<Wish | undefined> {
  const verdict = await classify(asker, prompt, after ? `[${after}] ${text}` : text, LABELS);
  if (!verdict || verdict.label === 'none') return undefined;
  const { label, chanceOf } = verdict;
  const chance = label === 'remind' || label === 'reschedule' ? chanceOf('remind', 'reschedule') : chanceOf(label);
  if (chance < LEAST_CHANCE[isExpected && label !== 'cancel' ? 'expected' : 'otherwise']) return undefined;
  const mayBeNew = label === 'reschedule' && !after && chanceOf('remind') >= LEAST_CHANCE.ofNew;
  return wishFrom(mayBeNew ? 'set' : DOES[label], label === 'list' ? '' : await verdict.details(), text);
}
