/**
 * How a feature offers a kind of step. The model reads a message and picks among the labels of all kinds; the chosen
 * kind's `run` then puts narrow questions to the model and makes the calls itself.
 */
import type { Localized, StepEffect, Turn } from '../protocol/index.ts';
import type { DocumentText } from './tool.ts';
import type { ActiveTurn, Generated, GenerateRequest } from './turn.ts';

/** Instructions and worked examples. They are the same in every request, so a local runtime reads them only once. */
export interface Prompt {
  instructions: string;
  examples: { question: string; reply: string }[];
  /** Examples picked for one question. They follow the others, and are read each time. */
  nearest?: Prompt['examples'];
}

/** A file of the workspace, with how well its name and its text match the message. */
export interface FileFact {
  /** From the workspace, with forward slashes. */
  path: string;
  /** The share of its name that the message holds, from 0 to 1. */
  named: number;
  /** 0 where it shares no word with the message. Rare words, and words in its name, count most. */
  words: number;
  /** `words`, and more where it is near the message in meaning. Some file is the nearest even to mere talk. */
  score: number;
}

/** What code knows before the model reads the message. */
export interface Facts {
  /** The best match first. */
  files: FileFact[];
  /** The few files that the message names or matches well. */
  likely: FileFact[];
  /** The latest turn that the model had a part in, and the files that it changed or read and that are still there. */
  last?: {
    turn: Turn;
    /** What it was asked. Its message may be only the number of a choice. */
    request: string;
    files: string[];
  };
}

export interface FileQuestion {
  /** Asks the user in its own way, where several files may be the one. */
  inDoubt?(files: FileFact[]): Promise<never>;
  /** Such as "Which file is to be changed?" */
  question: string;
  /** How many may be picked; 1 unless given. */
  most?: number;
  least?: number;
  /** A wrong pick would change the wrong file, so in doubt the user is asked. */
  isForChange?: boolean;
  /** The text of each is to be changed, so a file that the request does not speak of is left out. */
  isForText?: boolean;
  /** The request may need no file, so the model's "none" outweighs shared words. */
  mayBeAbsent?: boolean;
  /** One file too many does no harm. */
  isForReading?: boolean;
  /** Code works a figure out of the file, with no other in view. */
  isForFigure?: boolean;
  /** The model is asked even where the words of the message point at one file. */
  alwaysAsk?: boolean;
  /** The request need not describe the file, as a ledger's entry does not, so that none fits is less likely. */
  isImplied?: boolean;
  among?(file: FileFact): boolean;
}

export interface Step {
  readonly turn: ActiveTurn;
  readonly facts: Facts;
  /** The label that the model chose. */
  readonly label: string;
  /** What the user wants done: the message or, for a correction, the request as it now stands. */
  readonly request: string;
  /** The user chose this kind from a list, so there is no doubt about it. */
  readonly isConfirmed: boolean;
  /** The file that the user or an earlier step has settled on. `pickFiles` then gives it. */
  readonly chosenFile?: string;
  /** How likely the reading found a label. */
  probabilityOf(label: string): number;
  /** The same for one clause of the request, which the model reads by itself. */
  readClause(clause: string): Promise<(label: string) => number>;
  /** The probability of each choice, as what comes after `replyStart`. */
  choose(prompt: Prompt, question: string, choices: string[], replyStart?: string): Promise<number[]>;
  /** What the model writes after `replyStart`. It samples greedily unless `sampling` is given. */
  complete(prompt: Prompt, question: string, how?: Omit<GenerateRequest, 'system' | 'messages'>): Promise<Generated>;
  /** The files that the request means, in its order; none where they are not there. */
  pickFiles(question: FileQuestion): Promise<FileFact[]>;
  /** A file's whole content, after a logged `read` of it. It throws what that call was told. */
  read(path: string): Promise<DocumentText>;
  /** A file's text as the search for facts saw it; empty where it has none. */
  peek(path: string): Promise<string>;
  /** Ends the turn by asking the user which of these was meant: a kind of step, or with `path`, a file or folder for it, and any `others` beside that. */
  askWhich(options: { label: string; path?: string; others?: string[] }[]): never;
  /** Hands over to the kind that offers a label, with fresh facts and, with `path`, for that file. */
  runAs(label: string, request: string, path?: string): Promise<StepEnd>;
}

/**
 * `chat`: the model is to answer in the conversation, with calls barred. `loop`: the tool loop is to do it.
 * `pass`: the next kind that offers the label is to. `unneeded`: it looked, found nothing to change, and said so.
 */
export type StepEnd = 'done' | 'unneeded' | 'length' | 'chat' | 'loop' | 'pass';

export interface StepKind {
  /**
   * Each label is one plain English word, with what it means and some messages that it fits. Several labels may lead to
   * one kind. A label may also be another kind's: a kind with `isPossible` is tried before one without.
   */
  labels: Record<string, { about: string; examples: string[] }>;
  effect: StepEffect;
  /** On the button, where the user is asked what they meant. */
  name: Localized;
  /** Without it the kind is always on offer. */
  isPossible?(facts: Facts, turn: ActiveTurn): boolean;
  /** Code writes the receipt for the changes. A kind that changes files and made none fails the turn. */
  run(step: Step): Promise<StepEnd>;
}
