// Collects a model's stream of events into a reply, and reports its progress on the way.

import { untilAborted } from '../base/abort.ts';
import { type ChatModel, type ModelEvent, type ModelRequest, streamCut } from '../contracts/model.ts';
import type { Activity, ToolCall, Usage } from '../protocol/index.ts';
import { type Draft, draftIn } from './call-draft.ts';

/** A reply, filled in as it streams, so that a stop or a failure still leaves what had come. */
export interface Reply {
  text: string;
  reasoning: string;
  calls: ToolCall[];
  /** `cut` is a reply that `stopWhen` ended. */
  reason: 'stop' | 'length' | 'cut';
  raw?: string;
  usage?: Usage;
  probabilities?: number[];
}

export function emptyReply(): Reply {
  return { text: '', reasoning: '', calls: [], reason: 'stop' };
}

export interface StreamWatcher {
  onActivity?(activity: Activity): void;
  onDelta?(delta: { text?: string; reasoning?: string; replace?: boolean }): void;
  /** The file that a call is writing, as far as it has come. It is called once more when the stream ends, however it ends. */
  onDraft?(draft: Draft): void;
  /** The model has sent nothing for this long; 0 when it is heard again. */
  onSilence?(seconds: number): void;
  /** Ends the reply where a second call begins. */
  oneCall?: boolean;
  stopWhen?(reply: Reply): boolean;
}

const ACTIVITY_INTERVAL_MS = 500;

/** Reports a new phase at once, and the speed within a phase twice a second. */
function activityMeter(watcher: StreamWatcher) {
  let phase = '';
  let reportedAt = 0;
  let firstAt = 0;
  let pieces = 0;
  return (event: ModelEvent) => {
    if (event.type === 'loading') return watcher.onActivity?.({ phase: 'loading' });
    if (event.type === 'prefill')
      return watcher.onActivity?.({ phase: 'reading', done: event.done, total: event.total });
    if (event.type !== 'text' && event.type !== 'reasoning' && event.type !== 'calling') return;
    const now = performance.now();
    firstAt ||= now;
    pieces++;
    const activity: Activity =
      event.type === 'calling' ? { phase: 'calling', tool: event.name, done: event.characters } : { phase: 'writing' };
    if (`${activity.phase} ${activity.tool}` === phase && now - reportedAt < ACTIVITY_INTERVAL_MS) return;
    phase = `${activity.phase} ${activity.tool}`;
    reportedAt = now;
    const isMeasurable = event.type !== 'calling' && now - firstAt >= ACTIVITY_INTERVAL_MS;
    watcher.onActivity?.(
      isMeasurable ? { ...activity, tokensPerSecond: ((pieces - 1) * 1000) / (now - firstAt) } : activity,
    );
  };
}

const DRAFT_INTERVAL_MS = 150;

/** Gathers the call that is being written. Reading its draft costs its whole length, so that is done at intervals. */
function draftFollower({ onDraft }: StreamWatcher) {
  let call = '';
  let timer: NodeJS.Timeout | undefined;
  function flush(): void {
    clearTimeout(timer);
    timer = undefined;
    const draft = draftIn(call);
    if (draft) onDraft?.(draft);
  }
  function hear(event: ModelEvent): void {
    if (event.type === 'calling' && event.piece && onDraft) {
      // A server's own calls follow each other with no `call` between them.
      call = event.characters === event.piece.length ? event.piece : call + event.piece;
      timer ??= setTimeout(flush, DRAFT_INTERVAL_MS);
    } else if (event.type === 'call') {
      flush();
      call = '';
    }
  }
  return { hear, flush };
}

/** A local model that has said it is loading or reading is at work, and may take long to say more. */
const SILENT_SECONDS = { atWork: 60, otherwise: 10 };

function silenceWatch({ onSilence }: StreamWatcher) {
  let [seconds, patience] = [0, SILENT_SECONDS.otherwise];
  const timer = setInterval(() => ++seconds >= patience && seconds % 5 === 0 && onSilence?.(seconds), 1000);
  function hear({ type }: ModelEvent): void {
    if (seconds >= patience) onSilence?.(0);
    seconds = 0;
    patience = type === 'loading' || type === 'prefill' ? SILENT_SECONDS.atWork : SILENT_SECONDS.otherwise;
  }
  return { hear, stop: () => clearInterval(timer) };
}

export async function streamInto(
  reply: Reply,
  model: ChatModel,
  request: ModelRequest,
  signal: AbortSignal,
  watcher: StreamWatcher,
): Promise<void> {
  const meter = activityMeter(watcher);
  signal.throwIfAborted();
  const drafts = draftFollower(watcher);
  const silence = silenceWatch(watcher);
  const consume = async () => {
    for await (const event of model.stream(request, signal)) {
      if (signal.aborted) return;
      silence.hear(event);
      meter(event);
      if (watcher.oneCall && reply.calls.length > 0 && (event.type === 'calling' || event.type === 'call')) return;
      drafts.hear(event);
      if (event.type === 'call') reply.calls.push(event.call);
      if (event.type === 'retract') {
        Object.assign(reply, { reasoning: reply.reasoning + reply.text, text: '', calls: [] });
        watcher.onDelta?.({ replace: true, reasoning: reply.reasoning });
      }
      if (event.type === 'finish') {
        Object.assign(reply, {
          reason: event.reason,
          raw: event.raw,
          usage: event.usage,
          probabilities: event.probabilities,
        });
        return;
      }
      if (event.type !== 'text' && event.type !== 'reasoning') continue;
      reply[event.type] += event.text;
      watcher.onDelta?.({ [event.type]: event.text });
      if (watcher.stopWhen?.(reply)) {
        reply.reason = 'cut';
        return;
      }
    }
    throw streamCut();
  };
  try {
    await untilAborted(consume(), signal);
  } finally {
    silence.stop();
    drafts.flush();
  }
  signal.throwIfAborted();
}
