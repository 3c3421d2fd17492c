// How a feature plugs into the engine: its commands, its kinds of step, and its hooks into a turn.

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
} from '../protocol/index.ts';
import type { ModelInfo } from './model.ts';
import type { StepKind } from './step.ts';
import type { ActiveTurn, TurnPlan } from './turn.ts';

type Awaitable<T> = T | Promise<T>;

export type CommandHandlers = {
  [Name in CommandName]?: (input: CommandArguments<Name>) => Awaitable<CommandOutput<Name>>;
};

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
  /** The kinds of step that it offers to the reader. */
  steps?: StepKind[];
  /** More messages for its steps' labels. They only train the second opinion, so they cost no tokens, and load with it. */
  messages?(): Promise<{ default: Record<string, string[]> }>;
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
