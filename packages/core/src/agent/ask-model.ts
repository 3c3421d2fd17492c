// Gets the tool loop's next reply: fits the history to the window, streams the model, continues a call that reached
// the output limit, and tries once more after a reply that repeats itself or thinks without end.

import { errorCodeOf } from '../base/errors.ts';
import { loopStart } from '../base/text/repetition.ts';
import { budgetOf, forgetCounts, tokensOf } from '../context/budget.ts';
import { fixedPrompt, talkPrompt } from '../context/fixed-prompt.ts';
import { fittedHistory } from '../context/request.ts';
import type { ChatModel, ModelRequest, Sampling } from '../contracts/model.ts';
import { GENERATION_LIMITS } from '../protocol/index.ts';
import type { RunningTurn } from './running-turn.ts';
import { emptyReply, type Reply, streamInto } from './stream.ts';

/** How a guard wants the next reply to begin. */
export interface ReplyStart {
  call?: ModelRequest['openCall'];
  /** The model has to answer in words. */
  answerOnly?: boolean;
  /** The whole turn is in words, so no tool is shown. */
  isTalk?: boolean;
}

interface Attempt extends ReplyStart {
  replyStart?: string;
  maxOutput: number;
  thinking: boolean;
  sampling: Sampling;
}

const CALL_TEMPERATURE = 0.2;
/** The most that one reply may grow to while a long call is continued. */
const LONGEST_CALL_TOKENS = 16_384;
const PENALTY_AFTER_LOOP = 1.15;
const SHRINKING = 0.65;
const MOST_SHRINKINGS = 3;

function isLooping(text: string): boolean {
  return loopStart(text) !== undefined;
}

async function request(turn: RunningTurn, model: ChatModel, how: Attempt): Promise<Reply> {
  const { parts, chat } = turn;
  const fixed = (how.isTalk ? talkPrompt : fixedPrompt)(parts, chat.personaId, model);
  const budget = budgetOf(model, { context: turn.plan.context, maxOutput: how.maxOutput });
  const started = how.replyStart ?? (how.call ? JSON.stringify(how.call) : '');
  const taken = fixed.tokens + (started ? model.countTokens(started) : 0);
  const messages = await fittedHistory(turn, model, budget, taken);
  const isWarm = how.sampling.temperature > CALL_TEMPERATURE;
  const asked: ModelRequest = {
    system: fixed.system,
    tools: fixed.tools,
    wordsOnly: how.answerOnly,
    messages,
    sampling: how.sampling,
    callSampling: isWarm ? { ...how.sampling, temperature: CALL_TEMPERATURE } : undefined,
    maxOutput: budget.maxOutput,
    context: budget.window,
    thinking: how.thinking && !started,
    purpose: 'chat',
    replyStart: how.replyStart,
    openCall: how.replyStart ? undefined : how.call,
  };
  const counted = taken + tokensOf(model, messages);
  const reply = emptyReply();
  if (turn.shown.text || turn.shown.reasoning) turn.show({ replace: true });
  turn.report({ phase: 'reading' });
  await streamInto(reply, model, asked, turn.signal, {
    onActivity: (activity) => turn.report(activity),
    onDelta: (delta) => turn.show(delta),
    onDraft: (draft) => turn.showDraft(draft),
    onSilence: (seconds) => turn.reportSilence(seconds),
    // After a call that was opened for it, a weak model goes on to list calls of its own without end.
    oneCall: Boolean(how.call) && model.info.profile === 'small',
    stopWhen: ({ text, reasoning }) => !text && isLooping(reasoning),
  });
  if ((reply.usage?.input ?? 0) > counted) forgetCounts(model);
  // A reply that code ended has no count from the runtime.
  const written = () =>
    reply.reasoning + reply.text + reply.calls.map((call) => JSON.stringify(call.arguments)).join('');
  reply.usage ??= { input: counted, output: model.countTokens(written()) };
  const used = reply.usage.input + reply.usage.output;
  parts.host.emit({ type: 'turn.context', chatId: chat.id, context: { used, window: budget.window } });
  return reply;
}

/** A server's window can be smaller than it was said to be, or an estimate too low: history is then fitted to less. */
async function attempt(turn: RunningTurn, model: ChatModel, how: Attempt): Promise<Reply> {
  for (let shrinkings = 0; ; shrinkings++) {
    try {
      return await request(turn, model, how);
    } catch (error) {
      const smaller = Math.floor(budgetOf(model, turn.plan).window * SHRINKING);
      if (
        errorCodeOf(error) !== 'CONTEXT_OVERFLOW' ||
        shrinkings === MOST_SHRINKINGS ||
        smaller < GENERATION_LIMITS.context.min
      )
        throw error;
      turn.plan.context = smaller;
    }
  }
}

function endsInsideCall(reply: Reply): boolean {
  return reply.reason === 'length' && reply.calls.at(-1)?.refusal?.code === 'truncated';
}

/** Goes on with a call that reached the output limit until it is whole, or can grow no further. */
async function wholeReply(turn: RunningTurn, model: ChatModel, how: Attempt): Promise<Reply> {
  const ceiling = Math.min(LONGEST_CALL_TOKENS, Math.floor(budgetOf(model, turn.plan).window / 2));
  let reply = await attempt(turn, model, how);
  let written = how.maxOutput;
  while (endsInsideCall(reply) && written < ceiling && !isLooping(reply.raw ?? '')) {
    const replyStart = model.info.canPrefill && model.info.dialect !== 'native' ? reply.raw : undefined;
    // A server that cannot go on from a given text has to start again, with more room.
    written = replyStart ? written + how.maxOutput : Math.min(ceiling, written * 4);
    const next = await attempt(turn, model, replyStart ? { ...how, replyStart } : { ...how, maxOutput: written });
    const output = (reply.usage?.output ?? 0) + (next.usage?.output ?? 0);
    reply = { ...next, reasoning: next.reasoning || reply.reasoning, usage: next.usage && { ...next.usage, output } };
  }
  return reply;
}

/**
 * The model's next reply. A long call is continued. Thinking that never ends, or a reply that repeats itself up to the
 * output limit, is tried once more. Repetition alone is no fault: it may be what was asked for.
 */
export async function askModel(turn: RunningTurn, model: ChatModel, start: ReplyStart): Promise<Reply> {
  const { maxOutput, thinking, sampling } = turn.plan;
  const how: Attempt = { ...start, maxOutput, thinking, sampling };
  const first = await wholeReply(turn, model, how);
  if (first.reason === 'stop') return first;
  const onlyThought = first.reasoning !== '' && !first.text.trim() && first.calls.length === 0;
  if (!onlyThought && !isLooping(endsInsideCall(first) ? (first.raw ?? '') : first.text)) return first;

  const repetitionPenalty = Math.max(sampling.repetitionPenalty, onlyThought ? 1 : PENALTY_AFTER_LOOP);
  return wholeReply(turn, model, { ...how, thinking: false, sampling: { ...sampling, repetitionPenalty } });
}
