// `kohana status` and `kohana doctor`: print how each part stands.

import { type ComponentStatus, type EngineClient, verbatim } from '@kohana/core';
import { withEngine } from './connect.ts';
import { type ModelFlags, overrideOf } from './flags.ts';
import { terminal } from './terminal.ts';

const MARKS: Record<ComponentStatus['state'], string> = { ok: '✓', off: '-', warning: '!', error: '✗' };

function printLine({ state, name, detail }: Omit<ComponentStatus, 'id'>): void {
  terminal.print(`${MARKS[state]} ${terminal.pick(name)}: ${terminal.pick(detail)}\n`);
}

export async function printStatus(engine: EngineClient): Promise<void> {
  const { version, home, components } = await engine.handle('engine.status', {});
  terminal.print(`Kohana ${version}, ${home}\n`);
  components.forEach(printLine);
}

export async function doctor({ report, ...flags }: ModelFlags & { report?: string | true }): Promise<void> {
  const override = overrideOf(flags);
  const checkup = await withEngine(async (engine) => {
    const status = await engine.handle('engine.status', {});
    const { components } = status;
    const model = await engine.handle('model.describe', { override });
    const runtime = `${model.runtime} (Node ${process.versions.node}, ${process.platform} ${process.arch})`;
    const isMissing = model.state === 'missing';
    printLine({ state: 'ok', name: { zh: '运行时', en: 'Runtime' }, detail: verbatim(runtime) });
    printLine({
      state: isMissing ? 'error' : 'ok',
      name: { zh: '模型', en: 'Model' },
      detail: isMissing
        ? {
            zh: `${model.name} 还没下载；第一次对话时会获取。`,
            en: `${model.name} is not here yet; the first chat fetches it.`,
          }
        : verbatim(model.name),
    });
    components.filter(({ id, state }) => id === 'sandbox' || (state === 'error' && id !== 'model')).forEach(printLine);
    terminal.progress({ zh: '正在试一次工具调用…', en: 'Trying a tool call…' });
    const test = await engine.handle('model.test', { override });
    const { ok, detail } = test;
    printLine({ state: ok ? 'ok' : 'error', name: { zh: '工具调用', en: 'Tool call' }, detail });
    if (!ok) process.exitCode = 1;
    return { status, model, test };
  });
  if (!report) return;
  const { writeReport } = await import('./doctor-report.ts');
  await writeReport(report === true ? `kohana-report-${Date.now()}.json` : report, checkup, flags);
}
