import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { call, startKohana } from '../../../test/support/kohana.ts';

/** The engine with its guards off, where `use` makes one tool call through the whole pipeline and gives its result. */
export async function workbench(files = {}, options = {}) {
  const k = await startKohana({ files, ...options });
  return Object.assign(k, {
    at: (name) => join(k.workspace, name),
    bytes: (name) => readFileSync(join(k.workspace, name)),
    async use(name, args = {}) {
      k.model.replies.length = 0;
      k.model.replies.push(call(name, args), 'Over.');
      const turn = await k.send('Go on.');
      if (!turn.results[0]) throw new Error(turn.problem?.message.en);
      return turn.results[0];
    },
  });
}
