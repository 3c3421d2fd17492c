/** Saves a whole piece of writing from being refused, and written again, for an extra number or flag in its call. */
import type { ToolCall } from '../../protocol/index.ts';
import type { GuardedCall } from '../tool-call.ts';

/** A refused `write` whose only fault is extra arguments that hold no text, such as `limit`, with those left out. */
export function withoutStrays({ refusal, ...call }: ToolCall): GuardedCall | undefined {
  const { path, content, append: _append, ...strays } = call.arguments;
  const isWhole = call.name === 'write' && typeof path === 'string' && typeof content === 'string';
  const hasOnlyStrays = refusal?.code === 'invalid_arguments' && !refusal.message.includes('is given twice');
  const names = Object.keys(strays).join(', ');
  const holdsText = Object.values(strays).some((value) => !/^(?:-?[\d.]+|true|false)$/i.test(String(value)));
  if (!isWhole || !hasOnlyStrays || !names || holdsText) return undefined;
  return {
    call: { ...call, arguments: { path, content } },
    correction: {
      zh: `已略去多余的参数 ${names}。`,
      en: `Arguments that write does not take were left out: ${names}.`,
    },
  };
}
