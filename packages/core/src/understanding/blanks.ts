/** A form's blanks, which the model fills one at a time with words that it copies. */
import { excerptOrDash } from '../base/text/grammar.ts';
import type { Step } from '../contracts/step.ts';
import prompt from './blanks.json' with { type: 'json' };
import { completeLine } from './questions.ts';

const SHOWN_CHARACTERS = 2000;

/** The words for one blank, copied from `source`; empty where that gives none. `said` is the reply so far. */
export async function wordsForBlank(
  step: Step,
  form: string,
  source: string,
  said: string,
  blank: string,
): Promise<string> {
  const question = `${form.replace(/\n+/g, '\n').slice(0, SHOWN_CHARACTERS)}\n\nRequest: ${source}`;
  const grammar = excerptOrDash(source);
  const value = await completeLine(step, prompt, question, {
    replyStart: `${said}${blank} =`,
    maxOutput: 120,
    grammar,
  });
  return value === '-' ? '' : value;
}

/** The unit that follows a blank, as 年 does 【年份】, is not written twice. */
export function withoutUnit(value: string, following: string): string {
  const [unit = ''] = /(?<=\d) ?\D+$/.exec(value) ?? [];
  return unit && following.startsWith(unit) ? value.slice(0, -unit.length) : value;
}

export function warnOfBlanks({ turn }: Step, blanks: string[]): void {
  turn.warn({ zh: `还空着：${blanks.join('、')}`, en: `Still blank: ${blanks.join(', ')}` });
}
