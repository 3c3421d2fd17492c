// Closes the turns that a crash left open, when a chat is loaded.

import { newId } from '../../base/ids.ts';
import { type Live, type ToolCall, type Turn, verbatim } from '../../protocol/index.ts';
import type { Chat, NewEntry } from './chat.ts';
import type { UnfinishedReplies } from './unfinished.ts';

export function unansweredCalls(turn: Turn): ToolCall[] {
  const answered = new Set(turn.steps.flatMap((step) => (step.type === 'result' ? [step.callId] : [])));
  return turn.steps.flatMap((step) =>
    step.type === 'assistant' ? step.calls.filter(({ id }) => !answered.has(id)) : [],
  );
}

/** What was streaming. The crash may have come just after it was logged. */
function entriesOf({ turnId, text, draft }: Live, { steps }: Turn): NewEntry[] {
  const last = steps.findLast((step) => step.type === 'assistant');
  const entries: NewEntry[] = [];
  if (text && !last?.text.startsWith(text))
    entries.push({ type: 'assistant', turnId, id: newId(), source: 'model', text, calls: [] });
  if (draft) {
    const data = { content: draft.text, path: draft.path || 'text.md' };
    entries.push({ type: 'card', turnId, id: newId(), kind: 'unsaved', text: verbatim(draft.text), data });
  }
  return entries;
}

/** Closes what a crash left open, so that every call has a result and every turn an end. Nothing is run again. */
export function repairChat(chat: Chat, unfinished: UnfinishedReplies): void {
  const record = (entry: NewEntry) => {
    try {
      chat.append(entry);
    } catch {
      // A full disk may be what ended the turn, and the chat must open all the same.
      chat.announceUnsaved(entry);
    }
  };
  for (const turn of chat.turns.filter(({ outcome }) => !outcome)) {
    for (const call of unansweredCalls(turn)) {
      const text =
        'Kohana was closed during this call. It may or may not have taken effect; check before repeating it.';
      record({ type: 'result', turnId: turn.id, callId: call.id, status: 'stopped', text });
    }
    const live = unfinished.read(chat.id);
    if (live?.turnId === turn.id) {
      entriesOf(live, turn).forEach(record);
      unfinished.forget(chat.id);
    }
    const message = {
      zh: 'Kohana 在完成这条消息之前关闭了。可以重新发送。',
      en: 'Kohana closed before it finished this message. You can send it again.',
    };
    record({ type: 'end', turnId: turn.id, outcome: 'interrupted', problem: { code: 'INTERRUPTED', message } });
  }
}
