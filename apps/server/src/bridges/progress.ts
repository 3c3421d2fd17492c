// Shows on the phone that a reply is on its way.

import { type EngineEvent, errorCodeOf } from '@kohana/core';
import type { LinkContext } from './context.ts';
import { pause } from './waiting.ts';

/** Feishu allows 20 edits of a message; the last must be left for the finished reply. */
const MOST_EDITS = 18;
const FIRST_PAUSE_MILLISECONDS = 2000;
/** Spreads the edits over about four minutes. */
const PAUSE_GROWTH = 1.17;
const TYPING_MILLISECONDS = 8000;

async function growPreview(link: LinkContext, turnId: string, text: () => string, until: AbortSignal): Promise<void> {
  const { transport, ledger, host } = link;
  let shown = '';
  for (let edits = 0; edits <= MOST_EDITS; ) {
    await pause(FIRST_PAUSE_MILLISECONDS * PAUSE_GROWTH ** edits, until);
    const { owner, running, outbox } = ledger.state;
    if (until.aborted || !owner) return;
    const next = host.secrets.mask(text()).trim().slice(0, transport.limits.characters);
    if (!next || next === shown || outbox.length > 0) continue;
    if (running?.previewId) await transport.editText?.(running.previewId, `${next} …`);
    else {
      const previewId = await transport.sendText(owner, `${turnId}-${edits}`, `${next} …`);
      ledger.change((state) => {
        if (state.running) state.running.previewId = previewId;
      });
    }
    shown = next;
    edits++;
  }
}

async function keepTyping({ transport, ledger }: LinkContext, until: AbortSignal): Promise<void> {
  const { owner } = ledger.state;
  if (!owner) return;
  while (!until.aborted) {
    await transport.showTyping?.(owner, true);
    await pause(TYPING_MILLISECONDS, until);
  }
  await transport.showTyping?.(owner, false);
}

/** Shows that a turn is at work: its reply growing where messages can be edited, else "typing". Returns how to end that. */
export function showProgress(link: LinkContext, turnId: string): () => Promise<void> {
  const ended = new AbortController();
  let text = '';
  const unsubscribe = link.engine.subscribe((event: EngineEvent) => {
    if (event.type === 'turn.delta' && event.turnId === turnId) text = (event.replace ? '' : text) + (event.text ?? '');
    if (event.type === 'chat.entry' && event.entry.type === 'assistant' && event.entry.turnId === turnId) text = '';
  });
  const { editText } = link.transport;
  const showing = editText ? growPreview(link, turnId, () => text, ended.signal) : keepTyping(link, ended.signal);
  const shown = showing.catch((error) => {
    // The reply itself will meet the service's trouble and report it.
    if (!errorCodeOf(error)?.startsWith('BRIDGE_')) link.report(error);
  });
  return async () => {
    unsubscribe();
    ended.abort();
    // An edit on its way must not land on top of the finished reply.
    if (editText) await shown;
  };
}
