import { keyTerms } from '../../text/passages.ts';

/** An order that may leave little of a text, or takes a part out by its place and not by its words. */
const REWORKS =
  /\b(?:rewrite|shorten|shorter|summari[sz]e|translate|clear|empty|(?:first|second|third|last) (?:\w+ )?(?:line|paragraph|sentence|item|row)s?|line \d+)\b|重写|改写|缩短|精简|清空|翻译|(?:第.|最后一)[段行句条]/i;
const REMOVES = /\b(?:remove|delete|drop|cut|off|out|rid|scrap|strike|without|no longer)\b|删|去掉|拿掉|划掉|不要/i;
const MOST_LOST_CHARACTERS = 60;
const EVERYWHERE = /\b(?:everywhere|throughout|every|all)\b|所有|全部|全文|都/i;

/**
 * A rewritten text, less the changes that nobody asked for. A weak model drops a line as it copies, or improves one
 * beside the fault. `error` is what a script printed as it failed.
 */
export async function askedPartOf(before: string, after: string, message: string, error: string): Promise<string> {
  if (REWORKS.test(message)) return after;
  const { diffArrays } = await import('diff');
  const runs: { old: string[]; fresh: string[]; isChange: boolean }[] = [];
  for (const { added, removed, value } of diffArrays(before.split('\n'), after.split('\n'))) {
    const isChange = added || removed;
    const last = runs.at(-1);
    if (last?.isChange && added) last.fresh = value;
    else runs.push({ old: added ? [] : value, fresh: removed ? [] : value, isChange });
  }
  const terms = keyTerms(message);
  const afterLines = new Set(after.split('\n'));
  const isMentioned = (line: string) => !line.trim() || keyTerms(line).some((term) => terms.includes(term));
  const quoted = new Set(error.split('\n').map((line) => line.trim()));
  const isAtFault = (lines: string[]) => lines.some((line) => line.trim() && quoted.has(line.trim()));
  const mendsFault = runs.some(({ old, isChange }) => isChange && isAtFault(old));
  return runs
    .flatMap(({ old, fresh, isChange }) => {
      if (!isChange || (mendsFault && !isAtFault(old))) return old;
      if (fresh.length === 0 && !REMOVES.test(message)) return old;
      const lost = old.slice(fresh.length).filter((line) => !isMentioned(line) && !afterLines.has(line));
      if (fresh.length > 0 && old.slice(0, fresh.length).join('').length - fresh.join('').length > MOST_LOST_CHARACTERS)
        return old;
      const kept = old.slice(fresh.length).filter((line) => lost.includes(line) || !line.trim());
      return lost.length > 0 ? [...fresh, ...kept] : fresh;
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

/** Where an order holds for a whole text, the words that it changed in one passage are changed in all of it. */
export async function carriedThrough(text: string, before: string, after: string, message: string) {
  if (!EVERYWHERE.test(message)) return undefined;
  const parts = (await import('diff')).diffWordsWithSpace(before, after);
  const at = parts.findIndex((part, index) => part.removed && parts[index + 1]?.added);
  const [from = '', to = ''] = [parts[at]?.value, parts[at + 1]?.value];
  if (at < 0 || !/^[\p{L}\p{N} ]+$/u.test(from) || !message.includes(from) || !message.includes(to)) return undefined;
  return text.replace(new RegExp(`(?<![a-zA-Z\\d])${from}(?![a-zA-Z\\d])`, 'gu'), () => to);
}
