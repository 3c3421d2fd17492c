// Fits the messages of a request into the window, or refuses with the reason.

import { KohanaError } from '../base/errors.ts';
import type { ChatModel, ModelMessage } from '../contracts/model.ts';
import type { ActiveTurn } from '../contracts/turn.ts';
import { type Budget, forceWithin, tokensOf } from './budget.ts';
import { compact } from './compaction.ts';
import { historyOf, messagesOf } from './history.ts';

export function fitOrRefuse(model: ChatModel, messages: ModelMessage[], room: number, window: number): ModelMessage[] {
  const fitted = forceWithin(model, messages, room);
  if (fitted) return fitted;
  throw new KohanaError('CONTEXT_TOO_SMALL', {
    zh: `${window} 个 token 的上下文放不下人设、技能和回复。请在设置里调大上下文，或调小最大输出。`,
    en: `A context of ${window} tokens has no room for the persona, the skills and a reply. In Settings, raise the context or lower the maximum output.`,
  });
}

/** The history for the next request, compacted if it is due. `taken` is what the rest of the input needs. */
export async function fittedHistory(turn: ActiveTurn, model: ChatModel, budget: Budget, taken: number) {
  let messages = messagesOf(historyOf(turn.chat.turns));
  const room = budget.threshold - taken;
  if (tokensOf(model, messages) > room && (await compact(turn, model, budget, room))) {
    messages = messagesOf(historyOf(turn.chat.turns));
  }
  return fitOrRefuse(model, messages, budget.limit - taken, budget.window);
}
