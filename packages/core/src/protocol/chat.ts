// The commands, events and cards of chats and their turns.

import { z } from 'zod';
import { command, event, Id, Localized, Nothing, Problem } from './define.ts';
import {
  AssistantEntry,
  Attachment,
  BriefingEntry,
  CardEntry,
  ChatEntry,
  ChatMeta,
  CompactionEntry,
  NudgeEntry,
  ResultEntry,
  TurnOutcome,
} from './entries.ts';
import { ModelOverride } from './models.ts';
import { ApprovalRequest, FileChange } from './safety.ts';
import { Way } from './settings.ts';

export const MAX_MESSAGE_CHARACTERS = 2_000_000;
export const MAX_ATTACHMENTS = 20;
export const MAX_ATTACHMENT_BYTES = 100 * 1024 * 1024;

export const ChatSummary = ChatMeta.extend({ id: Id, personaId: Id, createdAt: z.number(), updatedAt: z.number() });
export type ChatSummary = z.infer<typeof ChatSummary>;

const PlainTurn = z.object({
  id: Id,
  at: z.number(),
  text: z.string(),
  attachments: z.array(Attachment),
  briefing: BriefingEntry.optional(),
  steps: z.array(z.discriminatedUnion('type', [AssistantEntry, ResultEntry, NudgeEntry, CardEntry])),
  /** The receipt: each file's net change over the turn. */
  changes: z.array(FileChange),
  undone: z.boolean(),
  compaction: CompactionEntry.optional(),
  /** Absent while the turn runs or waits for the one before it. */
  outcome: TurnOutcome.optional(),
  problem: Problem.optional(),
});

/** A turn that was taken back, followed by the later turns that went with it. */
const Version = z.array(PlainTurn);

/** One user message and all that came of it. */
export const Turn = PlainTurn.extend({
  /** What stood in this place before or after a Regenerate, a Retry or an edit. */
  versions: z.array(Version).optional(),
});
export type Turn = z.infer<typeof Turn>;

export const Activity = z.object({
  phase: z.enum(['preparing', 'loading', 'reading', 'writing', 'calling', 'running', 'compacting', 'working']),
  /** The tool being called or run. */
  tool: z.string().optional(),
  label: Localized.optional(),
  done: z.number().optional(),
  total: z.number().optional(),
  tokensPerSecond: z.number().optional(),
});
export type Activity = z.infer<typeof Activity>;

/** The running turn's part that is not in the log yet. */
export const Live = z.object({
  turnId: Id,
  text: z.string(),
  reasoning: z.string(),
  activity: Activity,
  /** The text of a file that the model is still writing. */
  draft: z.object({ path: z.string(), text: z.string() }).optional(),
  /** The tail of a running tool's output. */
  output: z.object({ callId: z.string(), text: z.string() }).optional(),
});
export type Live = z.infer<typeof Live>;

export const ContextUse = z.object({ used: z.number(), window: z.number() });

export const ChatView = z.object({
  chat: ChatSummary,
  turns: z.array(Turn),
  /** How many turns come before `turns`; `chat.older` fetches them. */
  olderTurns: z.number(),
  live: Live.optional(),
  /** Between a `rewind` and the message that follows it: what becomes that message's versions. */
  takenBack: z.array(Version).optional(),
  approvals: z.array(ApprovalRequest),
  context: ContextUse.optional(),
});
export type ChatView = z.infer<typeof ChatView>;

export const SendOptions = z.object({
  /** For this message only; never stored. */
  model: ModelOverride.optional(),
  /** Ask the model even where a reflex would answer. */
  skipReflexes: z.boolean().optional(),
  way: Way.optional(),
  /** Pictures, by id, whose kept transcripts are not to be used. */
  transcribeAgain: z.array(z.string()).max(MAX_ATTACHMENTS).optional(),
});
export type SendOptions = z.infer<typeof SendOptions>;

const inChat = z.object({ chatId: Id });
const inTurn = inChat.extend({ turnId: Id });
const MessageText = z.string().max(MAX_MESSAGE_CHARACTERS);
const UnsentText = z.object({
  key: z.string().min(1).max(5000),
  text: z.string().nullable(),
  /** Lets a page know its own changes among the events. */
  writerId: Id,
});
const Accepted = z.object({ turnId: Id });

