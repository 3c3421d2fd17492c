// A running turn, as features see it: the message, the plan, and ways to ask the model and to reply.

/** A turn while it runs, as features and steps see it: its message, and the ways to ask the model, make calls and reply. */
import type { Chat } from '../home/chats/chat.ts';
import type { Attachment, Language, Localized, Note, SendOptions, ToolCall, Usage, Way } from '../protocol/index.ts';
import type { ChatModel, ModelRequest, Sampling } from './model.ts';
import type { CallOutcome } from './tool.ts';

/** How the model will be asked in this turn. It starts from the settings, and features change it. */
export interface TurnPlan {
  sampling: Sampling;
  /** Capped at the model's own window when used. */
  context: number;
  maxOutput: number;
  thinking: boolean;
  /** Set where this message is not to take the model's usual way. */
  way?: Way;
  /** The message directs a story: its "I" is a character, and its "goodbye" may be the next line. */
  isFiction?: boolean;
  /** Unless the message asks for something else, the reply goes on from the end of the text that is given. */
  continuesText?: boolean;
}

export interface Generated {
  text: string;
  /** `loop` is a reply that `cutLoops` ended. */
  reason: 'stop' | 'length' | 'loop';
  usage?: Usage;
  /** For a request held to `choices`. */
  probabilities?: number[];
}

export type GenerateRequest = Pick<ModelRequest, 'system' | 'messages'> &
  Partial<
    Pick<
      ModelRequest,
      'sampling' | 'maxOutput' | 'thinking' | 'replyStart' | 'purpose' | 'constraint' | 'fixedMessages'
    >
  > & {
    /**
     * Stream the text to the user as it comes; with `new`, only what follows `replyStart`. With `file` it is
     * shown as a file's draft, after the parts written since the last logged reply, and offered if the turn is cut short.
     */
    show?: boolean | 'new' | 'file';
    /** Ends the reply early, as if the model had stopped. */
    stopWhen?(text: string): boolean;
    /** Ends the reply where it begins to repeat itself, and gives it without the repeats. */
    cutLoops?: boolean;
  };

/** A turn while it runs, as features see it. */
export interface ActiveTurn {
  readonly id: string;
  readonly chat: Chat;
  /** What the model will get as the user's words: the message, or what a slash command forwarded. */
  readonly text: string;
  readonly attachments: Attachment[];
  readonly options: SendOptions;
  /** The language that the message is written in; where it has no words, the app's. */
  readonly language: Language;
  readonly signal: AbortSignal;
  readonly plan: TurnPlan;
  /** Push to it in `prepare`. The notes are logged, shown, and sent with the message, unchanged ever after. */
  readonly notes: Note[];
  /** Throws MODEL_MISSING where there is none. */
  model(): Promise<ChatModel>;
  /** How many more tokens of notes fit beside the fixed prompt, the message, some history and the reply. */
  room(): Promise<number>;
  /** Logs a reply, which also ends what was being streamed. */
  reply(text: string, source?: 'code' | 'reflex' | 'model'): void;
  /** Streams text to the user; with `replace`, in place of what was streamed. */
  show(delta: { text?: string; reasoning?: string; replace?: boolean }): void;
  warn(text: Localized): void;
  progress(label: Localized, done?: number, total?: number): void;
  /** One request with no tools and no history, cut to fit the window; `plan` fills in what is left out. Nothing is logged. */
  generate(request: GenerateRequest): Promise<Generated>;
  /** Logs calls that code has made, and takes each through the safety pipeline. Several changes get one approval, so none may depend on another. */
  call(calls: Pick<ToolCall, 'name' | 'arguments'>[]): Promise<CallOutcome[]>;
}
