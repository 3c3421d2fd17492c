// Fetches a missing model from the terminal, with progress, and offers another where it cannot be had.

import type { CommandInput, EngineClient, InstallProgress, Localized, ModelOverride } from '@kohana/core';
import { terminal } from './terminal.ts';

const PHASES: Record<InstallProgress['phase'], Localized> = {
  preparing: { zh: '准备中', en: 'Preparing' },
  runtime: { zh: '安装运行环境', en: 'Installing the runtime' },
  downloading: { zh: '下载中', en: 'Downloading' },
  verifying: { zh: '校验中', en: 'Verifying' },
  converting: { zh: '转换中', en: 'Converting' },
};

function size(bytes: number): string {
  return bytes >= 1e9 ? `${(bytes / 1e9).toFixed(2)} GB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

function describe({ phase, done, total, bytesPerSecond, secondsLeft }: InstallProgress): string {
  const seconds = Math.ceil(secondsLeft ?? 0);
  const left = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
  return [
    terminal.pick(PHASES[phase]),
    total && `${size(done)} / ${size(total)}`,
    bytesPerSecond && `${size(bytesPerSecond)}/s`,
    secondsLeft && terminal.pick({ zh: `还需 ${left}`, en: `${left} left` }),
  ]
    .filter(Boolean)
    .join('  ');
}

async function install(engine: EngineClient, input: CommandInput<'model.install'>) {
  const stop = engine.subscribe((event) => {
    if (event.type === 'model.progress') terminal.progress(describe(event.progress));
  });
  try {
    const result = await engine.handle('model.install', input);
    const news = result.failure?.problem.message ?? result.model.warning;
    if (news) terminal.tell(news);
    return result;
  } finally {
    stop();
    terminal.clearProgress();
  }
}

/**
 * Fetches the model that a turn found missing, and gives the override to go on with, or false. Another model is
 * taken only where the user says yes to it.
 */
export async function setUpModel(
  engine: EngineClient,
  choice: { id?: string; override?: ModelOverride },
): Promise<{ override?: ModelOverride } | false> {
  const { name } = await engine.handle('model.describe', choice);
  terminal.tell({ zh: `正在获取模型 ${name}（只需一次）…`, en: `Getting the model ${name} (once only)…` });
  const { outcome, failure } = await install(engine, choice);
  if (outcome === 'ready') return choice;
  if (!failure?.offer) return false;

  const { id, name: offered, caveat, downloadBytes } = failure.offer;
  const offer = `${offered} (${size(downloadBytes)})`;
  terminal.tell({ zh: `可以改用 ${offer}。${caveat.zh}`, en: `${offer} can be used instead. ${caveat.en}` });
  if (!(await terminal.confirm({ zh: `改用 ${offered} 吗？`, en: `Use ${offered}?` }))) {
    terminal.tell({ zh: `要用它，请加上：--model ${id}`, en: `To use it, add: --model ${id}` });
    return false;
  }
  const override = { ...choice.override, model: id };
  const second = await install(engine, choice.override ? { override } : { id, activate: true });
  return second.outcome === 'ready' && { override };
}
