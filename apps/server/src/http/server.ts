// Starts the local server: picks a port, serves the routes, and carries commands and events over a WebSocket.

import { once } from 'node:events';
import { createServer, type RequestListener, type Server, STATUS_CODES } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { type Engine, errorCodeOf, type HelloFrame, KohanaError, MAX_FRAME_BYTES } from '@kohana/core';
import { type WebSocket, WebSocketServer } from 'ws';
import { bearerOf, isOwnRequest, isToken } from './access.ts';
import { EventLog } from './event-log.ts';
import { replyTo } from './replies.ts';

/** A client this far behind is dropped; it comes back and opens its chat anew. The engine never waits for one. */
const MOST_UNSENT_BYTES = 32 * 1024 * 1024;

export interface ServerOptions {
  token: string;
  /** Tried in order; 0 is any free port. */
  ports?: number[];
  pages?: string;
}

export interface RunningServer {
  url: string;
  port: number;
  token: string;
  /** Resolves when every terminal command that joined this engine has left. */
  guestsGone(): Promise<void>;
  close(): Promise<void>;
}

async function listen(server: Server, ports: number[]): Promise<number> {
  for (const port of ports) {
    try {
      await once(server.listen(port, '127.0.0.1'), 'listening');
      return (server.address() as AddressInfo).port;
    } catch (error) {
      if (errorCodeOf(error) !== 'EADDRINUSE' && errorCodeOf(error) !== 'EACCES') throw error;
    }
  }
  throw new KohanaError('PORT_TAKEN', {
    zh: `端口 ${ports.join('、')} 已被占用或不允许使用。请用 --port 换一个。`,
    en: `Port ${ports.join(', ')} is in use or not allowed. Choose another with --port.`,
  });
}

function attend(socket: WebSocket, engine: Engine, log: EventLog): void {
  const send = (frame: string) => (socket.bufferedAmount > MOST_UNSENT_BYTES ? socket.terminate() : socket.send(frame));
  const hello: HelloFrame = { type: 'hello', run: log.run, cursor: log.cursor };
  send(JSON.stringify(hello));
  socket.once('close', log.listen(send));
  // ws closes the socket itself, with the right code, after an oversized or malformed frame.
  socket.on('error', () => {});
  socket.on('message', async (data) => send(JSON.stringify(await replyTo(data.toString(), engine, log))));
}

/** The pages and the API, on 127.0.0.1 only. */
export async function startServer(engine: Engine, options: ServerOptions): Promise<RunningServer> {
  const { token, ports = [0], pages = join(engine.host.appRoot, 'dist', 'pages') } = options;
  const log = new EventLog(engine);
  // A terminal or a bridge needs no routes, and they bring Node's whole fetch with them.
  let routes: Promise<RequestListener> | undefined;
  const server = createServer((request, response) => {
    routes ??= import('./routes.ts').then(({ createRoutes }) => createRoutes(engine, log, token, pages));
    routes.then((answer) => answer(request, response)).catch(() => response.destroy());
  });
  const sockets = new WebSocketServer({ noServer: true, maxPayload: MAX_FRAME_BYTES });
  const guests = new Set<WebSocket>();

  server.on('upgrade', (request, connection, head) => {
    const [path, query] = (request.url ?? '').split('?');
    const parameters = new URLSearchParams(query);
    const refuse = (status: number) => {
      connection.on('error', () => {});
      connection.end(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nConnection: close\r\nContent-Length: 0\r\n\r\n`);
    };
    if (!isOwnRequest(request)) return refuse(403);
    if (!isToken(parameters.get('token') ?? bearerOf(request), token)) return refuse(401);
    if (path !== '/ws') return refuse(404);
    sockets.handleUpgrade(request, connection, head, (socket) => {
      if (parameters.has('guest')) guests.add(socket.once('close', () => guests.delete(socket)));
      attend(socket, engine, log);
    });
  });

  const port = await listen(server, ports);
  return {
    url: `http://127.0.0.1:${port}`,
    port,
    token,
    async guestsGone() {
      for (const guest of guests) await new Promise((resolve) => guest.once('close', resolve));
    },
    async close() {
      log.close();
      for (const socket of sockets.clients) socket.terminate();
      const closed = new Promise((resolve) => server.close(resolve));
      server.closeAllConnections();
      await closed;
    },
  };
}
