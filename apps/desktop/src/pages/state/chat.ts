import { type ChatView, type CommandInput, type EngineEvent, type Problem, reduceView } from '@kohana/core/protocol';
import { create } from 'zustand';
import { request, run } from '../engine/connection.ts';
import { problemOf } from '../engine/problem.ts';
import { uncoverChat } from './layout.ts';

type Choices = CommandInput<'chat.create'>;

interface ChatState {
  /** Null in a new chat, which is not made until there is something to put in it. */
  chatId: string | null;
  /** The switches set in a new chat. */
  choices: Choices;
  view?: ChatView;
  problem?: Problem;
  /** The turn that a search led to. */
  soughtTurnId?: string;
}

export const useChat = create<ChatState>(() => ({ chatId: sessionStorage.getItem('chat'), choices: {} }));

/** Streamed text is drawn at most this often, however fast it comes. */
const STREAM_MILLISECONDS = 40;

/** The last event that the view holds. */
let viewCursor = 0;
let queued: { event: EngineEvent; cursor: number }[] = [];
let timer: ReturnType<typeof setTimeout> | undefined;
/** Stands for the fetch under way, during which events wait: only its reply says which of them it already holds. */
let fetching: object | undefined;

function applyQueued(view = useChat.getState().view): void {
  clearTimeout(timer);
  timer = undefined;
  if (fetching) return;
  const events = queued.filter(({ cursor }) => cursor > viewCursor).map(({ event }) => event);
  queued = [];
  const next = view && events.reduce(reduceView, view);
  if (next !== useChat.getState().view) useChat.setState({ view: next });
}

export function followChat(event: EngineEvent, cursor: number): void {
  if (event.type === 'chat.removed' && event.chatId === useChat.getState().chatId) return void showChat(null);
  queued.push({ event, cursor });
  if (event.type.startsWith('turn.')) timer ??= setTimeout(() => applyQueued(), STREAM_MILLISECONDS);
  else applyQueued();
}

/** A fresh view holds only the latest turns; the finished ones before them stay, so that the reader keeps their place. */
function withEarlierTurns(fresh: ChatView, known: ChatView | undefined): ChatView {
  const count = known?.turns.findIndex((turn) => turn.id === fresh.turns[0]?.id) ?? -1;
  if (!known || count < 1) return fresh;
  const earlier = known.turns.slice(0, count);
  if (earlier.some((turn) => !turn.outcome)) return fresh;
  return { ...fresh, turns: [...earlier, ...fresh.turns], olderTurns: known.olderTurns };
}

export async function loadChat(): Promise<void> {
  const { chatId } = useChat.getState();
  const mine = {};
  fetching = chatId ? mine : undefined;
  queued = [];
  if (!chatId) return;
  try {
    const { result, cursor } = await request('chat.open', { chatId });
    if (fetching !== mine) return;
    fetching = undefined;
    viewCursor = cursor;
    applyQueued(withEarlierTurns(result, useChat.getState().view));
    useChat.setState({ problem: undefined });
  } catch (error) {
    if (fetching !== mine) return;
    fetching = undefined;
    useChat.setState({ problem: problemOf(error) });
  }
}

export async function loadOlderTurns(limit: number): Promise<void> {
  const before = useChat.getState().view;
  const beforeTurnId = before?.turns[0]?.id;
  if (!before || !beforeTurnId) return;
  const { turns, olderTurns } = await run('chat.older', { chatId: before.chat.id, beforeTurnId, limit });
  const { view } = useChat.getState();
  if (view?.chat.id !== before.chat.id || view.turns[0]?.id !== beforeTurnId) return;
  useChat.setState({ view: { ...view, turns: [...turns, ...view.turns], olderTurns } });
}

function showChat(chatId: string | null, view?: ChatView): Promise<void> {
  if (chatId) sessionStorage.setItem('chat', chatId);
  else sessionStorage.removeItem('chat');
  useChat.setState({ chatId, choices: {}, view }, true);
  return loadChat();
}

/** Brings a chat to the front; null is a new one. */
export async function openChat(chatId: string | null, soughtTurnId?: string): Promise<void> {
  uncoverChat();
  const state = useChat.getState();
  if (chatId !== state.chatId || state.problem) await showChat(chatId);
  if (soughtTurnId && useChat.getState().chatId === chatId) useChat.setState({ soughtTurnId });
}

let creating: Promise<string> | undefined;

async function createChat(): Promise<string> {
  const chat = await run('chat.create', useChat.getState().choices);
  if (!useChat.getState().chatId) await showChat(chat.id, { chat, turns: [], olderTurns: 0, approvals: [] });
  return chat.id;
}

/** The id of the chat in front, which is made now if it is a new one. */
export async function ensureChat(): Promise<string> {
  const { chatId } = useChat.getState();
  if (chatId) return chatId;
  creating ??= createChat().finally(() => {
    creating = undefined;
  });
  return creating;
}

/** Sets a switch of the chat in front, made or not. */
export async function updateChat({ personaId, ...patch }: Choices): Promise<void> {
  const { chatId, choices } = useChat.getState();
  if (!chatId) return useChat.setState({ choices: { ...choices, ...patch, ...(personaId && { personaId }) } });
  if (personaId) await run('chat.move', { chatId, personaId });
  if (Object.keys(patch).length > 0) await run('chat.update', { chatId, patch });
}

/** Sends a message in the chat in front, and shows that chat. */
export async function sendMessage(text: string): Promise<void> {
  uncoverChat();
  await run('chat.send', { chatId: await ensureChat(), text });
}
