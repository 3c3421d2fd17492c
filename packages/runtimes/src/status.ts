// The model's lines in `kohana status`.

import { type ComponentStatus, type Localized, type ModelEntry, verbatim } from '@kohana/core';

const RUNTIME_NAMES = { mlx: 'MLX', llama: 'llama.cpp' };

const STATES: Record<ModelEntry['state'], Localized> = {
  missing: { zh: '还没有安装', en: 'not installed yet' },
  installing: { zh: '正在安装', en: 'being installed' },
  ready: { zh: '已就绪', en: 'ready' },
  loading: { zh: '正在加载', en: 'loading' },
  loaded: { zh: '已加载', en: 'loaded' },
};

export const MODEL_LABEL = { zh: '模型', en: 'Model' };

/** An endpoint is not asked whether it is up: `model.test` does that. */
export function statusOf({ name, state, runtime, endpoint, failure }: ModelEntry): ComponentStatus[] {
  const words = failure?.problem.message ?? (endpoint ? { zh: '已设置', en: 'configured' } : STATES[state]);
  const where = runtime === 'endpoint' ? new URL(endpoint?.baseUrl ?? '').origin : RUNTIME_NAMES[runtime];
  return [
    {
      id: 'model',
      name: MODEL_LABEL,
      state: failure ? 'error' : state === 'missing' || state === 'installing' ? 'warning' : 'ok',
      detail: { zh: `${name}：${words.zh}`, en: `${name}: ${words.en}` },
    },
    { id: 'runtime', name: { zh: '运行方式', en: 'Runtime' }, state: 'ok', detail: verbatim(where) },
  ];
}
