import type {
  Attachment,
  CommandInput,
  CommandName,
  CommandOutput,
  EngineEvent,
  EventBatch,
  EventFrame,
  ReplyFrame,
} from '@kohana/core/protocol';
import { MAX_ATTACHMENT_BYTES } from '@kohana/core/protocol';
import { create } from 'zustand';
import { type Address, engineAddress, fetchEngine } from './address.ts';
import { disconnected, ProblemError } from './problem.ts';
import { openSocket, type Socket } from './socket.ts';

interface Connection {
  /** `refused`: the engine answers, but not to this token. */
  state: 'connecting' | 'online' | 'offline' | 'refused';
  /** Goes up whenever events may have been missed: whatever was fetched before is fetched again. */
  epoch: number;
}

export const useConnection = create<Connection>(() => ({ state: 'connecting', epoch: 0 }));

type Listener = (event: EngineEvent, cursor: number) => void;
const listeners = new Set<Listener>();
let socket: Socket | undefined;

export function subscribe(listener: Listener): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

function deliver({ event, cursor }: EventFrame): void {
  for (const listener of [...listeners]) {
    try {
      listener(event, cursor);
    } catch (error) {
      reportError(error);
    }
  }
}

function startEpoch(): void {
  useConnection.setState(({ epoch }) => ({ state: 'online', epoch: epoch + 1 }));
}

/** The fallback where a proxy or security program blocks WebSockets. It ends when a request fails. */
async function poll(address: Address): Promise<'offline' | 'refused'> {
  let last: EventBatch | undefined;
  for (;;) {
    const query = last ? `?after=${last.cursor}&run=${encodeURIComponent(last.run)}` : '';
    const response = await fetchEngine(address, `/api/events${query}`);
    if (!response.ok) return response.status === 401 || response.status === 403 ? 'refused' : 'offline';
    const batch: EventBatch = await response.json();
    if (!last || batch.missed) startEpoch();
    else batch.events.forEach(deliver);
    last = batch;
  }
}

async function listenUntilLost(): Promise<'offline' | 'refused'> {
  const address = await engineAddress();
  socket = await openSocket(address, deliver);
  if (!socket) return poll(address);
  startEpoch();
  await socket.closed;
  socket = undefined;
  return 'offline';
}

export async function stayConnected(): Promise<never> {
  for (let failures = 0; ; failures++) {
    const { epoch } = useConnection.getState();
    const state = await listenUntilLost().catch(() => 'offline' as const);
    if (useConnection.getState().epoch > epoch) failures = 0;
    useConnection.setState({ state });
    await new Promise((resolve) => setTimeout(resolve, Math.min(200 * 2 ** failures, 3000)));
  }
}

async function post(path: string, body: BodyInit, type: string): Promise<ReplyFrame> {
  try {
    const init = { method: 'POST', body, headers: { 'content-type': type } };
    return await (await fetchEngine(await engineAddress(), path, init)).json();
  } catch {
    throw disconnected();
  }
}

/** Like `run`, with the cursor of the last event that the result already holds. */
export async function request<Name extends CommandName>(command: Name, input: CommandInput<Name>) {
  const frame = { command, input };
  const reply = await (socket?.send(frame) ?? post('/api/command', JSON.stringify(frame), 'application/json'));
  if (reply.problem) throw new ProblemError(reply.problem);
  return { result: reply.result as CommandOutput<Name>, cursor: reply.cursor };
}

/** Runs a command. It throws a `ProblemError`, which `useAction` and `attempt` know how to show. */
export async function run<Name extends CommandName>(name: Name, input: CommandInput<Name>) {
  return (await request(name, input)).result;
}

export async function upload(file: File, { passing = false } = {}): Promise<Attachment> {
  if (file.size > MAX_ATTACHMENT_BYTES) {
    const limit = `${MAX_ATTACHMENT_BYTES / 2 ** 20} MB`;
    throw new ProblemError({
      code: 'TOO_LARGE',
      message: {
        zh: `「${file.name}」超过了 ${limit} 的上限。请拆成几份，或直接放进工作区文件夹。`,
        en: `“${file.name}” is over the limit of ${limit}. Split it, or put it straight in the workspace folder.`,
      },
    });
  }
  // A dropped folder arrives as a file that cannot be read.
  const bytes = await file.arrayBuffer().catch(() => {
    throw new ProblemError({
      code: 'UNREADABLE',
      message: {
        zh: `读不了「${file.name}」。如果它是文件夹，请选择里面的文件。`,
        en: `“${file.name}” cannot be read. If it is a folder, choose the files inside it.`,
      },
    });
  });
  const reply = await post(
    `/api/attachments?name=${encodeURIComponent(file.name)}${passing ? '&passing=1' : ''}`,
    bytes,
    'application/octet-stream',
  );
  if (reply.problem) throw new ProblemError(reply.problem);
  return reply.result as Attachment;
}
