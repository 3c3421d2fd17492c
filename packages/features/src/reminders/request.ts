// Asks the model what a message that speaks of reminders wants: to set, move, cancel or list them, or none of it. The
// model only picks out the user's words for the time and the task, and code checks that they are the message's.

import { type ActiveTurn, complete, estimateTokens, foldText, parseJson } from '@kohana/core';
import { z } from 'zod';
import { asTime, type Wish } from './exact-forms.ts';
import prompt from './fields.json' with { type: 'json' };
import { holdsTime, parseTime } from './time-phrase.ts';

const Form = z.object({ do: z.enum(['set', 'move', 'cancel', 'list', 'none']), when: z.string(), what: z.string() });

/** With more than this besides the time and the task, a message holds another job, which must not be dropped. */
const MOST_OTHER_TOKENS = 14;
const REACH = 12;

/** Whether the model is worth asking. It decides nothing about what is meant. */
export function speaksOfReminders(message: string): boolean {
  return (
    /提醒|闹[钟铃]|remind|\balarm\b|\bwake me\b/i.test(message) ||
    (/[叫喊]醒?我|别让我忘/.test(message) && holdsTime(message))
  );
}

/** The copied time with all of it that stands around it, in case the model left off a 下 or a 农历. */
function wholeTime(message: string, copied: string): string {
  const at = message.indexOf(copied);
  if (at < 0 || !parseTime(copied)) return copied;
  let [start, end] = [at, at + copied.length];
  const isEdge = (index: number) => !/^[a-z\d]{2}$/.test(message.slice(index - 1, index + 1));
  for (let from = at - 1; from >= Math.max(0, at - REACH); from--)
    if (isEdge(from) && parseTime(message.slice(from, end))) start = from;
  for (let to = end + 1; to <= Math.min(message.length, at + copied.length + REACH); to++)
    if (isEdge(to) && parseTime(message.slice(start, to))) end = to;
  return message.slice(start, end);
}

/** Nothing where the message is for the model to answer as usual. */
export function wishFrom(reply: string, text: string): Wish | undefined {
  const form = Form.safeParse(parseJson(/\{.*\}/s.exec(reply)?.[0] ?? '')).data;
  if (!form || form.do === 'none') return undefined;
  const message = foldText(text);
  const piecesOf = (words: string): string[] => foldText(words).match(/[a-z]+|\d+|[^\s\p{P}]/gu) ?? [];
  const own = piecesOf(message);
  const isCopied = (words: string) => piecesOf(words).every((piece) => own.includes(piece));
  const when = isCopied(form.when) && form.when.trim() ? wholeTime(message, foldText(form.when).trim()) : '';
  const what = isCopied(form.what) ? form.what.trim() : '';
  if (form.do !== 'set') return { do: form.do, when: asTime(when), what };
  const used = piecesOf(`${when} ${what}`);
  const others = own.filter((piece) => !used.includes(piece)).join(' ');
  if (estimateTokens(others.replace(/ (?![a-z])/g, '')) > MOST_OTHER_TOKENS) return undefined;
  // A term of a time that is in neither field was overlooked, so the user is asked.
  const unplaced = [when, foldText(what)].reduce((rest, words) => rest.replace(words, ' '), message);
  const isWhole = !holdsTime(unplaced) || (!message.includes(when) && !holdsTime(others));
  // In 发工资那天8点, words that are not the task run straight into the time, and so qualify it.
  const before = when && message.slice(0, Math.max(0, message.indexOf(when))).replace(foldText(what), '');
  const isQualified = /(?![我个在下是请你得])\p{sc=Han}$/u.test(before.replace(/提醒|闹钟/g, ' '));
  return { do: 'set', when: isWhole && !isQualified ? asTime(when) : message, what };
}

export async function askForWish(turn: ActiveTurn): Promise<Wish | undefined> {
  const { constraints } = (await turn.model()).info;
  const constraint = constraints.includes('schema') ? { schema: z.toJSONSchema(Form) } : undefined;
  // If the model is at fault and not this question, the ordinary reply fails too, and says why.
  const reply = await complete(turn, prompt, turn.text, { constraint, maxOutput: 160 }).catch(() => undefined);
  turn.signal.throwIfAborted();
  return reply && wishFrom(reply.text, turn.text);
}
