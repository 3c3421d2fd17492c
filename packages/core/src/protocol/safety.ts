// The settings, commands and events of approvals, undo and the audit log.

import { z } from 'zod';
import { command, event, Id, Localized, Nothing } from './define.ts';

export const ApprovalMode = z.enum(['read-only', 'ask', 'auto']);
export type ApprovalMode = z.infer<typeof ApprovalMode>;

export const FileChange = z.object({
  /** Relative to the workspace, or absolute outside it. A folder's ends in `/`. */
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

/** The most that one checkpoint holds. A change to more than this runs only after a warning that it cannot be undone. */
export const CHECKPOINT_LIMITS = { files: 200_000, gigabytes: 2 } as const;

export const AddedFolder = z.looseObject({ path: z.string().min(1), access: z.enum(['read-only', 'read-write']) });
export type AddedFolder = z.infer<typeof AddedFolder>;

export const SafetySettings = z.looseObject({
  /** The mode of a new chat. */
  approvalMode: ApprovalMode.default('ask'),
  /** What the agent may reach besides the workspace. */
  folders: z.array(AddedFolder).default([]),
  /** Whether commands may use the network. */
  network: z.boolean().default(false),
  commandMinutes: z.number().positive().max(1440).default(30),
  /** Past this size the checkpoints of the oldest turns are dropped. */
  checkpointGigabytes: z.number().positive().max(1000).default(5),
});

export const SandboxState = z.object({ kind: z.enum(['seatbelt', 'bubblewrap', 'none']), detail: Localized });
export type SandboxState = z.infer<typeof SandboxState>;

export const MOST_AUDIT_RECORDS = 10_000;

export const AuditRecord = z.object({
  version: z.literal(1),
  at: z.number(),
  chatId: z.string(),
  turnId: z.string(),
  callId: z.string().optional(),
  /** A tool's name, or `undo`, `redo`, or `save` for a change made with a button. */
  action: z.string(),
  /** A call has a line for each decision, written before it runs, and one for its outcome. */
  stage: z.enum(['decision', 'outcome']),
  /** `allowed`, `approved`, `approved-for-turn` or `declined`; for an outcome, the result's status. */
  verdict: z.string(),
  /** Long values are cut short. */
  arguments: z.record(z.string(), z.string()),
  detail: z.string().optional(),
  /** The same in Chinese, where Kohana wrote it. */
  detailZh: z.string().optional(),
  changes: z.array(FileChange).optional(),
});
export type AuditRecord = z.infer<typeof AuditRecord>;

export const AUDIT_VERDICTS: Record<string, Localized> = {
  allowed: { zh: '无需批准', en: 'Allowed' },
  approved: { zh: '你已批准', en: 'You approved' },
  'approved-for-turn': { zh: '本轮已批准', en: 'Approved for the turn' },
  declined: { zh: '你已拒绝', en: 'You declined' },
  denied: { zh: '已拦下', en: 'Blocked' },
  refused: { zh: '未执行', en: 'Not run' },
  stopped: { zh: '已停止', en: 'Stopped' },
  error: { zh: '失败', en: 'Failed' },
  ok: { zh: '完成', en: 'Done' },
};

export const UndoResult = z.object({
  done: z.boolean(),
  changes: z.array(FileChange),
  /** Files that hold, or may hold, something that the turn did not put there. */
  conflicts: z.array(z.string()),
  /** Where nothing was done: all that going ahead would change. */
  planned: z.array(FileChange).optional(),
});
export type UndoResult = z.infer<typeof UndoResult>;

const undoOptions = {
  redo: z.boolean().default(false),
  force: z.boolean().default(false),
  keep: z.boolean().default(false),
  dryRun: z.boolean().default(false),
};

export const safetyCommands = {
  'approval.answer': command(
    'Answer a pending approval. The model is told the reason for a refusal.',
    z.object({ id: Id, decision: z.enum(['once', 'turn', 'decline']), reason: z.string().max(2000).optional() }),
    Nothing,
  ),
  'turn.undo': command(
    'Undo, or with `redo` redo, all that a turn changed. Where files changed since, nothing happens and they are listed, until `force` puts them back too or `keep` leaves them alone. `dryRun` only lists.',
    z.object({ chatId: Id, turnId: Id, ...undoOptions }),
    UndoResult,
  ),
  'workspace.undo': command(
    'Like `turn.undo`, for the latest turn of any chat that changed something in this workspace; with `redo`, for the one last undone.',
    z.object({ workspace: z.string().min(1), ...undoOptions }),
    UndoResult.extend({ chatId: Id, turnId: Id }),
  ),
  'safety.state': command(
    'The sandbox, as probed with a real command, and the size of the checkpoint store.',
    Nothing,
    z.object({ sandbox: SandboxState, checkpoints: z.object({ turns: z.number(), bytes: z.number() }) }),
  ),
  'safety.addFolder': command(
    'Let the agent reach a folder, or change its access. To remove one, update `safety.folders` in the settings.',
    AddedFolder,
    z.object({ folders: z.array(AddedFolder) }),
  ),
  'checkpoints.clear': command('Delete every checkpoint. Earlier turns can then not be undone.', Nothing, Nothing),
  'audit.list': command(
    'The latest lines of the audit log, the newest first.',
    z.object({ limit: z.number().int().min(1).max(MOST_AUDIT_RECORDS).default(100), chatId: Id.optional() }),
    z.object({ path: z.string(), records: z.array(AuditRecord) }),
  ),
};

export const safetyEvents = {
  'approval.requested': event('A call waits for the user.', z.object({ chatId: Id, request: ApprovalRequest })),
  'approval.settled': event('An approval was answered or withdrawn.', z.object({ chatId: Id, id: Id })),
};
