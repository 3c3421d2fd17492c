// Search by words and meaning: what the index costs and, given a real model, how often it finds the right thing.

import { type ActiveTurn, type ChatModel, type GenerateRequest, Host, homeAt } from '@kohana/core';
import { adapt } from '@kohana/minicpm-adapter';
import { createModels } from '@kohana/runtimes';
import { wordingsOf } from '../packages/features/src/folder/retrieve.ts';
import type { Benchmark, Row } from './row.ts';
import { fileRows, memoryRow } from './search/finding.ts';
import { APP_ROOT } from './search/scratch.ts';
import { speedRows } from './search/speed.ts';

const FILES = 2000;
/** The last set of each kind is blind, and the others were used for tuning. */
const SETS = [1, 2, 3];

/** As much of a turn as rewording a question takes. */
function turnOn(model: ChatModel): ActiveTurn {
  const generate = async ({ stopWhen, ...asked }: GenerateRequest) => {
    const request = { ...asked, tools: [], context: 4096, purpose: 'side' } as Parameters<ChatModel['stream']>[0];
    let text = '';
    for await (const event of model.stream(request, new AbortController().signal)) {
      if (event.type === 'text') text += event.text;
      if (stopWhen?.(text)) break;
    }
    return { text, reason: 'stop' };
  };
  return { generate } as ActiveTurn;
}

async function findingRows(model: string): Promise<Row[]> {
  const models = createModels(new Host(homeAt(), APP_ROOT), { adapt });
  try {
    const turn = turnOn(await models.get({ override: { model } }));
    const ways = {
      'as asked': async (question: string) => [question],
      'reworded by the model': (question: string) => wordingsOf(turn, question),
    };
    const rows: Row[] = [];
    for (const set of SETS)
      rows.push(
        ...(await fileRows(`folder-${set}`, FILES, models.embedder, ways)),
        await memoryRow(`recall-${set}`, models.embedder),
      );
    return rows;
  } finally {
    await models.close?.();
  }
}

const benchmark: Benchmark = async ({ smoke, model }) => [
  ...(await speedRows(smoke)),
  ...(model ? await findingRows(model) : []),
];

export default benchmark;
