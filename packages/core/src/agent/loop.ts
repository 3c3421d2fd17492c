import { KohanaError } from '../errors.ts';
import type { ChatModel } from '../model/contract.ts';
import type { ToolCall, Turn } from '../protocol/index.ts';
import { newId } from '../storage/ids.ts';
import { askModel, type Opening } from './ask-model.ts';
import type { Guards } from './guards/guards.ts';
import type { RunningTurn } from './running-turn.ts';
import type { Reply } from './stream.ts';
import { type GuardedCall, runToolCall } from './tool-call.ts';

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
    source: reply.source,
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

/** Asks the model and runs its calls until it answers in words. Without `guards`, the model is taken at its word. */
export async function runAgent(turn: RunningTurn, model: ChatModel, guards?: Guards): Promise<'completed' | 'length'> {
  const mostSteps = MOST_STEPS[model.info.profile];
  let opening: Opening = guards?.firstOpening() ?? {};
  for (let step = 0; step < mostSteps; step++) {
    const reply = (await guards?.replyApart(opening)) ?? (await askModel(turn, model, opening));
    const calls = opening.answerOnly ? [] : reply.calls.map(withOwnId);

    if (calls.length === 0) {
      const verdict = reply.source === 'model' ? await guards?.judgeAnswer(reply) : undefined;
      // A call that was made against orders is dropped, and must not come back with the raw text.
      logReply(turn, model, reply.calls.length > 0 ? { ...reply, raw: undefined } : reply, [], verdict?.marks);
      if (verdict?.retry) {
        const { reason, nudge } = verdict.retry;
        if (nudge) turn.chat.append({ type: 'nudge', turnId: turn.id, reason, text: nudge });
        opening = verdict.retry.opening;
        continue;
      }
      verdict?.conclude?.();
      if (reply.reason === 'length') return 'length';
      // A receipt or a refusal is an outcome that the user can see; a file that was only read is none.
      const { changes, steps } = turn.chat.turn(turn.id);
      const hasShown = changes.length > 0 || steps.some(showsSomething);
      if (hasShown) return 'completed';
      throw new KohanaError('EMPTY_REPLY', {
        zh: '模型什么也没说。请重试，或换个说法。',
        en: 'The model said nothing. Try again, or put it another way.',
      });
    }

    const mended: GuardedCall[] = [];
    for (const call of calls) mended.push(guards ? await guards.mend(call, mended) : { call });
    // History shows a corrected call as it ran: left as it was written, the invented path comes back in the answer.
    const raw = mended.some(({ correction }) => correction) ? undefined : reply.raw;
    logReply(
      turn,
      model,
      { ...reply, raw },
      mended.map(({ call }) => call),
    );
    for (const guarded of mended) {
      const checked = { ...guarded, outcome: guarded.outcome ?? guards?.repeated(guarded.call) };
      const outcome = await runToolCall(turn, checked, model);
      guards?.observe(checked.call, outcome);
    }
    turn.signal.throwIfAborted();
    opening = guards?.nextOpening() ?? {};
    const closing = opening.answerOnly && guards?.closing();
    if (closing) {
      turn.reply(closing);
      return 'completed';
    }
  }
  throw new KohanaError('STEP_LIMIT', {
    zh: `做了 ${mostSteps} 步还没完成，先停在这里。已做的改动都可以撤销；回复“继续”可以接着做。`,
    en: `Stopped after ${mostSteps} steps without finishing. What was changed can be undone; say "go on" to continue.`,
  });
}
