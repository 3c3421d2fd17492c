// One chat: reads its log into turns, and appends each new entry to the file before anyone sees it.

import { readFileSync } from 'node:fs';
import { z } from 'zod';
import { KohanaError } from '../../base/errors.ts';
import { newerFormat } from '../../base/files/json-file.ts';
import { appendLine, parseLines } from '../../base/files/jsonl.ts';
import { newId } from '../../base/ids.ts';
import {
  applyEntry,
  type CardData,
  type CardKind,
  CHAT_FORMAT_VERSION,
  ChatEntry,
  ChatHeader,
  type ChatMeta,
  type ChatSummary,
  cards,
  type Localized,
  type Turn,
} from '../../protocol/index.ts';

type WithoutTime<Entry> = Entry extends unknown ? Omit<Entry, 'at'> : never;
export type NewEntry = WithoutTime<ChatEntry>;

const AnyVersion = z.object({ type: z.literal('header'), version: z.number() });

function readHeader(value: unknown, path: string): ChatHeader {
  if ((AnyVersion.safeParse(value).data?.version ?? 0) > CHAT_FORMAT_VERSION) throw newerFormat(path);
  const header = ChatHeader.safeParse(value);
  if (header.success) return header.data;
  throw new KohanaError('DAMAGED_FILE', {
    zh: `${path} 的第一行已损坏，无法作为对话打开；没有改动它。`,
    en: `The first line of ${path} is damaged, so it cannot be opened as a chat. It was left untouched.`,
  });
}

/** One chat: an append-only JSONL file, and its turns in memory. */
export class Chat {
  readonly turns: Turn[] = [];
  meta: ChatMeta;
  /** Lines that were torn or are not understood. They stay in the file. */
  skippedLines = 0;
  private readonly createdAt: number;
  private updatedAt: number;
  private nextVersions: Turn['versions'];
  private readonly takenBack = new Set<string>();

  constructor(
    readonly id: string,
    public personaId: string,
    public path: string,
    private readonly onAppend: (chat: Chat, entry: ChatEntry) => void,
  ) {
    const lines = parseLines(readFileSync(path));
    const header = readHeader(lines.next().value, path);
    this.meta = header.meta;
    this.createdAt = header.at;
    this.updatedAt = header.at;
    for (const line of lines) {
      const entry = ChatEntry.safeParse(line);
      if (entry.success) this.apply(entry.data);
      else this.skippedLines++;
    }
  }

  get summary(): ChatSummary {
    return {
      ...this.meta,
      id: this.id,
      personaId: this.personaId,
      createdAt: this.createdAt,
      updatedAt: this.updatedAt,
    };
  }

  /** Whether this message was ever accepted, even if it was taken back since. */
  hasAccepted(turnId: string): boolean {
    return this.takenBack.has(turnId) || this.turns.some(({ id }) => id === turnId);
  }

  /** The same for all messages at once, since `hasAccepted` goes through the turns each time. */
  acceptedTurnIds(): Set<string> {
    return new Set([...this.takenBack, ...this.turns.map(({ id }) => id)]);
  }

  turn(turnId: string): Turn {
    const turn = this.turns.findLast(({ id }) => id === turnId);
    if (turn) return turn;
    throw new KohanaError('NOT_FOUND', { zh: '这条消息已不在对话中。', en: 'That message is no longer in the chat.' });
  }

  /** All of them, where no turn has this id. */
  turnsBefore(turnId: string): Turn[] {
    const index = this.turns.findLastIndex(({ id }) => id === turnId);
    return this.turns.slice(0, index < 0 ? undefined : index);
  }

  /** On disk first: if that fails, it throws, and neither memory nor any client has the entry. */
  append(fields: NewEntry): void {
    const entry = { ...fields, at: Date.now() } as ChatEntry;
    appendLine(this.path, entry, { durable: entry.type === 'user' || entry.type === 'end' });
    this.apply(entry);
    this.onAppend(this, entry);
  }

  /** For the end of a turn that the disk would not take: clients must still learn of it. The next load repairs the file. */
  announceUnsaved(fields: NewEntry): void {
    const entry = { ...fields, at: Date.now() } as ChatEntry;
    this.apply(entry);
    this.onAppend(this, entry);
  }

  update(patch: Partial<ChatMeta>): void {
    this.append({ type: 'meta', patch });
  }

  /** Shows a card in a turn, or with the id of an earlier one, replaces it. Returns the id. */
  showCard<Kind extends CardKind>(
    turnId: string,
    kind: Kind,
    text: Localized,
    data: CardData<Kind>,
    id = newId(),
  ): string {
    this.append({ type: 'card', turnId, id, kind, text, data });
    return id;
  }

  cardData<Kind extends CardKind>(turnId: string, cardId: string, kind: Kind): CardData<Kind> {
    const card = this.turn(turnId).steps.find((step) => step.type === 'card' && step.id === cardId);
    if (card?.type === 'card' && card.kind === kind) return cards[kind].parse(card.data) as CardData<Kind>;
    throw new KohanaError('NOT_FOUND', { zh: '这张卡片已不在对话中。', en: 'That card is no longer in the chat.' });
  }

  private apply(entry: ChatEntry): void {
    if (entry.type === 'meta') {
      const given = Object.entries(entry.patch).filter(([, value]) => value !== undefined);
      this.meta = { ...this.meta, ...Object.fromEntries(given) };
    }
    if (entry.type === 'withdraw') this.takenBack.add(entry.turnId);
    if (entry.type === 'rewind' || entry.type === 'version')
      for (const { id } of this.turns.slice(this.turnsBefore(entry.turnId).length)) this.takenBack.add(id);
    if (entry.type === 'user' || entry.type === 'end') this.updatedAt = entry.at;
    this.nextVersions = applyEntry(this.turns, entry, this.nextVersions);
  }
}
