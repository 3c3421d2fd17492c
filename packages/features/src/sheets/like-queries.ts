/** The stored queries that the model is shown just before a question, since they are worded like it. */
import { ExampleStore } from '@kohana/core';
import queries from './prompts/query-examples.json' with { type: 'json' };

const QUERIES_SHOWN = 3;
const store = new ExampleStore(queries);

const tablesIn = (question: string) => Math.min(2, question.match(/^Table /gm)?.length ?? 0);

export const queriesLike = (question: string) =>
  store.nearest(question, QUERIES_SHOWN, (example) => tablesIn(example.question) === tablesIn(question));
