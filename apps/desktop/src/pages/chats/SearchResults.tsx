import type { CommandOutput, Problem } from '@kohana/core/protocol';
import { Children, useEffect, useState } from 'react';
import { Empty, ProblemNotice, problemOf, run, t, useEngineEvent } from '../kit/index.ts';
import { openChat } from '../state/chat.ts';
import { titleOf } from './ChatMenu.tsx';

const TYPING_PAUSE_MILLISECONDS = 120;

const markOdd = (part: string, index: number) => (index % 2 ? <mark>{part}</mark> : part);

function marked(className: string, text: string, query: string) {
  const words = query.split(/\s+/).map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
  const parts = text.split(new RegExp(`(${words.join('|')})`, 'i'));
  return <span className={className}>{Children.toArray(parts.map(markOdd))}</span>;
}

export function SearchResults({ query }: { query: string }) {
  const [found, setFound] = useState<Partial<CommandOutput<'chat.search'>> & { problem?: Problem }>({});
  const [round, setRound] = useState(0);
  useEngineEvent('chat.changed', () => setRound(round + 1));
  useEngineEvent('chat.removed', () => setRound(round + 1));
  // biome-ignore lint/correctness/useExhaustiveDependencies: `round` searches again, for what has been said since
  useEffect(() => {
    let wanted = true;
    const timer = setTimeout(async () => {
      const answer = await run('chat.search', { query }).catch((error) => ({ problem: problemOf(error) }));
      if (wanted) setFound(answer);
    }, TYPING_PAUSE_MILLISECONDS);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [query, round]);

  if (!found.hits) return <ProblemNotice problem={found.problem} />;
  if (found.hits.length === 0) return <Empty>{t('没有找到。换个词试试？', 'Nothing found. Try another word.')}</Empty>;
  return (
    <ul className="plain-list" aria-label={t('搜索结果', 'Search results')}>
      {found.hits.map((hit) => (
        <li key={`${hit.chatId} ${hit.turnId}`}>
          <button type="button" className="search-hit" onClick={() => openChat(hit.chatId, hit.turnId ?? undefined)}>
            {marked('truncate', titleOf(hit), query)}
            {hit.turnId && marked('search-snippet', hit.snippet, query)}
          </button>
        </li>
      ))}
    </ul>
  );
}
