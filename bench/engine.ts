import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { type ChatEntry, type Engine, homeAt } from '@kohana/core';
import { assemble } from '../apps/server/src/assemble.ts';
import { type Benchmark, median, medianMilliseconds, type Row } from './row.ts';
import { startUpRows } from './start-up.ts';

const appRoot = fileURLToPath(new URL('..', import.meta.url));

const GROWTH_RUNS = 5;

setFlagsFromString('--expose-gc');
const collectGarbage: () => void = runInNewContext('gc');

function turnsOf(count: number, characters = 60): ChatEntry[] {
  return Array.from({ length: count }, (_, number): ChatEntry[] => {
    const turn = { turnId: `t${number}`, at: number };
    const text = `第 ${number} 个问题：${'春眠不觉晓，'.repeat(characters / 6)}`;
    return [
      { type: 'user', ...turn, text, attachments: [] },
      { type: 'briefing', ...turn, text, notes: [] },
      { type: 'assistant', ...turn, id: `a${number}`, source: 'model', text, calls: [] },
      { type: 'end', ...turn, outcome: 'completed' },
    ];
  }).flat();
}

async function withEngine<T>(home: string, work: (engine: Engine) => Promise<T>): Promise<T> {
  const engine = assemble(homeAt(home), appRoot);
  try {
    return await work(engine);
  } finally {
    await engine.close();
  }
}

interface Workload {
  what: string;
  size: number;
  /** Makes the data, and gives the work to time in an engine that has not seen it. */
  make(engine: Engine, size: number, folder: string): (fresh: Engine) => Promise<unknown>;
}

const WORKLOADS: Workload[] = [
  {
    what: 'List and search 10,000 chats with no index',
    size: 10_000,
    make({ host }, size, workspace) {
      for (let count = 0; count < size; count++)
        host.chats.create({ personaId: 'hanako', meta: { workspace }, entries: turnsOf(3) });
      return (fresh) => Promise.all([fresh.handle('chat.list', {}), fresh.handle('chat.search', { query: '问题' })]);
    },
  },
  {
    what: 'Open a log of 50 MB',
    size: 9000,
    make({ host }, size, workspace) {
      const { id } = host.chats.create({ personaId: 'hanako', meta: { workspace }, entries: turnsOf(size, 600) });
      return (fresh) => fresh.handle('chat.open', { chatId: id });
    },
  },
  {
    what: 'Find a name among 100,000 workspace files',
    size: 100_000,
    make({ host }, size, folder) {
      for (let count = 0; count < size; count++) {
        if (count % 100 === 0) mkdirSync(join(folder, `folder${count / 100}`));
        writeFileSync(join(folder, `folder${Math.floor(count / 100)}`, `file${count}.md`), '');
      }
      const { id } = host.chats.create({ personaId: 'hanako', meta: { workspace: folder } });
      return (fresh) => fresh.handle('desk.find', { chatId: id, query: 'no such name' });
    },
  },
];

/** What a WeakRef was lately asked for lives until the event loop turns, so an earlier engine's chats would count. */
async function heldMebibytes(): Promise<number> {
  for (let pass = 0; pass < 2; pass++) {
    await setImmediate();
    collectGarbage();
  }
  return process.memoryUsage().heapUsed / 2 ** 20;
}

async function costOf(workload: Workload, size: number, folder: string) {
  const [home, workspace] = [mkdtempSync(join(folder, 'home-')), mkdtempSync(join(folder, 'workspace-'))];
  const work = await withEngine(home, async (engine) => workload.make(engine, size, workspace));
  // Otherwise the system is still writing out the new files while the runs are timed.
  spawnSync('sync');
  const samples = [];
  for (let run = 0; run < GROWTH_RUNS; run++) {
    rmSync(homeAt(home).cache, { recursive: true, force: true });
    const sample = await withEngine(home, async (engine) => {
      const before = await heldMebibytes();
      const milliseconds = await medianMilliseconds(1, () => work(engine));
      return { milliseconds, mebibytes: (await heldMebibytes()) - before };
    });
    samples.push(sample);
  }
  return {
    milliseconds: median(samples.map(({ milliseconds }) => milliseconds)),
    mebibytes: median(samples.map(({ mebibytes }) => mebibytes)),
  };
}

async function growthRow(workload: Workload, scale: number, folder: string): Promise<Row> {
  const [small, large] = [
    await costOf(workload, (workload.size * scale) / 10, folder),
    await costOf(workload, workload.size * scale, folder),
  ];
  const growth = large.milliseconds / small.milliseconds;
  const memory = `${large.mebibytes.toFixed(2)} MiB held, against ${small.mebibytes.toFixed(2)}`;
  return {
    what: `${workload.what}, against a tenth of it`,
    measured: `${growth.toFixed(1)} times (${large.milliseconds.toFixed(0)} ms); ${memory}`,
    target: '10 times or less',
    met: growth <= 10 && large.mebibytes <= 10 * Math.max(1, small.mebibytes),
  };
}

const benchmark: Benchmark = async ({ smoke }) => {
  const folder = mkdtempSync(join(tmpdir(), 'kohana-bench-'));
  try {
    const rows = await startUpRows(appRoot, folder, smoke);
    for (const workload of WORKLOADS) rows.push(await growthRow(workload, smoke ? 0.01 : 1, folder));
    return rows;
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
};
export default benchmark;
