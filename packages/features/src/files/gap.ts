/** By how much two offers differ. Code takes one from the other, and says which is the lower. */
import { figuresIn, type Step, workOut } from '@kohana/core';
import { expressionFor, type Worked } from './expression.ts';
import { linesOf } from './support.ts';
import { heldToOffer, workingOf } from './working.ts';

const TOTAL_OF_ONE = { zh: '先只算这一份：一共多少？', en: 'First this one alone: how much in all?' };

interface Total {
  /** The line that names the offer's file. */
  name: string;
  expression: string;
  value: number;
}

function gapOf({ turn }: Step, totals: Total[]): Worked | undefined {
  const [more, less] = totals.sort((a, b) => b.value - a.value);
  if (!more || !less) return undefined;
  const expression = [more, less]
    .map((one) => (one.expression.includes(' ') ? `(${one.expression})` : one.expression))
    .join(' - ');
  const each = totals.map(({ name, value }) => `${name} ${value}\n`).join('');
  const lower = more.value > less.value ? `Lower: ${less.name.replace(/^(?:Only in|File) |:$/g, '')}\n` : '';
  return { said: `${each}${lower}Sum: ${expression}`, working: workingOf(expression, turn.language) };
}

/** What all offers say alike is no part of the gap, and may be a speed or a size. */
function withoutSharedTerms(sum: string, offer: string, offers: string[]): string {
  const [lines, lists] = [linesOf(offer), offers.map(linesOf)];
  const isInAll = (line: string) => lists.every((list) => list.includes(line));
  const alike = figuresIn(lines.filter(isInAll).join('\n'));
  const own = figuresIn(lines.filter((line) => !isInAll(line)).join('\n'));
  const isShared = (term: string) => alike.includes(Number(term)) && !own.includes(Number(term));
  return sum
    .split(' + ')
    .filter((term) => !isShared(term))
    .join(' + ');
}

/** In one sum the model mixes the figures of two offers. So each is added up by itself, and code takes one from the other. */
export async function gapBetween(step: Step, material: string[]): Promise<Worked | undefined> {
  const totals: Total[] = [];
  const offers = material.slice(0, 2);
  for (const one of offers) {
    const question = `${one}\n\n${step.request}\n${TOTAL_OF_ONE[step.turn.language]}`;
    const written = heldToOffer(await expressionFor(step, question, 'Sum', true), one, step.request);
    const expression = withoutSharedTerms(written, one, offers);
    if (!/^[\d.]+(?: [+*] [\d.]+)*$/.test(expression)) return undefined;
    totals.push({
      expression,
      name: one.split('\n', 1).join(),
      value: figuresIn(workOut(`0 + ${expression}`) ?? '').at(-1) ?? 0,
    });
  }
  return gapOf(step, totals);
}
