import {
  CommandFrame,
  describeIssues,
  type Engine,
  KohanaError,
  type Problem,
  problemOf,
  type ReplyFrame,
} from '@kohana/core';
import type { EventLog } from './event-log.ts';

function frameOf(text: string): CommandFrame {
  let reason = 'not valid JSON';
  try {
    const frame = CommandFrame.safeParse(JSON.parse(text));
    if (frame.success) return frame.data;
    reason = describeIssues(frame.error);
  } catch {
    // The parser's message would quote the frame, which may hold a key.
  }
  throw new KohanaError('BAD_FRAME', { zh: `这不是一条命令：${reason}`, en: `That is not a command: ${reason}` });
}

export function maskedProblem(engine: Engine, error: unknown): Problem {
  const { code, message } = problemOf(error);
  const { secrets } = engine.host;
  return { code, message: { zh: secrets.mask(message.zh), en: secrets.mask(message.en) } };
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
    return { type: 'reply', id, cursor: log.cursor, problem: maskedProblem(engine, error) };
  }
}
