/** Small questions about a request that concerns tables, each answered with one word. */
import { type Step, shortened } from '@kohana/core';
import prompt from './prompts/asks.json' with { type: 'json' };

const QUESTIONS = {
  dates: 'Does it speak of a day, a month or a period?',
  some: 'Is the new file to hold only some of the rows or columns?',
  grouped: 'Does it want figures worked out from a table, and not files put together?',
  apart: 'Is the result to be saved as another file?',
  particular: 'Does it want particular rows or figures, and not every difference?',
};

export async function asksFor(step: Step, what: keyof typeof QUESTIONS): Promise<boolean> {
  const [yes = 0] = await step.choose(prompt, `Request: ${shortened(step.request)}\n${QUESTIONS[what]}`, ['yes', 'no']);
  return yes >= 0.5;
}
