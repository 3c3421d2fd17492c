import { stayConnected, subscribe, useConnection } from '../engine/connection.ts';
import { problemOf } from '../engine/problem.ts';
import { features } from '../features/registry.ts';
import { pick } from '../kit/language.ts';
import { toast } from '../kit/toast.tsx';
import { catchUpAttention, followAttention } from '../state/attention.ts';
import { followChat, loadChat } from '../state/chat.ts';
import { returnUnsent } from '../state/drafts.ts';
import { followKept, loadKept } from '../state/kept.ts';
import { followLists, loadChats, loadPersonas, loadSettingsAndModels } from '../state/lists.ts';
import { shareLanguage } from '../state/settings.ts';

function report(error: unknown): void {
  const { code, message } = problemOf(error);
  // A lost connection has its own banner, and all of this is fetched again when it returns.
  if (code !== 'DISCONNECTED') toast(pick(message));
}

/** Connects to the engine and keeps every store in step with it. The quick window leaves notices to the main one. */
export function startState(isMain: boolean): void {
  useConnection.subscribe((now, before) => {
    if (now.epoch === before.epoch) return;
    const kept = loadKept().finally(() => isMain && before.epoch === 0 && returnUnsent());
    const settings = loadSettingsAndModels().then(shareLanguage);
    Promise.all([kept, settings, loadChat(), catchUpAttention(loadChats()), loadPersonas()]).catch(report);
  });
  subscribe(followChat);
  subscribe(followKept);
  subscribe((event) => void followLists(event).catch(report));
  if (isMain) {
    subscribe(followAttention);
    for (const { onEvent } of features) if (onEvent) subscribe(onEvent);
  }
  void stayConnected();
}
