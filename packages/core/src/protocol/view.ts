// Folds log entries and events into a chat's turns. The engine and the pages both use it, so they agree.

import type { ChatView, Live, Turn } from './chat.ts';
import type { ChatEntry } from './entries.ts';
import type { FileChange } from './safety.ts';
import type { EngineEvent } from './tables.ts';

const LIVE_OUTPUT_CHARACTERS = 8000;

function mergeChanges(earlier: FileChange[], later: FileChange[]): FileChange[] {
  const kinds = new Map(earlier.map((change) => [change.path, change.kind]));
  for (const { path, kind } of later) {
    const before = kinds.get(path);
    if (before === 'created' && kind === 'deleted') kinds.delete(path);
    else if (before === 'deleted' && kind === 'created') kinds.set(path, 'modified');
    else if (before !== 'created') kinds.set(path, kind);
  }
  return [...kinds].map(([path, kind]) => ({ path, kind }));
}

function advance(
  turn: Turn,
  entry: Exclude<ChatEntry, { type: 'user' | 'rewind' | 'version' | 'withdraw' | 'meta' }>,
): Turn {
  switch (entry.type) {
    case 'briefing':
      return { ...turn, briefing: entry };
    case 'assistant':
    case 'nudge':
      return { ...turn, steps: [...turn.steps, entry] };
    case 'result':
      return { ...turn, steps: [...turn.steps, entry], changes: mergeChanges(turn.changes, entry.changes ?? []) };
    case 'card': {
      const index = turn.steps.findIndex((step) => step.type === 'card' && step.id === entry.id);
      return { ...turn, steps: index < 0 ? [...turn.steps, entry] : turn.steps.with(index, entry) };
    }
    case 'changes':
      return { ...turn, changes: mergeChanges(turn.changes, entry.changes) };
    case 'undo':
      return { ...turn, undone: entry.undone };
    case 'compaction':
      return { ...turn, compaction: entry };
    case 'end':
      return { ...turn, outcome: entry.outcome, problem: entry.problem };
  }
}

type Versions = Turn['versions'];

/** Removes a turn and those after it, and gives all versions of that place, the oldest first. */
function takeBack(turns: Turn[], index: number): Turn[][] {
  const [first, ...later] = turns.splice(index);
  if (!first) return [];
  const { versions = [], ...turn } = first;
  return [...versions, [turn, ...later]].sort(([a], [b]) => (a?.at ?? 0) - (b?.at ?? 0));
}

/**
 * Applies one log line to `turns` in place. A turn that changes is replaced, so the others keep their identity.
 * It returns what a `rewind` took back, which is to be passed in again until the next message takes it as its versions.
 */
export function applyEntry(turns: Turn[], entry: ChatEntry, takenBack?: Versions): Versions {
  if (entry.type === 'meta') return takenBack;
  if (entry.type === 'user') {
    const { turnId: id, at, text, attachments } = entry;
    turns.push({
      id,
      at,
      text,
      attachments,
      steps: [],
      changes: [],
      undone: false,
      ...(takenBack && { versions: takenBack }),
    });
    return undefined;
  }
  const index = turns.findLastIndex((turn) => turn.id === entry.turnId);
  const turn = turns[index];
  if (!turn) return takenBack;
  if (entry.type === 'rewind') return takeBack(turns, index);
  if (entry.type === 'withdraw') turns.splice(index, 1);
  else if (entry.type === 'version') {
    const [first, ...later] = turn.versions?.find(([one]) => one?.id === entry.versionId) ?? [];
    if (!first) return takenBack;
    const versions = takeBack(turns, index).filter(([one]) => one?.id !== first.id);
    turns.push({ ...first, versions }, ...later);
  } else turns[index] = advance(turn, entry);
  return takenBack;
}

/** A reminder or a memory was taken back with its turn, so a version that tells of one would no longer be true. */
export function canReinstate([first]: Turn[]): boolean {
  return (
    first?.briefing !== undefined &&
    !first.steps.some((step) => step.type === 'card' && /^(memory|reminder)/.test(step.kind))
  );
}

/** Where another try at the same message came to nothing: the latest version that had an answer. */
export function lastAnswered(turn: Turn): Turn[] | undefined {
  const hasResult = (one: Turn) =>
    answerOf(one) !== '' || one.changes.length > 0 || one.steps.some((step) => step.type === 'card');
  if (!turn.outcome || turn.outcome === 'completed' || hasResult(turn)) return undefined;
  return turn.versions?.findLast(([first]) => first && hasResult(first));
}

function liveAfterEntry(live: Live | undefined, entry: ChatEntry): Live | undefined {
  if (!live || entry.type === 'meta' || entry.turnId !== live.turnId) return live;
  if (entry.type === 'end') return undefined;
  if (entry.type === 'assistant') return { ...live, text: '', reasoning: '', draft: undefined };
  if (entry.type === 'result') return { ...live, output: undefined };
  return live;
}

/** The running turn's unlogged part after an event of its chat. The engine keeps it too, for clients that come back. */
export function reduceLive(before: Live | undefined, event: EngineEvent): Live | undefined {
  if (event.type === 'chat.entry') return liveAfterEntry(before, event.entry);
  if (
    event.type !== 'turn.delta' &&
    event.type !== 'turn.activity' &&
    event.type !== 'turn.output' &&
    event.type !== 'turn.draft'
  )
    return before;
  const { turnId } = event;
  const live: Live =
    before?.turnId === turnId ? before : { turnId, text: '', reasoning: '', activity: { phase: 'preparing' } };
  if (event.type === 'turn.activity') return { ...live, activity: event.activity };
  if (event.type === 'turn.draft')
    return { ...live, draft: { path: event.path, text: (live.draft?.text ?? '').slice(0, event.from) + event.text } };
  if (event.type === 'turn.output') {
    const earlier = live.output?.callId === event.callId ? live.output.text : '';
    return { ...live, output: { callId: event.callId, text: (earlier + event.text).slice(-LIVE_OUTPUT_CHARACTERS) } };
  }
  const text = (event.replace ? '' : live.text) + (event.text ?? '');
  const reasoning = (event.replace ? '' : live.reasoning) + (event.reasoning ?? '');
  return { ...live, text, reasoning };
}

/** The one reducer: a chat's view after an event. It returns the same view for an event that does not concern it. */
export function reduceView(view: ChatView, event: EngineEvent): ChatView {
  if (event.type === 'chat.changed') return event.chat.id === view.chat.id ? { ...view, chat: event.chat } : view;
  if (!('chatId' in event) || event.chatId !== view.chat.id) return view;
  const live = reduceLive(view.live, event);
  switch (event.type) {
    case 'chat.entry': {
      const turns = [...view.turns];
      const takenBack = applyEntry(turns, event.entry, view.takenBack);
      return { ...view, turns, live, takenBack };
    }
    case 'turn.context':
      return { ...view, context: event.context };
    case 'approval.requested':
      return { ...view, approvals: [...view.approvals, event.request] };
    case 'approval.settled':
      return { ...view, approvals: view.approvals.filter((request) => request.id !== event.id) };
    default:
      return live === view.live ? view : { ...view, live };
  }
}

/** A turn's answer: the prose of its replies, less those that a guard withdrew. */
export function answerOf(turn: Turn): string {
  return turn.steps
    .flatMap((step) => (step.type === 'assistant' && !step.withdrawn && step.text.trim() ? [step.text.trim()] : []))
    .join('\n\n');
}
