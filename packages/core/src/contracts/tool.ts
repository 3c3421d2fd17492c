// What a tool is, and what safety and documents offer to tools and features.

import type { z } from 'zod';
import type { Chat } from '../home/chats/chat.ts';
import type {
  ApprovalRequest,
  FileChange,
  Localized,
  Preview,
  ResultStatus,
  ToolCall,
  ToolDisplay,
} from '../protocol/index.ts';

/** A real, absolute path that the policy lets be touched. Only PathGuard makes one. */
export type GuardedPath = string & { readonly guarded: unique symbol };

export type Access = 'read' | 'write' | 'delete';

export interface PathGuard {
  /** The workspace's real path. */
  readonly workspace: string;
  /**
   * The real path for what a model or user typed, or a KohanaError PATH_DENIED. For a `read`, where nothing is at that
   * path but exactly one file differs from it only by spaces, width, letter case or the kind of quote or dash, it is that
   * file, unless `exact`. A near name never serves a `write` or a `delete`.
   * For `delete`, a link is the link itself.
   */
  resolve(path: string, access: Access, options?: { exact?: boolean }): Promise<GuardedPath>;
  /** For filtering what a search or a listing found. */
  allows(realPath: string, access: Access): boolean;
  /** Relative to the workspace where it is inside. */
  display(realPath: string): string;
}

export type Effect = { kind: Access; path: GuardedPath } | { kind: 'command'; command: string };

export interface ToolContext {
  chat: Chat;
  turnId: string;
  guard: PathGuard;
  signal: AbortSignal;
  /** The most tokens that this call's result may take. The engine cuts what goes past it. */
  tokenBudget: number;
  countTokens(text: string): number;
  /** Shows output while the call runs. */
  onOutput(text: string): void;
}

export interface ToolOutput {
  /** What the model reads: plain English, short, and saying what to do next where something is left. */
  text: string;
  failed?: boolean;
  display?: ToolDisplay;
}

export interface PreparedCall {
  /** All that `run` will touch. A write or delete effect on a folder covers what is in it. */
  effects: Effect[];
  preview: Preview;
  run(): Promise<ToolOutput>;
}

export interface Tool<Schema extends z.ZodType = z.ZodType> {
  name: string;
  /** One terse English line: every word is paid for in each request. */
  description: string;
  schema: Schema;
  /** Changes nothing, and may be called again before `run`. It throws a KohanaError where the call cannot be done. */
  prepare(args: z.output<Schema>, context: ToolContext): Promise<PreparedCall>;
}

export function defineTool<Schema extends z.ZodType>(tool: Tool<Schema>): Tool<Schema> {
  return tool;
}

export interface CallOutcome {
  status: ResultStatus;
  text: string;
  display?: ToolDisplay;
  changes?: FileChange[];
  touched?: string[];
  /** The code of the KohanaError that ended the call. */
  errorCode?: string;
  /** Its message, for the user. */
  problem?: Localized;
}

export interface PendingCall {
  call: ToolCall;
  prepare(): Promise<PreparedCall>;
  context: ToolContext;
}

/** The safety half of a call's way: policy, approval, re-check, checkpoint, run, audit. */
export interface Safety {
  guardFor(chat: Pick<Chat, 'personaId' | 'meta'>): Promise<PathGuard>;
  /** Never throws: a failure, a refusal and a stop are all outcomes. */
  runCall(call: ToolCall, prepare: () => Promise<PreparedCall>, context: ToolContext): Promise<CallOutcome>;
  /** Asks once about several calls, with all their previews. `runCall` then holds each to that answer. */
  askAboutAll(calls: PendingCall[]): Promise<void>;
  /** Audits a call that was turned away before it could be prepared. */
  auditUnrun(call: ToolCall, outcome: CallOutcome, chatId: string, turnId: string): void;
  /** A change that the user asked for with a button: checkpointed, audited, and added to the turn's receipt. */
  changeForUser(chat: Chat, turnId: string, paths: GuardedPath[], change: () => Promise<void>): Promise<void>;
  /** Call right after the user's own change at these real paths, so that a running command is not credited with it. */
  noteUserChange(paths: string[]): Promise<void>;
  pendingApprovals(chatId: string): ApprovalRequest[];
}

/** A file as text, whatever its format and encoding. */
export interface DocumentText {
  format: 'text' | 'csv' | 'pdf' | 'docx' | 'doc' | 'pptx' | 'epub' | 'zip' | 'xlsx';
  /** With `\n` line ends. A PDF's pages start with a line `[Page N]`; a docx's headings are Markdown headings. */
  text: string;
  /** The start of `text`, where a docx's footnotes, headers, comments or tracked changes follow it. */
  body?: string;
  /** The pages of a PDF whose words are not in `text`, such as scanned ones. */
  unreadPages?: number[];
}

/** The turn that waits for slow work, and where that work says how far it is. */
export interface Watcher {
  chat: Chat;
  turnId: string;
  signal: AbortSignal;
  onProgress(label: Localized): void;
}

/**
 * Throws a KohanaError that names a binary file, a scanned PDF, a damaged file or one past the limits. Scanned pages
 * take seconds each, so they are recognised only for a `watcher`; once recognised, they are there for every caller.
 */
export type ReadDocument = (path: string, watcher?: Watcher) => Promise<DocumentText>;

/** The words in a picture, by OCR on this computer. Empty where it has none. */
export type RecognisePicture = (bytes: Uint8Array, watcher: Watcher) => Promise<string>;

/** A document for a tool call, which waits for its scanned pages. */
export type ReadFor = (path: string, context: ToolContext) => Promise<DocumentText>;

/** An image file's transcript, for `read`. */
export type ReadImage = (path: string, context: ToolContext) => Promise<string>;
