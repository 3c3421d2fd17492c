import { z } from 'zod';
import { command, event, Id, Localized, Nothing } from './define.ts';

export const ApprovalMode = z.enum(['read-only', 'ask', 'auto']);
export type ApprovalMode = z.infer<typeof ApprovalMode>;

export const FileChange = z.object({
  /** Relative to the workspace, or absolute outside it. */
  path: z.string(),
  kind: z.enum(['created', 'modified', 'deleted']),
});
export type FileChange = z.infer<typeof FileChange>;

/** What a call is about to do, as the user is shown it. */
export const Preview = z.object({ summary: Localized, diff: z.string().optional(), command: z.string().optional() });
export type Preview = z.infer<typeof Preview>;

export const ApprovalRequest = z.object({
  id: Id,
  chatId: Id,
  turnId: Id,
  callId: z.string(),
  tool: z.string(),
  preview: Preview,
  warnings: z.array(Localized),
  /** Only a person may approve this, once: neither `--yes` nor "for the rest of this turn" covers it. */
  needsPerson: z.boolean(),
});
export type ApprovalRequest = z.infer<typeof ApprovalRequest>;

export const SafetySettings = z.looseObject({
  /** The mode of a new chat. */
  approvalMode: ApprovalMode.default('ask'),
});

export const safetyCommands = {
  'approval.answer': command(
    'Answer a pending approval. The model is told the reason for a refusal.',
    z.object({ id: Id, decision: z.enum(['once', 'turn', 'decline']), reason: z.string().max(2000).optional() }),
    Nothing,
  ),
  'turn.undo': command(
    'Undo, or with `redo` redo, all that a turn changed. Where files changed since, nothing happens and they are listed, until `force` is sent.',
    z.object({ chatId: Id, turnId: Id, redo: z.boolean().default(false), force: z.boolean().default(false) }),
    z.object({ done: z.boolean(), changes: z.array(FileChange), conflicts: z.array(z.string()) }),
  ),
};

export const safetyEvents = {
  'approval.requested': event('A call waits for the user.', z.object({ chatId: Id, request: ApprovalRequest })),
  'approval.settled': event('An approval was answered or withdrawn.', z.object({ chatId: Id, id: Id })),
};

export const safetyCards = {};
