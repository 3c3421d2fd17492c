// Creates, loads, moves, deletes and restores chats.

import { existsSync, mkdirSync, renameSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { KohanaError } from '../../base/errors.ts';
import { writeAtomically } from '../../base/files/atomic.ts';
import { newId } from '../../base/ids.ts';
import {
  CHAT_FORMAT_VERSION,
  type ChatEntry,
  type ChatHeader,
  type ChatMeta,
  type ChatSummary,
  type EngineEvent,
  type Problem,
} from '../../protocol/index.ts';
import type { Home } from '../paths.ts';
import { ChatCatalog, type ChatFile } from './catalog.ts';
import { Chat } from './chat.ts';
import { repairChat } from './repair.ts';
import { UnfinishedReplies } from './unfinished.ts';

const CHATS_KEPT_IN_MEMORY = 8;

export interface NewChat {
  personaId: string;
  meta: Partial<ChatMeta> & Pick<ChatMeta, 'workspace'>;
  /** For a chat brought in from elsewhere, which is written whole or not at all. */
  id?: string;
  createdAt?: number;
  entries?: ChatEntry[];
}

export const BLANK_META = {
  title: '',
  approvalMode: 'ask',
  thinking: false,
  pinned: false,
  archived: false,
  modelId: null,
  platform: null,
  novel: null,
} as const;

function noSuchChat(): KohanaError {
  return new KohanaError('NOT_FOUND', {
    zh: '找不到这个对话，它可能已被删除。',
    en: 'No such chat. It may have been deleted.',
  });
}

function moveFile(from: string, to: string): void {
  mkdirSync(dirname(to), { recursive: true });
  renameSync(from, to);
}

/** All chats. While anything holds a Chat, it is the only one for its file. */
export class ChatStore {
  readonly unfinished: UnfinishedReplies;
  private readonly catalog: ChatCatalog;
  private readonly trash: ChatCatalog;
  private readonly loaded = new Map<string, WeakRef<Chat>>();
  private recent: Chat[] = [];

  constructor(
    home: Home,
    private readonly emit: (event: EngineEvent) => void,
  ) {
    this.catalog = new ChatCatalog(home.personas, join(home.cache, 'chats.json'));
    this.unfinished = new UnfinishedReplies(join(home.root, 'unfinished'));
    this.trash = new ChatCatalog(join(home.trash, 'chats'), join(home.cache, 'trashed-chats.json'));
  }

  /** The files that the last listing could not open. */
  get problems(): Problem[] {
    return this.catalog.problems;
  }

  list(): ChatSummary[] {
    return this.catalog.list(({ id }) => this.loaded.get(id)?.deref());
  }

  listTrash(): ChatSummary[] {
    return this.trash.list();
  }

  files(): ChatFile[] {
    return this.catalog.files();
  }

  /** In the list or in the trash. */
  exists(id: string): boolean {
    return Boolean(this.catalog.find(id) ?? this.trash.find(id));
  }

  create({ personaId, meta, id = newId(), createdAt = Date.now(), entries = [] }: NewChat): Chat {
    if (this.exists(id))
      throw new KohanaError('EXISTS', { zh: `对话 ${id} 已存在。`, en: `Chat ${id} exists already.` });
    const header: ChatHeader = {
      type: 'header',
      version: CHAT_FORMAT_VERSION,
      id,
      at: createdAt,
      meta: { ...BLANK_META, ...meta },
    };
    const lines = [header, ...entries].map((line) => `${JSON.stringify(line)}\n`);
    writeAtomically(this.catalog.fileOf(personaId, id).path, lines.join(''), 0o600);
    return this.announce(this.get(id));
  }

  get(id: string): Chat {
    const known = this.loaded.get(id)?.deref();
    const chat = known && existsSync(known.path) ? known : this.load(id);
    this.recent = [chat, ...this.recent.filter((other) => other !== chat)].slice(0, CHATS_KEPT_IN_MEMORY);
    return chat;
  }

  move(id: string, personaId: string): Chat {
    const chat = this.get(id);
    const { path } = this.catalog.fileOf(personaId, id);
    moveFile(chat.path, path);
    chat.path = path;
    chat.personaId = personaId;
    return this.announce(chat);
  }

  delete(id: string): void {
    const file = this.catalog.find(id);
    if (!file) throw noSuchChat();
    // A backup can bring back a chat that is also in the trash, where it may have gone further.
    const earlier = this.trash.find(id);
    if (earlier) moveFile(earlier.path, this.trash.fileOf(earlier.personaId, newId()).path);
    moveFile(file.path, this.trash.fileOf(file.personaId, id).path);
    this.loaded.delete(id);
    this.emit({ type: 'chat.removed', chatId: id });
  }

  /** Where another copy of the chat is in the list, this one comes back beside it, under a new id. */
  restore(id: string): Chat {
    const file = this.trash.find(id);
    if (!file) throw noSuchChat();
    const restored = this.catalog.fileOf(file.personaId, this.catalog.find(id) ? newId() : id);
    moveFile(file.path, restored.path);
    return this.announce(this.get(restored.id));
  }

  /** The files of these chats in the trash. */
  trashedFiles(ids: string[]): string[] {
    return ids.map((id) => {
      const file = this.trash.find(id);
      if (!file) throw noSuchChat();
      return file.path;
    });
  }

  /** Whether one of the persona's chats has a turn that is running or waiting. */
  isBusy(personaId: string): boolean {
    return this.inMemory(personaId).some((chat) => chat.turns.some((turn) => !turn.outcome));
  }

  /** Call after a persona's folder was replaced or removed, so that its chats are read anew. */
  forget(personaId: string): void {
    for (const chat of this.inMemory(personaId)) this.loaded.delete(chat.id);
    this.emit({ type: 'chat.listChanged', personaId });
  }

  private inMemory(personaId: string): Chat[] {
    return [...this.loaded.values()]
      .flatMap((held) => held.deref() ?? [])
      .filter((chat) => chat.personaId === personaId);
  }

  private announce(chat: Chat): Chat {
    this.emit({ type: 'chat.changed', chat: chat.summary });
    return chat;
  }

  private load(id: string): Chat {
    const file = this.catalog.find(id);
    if (!file) throw noSuchChat();
    const chat = new Chat(id, file.personaId, file.path, (changed, entry) => {
      this.emit({ type: 'chat.entry', chatId: id, entry });
      if (entry.type === 'meta' || entry.type === 'user' || entry.type === 'end') this.announce(changed);
    });
    this.loaded.set(id, new WeakRef(chat));
    repairChat(chat, this.unfinished);
    return chat;
  }
}
