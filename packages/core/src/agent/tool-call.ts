import { problemOf } from '../base/errors.ts';
import { describeIssues } from '../base/files/json-file.ts';
import { cutMiddle, estimateTokens } from '../base/text/tokens.ts';
import { budgetOf } from '../context/budget.ts';
import type { ChatModel } from '../contracts/model.ts';
import type { CallOutcome, ToolContext } from '../contracts/tool.ts';
import type { Localized, ToolCall } from '../protocol/index.ts';
import type { RunningTurn } from './running-turn.ts';

/** A result may take this share of the window, so that several fit before history is compacted. */
const RESULT_SHARE = 0.2;
const LARGEST_RESULT_TOKENS = 16_000;
/** A tool that pages to its budget adds a line on how to go on, which must not be cut. */
const FOOTER_TOKENS = 80;

/** A call as the guards pass it on. */
export interface GuardedCall {
  call: ToolCall;
  correction?: Localized;
  /** Set where a guard answers in the tool's place. */
  outcome?: CallOutcome;
}

async function execute(
  turn: RunningTurn,
  { call, outcome }: GuardedCall,
  limits: Pick<ToolContext, 'tokenBudget' | 'countTokens'>,
) {
  const { parts, chat, signal } = turn;
  const unrun = (result: CallOutcome) => {
    parts.safety.auditUnrun(call, result, chat.id, turn.id);
    return result;
  };
  const refuse = (code: string, message: string) =>
    unrun({ status: 'refused', text: JSON.stringify({ error: code, message }), errorCode: code });

  if (signal.aborted) return unrun({ status: 'stopped', text: 'The user stopped the turn before this call ran.' });
  if (outcome) return unrun(outcome);
  if (call.refusal) return refuse(call.refusal.code, call.refusal.message);
  const tool = parts.tools.find(({ name }) => name === call.name);
  if (!tool) return refuse('unknown_tool', `There is no tool named ${call.name}.`);
  const checked = tool.schema.safeParse(call.arguments);
  if (!checked.success) return refuse('invalid_arguments', describeIssues(checked.error));

  turn.report({ phase: 'running', tool: call.name });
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
  return parts.safety.runCall(call, () => tool.prepare(checked.data, context), context);
}

/** Takes one call through the pipeline and cuts its output to the budget. With no model, tokens are estimated. */
async function executeCall(turn: RunningTurn, guarded: GuardedCall, model?: ChatModel): Promise<CallOutcome> {
  const window = model ? budgetOf(model, turn.plan).window : turn.plan.context;
  const tokenBudget = Math.min(LARGEST_RESULT_TOKENS, Math.floor(window * RESULT_SHARE));
  const countTokens = model ? (text: string) => model.countTokens(text) : estimateTokens;
  const outcome = await execute(turn, guarded, { tokenBudget, countTokens }).catch((error): CallOutcome => {
    const { code, message } = problemOf(error);
    return { status: 'error', text: message.en, errorCode: code, problem: message };
  });
  return { ...outcome, text: cutMiddle(outcome.text, tokenBudget + FOOTER_TOKENS, countTokens) };
}

/** Executes a logged call and logs its one result. Only the user is told of a correction: the result names the real path, and a small model repeats whatever else it is told. */
export async function runToolCall(turn: RunningTurn, guarded: GuardedCall, model?: ChatModel): Promise<CallOutcome> {
  const outcome = await executeCall(turn, guarded, model);
  const { call, correction } = guarded;
  turn.chat.append({ type: 'result', turnId: turn.id, callId: call.id, ...outcome, correction });
  return outcome;
}
