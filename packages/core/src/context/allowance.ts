// Works out how much material a feature may put into one request of its own.

import type { CountTokens } from '../base/text/tokens.ts';
import type { ActiveTurn } from '../contracts/turn.ts';
import { budgetOf } from './budget.ts';
import { guidanceOf } from './guidance.ts';

/** For a request's own instructions and the template's marks. */
const FRAME_TOKENS = 450;

export interface Allowance {
  tokens: number;
  count: CountTokens;
}

/** How much material fits in one `turn.generate` beside its instructions, the user's message and guidance, and the reply. */
export async function allowanceOf(turn: ActiveTurn, maxOutput = turn.plan.maxOutput): Promise<Allowance> {
  const model = await turn.model();
  const count = (text: string) => model.countTokens(text);
  const { limit } = budgetOf(model, { context: turn.plan.context, maxOutput });
  return { tokens: Math.max(200, limit - FRAME_TOKENS - count(turn.text) - count(guidanceOf(turn))), count };
}