export const chatCommands = {
  'chat.list': command(
    'Every chat, the latest first, and those in which a turn is running.',
    Nothing,
    z.object({ chats: z.array(ChatSummary), running: z.array(inChat.extend({ needsApproval: z.boolean() })) }),
  ),
  'chat.create': command(
    'Start a chat. What is left out comes from the settings.',
    ChatMeta.partial().extend({ personaId: Id.optional() }),
    ChatSummary,
  ),
  'chat.open': command('The latest turns of a chat, with its partial reply and pending approvals.', inChat, ChatView),
  'chat.older': command(
    'The turns before one.',
    inChat.extend({ beforeTurnId: Id, limit: z.number().int().min(1).max(1000).default(50) }),
    z.object({ turns: z.array(Turn), olderTurns: z.number() }),
  ),
  'chat.update': command(
    'Rename, pin, archive, or change a switch.',
    inChat.extend({ patch: ChatMeta.partial() }),
    ChatSummary,
  ),
  'chat.move': command('Hand a chat to another persona.', inChat.extend({ personaId: Id }), ChatSummary),
  'chat.delete': command('Move a chat to the trash.', inChat, Nothing),
  'chat.trash': command('The deleted chats.', Nothing, z.object({ chats: z.array(ChatSummary) })),
  'chat.restore': command('Bring a chat back from the trash.', inChat, ChatSummary),
  'chat.purge': command(
    'Delete chats in the trash for good, with their audit lines and checkpoints, and the attachments and transcripts that no other chat has.',
    z.object({ chatIds: z.array(Id).max(100_000) }),
    Nothing,
  ),
  'chat.export': command('A chat as Markdown.', inChat, z.object({ fileName: z.string(), markdown: z.string() })),
  'chat.search': command(
    'Search all chats for these words or, `byMeaning`, for the nearest turns that lack them.',
    z.object({ query: z.string().max(200), byMeaning: z.boolean().default(false) }),
    z.object({
      hits: z.array(z.object({ chatId: Id, turnId: Id.nullable(), title: z.string(), snippet: z.string() })),
    }),
  ),
  'chat.send': command(
    'Send a message. It is on disk when this returns, and waits its turn if another is running. Sending the same `turnId` again does nothing.',
    inChat.extend({
      text: MessageText,
      attachments: z.array(Attachment).max(MAX_ATTACHMENTS).default([]),
      turnId: Id.optional(),
      options: SendOptions.default({}),
    }),
    Accepted,
  ),
  'chat.resend': command(
    'Take back a turn and those after it, and send its message again, with new text if given.',
    inTurn.extend({ text: MessageText.optional(), newTurnId: Id.optional(), options: SendOptions.default({}) }),
    Accepted,
  ),
  'chat.useVersion': command(
    "Go on from another of a turn's `versions`, named by the id of its first turn.",
    inTurn.extend({ versionId: Id }),
    Nothing,
  ),
  'chat.continue': command('Go on with a reply that reached the output limit.', inChat, Accepted),
  'chat.stop': command(
    'Stop the running turn and those that wait, or only the one named. Those in `withdraw` leave the chat, if they had not begun.',
    inChat.extend({ turnId: Id.optional(), withdraw: z.array(Id).default([]) }),
    Nothing,
  ),
  'chat.warm': command(
    'Load the model and read the fixed prompt, because the user has begun to type.',
    z.object({ chatId: Id.optional() }),
    Nothing,
  ),
  'chat.slashCommands': command(
    'The slash commands, for a menu.',
    Nothing,
    z.object({ commands: z.array(z.object({ name: z.string(), usage: Localized, about: Localized })) }),
  ),
  'chat.saveUnsaved': command(
    'Save the text of an `unsaved` card in the workspace, under a free name.',
    inTurn.extend({ cardId: Id, path: z.string().min(1) }),
    z.object({ path: z.string() }),
  ),
  'unsent.list': command(
    'The typed text that pages have asked to keep, by key.',
    Nothing,
    z.object({ texts: z.record(z.string(), z.string()) }),
  ),
  'unsent.keep': command('Keep typed text that is not sent or saved yet; null forgets it.', UnsentText, Nothing),
  'attachment.add': command('Copy a local file in as an attachment.', z.object({ path: z.string() }), Attachment),
  'attachment.link': command(
    'An address at which a page can load an attachment.',
    Attachment,
    z.object({ url: z.string() }),
  ),
};

export const chatEvents = {
  'chat.changed': event('A chat was made, restored or changed.', z.object({ chat: ChatSummary })),
  'chat.removed': event('A chat left the list.', inChat),
  'chat.listChanged': event('Many chats came or went at once: list them again.', z.object({ personaId: Id })),
  'chat.purged': event(
    'Chats were deleted for good, and with them these pictures and files.',
    z.object({ attachmentIds: z.array(z.string()) }),
  ),
  'unsent.changed': event('Typed text was kept or forgotten.', UnsentText),
  'chat.entry': event('A line was added to a chat.', inChat.extend({ entry: ChatEntry })),
  'turn.delta': event(
    'More of the reply. With `replace`, it stands in for all that was streamed of this step.',
    inTurn.extend({ text: z.string().optional(), reasoning: z.string().optional(), replace: z.boolean().optional() }),
  ),
  'turn.draft': event(
    'More of a file that is being written: `text` stands in for all from character `from` on.',
    inTurn.extend({ path: z.string(), from: z.number(), text: z.string() }),
  ),
  'turn.activity': event('What the running turn is doing.', inTurn.extend({ activity: Activity })),
  'turn.output': event('More output from a running tool.', inTurn.extend({ callId: z.string(), text: z.string() })),
  'turn.context': event('How much of the window is in use.', inChat.extend({ context: ContextUse })),
};

export const StepEffect = z.enum(['words', 'new-file', 'change-file', 'move', 'copy', 'delete']);
export type StepEffect = z.infer<typeof StepEffect>;

export const chatCards = {
  /** Kohana asks what was meant by `request`. Send a choice's number, from 1, or its text as the next message. */
  choice: z.object({
    request: z.string(),
    /** The labels of the steps that wait on the answer. */
    later: z.array(z.string()).default([]),
    /** What earlier answers about this request have settled. */
    settled: z.object({ label: z.string().optional(), paths: z.array(z.string()) }).optional(),
    question: Localized,
    choices: z.array(
      z.object({
        text: Localized,
        effect: StepEffect,
        label: z.string(),
        path: z.string().optional(),
        /** Further files, where the choice is of them all. */
        others: z.array(z.string()).optional(),
      }),
    ),
  }),
  /** Nothing but its text. */
  notice: z.object({ tone: z.enum(['info', 'warning']) }),
  /** Its text names the changes that were declined, and so not made. */
  declined: z.object({}),
  /** Text that was meant for a file and did not get there, to be saved with `chat.saveUnsaved`. */
  unsaved: z.object({ content: z.string(), path: z.string(), savedAs: z.string().optional() }),
  context: z.object({
    window: z.number(),
    parts: z.array(z.object({ label: Localized, tokens: z.number(), text: z.string() })),
  }),
};
