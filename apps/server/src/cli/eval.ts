// `kohana eval`: picks the tasks, runs them on the user's model in a scratch home, and prints the table.

import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import {
  appendLine,
  type Engine,
  Host,
  homeAt,
  KohanaError,
  type Language,
  parseLines,
  type SendOptions,
  sha256,
  versionAt,
  type Way,
} from '@kohana/core';
import { findAppRoot } from '../app-root.ts';
import { assemble } from '../assemble.ts';
import { attempt, Result } from '../eval/attempt.ts';
import { betterWay, reportOf } from '../eval/report.ts';
import type { Task } from '../eval/task.ts';
import { TASKS } from '../eval/tasks.ts';
import { withEngine } from './connect.ts';
import { type ModelFlags, overrideOf } from './flags.ts';
import { setUpModel } from './model-setup.ts';
import { terminal } from './terminal.ts';

export interface EvalFlags extends ModelFlags {
  bare?: boolean;
  compare?: boolean;
  only?: string;
  language?: Language;
  split?: 'tuning' | 'aside';
  results?: string;
  fresh?: boolean;
}

/** What the eval's own home borrows from the user's. */
const SHARED_FOLDERS = ['models', 'runtimes', join('cache', 'prefixes')];

function chosenTasks({ only, language, compare, split = compare && !only ? 'aside' : undefined }: EvalFlags): Task[] {
  const names = only?.split(',').map((name) => name.trim());
  const tasks = TASKS.filter(
    (task) =>
      (!names || names.includes(task.kind) || names.includes(task.id)) &&
      (!language || task.language === language) &&
      (!split || task.isBlind === (split === 'aside')),
  );
  if (tasks.length > 0) return tasks;
  const kinds = [...new Set(TASKS.map(({ kind }) => kind))].join(', ');
  throw new KohanaError('INVALID_INPUT', {
    zh: `没有符合条件的任务。--only 可用任务编号（如 en-write-1）或：${kinds}`,
    en: `No task matches. --only takes task ids (such as en-write-1) or: ${kinds}`,
  });
}

function earlierResults(path: string): Map<string, Result> {
  const lines = existsSync(path) ? [...parseLines(readFileSync(path))] : [];
  return new Map(lines.flatMap((line) => Result.safeParse(line).data ?? []).map((result) => [result.id, result]));
}

/** An engine with the user's models and sampling, and none of their chats, memories or personas. */
export function scratchEngine(user: Host, folder: string): Engine {
  for (const name of SHARED_FOLDERS) {
    mkdirSync(join(user.home.root, name), { recursive: true });
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    symlinkSync(join(user.home.root, name), join(folder, name), 'junction');
  }
  const engine = assemble({ ...homeAt(folder), secrets: user.home.secrets }, user.appRoot);
  const { model, generation } = user.settings.current;
  engine.host.settings.update({ model, generation });
  return engine;
}

/** Runs the tasks that have no result in the file yet, and prints the table. */
async function runTasks(engine: Engine, tasks: Task[], options: SendOptions, path: string, isFresh = false) {
  mkdirSync(dirname(path), { recursive: true });
  const results = isFresh ? new Map<string, Result>() : earlierResults(path);
  for (const [index, task] of tasks.entries()) {
    if (results.has(task.id)) continue;
    const place = `[${index + 1}/${tasks.length}] ${task.id}`;
    if (process.stderr.isTTY) terminal.progress(`${place}…`);
    const result = await attempt(engine, task, options);
    appendLine(path, result);
    results.set(task.id, result);
    // A blind task stays blind only while nobody sees why it failed.
    const fault = task.isBlind ? '' : ` ${result.faults[0]}`;
    terminal.tell(`${place} ${result.passed ? '✓' : `✗${fault}`} (${result.seconds.toFixed(0)} s)`);
  }
  terminal.print(reportOf(tasks, results));
  return tasks.flatMap(({ id }) => results.get(id) ?? []);
}

export async function runEval(flags: EvalFlags): Promise<void> {
  const tasks = chosenTasks(flags);
  let override = overrideOf(flags);
  const user = new Host(homeAt(), findAppRoot());
  const folder = mkdtempSync(join(tmpdir(), 'kohana-eval-home-'));
  process.once('exit', () => rmSync(folder, { recursive: true, force: true }));
  process.once('SIGINT', () => process.exit(130));
  const engine = scratchEngine(user, folder);
  try {
    if ((await engine.handle('model.describe', { override })).state === 'missing') {
      const ready = await setUpModel(engine, { override });
      if (!ready)
        throw new KohanaError('MODEL_MISSING', { zh: '没有模型，无法评测。', en: 'There is no model to evaluate.' });
      override = ready.override;
    }
    const { name, id } = await engine.handle('model.describe', { override });
    const conditions = [
      versionAt(user.appRoot),
      id,
      { ...override, apiKey: undefined },
      user.settings.current.generation,
    ];
    const own = join(user.home.root, 'eval', `${sha256(JSON.stringify(conditions)).slice(0, 12)}.jsonl`);
    const run = (way: Way) => {
      // Each way has a file of its own, unless one file is given for one way.
      const given = resolve(flags.results ?? own);
      const path =
        way === 'loop' && (flags.compare || !flags.results) ? given.replace(/(\.jsonl)?$/, '-loop$1') : given;
      terminal.tell(`${name} (${way}) → ${path}`);
      return runTasks(engine, tasks, { model: override, way }, path, flags.fresh);
    };
    if (!flags.compare) return void (await run(flags.bare ? 'loop' : 'reader'));
    const way = betterWay(await run('reader'), await run('loop'));
    await withEngine((running) => running.handle('settings.update', { patch: { ways: { [name]: way } } }));
    const said = {
      reader: { zh: '先理解再分步做', en: 'the reader' },
      loop: { zh: '直接调用工具', en: 'the tool loop' },
    }[way];
    terminal.tell({
      zh: `${name} 更适合${said.zh}，已设为它的方式。`,
      en: `${name} does better with ${said.en}, and will use it from now on.`,
    });
  } finally {
    await engine.close();
  }
}
