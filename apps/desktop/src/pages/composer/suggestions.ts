import { useState } from 'react';
import { pick, useQuery } from '../kit/index.ts';

export interface Suggestion {
  label: string;
  help: string;
  /** What stands in for the typed word. */
  insert: string;
}

function useCommands(typed: string | undefined): Suggestion[] {
  const commands = useQuery('chat.slashCommands', typed === undefined ? null : {}).data?.commands ?? [];
  // Help leads, so that a stray Enter on a lone slash does no harm.
  return commands
    .filter(({ name }) => name.startsWith(typed?.toLowerCase() ?? ''))
    .toSorted((a, b) => Number(b.name === 'help') - Number(a.name === 'help') || a.name.localeCompare(b.name, 'en'))
    .map(({ name, usage, about }) => ({ label: pick(usage), help: pick(about), insert: `/${name}` }));
}

function useFiles(chatId: string | null, query: string | undefined): Suggestion[] {
  const { data } = useQuery('desk.find', query === undefined ? null : { chatId: chatId ?? undefined, query, limit: 8 });
  // The last list stays until the next has come: if the menu blinked shut, an Enter would send the message.
  const [shown, setShown] = useState(data);
  if (shown !== data && (data || query === undefined)) setShown(data);
  return (shown?.files ?? []).map(({ path, name }) => ({
    label: name,
    help: path === name ? '' : path,
    insert: /\s/.test(path) ? `@"${path}"` : `@${path}`,
  }));
}

/** The slash command or `@` file that is being typed before the caret, and what it could become. */
export function useSuggestions(chatId: string | null, text: string, caret: number) {
  const before = text.slice(Math.max(0, caret - 200), caret);
  const slash = caret === before.length ? /^[/／](\S*)$/.exec(before) : null;
  // Not in an email address.
  const mention = slash ? null : /(?<![\w.])[@＠]([^\s@＠]*)$/.exec(before);
  const items = [...useCommands(slash?.[1]), ...useFiles(chatId, mention?.[1])];
  const typed = (slash ?? mention)?.[0] ?? '';
  return { items, typed, start: caret - typed.length };
}
