// Runs one command from a client, and wraps its result or its error as a reply.

import { CommandFrame, describeIssues, type Engine, KohanaError, parseJson, type ReplyFrame } from '@kohana/core';
import type { EventLog } from './event-log.ts';

function frameOf(text: string): CommandFrame {
  // The parser's own message is left out: it would quote the frame, which may hold a key.
  const json = parseJson(text);
  const frame = CommandFrame.safeParse(json);
  if (frame.success) return frame.data;
  const reason = json === undefined ? 'not valid JSON' : describeIssues(frame.error);
  throw new KohanaError('BAD_FRAME', { zh: `这不是一条命令：${reason}`, en: `That is not a command: ${reason}` });
}

/** The reply to one command frame, from the socket or from HTTP. It never throws. */
export async function replyTo(text: string, engine: Engine, log: EventLog): Promise<ReplyFrame> {
  let id: CommandFrame['id'];
  try {
    const frame = frameOf(text);
    id = frame.id;
    const returned = engine.dispatch(frame.command, frame.input);
    // No wait may come between making a view and reading the cursor, or an event between them would be lost.
    const result = returned instanceof Promise ? await returned : returned;
    return { type: 'reply', id, cursor: log.cursor, result };
  } catch (error) {
    return { type: 'reply', id, cursor: log.cursor, problem: engine.host.secrets.maskedProblemOf(error) };
  }
}
