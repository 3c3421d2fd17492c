// Writes the file of `kohana doctor --report`: versions, the checks, the model's speed, and a few tasks of the eval.
// It is made from a fixed list of fields, so that no key, chat or setting of the user's can get into it.

import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { cpus, homedir, release, tmpdir, totalmem } from 'node:os';
import { join, resolve } from 'node:path';
import { type CommandOutput, type ModelEntry, parseLines, problemOf, writeAtomically } from '@kohana/core';
import { Result } from '../eval/attempt.ts';
import { TASKS } from '../eval/tasks.ts';
import { runEval } from './eval.ts';
import type { ModelFlags } from './flags.ts';
import { terminal } from './terminal.ts';

const MOST_TASKS = 6;

export interface Checkup {
  status: CommandOutput<'engine.status'>;
  model: ModelEntry;
  test: CommandOutput<'model.test'>;
}

/** One Chinese task of each of the first kinds, in a home of their own. */
async function shortEval(flags: ModelFlags) {
  const chinese = TASKS.filter(({ language }) => language === 'zh');
  const tasks = chinese.filter((task) => chinese.find(({ kind }) => kind === task.kind) === task).slice(0, MOST_TASKS);
  const folder = mkdtempSync(join(tmpdir(), 'kohana-report-'));
  const results = join(folder, 'results.jsonl');
  try {
    await runEval({ ...flags, only: tasks.map(({ id }) => id).join(), results });
    const lines = existsSync(results) ? [...parseLines(readFileSync(results))] : [];
    return lines.map((line) => Result.parse(line)).map(({ id, passed, seconds }) => ({ id, passed, seconds }));
  } catch (error) {
    return { failed: problemOf(error).code };
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

export async function writeReport(file: string, { status, model, test }: Checkup, flags: ModelFlags): Promise<void> {
  const { name, origin, runtime, state, window, weightBytes } = model;
  const report = {
    versions: { kohana: status.version, node: process.versions.node, electron: process.versions.electron },
    computer: {
      system: `${process.platform} ${release()} ${process.arch}`,
      processor: cpus()[0]?.model,
      cores: cpus().length,
      memoryBytes: totalmem(),
    },
    model: { name, origin, runtime, state, window, weightBytes, failure: model.failure?.problem.code },
    checks: Object.fromEntries(status.components.map((component) => [component.id, component.state])),
    toolCall: { ok: test.ok, detail: test.detail.en.replaceAll(homedir(), '~') },
    speed: { toolCallSeconds: test.seconds, tokensPerSecond: test.tokensPerSecond },
    eval: state === 'missing' ? { failed: 'MODEL_MISSING' } : await shortEval(flags),
  };
  const path = resolve(file);
  writeAtomically(path, `${JSON.stringify(report, null, 2)}\n`);
  terminal.tell({
    zh: `报告已写到 ${path}。里面没有密钥和对话内容，也没有发给任何人。`,
    en: `The report is in ${path}. It holds no keys or chats, and has not been sent to anyone.`,
  });
}
