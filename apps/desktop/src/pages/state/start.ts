import { stayConnected, subscribe, useConnection } from '../engine/connection.ts';
import { problemOf } from '../engine/problem.ts';
import { features } from '../features/registry.ts';
import { pick } from '../kit/language.ts';
import { toast } from '../kit/toast.tsx';
import { followAttention, useAttention } from './attention.ts';
import { followChat, loadChat } from './chat.ts';
import { followLists, loadLists } from './lists.ts';
import { loadSettings } from './settings.ts';

function report(error: unknown): void {
  const { code, message } = problemOf(error);
  // A lost connection has its own banner, and all of this is fetched again when it returns.
  if (code !== 'DISCONNECTED') toast(pick(message));
}

/** Connects to the engine and keeps every store in step with it. */
export function startState(): void {
  useConnection.subscribe((now, before) => {
    if (now.epoch === before.epoch) return;
    useAttention.setState({}, true);
    Promise.all([loadSettings(), loadChat(), loadLists()]).catch(report);
  });
  subscribe(followChat);
  subscribe(followAttention);
  subscribe((event) => {
    followLists(event).catch(report);
    if (event.type === 'settings.changed') loadSettings().catch(report);
  });
  for (const { onEvent } of features) if (onEvent) subscribe(onEvent);
  void stayConnected();
}
