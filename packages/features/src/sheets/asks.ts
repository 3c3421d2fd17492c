/** Small questions about a request that concerns tables, each answered with one word. */
import { type Language, likeliest, SecondOpinion, type Step, secondOpinionOn, shortened } from '@kohana/core';
import type { SqlTable } from '@kohana/documents/sql';
import { tablesAlike, type Use } from './grammar.ts';
import { linkOf } from './links.ts';
import prompt from './prompts/asks.json' with { type: 'json' };
import detailsPrompt from './prompts/details.json' with { type: 'json' };
import extrasPrompt from './prompts/extras.json' with { type: 'json' };
import orderPrompt from './prompts/order.json' with { type: 'json' };
import shapes from './prompts/shapes.json' with { type: 'json' };
import usePrompt from './prompts/use.json' with { type: 'json' };

const QUESTIONS = {
  dates: 'Does it speak of a day, a month or a period?',
  some: 'Is the new file to hold only some of the rows or columns?',
  grouped: 'Does it want figures worked out from a table, and not files put together?',
  apart: 'Is the result to be saved as another file?',
  whole: 'Do whole rows change places?',
  total: 'Does it want one total, and not a list?',
  particular: 'Does it want particular rows or figures, and not every difference?',
};

/** These have a prompt of their own, since each example moves the answers to the others. */
const EXTRAS = {
  once: 'Is a row that is in both to be kept only once?',
  blanks: 'Does it mean all cells that are empty?',
  condition: 'Does it pick rows by a condition?',
  only: 'Does it say which columns are to be added up?',
};

const DETAILS = {
  addedUp: 'Does it also ask for the amounts to be added up?',
  inOrder: 'Is the new row to go in its place in the order?',
  repeats: 'Does it ask which entries are in twice?',
};

const SURE_OF_NEW_FILE = 0.7;
/** A column with more values than this is one of names. */
export const MOST_STATUSES = 4;

const opinion = SecondOpinion.trainedOn(shapes);
const weighOrders = secondOpinionOn(
  ['rising', 'falling'],
  () => import('./prompts/order-examples.json', { with: { type: 'json' } }),
  0.2,
);

/** Asked first, since a query names its columns before its tables. */
export async function useOf(step: Step, tables: SqlTable[]): Promise<Use | 'lacking'> {
  if (tables.length < 2) return 'one';
  const isLinked = tables.some((one, at) => tables.slice(at + 1).some((other) => linkOf(one, other)));
  const answers = [
    'one' as const,
    ...(isLinked ? (['lacking', 'join'] as const) : []),
    ...(tablesAlike(tables).length > 1 ? (['stack'] as const) : []),
  ];
  const listed = tables.map(({ name, columns }) => `${name}: ${columns.map((column) => column.name).join(', ')}`);
  const question = `${listed.join('\n')}\nRequest: ${shortened(step.request)}`;
  const own = await step.choose(usePrompt, question, answers);
  return likeliest(answers, (await opinion).weigh(shortened(step.request), answers, own)).item;
}

/** The model is asked only where the second opinion, or the request's likeness to a removal of repeats, gives it a chance. */
export async function asksForRepeats(step: Step, readsLikeDedupe: boolean): Promise<boolean> {
  const weigh = async (own: number[]) =>
    (await opinion).weigh(shortened(step.request), ['repeats', 'one'], own)[0] ?? 0;
  if (readsLikeDedupe && (await asksFor(step, 'repeats'))) return true;
  return (await weigh([0.5, 0.5])) >= 0.5 && (await weigh(await yesOrNo(step, 'repeats'))) >= 0.5;
}

/** The one of a column's few values that the request means in other words; none where it means all rows. */
export async function valueMeant(step: Step, values: string[], request = step.request): Promise<string | undefined> {
  const question = `Request: ${shortened(request)}\nWhich rows does it mean: ${values.join(', ')}, or all?`;
  const weights = await step.choose(prompt, question, [...values, 'all']);
  return (weights.at(-1) ?? 0) < 0.5 ? likeliest(values, weights.slice(0, -1)).item : undefined;
}

export const ORDERS = {
  date: { zh: ['从早到晚', '从晚到早'], en: ['earliest first', 'latest first'] },
  number: { zh: ['从小到大', '从大到小'], en: ['smallest first', 'largest first'] },
  text: { zh: ['A to Z', 'Z to A'], en: ['A to Z', 'Z to A'] },
} satisfies Record<string, Record<Language, [string, string]>>;

/** The chances of a rising and a falling order, from the request alone and in its language. */
export async function orderOf(step: Step, column: string, kind: keyof typeof ORDERS): Promise<number[]> {
  const own = await step.choose(
    orderPrompt,
    `${shortened(step.request)}\n${column}:`,
    ORDERS[kind][step.turn.language],
  );
  return weighOrders(shortened(step.request), own);
}

const ALL = { ...QUESTIONS, ...EXTRAS, ...DETAILS };

/** To the model, new sheets sound like another file, and a time that is mentioned in passing like a condition. */
const SECOND_OPINIONS: Partial<Record<keyof typeof ALL, ReturnType<typeof secondOpinionOn>>> = {
  apart: secondOpinionOn(['yes', 'no'], () => import('./prompts/apart-examples.json', { with: { type: 'json' } }), 0.5),
  dates: secondOpinionOn(['yes', 'no'], () => import('./prompts/dates-examples.json', { with: { type: 'json' } }), 0.1),
};

/**
 * A question about a month has no right answer without the dates, nor one about rows in a list of all differences.
 * A total too many does less harm than one too few.
 */
const LEAST_FOR_YES: Partial<Record<keyof typeof ALL, number>> = {
  dates: 0.25,
  particular: 0.25,
  blanks: 0.25,
  only: 0.6,
};

function yesOrNo(step: Step, what: keyof typeof ALL): Promise<number[]> {
  const own = what in DETAILS ? detailsPrompt : what in EXTRAS ? extrasPrompt : prompt;
  return step.choose(own, `Request: ${shortened(step.request)}\n${ALL[what]}`, ['yes', 'no']);
}

/** A change in place is what most want, so a new file of which the model is not sure is asked about. */
export async function wantsAnotherFile(step: Step): Promise<boolean> {
  if (!(await asksFor(step, 'apart'))) return false;
  const [yes = 0] = await yesOrNo(step, 'apart');
  return yes >= SURE_OF_NEW_FILE || step.askWhich([{ label: 'table' }, { label: 'write' }]);
}

export async function asksFor(step: Step, what: keyof typeof ALL): Promise<boolean> {
  const own = await yesOrNo(step, what);
  const [yes = 0] = (await SECOND_OPINIONS[what]?.(shortened(step.request), own)) ?? own;
  return yes >= (LEAST_FOR_YES[what] ?? 0.5);
}
