/** The prompt for an answer. Before a likely sum or date the model is shown the stored workings that are worded most like it. */
import { ExampleStore, type Prompt, type Step } from '@kohana/core';
import prompt from './prompts/answer.json' with { type: 'json' };
import examples from './prompts/working-examples.json' with { type: 'json' };

export const MAY_BE_SUM = 0.05;
const WORKINGS_SHOWN = 2;
/** The examples' today, which stands before a request. */
const THEIR_DAY = '(2025-06-02) ';
const store = new ExampleStore(examples);

function promptFor({ request, probabilityOf }: Step): Prompt {
  if (probabilityOf('calculate') < MAY_BE_SUM) return prompt;
  const nearest = store.nearest(`Request: ${request}`, WORKINGS_SHOWN);
  return {
    ...prompt,
    nearest: nearest.map((one) => ({ ...one, question: one.question.replace('Request: ', THEIR_DAY) })),
  };
}

const prompts = new WeakMap<Step, Prompt>();

export function answerPrompt(step: Step): Prompt {
  const known = prompts.get(step) ?? promptFor(step);
  prompts.set(step, known);
  return known;
}
