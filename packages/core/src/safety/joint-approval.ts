// One question about several changes, such as the same edit in 30 files. Each call keeps its own assessment, so one
// whose file changes while the user decides is asked about again, alone.

import type { PendingCall } from '../contracts/tool.ts';
import type { Host } from '../home/host.ts';
import type { Language, Preview, ToolCall } from '../protocol/index.ts';
import type { Answer, Approvals } from './approvals.ts';
import { assess } from './assessment.ts';
import { policyFor } from './policy.ts';

/** The answer for a call, and the fingerprint of what the user saw when they gave it. */
export type JointAnswers = WeakMap<ToolCall, { answer: Answer; fingerprint: string }>;

function jointPreview(previews: Preview[]): Preview {
  const listIn = (language: Language) => previews.map(({ summary }) => summary[language]);
  const { length } = previews;
  return {
    summary: {
      zh: `${length} 项改动：${listIn('zh').join('；')}`,
      en: `${length} changes: ${listIn('en').join('; ')}`,
    },
    diff: previews.flatMap(({ diff }) => diff ?? []).join('\n') || undefined,
  };
}

/** A call that cannot be prepared is left to fail in its turn, and one that carries a warning to be asked about alone. */
export async function askAboutAll(calls: PendingCall[], host: Host, approvals: Approvals, answers: JointAnswers) {
  const waiting = [];
  for (const { call, prepare, context } of calls) {
    const assessing = prepare().then((prepared) =>
      assess(policyFor(host, context.chat), prepared, false, context.signal),
    );
    const assessment = await assessing.catch(() => undefined);
    if (assessment?.needsApproval && assessment.warnings.length === 0) waiting.push({ call, context, ...assessment });
  }
  const [first] = waiting;
  if (!first || waiting.length === 1) return;
  const { chat, turnId, signal } = first.context;
  if (approvals.isGranted(chat.id, turnId)) return;
  const preview = jointPreview(waiting.map(({ prepared }) => prepared.preview));
  const question = { chatId: chat.id, turnId, callId: first.call.id, tool: first.call.name, preview };
  const answer = await approvals.ask({ ...question, warnings: [], needsPerson: false }, signal);
  for (const { call, fingerprint } of waiting) answers.set(call, { answer, fingerprint });
}
