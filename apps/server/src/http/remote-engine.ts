// A client for an engine in another process, with the same interface as the engine itself.

import { once } from 'node:events';
import {
  type CommandInput,
  type CommandName,
  type CommandOutput,
  type EngineClient,
  type EngineEvent,
  KohanaError,
  type ReplyFrame,
  type ServerFrame,
} from '@kohana/core';
import { WebSocket } from 'ws';

export function engineGone(): KohanaError {
  return new KohanaError('ENGINE_GONE', {
    zh: '正在运行的那个 Kohana 已退出。请再试一次。',
    en: 'The Kohana that was running has closed. Please try again.',
  });
}

/** The engine of another process, over its WebSocket. */
export class RemoteEngine implements EngineClient {
  readonly gone: Promise<void>;
  private readonly listeners = new Set<(event: EngineEvent) => void>();
  private readonly waiting = new Map<ReplyFrame['id'], (reply: ReplyFrame) => void>();
  private lastId = 0;

  /** An engine started for one command stays up for its `guest`s until they are done. */
  static async connect(url: string, token: string, { guest = false } = {}): Promise<RemoteEngine> {
    const headers = { Authorization: `Bearer ${token}` };
    const socket = new WebSocket(`${url}/ws${guest ? '?guest' : ''}`, { headers, handshakeTimeout: 5000 });
    const remote = new RemoteEngine(socket);
    await once(socket, 'open');
    return remote;
  }

  private constructor(private readonly socket: WebSocket) {
    this.gone = new Promise((resolve) => socket.once('close', () => resolve()));
    // A close always follows, and that is what callers hear of.
    socket.on('error', () => {});
    socket.on('message', (data) => {
      const frame: ServerFrame = JSON.parse(data.toString());
      if (frame.type === 'reply') this.waiting.get(frame.id)?.(frame);
      if (frame.type === 'event') for (const listener of this.listeners) listener(frame.event);
    });
  }

  async handle<Name extends CommandName>(command: Name, input: CommandInput<Name>): Promise<CommandOutput<Name>> {
    const id = ++this.lastId;
    const answered = new Promise<ReplyFrame>((resolve) => this.waiting.set(id, resolve));
    this.socket.send(JSON.stringify({ id, command, input }));
    const reply = await Promise.race([answered, this.gone]);
    this.waiting.delete(id);
    if (!reply) throw engineGone();
    if (reply.problem) throw new KohanaError(reply.problem.code, reply.problem.message);
    return reply.result as CommandOutput<Name>;
  }

  subscribe(listener: (event: EngineEvent) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  close(): void {
    this.socket.close();
  }
}
