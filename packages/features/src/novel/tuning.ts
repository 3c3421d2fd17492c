// The sampling and window of each novel mode, and `/novel set`, which changes them.

import {
  GENERATION_LIMITS,
  KohanaError,
  NOVEL_MODES,
  type NovelMode,
  type NovelState,
  type NovelTuning,
  type TurnPlan,
} from '@kohana/core';

type Key = keyof NovelTuning;

/** The first name is the one shown. Case, `_` and `-` do not matter. */
const NAMES: Record<Key, string[]> = {
  context: ['context', 'ctx', 'activeContextTokens', '上下文'],
  maxOutput: ['output', 'maxOutput', 'maxTokens', 'maxOutputTokens', '输出'],
  temperature: ['temp', 'temperature', '温度'],
  topP: ['topP'],
  topK: ['topK'],
  minP: ['minP'],
  repetitionPenalty: ['penalty', 'repetitionPenalty', 'repeatPenalty', '重复惩罚', '惩罚'],
};
const KEYS = Object.keys(NAMES) as Key[];
const WHOLE_NUMBERS: Key[] = ['context', 'maxOutput', 'topK'];

export function tuningOf(state: NovelState, mode: NovelMode): NovelTuning {
  return { ...NOVEL_MODES[mode].tuning, ...state.tuning?.[mode] };
}

export function applyTuning(plan: TurnPlan, state: NovelState | null): void {
  if (!state?.mode) return;
  const { context, maxOutput, ...sampling } = tuningOf(state, state.mode);
  // Reasoning counts against the output limit, and would leave the mode's text no room.
  Object.assign(plan, { context, sampling, maxOutput: plan.thinking ? maxOutput + 2048 : maxOutput });
  plan.isFiction = true;
  plan.continuesText = state.mode === 'continue';
}

export function describeTuning(tuning: NovelTuning): string {
  return KEYS.map((key) => `${NAMES[key][0]}=${tuning[key]}`).join(' ');
}

function wrong(zh: string, en: string): KohanaError {
  const ranges = KEYS.map((key) => `${NAMES[key][0]} ${GENERATION_LIMITS[key].min}–${GENERATION_LIMITS[key].max}`).join(
    ', ',
  );
  return new KohanaError('USAGE', {
    zh: `${zh}没有改动任何设置。\n\n用法：\`/novel set key=value\`，例如 \`/novel set temp=0.7 output=1500\`；\`/novel set reset\` 恢复默认。\n\n范围：${ranges}`,
    en: `${en} Nothing was changed.\n\nUsage: \`/novel set key=value\`, as in \`/novel set temp=0.7 output=1500\`; \`/novel set reset\` restores the defaults.\n\nRanges: ${ranges}`,
  });
}

/** `temp=0.7 context=32K`, all of it or none. */
export function parseTuning(argument: string, current: NovelTuning): Partial<NovelTuning> {
  const changes: Partial<NovelTuning> = {};
  for (const pair of argument
    .normalize('NFKC')
    .replace(/\s*=\s*/g, '=')
    .trim()
    .split(/[\s,;]+/)) {
    const [name = '', written = '', ...extra] = pair.split('=');
    const key = KEYS.find((known) =>
      NAMES[known].some((one) => one.toLowerCase() === name.toLowerCase().replace(/[_-]/g, '')),
    );
    if (!key)
      throw name
        ? wrong(`没有“${name}”这一项。`, `There is no setting “${name}”.`)
        : wrong('没有说要改什么。', 'No setting was named.');
    const [, digits, thousands] = /^(\d+\.?\d*|\.\d+)(k?)$/i.exec(written) ?? [];
    const value = Number(digits) * (thousands ? 1024 : 1);
    const { min, max } = GENERATION_LIMITS[key];
    if (extra.length || !(value >= min && value <= max) || (WHOLE_NUMBERS.includes(key) && !Number.isInteger(value)))
      throw wrong(`${name} 不能是“${written}”。`, `${name} cannot be “${written}”.`);
    changes[key] = value;
  }
  const { context, maxOutput } = { ...current, ...changes };
  if (maxOutput > context / 2) throw wrong('output 最多是 context 的一半。', 'output can be at most half of context.');
  return changes;
}
