/** Takes a logged call to its one result: checks it against its tool's schema, hands it to safety, and cuts its output to the budget. */
import { problemOf } from '../base/errors.ts';
import { describeIssues } from '../base/files/json-file.ts';
import { newId } from '../base/ids.ts';
import { cutMiddle, estimateTokens } from '../base/text/tokens.ts';
import { budgetOf } from '../context/budget.ts';
import type { ChatModel } from '../contracts/model.ts';
import type { EngineParts } from '../contracts/parts.ts';
import type { CallOutcome, PendingCall, ToolContext } from '../contracts/tool.ts';
import type { ActiveTurn } from '../contracts/turn.ts';
import type { Activity, Localized, ToolCall } from '../protocol/index.ts';

/** A result may take this share of the window, so that several fit before history is compacted. */
const RESULT_SHARE = 0.2;
const LARGEST_RESULT_TOKENS = 16_000;
/** A tool that pages to its budget adds a line on how to go on, which must not be cut. */
const FOOTER_TOKENS = 80;

type CallingTurn = ActiveTurn & { parts: EngineParts; report(activity: Activity): void };
type Limits = Pick<ToolContext, 'tokenBudget' | 'countTokens'>;

/** A call as the guards pass it on. */
export interface GuardedCall {
  call: ToolCall;
  correction?: Localized;
  /** Set where a guard answers in the tool's place. */
  outcome?: CallOutcome;
}

/** With no model, tokens are estimated. */
function limitsOf({ plan }: ActiveTurn, model?: ChatModel): Limits {
  const window = model ? budgetOf(model, plan).window : plan.context;
  const tokenBudget = Math.min(LARGEST_RESULT_TOKENS, Math.floor(window * RESULT_SHARE));
  return { tokenBudget, countTokens: model ? (text) => model.countTokens(text) : estimateTokens };
}

function refusal(code: string, message: string): CallOutcome {
  return { status: 'refused', text: JSON.stringify({ error: code, message }), errorCode: code };
}

/** The call as safety takes it, or why it cannot run. */
async function pendingOf(turn: CallingTurn, call: ToolCall, limits: Limits): Promise<PendingCall | CallOutcome> {
  const { parts, chat, signal } = turn;
  if (call.refusal) return refusal(call.refusal.code, call.refusal.message);
  const tool = parts.tools.find(({ name }) => name === call.name);
  if (!tool) return refusal('unknown_tool', `There is no tool named ${call.name}.`);
  const checked = tool.schema.safeParse(call.arguments);
  if (!checked.success) return refusal('invalid_arguments', describeIssues(checked.error));
  const context: ToolContext = {
    ...limits,
    chat,
    signal,
    turnId: turn.id,
    guard: await parts.safety.guardFor(chat),
    onOutput: (text) => {
      if (!signal.aborted)
        parts.host.emit({ type: 'turn.output', chatId: chat.id, turnId: turn.id, callId: call.id, text });
    },
  };
  return { call, context, prepare: () => tool.prepare(checked.data, context) };
}

async function execute(turn: CallingTurn, { call, outcome }: GuardedCall, limits: Limits): Promise<CallOutcome> {
  const { safety } = turn.parts;
  const stopped: CallOutcome = { status: 'stopped', text: 'The user stopped the turn before this call ran.' };
  const pending = turn.signal.aborted ? stopped : (outcome ?? (await pendingOf(turn, call, limits)));
  if ('status' in pending) {
    safety.auditUnrun(call, pending, turn.chat.id, turn.id);
    return pending;
  }
  turn.report({ phase: 'running', tool: call.name });
  return safety.runCall(call, pending.prepare, pending.context);
}

/** Only the user is told of a correction: the result names the real path, and a small model repeats whatever else it is told. */
export async function runToolCall(turn: CallingTurn, guarded: GuardedCall, model?: ChatModel): Promise<CallOutcome> {
  const limits = limitsOf(turn, model);
  const whole = await execute(turn, guarded, limits).catch((error): CallOutcome => {
    const { code, message } = problemOf(error);
    return { status: 'error', text: message.en, errorCode: code, problem: message };
  });
  const outcome = { ...whole, text: cutMiddle(whole.text, limits.tokenBudget + FOOTER_TOKENS, limits.countTokens) };
  const { call, correction } = guarded;
  turn.chat.append({ type: 'result', turnId: turn.id, callId: call.id, ...outcome, correction });
  return outcome;
}

/** Logs and runs calls that code has made. */
export async function runOwnCalls(
  turn: CallingTurn,
  given: Pick<ToolCall, 'name' | 'arguments'>[],
  model: ChatModel,
): Promise<CallOutcome[]> {
  const calls = given.map((call) => ({ ...call, id: `call_${newId()}` }));
  turn.chat.append({ type: 'assistant', turnId: turn.id, id: newId(), source: 'code', text: '', calls });
  if (calls.length > 1) {
    const pending = await Promise.all(calls.map((call) => pendingOf(turn, call, limitsOf(turn, model))));
    await turn.parts.safety.askAboutAll(pending.flatMap((one) => ('status' in one ? [] : [one])));
  }
  const outcomes: CallOutcome[] = [];
  for (const call of calls) outcomes.push(await runToolCall(turn, { call }, model));
  turn.signal.throwIfAborted();
  return outcomes;
}
