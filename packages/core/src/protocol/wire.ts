// The frames that carry commands, replies and events over the WebSocket.

import { z } from 'zod';
import { Problem } from './define.ts';
import type { EngineEvent } from './tables.ts';

/*
 * WebSocket  /ws?token=T                    CommandFrame in; hello, then reply and event frames out
 * POST       /api/command                   { command, input } in; ReplyFrame out
 * GET        /api/events?after=N&run=R      waits up to 25 s; EventBatch out. With no `after`, the cursor, at once
 * POST       /api/attachments?name=NAME     the bytes in; ReplyFrame with an Attachment out
 * HTTP routes take `Authorization: Bearer T`. A page gets T as `#token=T` in its address.
 */

export const MAX_FRAME_BYTES = 16 * 1024 * 1024;

export const CommandFrame = z.object({
  id: z.union([z.string().max(100), z.number()]).optional(),
  command: z.string().max(100),
  input: z.unknown().default({}),
});
export type CommandFrame = z.infer<typeof CommandFrame>;

export const ReplyFrame = z.object({
  type: z.literal('reply'),
  id: CommandFrame.shape.id,
  /** The last event before this reply was made. A view in `result` holds every event up to it. */
  cursor: z.number(),
  result: z.unknown().optional(),
  problem: Problem.optional(),
});
export type ReplyFrame = z.infer<typeof ReplyFrame>;

export interface EventFrame {
  type: 'event';
  cursor: number;
  event: EngineEvent;
}

/** `run` names this start of the engine; cursors count from zero in each. */
export interface HelloFrame {
  type: 'hello';
  run: string;
  cursor: number;
}

export type ServerFrame = HelloFrame | ReplyFrame | EventFrame;

export interface EventBatch {
  run: string;
  cursor: number;
  events: EventFrame[];
  /** The events after the cursor are gone (a restart, or too long away): open the chat again. */
  missed: boolean;
}
