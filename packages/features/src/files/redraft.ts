/**
 * A second way to an edit, for when the first has little support in the request: the model writes the short file anew.
 * It then sees each line in its place, and gets new lines right, but drops others. So code takes only some of its changes.
 */
import type { Step } from '@kohana/core';
import { diffArrays } from 'diff';
import { withExactCopies } from './exact-copies.ts';
import prompt from './prompts/redraft.json' with { type: 'json' };
import { likenessOf, linesOf } from './support.ts';

const LEAST_LIKENESS = 0.3;

export async function draftOf(step: Step, path: string, text: string, request: string): Promise<string[]> {
  const question = `Request: ${request}\n\nFile ${path}:\n${linesOf(text).join('\n')}\n\nRequest: ${request}`;
  const { text: draft, reason } = await step.complete(prompt, question, { maxOutput: text.length * 2 + 100 });
  return reason === 'stop' ? linesOf(withExactCopies(draft, question)) : [];
}

/** The text with the draft's changed lines, and those of its new and missing lines that are allowed. */
export function withDraft(
  text: string,
  draft: string[],
  {
    mayAdd,
    mayTouch,
    mayRemove,
    isDictated,
  }: Record<'mayAdd' | 'mayTouch' | 'mayRemove' | 'isDictated', (line: string) => boolean>,
): string {
  const lines = text.split('\n');
  const places = lines.flatMap((line, at) => (line.trim() ? at : []));
  const result = lines.map((line) => [line]);
  const parts = diffArrays(linesOf(text), draft);
  let next = 0;
  /** The last old line that the draft has, in any wording. A new one follows that, and not those which it left out. */
  let last: number | undefined;
  let missing: number[] = [];
  const dropMissing = () => {
    for (const at of missing.filter((at) => mayRemove(lines[at]?.trim() ?? ''))) {
      result[at] = [];
      if (lines[at - 1] === '') result[at - 1] = [];
    }
    missing = [];
  };
  for (const { added, removed, value } of parts) {
    if (!added) {
      dropMissing();
      if (removed) missing = places.slice(next, next + value.length).filter((at) => mayTouch(lines[at]?.trim() ?? ''));
      next += value.length;
      if (!removed) last = places[next - 1];
      continue;
    }
    for (const line of value) {
      const [old] = missing.toSorted((a, b) => likenessOf(lines[b] ?? '', line) - likenessOf(lines[a] ?? '', line));
      const isSwap =
        missing.length === 1 && value.length === 1 && isDictated(line) && isDictated(lines[old ?? 0] ?? '');
      if (old !== undefined && (isSwap || likenessOf(lines[old] ?? '', line) >= LEAST_LIKENESS)) {
        result[old] = [/^\s*/.exec(lines[old] ?? '')?.[0] + line];
        missing = missing.filter((at) => at !== old);
        last = old;
      } else if (mayAdd(line) && next === 0) result[0]?.splice(-1, 0, line);
      else if (mayAdd(line)) result[last ?? places[next - 1] ?? 0]?.push(line);
    }
  }
  dropMissing();
  return result.flat().join('\n');
}
