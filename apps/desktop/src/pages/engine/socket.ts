import type { CommandFrame, EventFrame, ReplyFrame, ServerFrame } from '@kohana/core/protocol';
import type { Address } from './address.ts';
import { disconnected } from './problem.ts';

const HELLO_MILLISECONDS = 4000;

export interface Socket {
  send(frame: CommandFrame): Promise<ReplyFrame>;
  closed: Promise<void>;
}

/** Resolves once the engine has said hello, or with nothing if the socket will not open. */
export function openSocket(address: Address, onEvent: (frame: EventFrame) => void): Promise<Socket | undefined> {
  const url = new URL(`/ws?token=${encodeURIComponent(address.token)}`, address.url.replace(/^http/, 'ws'));
  const waiting = new Map<ReplyFrame['id'], { resolve(reply: ReplyFrame): void; reject(error: Error): void }>();
  let lastId = 0;

  return new Promise((opened) => {
    const socket = new WebSocket(url);
    const patience = setTimeout(() => {
      opened(undefined);
      socket.close();
    }, HELLO_MILLISECONDS);

    const closed = new Promise<void>((resolve) => {
      socket.onclose = () => {
        clearTimeout(patience);
        for (const { reject } of waiting.values()) reject(disconnected());
        opened(undefined);
        resolve();
      };
    });

    const send = (frame: CommandFrame) =>
      new Promise<ReplyFrame>((resolve, reject) => {
        if (socket.readyState !== WebSocket.OPEN) return reject(disconnected());
        waiting.set(++lastId, { resolve, reject });
        socket.send(JSON.stringify({ ...frame, id: lastId }));
      });

    socket.onmessage = (message) => {
      const frame: ServerFrame = JSON.parse(message.data);
      if (frame.type === 'event') return onEvent(frame);
      if (frame.type === 'hello') {
        clearTimeout(patience);
        return opened({ send, closed });
      }
      waiting.get(frame.id)?.resolve(frame);
      waiting.delete(frame.id);
    };
  });
}
