// The lines of a chat's log. This is a stored format: lines that older versions wrote must still parse.

import { z } from 'zod';
import { Id, Localized, Problem } from './define.ts';
import { NovelState } from './novel.ts';
import { ApprovalMode, FileChange } from './safety.ts';

export const CHAT_FORMAT_VERSION = 1;

export const Attachment = z.object({
  /** The SHA-256 of the content. */
  id: z.string().regex(/^[0-9a-f]{64}$/),
  name: z.string().min(1).max(255),
  size: z.number(),
  kind: z.enum(['image', 'document']),
});
export type Attachment = z.infer<typeof Attachment>;

/** Text that code sends along with one user message: the date, a memory, a document, a transcript. */
export const Note = z.object({
  kind: z.string(),
  label: Localized,
  text: z.string(),
  /** What it came from: a memory's id, an attachment's id, a file's real path. */
  source: z.string().optional(),
});
export type Note = z.infer<typeof Note>;

export const RefusalCode = z.enum([
  'unknown_tool',
  'invalid_arguments',
  'duplicate_tool_call',
  'malformed_xml',
  'malformed_json',
  'truncated',
  'tags_stripped',
]);
export type RefusalCode = z.infer<typeof RefusalCode>;

export const ToolCall = z.object({
  id: z.string(),
  /** Empty where a refused call never got as far as a name. */
  name: z.string(),
  /** For a refused call, the arguments that could be read. */
  arguments: z.record(z.string(), z.unknown()),
  /** Set on a call that failed its checks: it runs nothing, and `message` goes back to the model. */
  refusal: z.object({ code: RefusalCode, message: z.string() }).optional(),
});
export type ToolCall = z.infer<typeof ToolCall>;

export const Todo = z.object({ content: z.string(), status: z.enum(['pending', 'in_progress', 'completed']) });
export type Todo = z.infer<typeof Todo>;

/** What the page draws for a result, apart from the text that the model reads. */
export const ToolDisplay = z.object({
  diff: z.string().optional(),
  exitCode: z.number().optional(),
  todos: z.array(Todo).optional(),
  /** Files handed to the user, by real path. */
  delivered: z.array(z.object({ path: z.string(), name: z.string(), size: z.number() })).optional(),
});
export type ToolDisplay = z.infer<typeof ToolDisplay>;

export const Usage = z.object({
  input: z.number(),
  output: z.number(),
  cached: z.number().optional(),
  tokensPerSecond: z.number().optional(),
});
export type Usage = z.infer<typeof Usage>;

export const Dialect = z.enum(['minicpm', 'granite', 'hermes', 'json', 'native']);
export type Dialect = z.infer<typeof Dialect>;

export const ChatMeta = z.object({
  title: z.string(),
  workspace: z.string(),
  approvalMode: ApprovalMode,
  thinking: z.boolean(),
  pinned: z.boolean(),
  archived: z.boolean(),
  /** The model's id in `model.list`; null follows the settings. */
  modelId: z.string().nullable(),
  /** Where the chat is held, if not in Kohana itself: `wechat`, `feishu`, or the mark of an imported chat. */
  platform: z.string().nullable(),
  novel: NovelState.nullable(),
});
export type ChatMeta = z.infer<typeof ChatMeta>;

export const ChatHeader = z.object({
  type: z.literal('header'),
  version: z.number().int(),
  id: Id,
  at: z.number(),
  meta: ChatMeta,
});
export type ChatHeader = z.infer<typeof ChatHeader>;

const inTurn = { turnId: Id, at: z.number() };

export const UserEntry = z.object({
  type: z.literal('user'),
  ...inTurn,
  text: z.string(),
  attachments: z.array(Attachment),
});

/** What the model is given for a turn. A turn with none, such as a slash command, is hidden from it. The last one counts. */
export const BriefingEntry = z.object({
  type: z.literal('briefing'),
  ...inTurn,
  text: z.string(),
  notes: z.array(Note),
});

