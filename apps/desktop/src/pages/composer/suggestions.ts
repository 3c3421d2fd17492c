import { pick, useQuery } from '../kit/index.ts';

export interface Suggestion {
  label: string;
  help: string;
  /** What stands in for the typed word. */
  insert: string;
}

/** The slash command or `@` file that is being typed before the caret, and what it could become. */
export function useSuggestions(chatId: string | null, text: string, caret: number) {
  const before = text.slice(Math.max(0, caret - 200), caret);
  const slash = caret === before.length ? /^[/／](\S*)$/.exec(before) : null;
  // Not in an email address.
  const mention = slash ? null : /(?<![\w.])[@＠]([^\s@＠]*)$/.exec(before);
  const commands = useQuery('chat.slashCommands', slash ? {} : null).data?.commands ?? [];
  const fileQuery = mention && { chatId: chatId ?? undefined, query: mention[1] ?? '', limit: 8 };
  const files = useQuery('desk.find', fileQuery).data?.files;

  const items: Suggestion[] = slash
    ? commands
        .filter(({ name }) => name.startsWith(slash[1]?.toLowerCase() ?? ''))
        .map(({ name, usage, about }) => ({ label: pick(usage), help: pick(about), insert: `/${name}` }))
    : (files ?? []).map(({ path, name }) => ({
        label: name,
        help: path === name ? '' : path,
        insert: /\s/.test(path) ? `@"${path}"` : `@${path}`,
      }));
  const typed = (slash ?? mention)?.[0] ?? '';
  return { items, typed, start: caret - typed.length };
}
