// The entry of the package: llama.cpp, MLX and endpoints as one source of models, with their commands.

import { type ChatModel, type Embedder, type Feature, type Host, type ModelSource, problemOf } from '@kohana/core';
import { choose } from './choice.ts';
import { modelHandlers } from './commands.ts';
import { Library } from './library.ts';
import { MODEL_LABEL, statusOf } from './status.ts';

/** Every runtime behind one ModelSource. `adapt` turns a model that writes raw text into one that makes checked calls. */
export function createModels(
  host: Host,
  { adapt }: { adapt(model: ChatModel): ChatModel },
): ModelSource & Feature & { embedder: Embedder } {
  const library = new Library(host, adapt);
  const closing = new AbortController();
  return {
    get: async ({ modelId, override }) => library.open(await choose(host, modelId, override), override?.dialect),
    embedder: library.embedder,
    commands: modelHandlers(host, library, closing.signal),
    afterTurn(turn) {
      for (const notice of library.notices.splice(0)) turn.chat.showCard(turn.id, 'notice', notice, { tone: 'info' });
    },
    status: () =>
      choose(host).then(
        async (choice) => statusOf(await library.describe(choice)),
        (error) => [{ id: 'model', name: MODEL_LABEL, state: 'error', detail: problemOf(error).message }],
      ),
    async close() {
      closing.abort();
      await Promise.all([library.installs.cancel(), library.runner.close(), library.embedder.close()]);
    },
  };
}
