import { answerOf, type ChatView, type Turn } from '@kohana/core/protocol';
import { type RefObject, useEffect, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import { attempt } from '../kit/index.ts';
import { loadOlderTurns, useChat } from '../state/chat.ts';

const TURNS_AT_ONCE = 10;
const LINES_AT_ONCE = 70;

/** How many of the turns before `end` fill a screen or two: ten short ones, or a single long one. */
function batchBefore(turns: Turn[], end: number): number {
  let count = 0;
  for (let lines = 0; lines < LINES_AT_ONCE && count < TURNS_AT_ONCE; count++) {
    const turn = turns[end - count - 1];
    const text = turn ? answerOf(turn) : '';
    lines += 5 + text.split('\n').length + text.length / 100;
  }
  return count;
}

/** Positions in the whole chat. With no `to`, the range takes in each new turn. */
interface Range {
  from: number;
  to?: number;
}

async function positionOf(turnId: string): Promise<number | undefined> {
  for (let older = Number.POSITIVE_INFINITY; ; ) {
    const { view } = useChat.getState();
    if (!view || view.olderTurns >= older) return undefined;
    const index = view.turns.findIndex((turn) => turn.id === turnId);
    if (index >= 0) return view.olderTurns + index;
    older = view.olderTurns;
    if (older > 0) await loadOlderTurns(1000);
  }
}

/**
 * Which turns are drawn: a few at first, more as the reader nears either edge. Unlike a virtual list it takes nothing
 * away, so selecting and finding text work as on any page.
 */
export function useTurnRange(view: ChatView, scroller: RefObject<HTMLElement | null>, follow: (on: boolean) => void) {
  const total = view.olderTurns + view.turns.length;
  const latest = Math.max(0, total - batchBefore(view.turns, view.turns.length));
  const [range, setRange] = useState<Range>({ from: latest });
  const from = Math.max(view.olderTurns, Math.min(range.from, latest));
  const to = range.to !== undefined && range.to < total ? range.to : undefined;
  // Turns that came into view when later ones were taken back stay in view.
  if (from < range.from) setRange({ from, to });
  const extending = useRef(false);
  const soughtTurnId = useChat((state) => state.soughtTurnId);

  async function showEarlier(): Promise<void> {
    if (from === 0 || extending.current) return;
    extending.current = true;
    if (view.olderTurns > 0 && from - TURNS_AT_ONCE < view.olderTurns) await attempt(loadOlderTurns(50));
    const anchor = scroller.current?.querySelector('.turn');
    const before = anchor?.getBoundingClientRect().top ?? 0;
    flushSync(() => setRange({ from: Math.max(0, from - batchBefore(view.turns, from - view.olderTurns)), to }));
    scroller.current?.scrollBy(0, (anchor?.getBoundingClientRect().top ?? 0) - before);
    extending.current = false;
  }

  useEffect(() => {
    if (!soughtTurnId) return;
    void attempt(positionOf(soughtTurnId)).then((position) => {
      if (useChat.getState().soughtTurnId !== soughtTurnId) return;
      useChat.setState({ soughtTurnId: undefined });
      if (position === undefined) return;
      follow(false);
      flushSync(() => setRange({ from: Math.max(0, position - 2), to: position + TURNS_AT_ONCE }));
      const turn = scroller.current?.querySelector<HTMLElement>(`[data-turn="${soughtTurnId}"]`);
      turn?.scrollIntoView();
      turn?.focus({ preventScroll: true });
    });
  }, [soughtTurnId, scroller, follow]);

  return {
    turns: view.turns.slice(from - view.olderTurns, to && to - view.olderTurns),
    hasEarlier: from > 0,
    hasLater: to !== undefined,
    showEarlier,
    showLater() {
      if (to === undefined) return;
      follow(false);
      setRange({ from, to: to + TURNS_AT_ONCE < total ? to + TURNS_AT_ONCE : undefined });
    },
    showLatest() {
      setRange({ from: latest });
      follow(true);
    },
  };
}
