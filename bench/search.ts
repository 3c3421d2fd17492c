// Search by words and meaning: what the index costs and, given a real model, how often it finds the right thing.

import { Host, homeAt } from '@kohana/core';
import { adapt } from '@kohana/minicpm-adapter';
import { createModels } from '@kohana/runtimes';
import type { Benchmark, Row } from './row.ts';
import { fileRow, memoryRow } from './search/finding.ts';
import { APP_ROOT } from './search/scratch.ts';
import { speedRows } from './search/speed.ts';

const FILES = 2000;
/** The sets before these were used for tuning. */
const BLIND = { folder: 'folder-5', recall: 'recall-3' };

async function findingRows(model: string): Promise<Row[]> {
  const models = createModels(new Host(homeAt(), APP_ROOT), { adapt });
  try {
    return [await fileRow(BLIND.folder, FILES, { model }), await memoryRow(BLIND.recall, models.embedder)];
  } finally {
    await models.close?.();
  }
}

const benchmark: Benchmark = async ({ smoke, model }) => [
  ...(await speedRows(smoke)),
  ...(model ? await findingRows(model) : []),
];

export default benchmark;
