import type { Chat } from '../home/chats/chat.ts';
import type {
  Attachment,
  CommandArguments,
  CommandName,
  CommandOutput,
  ComponentStatus,
  EngineClient,
  Language,
  Localized,
  Note,
  SendOptions,
  Usage,
} from '../protocol/index.ts';
import type { ChatModel, ModelInfo, ModelRequest, Sampling } from './model.ts';

type Awaitable<T> = T | Promise<T>;

export type CommandHandlers = {
  [Name in CommandName]?: (input: CommandArguments<Name>) => Awaitable<CommandOutput<Name>>;
};

/** How the model will be asked in this turn. It starts from the settings, and features change it. */
export interface TurnPlan {
  sampling: Sampling;
  /** Capped at the model's own window when used. */
  context: number;
  maxOutput: number;
  thinking: boolean;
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
}

export type GenerateRequest = Pick<ModelRequest, 'system' | 'messages'> &
  Partial<Pick<ModelRequest, 'sampling' | 'maxOutput' | 'thinking' | 'replyStart' | 'purpose'>> & {
    /** Stream the text to the user as it comes. */
    show?: boolean;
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
}

export interface SlashCommand {
  /** Without the slash; the first is the main one. */
  names: string[];
  usage: Localized;
  about: Localized;
  /**
   * The model never sees the command. To go on to the model all the same, return the text that it is to get; or return
   * an earlier message to have the turn handle it as if just sent, its own command included.
   */
  run(
    turn: ActiveTurn,
    argument: string,
  ): Awaitable<{ forward: string } | { resend: { text: string; attachments: Attachment[] } } | undefined>;
}

export interface PromptSection {
  label: Localized;
  text: string;
  /** It is about tools, so a request that offers none leaves it out. */
  aboutTools?: boolean;
}

/** A part of the product that plugs into the engine. Each hook is called in the order that features are listed. */
export interface Feature {
  commands?: CommandHandlers;
  slashCommands?: SlashCommand[];
  /** Fits the plan to the chat when a turn is made, so that slash commands and the size checks see it too. */
  tune?(plan: TurnPlan, chat: Chat): void;
  /** Answers with no model and returns true, or passes. A turn answered here is hidden from the model. */
  answer?(turn: ActiveTurn): Awaitable<boolean>;
  /** Adds notes and changes the plan, before the model is asked. A KohanaError fails the turn with its message. */
  prepare?(turn: ActiveTurn): Awaitable<void>;
  /** Makes the whole reply in place of the agent loop and returns true, or passes. The turn stays in the model's history. */
  respond?(turn: ActiveTurn): Awaitable<boolean>;
  /** Its part of the system prompt, which must stay byte-identical from turn to turn. */
  promptSections?(personaId: string, language: Language, model: ModelInfo): PromptSection[];
  /** Called before the turn's end is logged, however it ends. */
  afterTurn?(turn: ActiveTurn): Awaitable<void>;
  /** Throws to refuse a client's patch to the settings. */
  checkSettings?(patch: Record<string, unknown>): void;
  status?(): Awaitable<ComponentStatus[]>;
  /** Called once in an engine that stays up (the window, `serve`, `chat`), and never for a single run. */
  start?(engine: EngineClient): Awaitable<void>;
  close?(): Awaitable<void>;
}
