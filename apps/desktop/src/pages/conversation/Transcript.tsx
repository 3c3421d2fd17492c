import { answerOf, type ChatView } from '@kohana/core/protocol';
import { ArrowDown } from 'lucide-react';
import { useEffect, useEffectEvent, useRef, useState } from 'react';
import { Boundary } from '../kit/Boundary.tsx';
import { Button, IconButton, pick, t, useEngineEvent } from '../kit/index.ts';
import { useChat } from '../state/chat.ts';
import { onSend } from '../state/sending.ts';
import { useFollowing } from './following.ts';
import { TurnView } from './TurnView.tsx';
import { useTurnRange } from './turn-range.ts';

const NEAR_EDGE_PIXELS = 500;

/** A screen reader hears a reply once, when it is whole, and not word by word. */
function Announcer({ chatId }: { chatId: string }) {
  const [news, setNews] = useState('');
  useEngineEvent('chat.entry', ({ chatId: id, entry }) => {
    if (id !== chatId || entry.type !== 'end') return;
    const turn = useChat.getState().view?.turns.findLast((one) => one.id === entry.turnId);
    setNews(turn ? answerOf(turn).slice(0, 2000) : '');
  });
  useEngineEvent('approval.requested', ({ chatId: id, request }) => {
    if (id === chatId) setNews(t('等你批准：', 'Waiting for your approval: ') + pick(request.preview.summary));
  });
  return (
    <div className="visually-hidden" aria-live="polite">
      {news}
    </div>
  );
}

function Turns({ view }: { view: ChatView }) {
  const scroller = useRef<HTMLElement>(null);
  const { away, follow } = useFollowing(scroller);
  const range = useTurnRange(view, scroller, follow);
  const showLatest = useEffectEvent(range.showLatest);
  useEffect(() => onSend(() => showLatest()), []);

  return (
    <div className="transcript">
      <section
        ref={scroller}
        className="transcript-scroll"
        aria-label={t('对话内容', 'Conversation')}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
        tabIndex={0}
        onScroll={({ currentTarget: { scrollTop, scrollHeight, clientHeight } }) => {
          if (scrollTop < NEAR_EDGE_PIXELS) void range.showEarlier();
          if (scrollHeight - scrollTop - clientHeight < NEAR_EDGE_PIXELS) range.showLater();
        }}
        // A fold opens downwards from where it was clicked, even at the end of the chat.
        onClickCapture={({ target }) => !view.live && (target as Element).closest('[aria-expanded]') && follow(false)}
      >
        <div className="turns">
          {range.hasEarlier && (
            <Button small variant="quiet" onClick={range.showEarlier}>
              {t('更早的消息', 'Earlier messages')}
            </Button>
          )}
          {range.turns.map((turn) => (
            <Boundary key={turn.id}>
              <TurnView
                chatId={view.chat.id}
                turn={turn}
                isLast={turn === view.turns.at(-1)}
                live={view.live?.turnId === turn.id ? view.live : undefined}
                approval={view.approvals.find((request) => request.turnId === turn.id)}
                isQueued={!turn.outcome && view.live !== undefined && view.live.turnId !== turn.id}
              />
            </Boundary>
          ))}
          {range.hasLater && (
            <Button small variant="quiet" onClick={range.showLater}>
              {t('之后的消息', 'Later messages')}
            </Button>
          )}
        </div>
      </section>
      {(away || range.hasLater) && (
        <IconButton
          className="to-latest"
          icon={ArrowDown}
          label={t('回到最新', 'Jump to the latest')}
          onClick={range.showLatest}
        />
      )}
      <Announcer chatId={view.chat.id} />
    </div>
  );
}

export function Transcript() {
  const view = useChat((state) => state.view);
  return view ? <Turns view={view} /> : null;
}
