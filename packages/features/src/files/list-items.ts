/** Lines that list several items, as "Room 2: Ann, Bo" does. The model writes such a line anew with only the item that it was told of. */
import { linesOf } from './support.ts';

const LIST = /^([^:：]{1,20}[:：] ?)([^:：。]+)$/;

function listIn(line: string) {
  const [, label = '', rest = ''] = LIST.exec(line) ?? [];
  const separator = /[、，]|, /.exec(rest)?.[0];
  return { line, label, separator, items: label ? rest.split(separator ?? '\n') : [] };
}

/**
 * Where the change put an item of one list in place of all of another's, and the request names both lists and none of the
 * items lost: the text with that item moved. Otherwise `after`.
 */
export function withItemMoved(before: string, after: string, request: string): string {
  const [old, fresh] = [linesOf(before).map(listIn), linesOf(after).map(listIn)];
  const isNamed = ({ label }: { label: string }) =>
    label !== '' && request.includes(label.replace(/^- |[:： ]+$/g, ''));
  for (const to of old.filter(isNamed)) {
    const [item = '', another] = fresh.find(({ label }) => label === to.label)?.items ?? [];
    const from = old.find((list) => isNamed(list) && list.separator && list.items.includes(item));
    if (!from || another || !request.includes(item) || to.items.some((one) => request.includes(one))) continue;
    const written = new Map([
      [from.line, from.label + from.items.filter((one) => one !== item).join(from.separator)],
      [to.line, to.line + from.separator + item],
    ]);
    return before.replace(/\S(?:.*\S)?/g, (line) => written.get(line) ?? line);
  }
  return after;
}
