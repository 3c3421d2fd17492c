import { keyTerms } from '../../text/passages.ts';

/** Why a text was rewritten. */
export interface Purpose {
  message: string;
  /** What a script printed as it failed; empty where none did. */
  error: string;
  mayShorten: boolean;
}

/**
 * A rewritten text, less the changes that nobody asked for. A weak model drops a line as it copies, or improves one
 * beside the fault.
 */
export async function askedPartOf(before: string, after: string, { message, error, mayShorten }: Purpose) {
  const { diffArrays } = await import('diff');
  const runs: { old: string[]; fresh: string[]; isChange: boolean }[] = [];
  for (const { added, removed, value } of diffArrays(before.split('\n'), after.split('\n'))) {
    const isChange = added || removed;
    const last = runs.at(-1);
    if (last?.isChange && added) last.fresh = value;
    else runs.push({ old: added ? [] : value, fresh: removed ? [] : value, isChange });
  }
  const terms = keyTerms(message);
  const isMentioned = (line: string) => !line.trim() || keyTerms(line).some((term) => terms.includes(term));
  const quoted = new Set(error.split('\n').map((line) => line.trim()));
  const isAtFault = (lines: string[]) => lines.some((line) => line.trim() && quoted.has(line.trim()));
  const mendsFault = runs.some(({ old, isChange }) => isChange && isAtFault(old));
  return runs
    .flatMap(({ old, fresh, isChange }) => {
      if (!isChange || (mendsFault && !isAtFault(old))) return old;
      const written = (lines: string[]) => lines.filter((line) => line.trim()).length;
      const dropped = old.slice(fresh.length);
      if (mayShorten || written(fresh) >= written(old)) return fresh;
      return dropped.every(isMentioned) ? fresh : [...fresh, ...dropped];
    })
    .join('\n');
}

/** The fewest whole lines that turn `before`, a passage of `text`, into `after`, and that stand in it only once. */
export function editBetween(text: string, before: string, after: string) {
  const [old, fresh] = [before.split('\n'), after.split('\n')];
  const shared = Math.min(old.length, fresh.length);
  let [head, tail] = [0, 0];
  while (head < shared && old[head] === fresh[head]) head++;
  while (head + tail < shared && old.at(-1 - tail) === fresh.at(-1 - tail)) tail++;
  for (; ; [head, tail] = [Math.max(0, head - 1), Math.max(0, tail - 1)]) {
    const [oldText = '', newText = ''] = [old, fresh].map((lines) => lines.slice(head, lines.length - tail).join('\n'));
    const isClear = oldText.trim() && newText.trim() && text.split(oldText).length === 2;
    if (isClear || head + tail === 0) return { old_text: oldText, new_text: newText };
  }
}
