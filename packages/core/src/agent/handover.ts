/**
 * For features that act on a message without any tool, such as memory and reminders. One function tells whether the
 * model will label the message for them; the other passes on a message that was labelled as theirs by mistake.
 */
import type { Step, StepEnd } from '../contracts/step.ts';
import type { ActiveTurn } from '../contracts/turn.ts';
import type { Settings } from '../protocol/index.ts';
import { wayOf } from '../understanding/understand.ts';

const EVERYDAY_LABELS = ['ask', 'add', 'edit', 'write'];
const LEAST_CHANCE = 0.1;

/** Where it will not, no step is run, and the feature must look at the message itself. */
export async function willBeRead(turn: ActiveTurn, settings: Settings): Promise<boolean> {
  return wayOf((await turn.model()).info, settings, turn.plan.way) === 'reader';
}

/** Hands a message that was not meant for this step to what the reading found next likeliest. */
export async function handOver({ probabilityOf, runAs, askWhich, request, facts }: Step): Promise<StepEnd> {
  const [next = 'chat'] = EVERYDAY_LABELS.toSorted((a, b) => probabilityOf(b) - probabilityOf(a));
  if (probabilityOf(next) <= Math.max(LEAST_CHANCE, probabilityOf('chat'))) return 'chat';
  // With no file in view, that step could only say that it found none.
  if (next === 'ask' && facts.likely.length === 0) return 'chat';
  // A second choice is not sure enough to change a file on.
  return next === 'ask' ? runAs(next, request) : askWhich([{ label: next }, { label: 'ask' }]);
}
