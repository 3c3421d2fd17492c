/**
 * Time to a finished task: the reader against the plain tool loop and against pi, on the same weights and tasks, each
 * with its fixed prompts already read. Also what the reading adds to a plain chat message.
 */
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Engine, Host, homeAt, type SendOptions, type Way } from '@kohana/core';
import { scratchEngine } from '../apps/server/src/cli/eval.ts';
import { attempt } from '../apps/server/src/eval/attempt.ts';
import { medianSeconds } from '../apps/server/src/eval/report.ts';
import { TASKS } from '../apps/server/src/eval/tasks.ts';
import { appRoot } from './model/served.ts';
import { type Benchmark, median, type Row } from './row.ts';
import { runOnPi } from './tasks/pi.ts';

const KINDS = 'question change implied add remove write derive rename move join compare sum'.split(' ');
const TALK = ['用一个词回答：天空是什么颜色', '一年有几个季节？只说数字', 'In one word, what is the capital of Italy?'];

type Timed = { passed: boolean; seconds: number };

function race(rival: string, ours: Timed[], theirs: Timed[]): Row {
  const [own, other] = [medianSeconds(ours), medianSeconds(theirs)];
  const done = (results: Timed[]) => results.filter(({ passed }) => passed).length;
  return {
    what: `Median time of a task, against ${rival}`,
    measured: `${(own / other).toFixed(2)} (${own.toFixed(1)} against ${other.toFixed(1)} s); ${done(ours)} of ${ours.length} done, against ${done(theirs)}`,
    target: 'a third or less',
    met: own / other <= 1 / 3,
  };
}

/** From the message to the start of the chat's own request, and whether that found its last prompt in the cache. */
async function readingRow(engine: Engine, workspace: string, options: SendOptions): Promise<Row> {
  const { id: chatId } = await engine.handle('chat.create', { workspace });
  const waits: number[] = [];
  for (const text of TALK) {
    const began = performance.now();
    const stop = engine.subscribe((event) => {
      if (event.type !== 'turn.activity' || event.activity.phase !== 'reading' || event.activity.total) return;
      waits.push((performance.now() - began) / 1000);
      stop();
    });
    await engine.handle('chat.send', { chatId, text, options });
    await engine.idle();
    stop();
  }
  const steps = engine.host.chats.get(chatId).turns.flatMap(({ steps }) => steps);
  const usages = steps.flatMap((step) => (step.type === 'assistant' && step.usage) || []);
  const reread = usages.slice(1).map(({ cached = 0 }, at) => Math.max(0, (usages[at]?.input ?? 0) - cached));
  const [wait, most] = [median(waits), Math.max(...reread)];
  return {
    what: 'What the reading adds to a plain chat message, once warm',
    measured: `${wait.toFixed(1)} s; ${most} tokens of the chat read again`,
    target: '3 s or less, and none',
    met: wait <= 3 && most <= 1,
  };
}

/** It needs a real model, so it has no smoke run. pi runs only where `llamaServer` is given. */
const benchmark: Benchmark = async ({ model, llamaServer }) => {
  if (!model) return [];
  const tasks = KINDS.flatMap((kind) => TASKS.find((task) => task.id.startsWith('b-') && task.kind === kind) ?? []);
  const folder = mkdtempSync(join(tmpdir(), 'kohana-bench-'));
  const engine = scratchEngine(new Host(homeAt(), appRoot), join(folder, 'home'));
  const run = async (way: Way) => {
    const results = [];
    for (const task of tasks) {
      results.push(await attempt(engine, task, { model: { model }, way }));
      console.error(`${way} ${task.id}: ${JSON.stringify(results.at(-1), ['passed', 'harmed', 'seconds'])}`);
    }
    return results;
  };
  try {
    const reader = await run('reader');
    const reading = await readingRow(engine, mkdtempSync(join(folder, 'empty-')), { model: { model }, way: 'reader' });
    const rows = [reading, race('the plain tool loop', reader, await run('loop'))];
    await engine.close();
    if (llamaServer) rows.push(race('pi on llama-server', reader, await runOnPi(tasks, model, llamaServer, folder)));
    return rows;
  } finally {
    await engine.close();
    rmSync(folder, { recursive: true, force: true });
  }
};

export default benchmark;
