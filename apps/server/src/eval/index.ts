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
  sha256,
  versionAt,
} from '@kohana/core';
import { findAppRoot } from '../app-root.ts';
import { assemble } from '../assemble.ts';
import { type ModelFlags, overrideOf } from '../cli/flags.ts';
import { setUpModel } from '../cli/model-setup.ts';
import { terminal } from '../cli/terminal.ts';
import { attempt, Result } from './attempt.ts';
import { reportOf } from './report.ts';
import { KINDS, type Task } from './task.ts';
import { TASKS } from './tasks.ts';

export interface EvalFlags extends ModelFlags {
  bare?: boolean;
  only?: string;
  language?: Language;
  split?: 'tuning' | 'aside';
  results?: string;
  fresh?: boolean;
}

/** What the eval's own home borrows from the user's. */
const SHARED_FOLDERS = ['models', 'runtimes', join('cache', 'prefixes')];

function chosenTasks({ only, language, split }: EvalFlags): Task[] {
  const names = only?.split(',').map((name) => name.trim());
  const tasks = TASKS.filter(
    (task) =>
      (!names || names.includes(task.kind) || names.includes(task.id)) &&
      (!language || task.language === language) &&
      (!split || task.aside === (split === 'aside')),
  );
  if (tasks.length > 0) return tasks;
  throw new KohanaError('INVALID_INPUT', {
    zh: `没有符合条件的任务。--only 可用任务编号（如 en-write-1）或：${KINDS.join(', ')}`,
    en: `No task matches. --only takes task ids (such as en-write-1) or: ${KINDS.join(', ')}`,
  });
}

function earlierResults(path: string): Map<string, Result> {
  const lines = existsSync(path) ? [...parseLines(readFileSync(path))] : [];
  return new Map(lines.flatMap((line) => Result.safeParse(line).data ?? []).map((result) => [result.id, result]));
}

/** An engine with the user's models and sampling, and none of their chats, memories or personas. */
function scratchEngine(user: Host, folder: string): Engine {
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
    const fileName = `${sha256(JSON.stringify(conditions)).slice(0, 12)}${flags.bare ? '-bare' : ''}.jsonl`;
    const path = resolve(flags.results ?? join(user.home.root, 'eval', fileName));
    mkdirSync(dirname(path), { recursive: true });
    const results = flags.fresh ? new Map<string, Result>() : earlierResults(path);
    terminal.tell(`${name}${flags.bare ? ' (bare)' : ''} → ${path}`);

    for (const [index, task] of tasks.entries()) {
      if (results.has(task.id)) continue;
      const place = `[${index + 1}/${tasks.length}] ${task.id}`;
      if (process.stderr.isTTY) terminal.progress(`${place}…`);
      const result = await attempt(engine, task, override);
      appendLine(path, result);
      results.set(task.id, result);
      terminal.tell(`${place} ${result.passed ? '✓' : `✗ ${result.faults[0]}`} (${result.seconds.toFixed(0)} s)`);
    }
    terminal.print(reportOf(tasks, results));
  } finally {
    await engine.close();
  }
}
