import type { CommandOutput, Problem } from '@kohana/core/protocol';
import { Children, useEffect, useState } from 'react';
import { Empty, ProblemNotice, problemOf, run, t, useEngineEvent } from '../kit/index.ts';
import { openChat } from '../state/chat.ts';
import { titleOf } from './ChatMenu.tsx';

const TYPING_PAUSE_MILLISECONDS = { words: 120, meaning: 500 };

const markOdd = (part: string, index: number) => (index % 2 ? <mark>{part}</mark> : part);

function marked(className: string, text: string, query: string) {
  const words = query.split(/\s+/).map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
  const parts = text.split(new RegExp(`(${words.join('|')})`, 'i'));
  return <span className={className}>{Children.toArray(parts.map(markOdd))}</span>;
}

function useHits(query: string, byMeaning: boolean) {
  const [found, setFound] = useState<Partial<CommandOutput<'chat.search'>> & { problem?: Problem }>({});
  const [round, setRound] = useState(0);
  useEngineEvent('chat.changed', () => setRound(round + 1));
  useEngineEvent('chat.removed', () => setRound(round + 1));
  // biome-ignore lint/correctness/useExhaustiveDependencies: `round` searches again, for what has been said since
  useEffect(() => {
    let wanted = true;
    const search = async () => {
      const answer = await run('chat.search', { query, byMeaning }).catch((error) => ({ problem: problemOf(error) }));
      if (wanted) setFound(answer);
    };
    const timer = setTimeout(search, TYPING_PAUSE_MILLISECONDS[byMeaning ? 'meaning' : 'words']);
    return () => {
      wanted = false;
      clearTimeout(timer);
      // A turn that was near to the last query may be a hit of the next.
      if (byMeaning) setFound({});
    };
  }, [query, byMeaning, round]);
  return found;
}

function HitList({ hits, query, label }: CommandOutput<'chat.search'> & { query: string; label: string }) {
  return (
    <ul className="plain-list" aria-label={label}>
      {hits.map((hit) => (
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

export function SearchResults({ query }: { query: string }) {
  const { hits, problem } = useHits(query, false);
  const { hits: near = [] } = useHits(query, true);
  if (!hits) return <ProblemNotice problem={problem} />;
  if (hits.length + near.length === 0)
    return <Empty>{t('没有找到。换个词试试？', 'Nothing found. Try another word.')}</Empty>;
  const nearLabel = t('意思相近的', 'Near in meaning');
  return (
    <>
      {hits.length > 0 && <HitList hits={hits} query={query} label={t('搜索结果', 'Search results')} />}
      {near.length > 0 && <p className="muted small search-near">{nearLabel}</p>}
      {near.length > 0 && <HitList hits={near} query={query} label={nearLabel} />}
    </>
  );
}
