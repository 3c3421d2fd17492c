// The tool loop: asks the model, has the guards check its calls, runs them, and goes round until it answers in words.

import { KohanaError } from '../base/errors.ts';
import { newId } from '../base/ids.ts';
import type { ChatModel } from '../contracts/model.ts';
import type { ToolCall, Turn } from '../protocol/index.ts';
import { askModel, type ReplyStart } from './ask-model.ts';
import { Guards } from './guards/guards.ts';
import type { RunningTurn } from './running-turn.ts';
import type { Reply } from './stream.ts';
import { type GuardedCall, runToolCall } from './tool-call.ts';
import { stateUnmadeChanges } from './unmade-changes.ts';

const MOST_STEPS = { minicpm: 24, small: 16, cloud: 60 };

function logReply(
  turn: RunningTurn,
  model: ChatModel,
  reply: Reply,
  calls: ToolCall[],
  marks: { withdrawn?: true; unsent?: true } = {},
) {
  turn.chat.append({
    type: 'assistant',
    turnId: turn.id,
    id: newId(),
    source: 'model',
    text: reply.text,
    reasoning: reply.reasoning || undefined,
    calls,
    raw: reply.raw === undefined ? undefined : { dialect: model.info.dialect, text: reply.raw },
    usage: reply.usage,
    ...marks,
  });
  turn.shown = { text: '', reasoning: '' };
}

/** A server may number its calls from zero in every reply, and a result finds its call by id. */
function withOwnId(call: ToolCall): ToolCall {
  return { ...call, id: `call_${newId()}` };
}

function showsSomething(step: Turn['steps'][number]): boolean {
  if (step.type === 'assistant') return !step.withdrawn && step.text.trim() !== '';
  return step.type === 'result' && (step.status === 'declined' || step.display !== undefined);
}

function refuseSilence(turn: RunningTurn): void {
  // A receipt or a refusal is an outcome that the user can see; a file that was only read is none.
  const { changes, steps } = turn.chat.turn(turn.id);
  if (changes.length > 0 || steps.some(showsSomething)) return;
  throw new KohanaError('EMPTY_REPLY', {
    zh: '模型什么也没说。请重试，或换个说法。',
    en: 'The model said nothing. Try again, or put it another way.',
  });
}

/** Asks the model and runs its calls until it answers in words. */
export async function runToolLoop(
  turn: RunningTurn,
  model: ChatModel,
  first: ReplyStart = {},
): Promise<'completed' | 'length'> {
  const mostSteps = MOST_STEPS[model.info.profile];
  const guards = new Guards(turn);
  let start = first;
  let wasAskedAgain = false;
  for (let step = 0; step < mostSteps; step++) {
    const reply = await askModel(turn, model, start);
    const calls = start.answerOnly ? [] : reply.calls.map(withOwnId);

    if (calls.length === 0) {
      const isNoAnswer = guards.isNoAnswer(reply);
      // A call that was made against orders is dropped, and must not come back with the raw text.
      const logged = reply.calls.length > 0 ? { ...reply, raw: undefined } : reply;
      logReply(turn, model, logged, [], isNoAnswer ? { withdrawn: true, unsent: true } : {});
      if (isNoAnswer && !wasAskedAgain) {
        wasAskedAgain = true;
        start = { answerOnly: true, isTalk: first.isTalk };
        continue;
      }
      stateUnmadeChanges(turn);
      if (reply.reason === 'length') return 'length';
      refuseSilence(turn);
      return 'completed';
    }

    const checked: GuardedCall[] = [];
    for (const call of calls) checked.push(await guards.check(call));
    // History shows a corrected call as it ran: left as it was written, the invented path comes back in the answer.
    const raw = checked.some(({ correction }) => correction) ? undefined : reply.raw;
    logReply(
      turn,
      model,
      { ...reply, raw },
      checked.map(({ call }) => call),
    );
    for (const guarded of checked) {
      const outcome = guarded.outcome ?? guards.repeated(guarded.call);
      guards.observe(guarded.call, await runToolCall(turn, { ...guarded, outcome }, model));
    }
    turn.signal.throwIfAborted();
    start = guards.nextStart();
  }
  throw new KohanaError('STEP_LIMIT', {
    zh: `做了 ${mostSteps} 步还没完成，先停在这里。已做的改动都可以撤销；回复“继续”可以接着做。`,
    en: `Stopped after ${mostSteps} steps without finishing. What was changed can be undone; say "go on" to continue.`,
  });
}