export const AssistantEntry = z.object({
  type: z.literal('assistant'),
  ...inTurn,
  id: Id,
  /** `reflex` is an instant reply; `code` is any other that no model wrote. */
  source: z.enum(['model', 'reflex', 'code']),
  text: z.string(),
  reasoning: z.string().optional(),
  calls: z.array(ToolCall),
  /** The reply as the model spelled it. Replaying it keeps the next prompt an exact extension of the last. */
  raw: z.object({ dialect: Dialect, text: z.string() }).optional(),
  /** A guard set this reply aside (it was empty, or said an error back). Clients do not show its text as an answer. */
  withdrawn: z.boolean().optional(),
  /** Left out of the model's copy of history, where it would only be imitated. */
  unsent: z.boolean().optional(),
  usage: Usage.optional(),
});

export const ResultStatus = z.enum(['ok', 'error', 'refused', 'denied', 'declined', 'stopped']);
export type ResultStatus = z.infer<typeof ResultStatus>;

export const ResultEntry = z.object({
  type: z.literal('result'),
  ...inTurn,
  callId: z.string(),
  status: ResultStatus,
  /** What the model reads. */
  text: z.string(),
  display: ToolDisplay.optional(),
  /** What really changed on disk, from the checkpoint. */
  changes: z.array(FileChange).optional(),
  /** The real paths that the call read or wrote. */
  touched: z.array(z.string()).optional(),
  errorCode: z.string().optional(),
  /** Why the call failed, for the user. */
  problem: Localized.optional(),
  /** How code corrected the call before it ran. */
  correction: Localized.optional(),
});

/** A guard's word to the model in the middle of a turn. */
export const NudgeEntry = z.object({ type: z.literal('nudge'), ...inTurn, reason: z.string(), text: z.string() });

/** Something code shows in the conversation. A later entry with the same id replaces it. */
export const CardEntry = z.object({
  type: z.literal('card'),
  ...inTurn,
  id: Id,
  kind: z.string(),
  /** The card in plain words, for the terminal, the bridges and any client that does not know its kind. */
  text: Localized,
  data: z.unknown(),
});

export const TurnOutcome = z.enum(['completed', 'length', 'stopped', 'failed', 'interrupted']);
export type TurnOutcome = z.infer<typeof TurnOutcome>;

export const EndEntry = z.object({
  type: z.literal('end'),
  ...inTurn,
  outcome: TurnOutcome,
  problem: Problem.optional(),
});

/** Files that a turn changed outside a tool call: an accepted draft, text saved from a card. */
export const ChangesEntry = z.object({ type: z.literal('changes'), ...inTurn, changes: z.array(FileChange) });

export const UndoEntry = z.object({ type: z.literal('undo'), ...inTurn, undone: z.boolean() });

/** Takes this turn and all later ones out of the conversation. Their lines stay in the file. */
export const RewindEntry = z.object({ type: z.literal('rewind'), ...inTurn });

/** Puts the earlier version `versionId` in this turn's place. This turn and the later ones become a version of it. */
export const VersionEntry = z.object({ type: z.literal('version'), ...inTurn, versionId: Id });

/** Takes out a message that was still waiting, and went back to the user's field. */
export const WithdrawEntry = z.object({ type: z.literal('withdraw'), ...inTurn });

/** The model's copy of history starts anew: `summary`, then everything from step `fromStep` of `fromTurnId`. */
export const CompactionEntry = z.object({
  type: z.literal('compaction'),
  ...inTurn,
  summary: z.string(),
  fromTurnId: Id,
  fromStep: z.number().int(),
  /** Calls whose output the model no longer gets. */
  clearedCalls: z.array(z.string()),
});

export const MetaEntry = z.object({ type: z.literal('meta'), at: z.number(), patch: ChatMeta.partial() });

/** One line of a chat's JSONL, after the header. */
export const ChatEntry = z.discriminatedUnion('type', [
  UserEntry,
  BriefingEntry,
  AssistantEntry,
  ResultEntry,
  NudgeEntry,
  CardEntry,
  EndEntry,
  ChangesEntry,
  UndoEntry,
  RewindEntry,
  VersionEntry,
  WithdrawEntry,
  CompactionEntry,
  MetaEntry,
]);
export type ChatEntry = z.infer<typeof ChatEntry>;
export type EntryOf<Type extends ChatEntry['type']> = Extract<ChatEntry, { type: Type }>;
