/** Gets the sum or the date that an answer rests on. The model says whether there is one and writes it, and code holds it to the material. */
import { daysIn, figuresIn, likeliest, type Step, weekdaysIn } from '@kohana/core';
import { answerPrompt, MAY_BE_SUM } from './answer-prompt.ts';
import { secondLook } from './confirm.ts';
import { heldToLedger, type Ledger } from './ledger.ts';
import { today } from './material.ts';
import { perHead } from './per-head.ts';
import { dateGrammarFor, spansIn, sumGrammarFor, withoutOwnFactor, withWholeDivided, workingOf } from './working.ts';

/** Up to this, a figure may be a count of entries or a day of the month. */
const LARGEST_COUNT = 31;
const SURE = 0.97;
const SURE_OF_LOOKING = 0.85;

/** `Days` is a date's working that is known to end in a count of days. */
export type Way = 'Sum' | 'Date' | 'Days' | 'Answer';

export interface Worked {
  /** As the model is shown it. */
  said: string;
  working?: string;
}

export function workedOut({ turn }: Step, way: Way, expression: string): Worked {
  return { said: `${way}: ${expression}`, working: workingOf(expression, turn.language) };
}

export async function wayFor(step: Step, question: string): Promise<Way> {
  if (['review', 'find'].includes(step.label)) return 'Answer';
  const ways: Way[] = ['Sum', 'Date', 'Answer'];
  // The reading saw the same request, and has a say.
  const forWorking = 1 + 20 * step.probabilityOf('calculate') ** 2;
  const weights = await step.choose(answerPrompt(step), question, ways);
  const { item: way } = likeliest(ways, weights, [forWorking, forWorking, 1]);
  if (way === 'Answer') return way;
  // A price that is only to be looked up reads much like a sum.
  const isContested = way === 'Sum' && (weights.at(-1) ?? 0) > 0.5;
  return isContested && (await secondLook(step, 'Look it up, or work it out?', ['look', 'work'])) >= SURE_OF_LOOKING
    ? 'Answer'
    : way;
}

export async function expressionFor(step: Step, question: string, asked: Way, isOffer = false): Promise<string> {
  const way = asked === 'Days' ? 'Date' : asked;
  const { text } = await step.complete(answerPrompt(step), question, {
    replyStart: `${way}:`,
    constraint: {
      grammar:
        way === 'Date' ? dateGrammarFor(question, step.request, asked === 'Days') : sumGrammarFor(question, !isOffer),
    },
    maxOutput: 400,
    stopWhen: (written) => written.includes('\n'),
  });
  const written = (text.split('\n')[0] ?? '').replace(`${way}:`, '').trim();
  return withWholeDivided(withoutOwnFactor(written, question.replace(today(), '')), question);
}

/** Days are not added to a year's number, nor found by taking it from itself. */
function isOfDates(sum: string, question: string): boolean {
  const [year] = /^20\d\d(?= [+-] )/.exec(sum) ?? [];
  if (!year || !new RegExp(`${year}(?:年\\d|-\\d\\d-)`).test(question)) return false;
  const isFromItself = new RegExp(`^${year} - (?:${year}|${today().slice(0, 4)})`).test(sum);
  return isFromItself || spansIn(question).some((span) => /day|week/.test(span));
}

export async function workingFor(step: Step, question: string, way: Way, ledger?: Ledger): Promise<Worked | undefined> {
  if (way === 'Answer') return undefined;
  // For "when is the last boat" the model may give today, of which the files say nothing.
  const dated = async () => {
    const expression = await expressionFor(step, question, way === 'Days' ? way : 'Date');
    const isOnlyToday = [today(), `${today()} - ${today()}`].includes(expression);
    return isOnlyToday && question.includes('File ') ? undefined : workedOut(step, 'Date', expression);
  };
  const date = way === 'Sum' ? undefined : await dated();
  if (date || (way !== 'Sum' && step.probabilityOf('calculate') < SURE)) return date;
  const written = await expressionFor(step, question, 'Sum');
  if (isOfDates(written, question)) return dated();
  const held = ledger ? await heldToLedger(step, written, ledger) : written;
  const sum = question.includes('File ')
    ? await perHead(step, held, question)
    : await withFiguresLeft(step, question, held);
  return workedOut(step, 'Sum', sum);
}

/** Of a sum that the request gives in full, the model may write the first half. It is shown that in brackets, and goes on. */
async function withFiguresLeft(step: Step, question: string, sum: string): Promise<string> {
  const [left, second] = figuresIn(step.request).filter((figure) => !figuresIn(sum).includes(figure));
  if (left === undefined || second !== undefined || !/^[\d.]+(?: [+-] [\d.]+)+$/.test(sum)) return sum;
  const endings = [...['/', '*', '+', '-'].map((sign) => ` ${sign} ${left}`), '\n'];
  const { item } = likeliest(endings, await step.choose(answerPrompt(step), question, endings, `Sum: (${sum})`));
  return item === '\n' ? sum : `(${sum})${item}`;
}

/** A day or a figure that is nowhere in the material is one that the model worked out in its head. */
export function waySkipped(step: Step, words: string, question: string): Way | undefined {
  const chance = step.probabilityOf('calculate');
  const given = question.replace(today(), '');
  const days = daysIn(given);
  const own = daysIn(words).filter((day) => !(spansIn(question).length > 0 ? days : daysIn(question)).includes(day));
  // A day of the file may also come out in today's month, and is then asked for again with today out of view.
  if (
    own.some((day) => days.some((one) => one.slice(3) === day.slice(3)) && today().includes(`-${day.slice(0, 2)}-`)) &&
    chance < 0.5
  )
    return 'Answer';
  if (own.length > 0 && (chance >= MAY_BE_SUM || (days.length > 0 && spansIn(question).length > 0))) return 'Date';
  // So is a weekday, or the days between two, that the material does not give.
  const hasOwnWeekday = weekdaysIn(words).some((weekday) => !weekdaysIn(given).includes(weekday));
  const [counts = [], known = []] = [words, given].map((text) => spansIn(text.replace(/(?<=\d) ?(?:晚|night)/g, '天')));
  const hasOwnCount = counts.some((span) => span.endsWith('day') && !known.includes(span));
  if (days.length > Number(!hasOwnWeekday) && (hasOwnCount || (hasOwnWeekday && chance >= MAY_BE_SUM)))
    return hasOwnWeekday ? 'Date' : 'Days';
  const showsWorking = /\d [-+×*] \D?\d/.test(words) && !/\d [-+×*] \D?\d/.test(question);
  if (chance < MAY_BE_SUM && step.label !== 'compare' && !showsWorking) return undefined;
  // With no figure to work from, as for the ounces in a pound, the model has recalled one.
  if (!/[\d一二两三四五六七八九十半]/.test(given) && !question.includes('File ')) return undefined;
  const least = chance >= 0.5 && days.length === 0 ? question.split('\n').length : LARGEST_COUNT;
  const figures = figuresIn(question);
  return figuresIn(words).some((figure) => !figures.includes(figure) && figure > Math.min(least, LARGEST_COUNT))
    ? 'Sum'
    : undefined;
}
