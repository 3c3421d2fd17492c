// Imports a persona's chats: creates those that are new, and extends those that have grown since an earlier import.

import { readFileSync, statSync } from 'node:fs';
import { basename } from 'node:path';
import {
  type Attachment,
  type Chat,
  ChatEntry,
  clip,
  isFolder,
  isImageName,
  KohanaError,
  MAX_ATTACHMENT_BYTES,
  parseJson,
  writeAtomically,
} from '@kohana/core';
import { markOf } from './journal.ts';
import { readBytes, within } from './openhanako/files.ts';
import { readSession } from './openhanako/session-file.ts';
import { entriesOf, type Pictures } from './openhanako/turns.ts';
import type { Pass } from './pass.ts';
import type { SourceChat } from './source.ts';

const SESSION_BYTES = 1024 * 1024 * 1024;
const TITLE_CHARACTERS = 40;

function picturesOf({ host, source, isPreview }: Pass): Pictures {
  function add(name: string, size: number, read: () => Buffer): Attachment | undefined {
    if (size === 0 || size > MAX_ATTACHMENT_BYTES) return undefined;
    return isPreview ? { id: '', name, size, kind: 'image' } : host.attachments.add(name, read());
  }
  return {
    fromBytes: (name, base64) => add(name, Buffer.byteLength(base64, 'base64'), () => Buffer.from(base64, 'base64')),
    fromPath(path) {
      // The folder may have moved since the path was written down.
      const moved = /(?:uploads|session-files)[\\/].*/.exec(path)?.[0].replaceAll('\\', '/');
      const file = within(source.root, path) ?? (moved && within(source.root, moved));
      if (!file || !isImageName(file) || !statSync(file).isFile()) return undefined;
      return add(basename(file), statSync(file).size, () => readFileSync(file));
    },
  };
}

/** How far a turn got: its replies, its results and its end. */
function progressOf(entries: ChatEntry[]): string {
  const marks = entries.map((entry) => {
    if (entry.type === 'result') return entry.status;
    return entry.type === 'assistant' ? 'reply' : entry.type === 'end' ? entry.outcome : '';
  });
  return marks.filter(Boolean).join();
}

/** The chat's lines, with the last imported turn replaced where it was still being written then. Nothing if it was not. */
function withLastTurnWhole(lines: string[], entries: ChatEntry[], known: Set<string>): string[] | undefined {
  const turnIdOf = (entry?: ChatEntry) => (entry && entry.type !== 'meta' ? entry.turnId : '');
  const turnId = entries.map(turnIdOf).findLast((id) => known.has(id));
  if (!turnId) return undefined;
  const stored = lines.map((line) => (line.includes(turnId) ? ChatEntry.safeParse(parseJson(line)).data : undefined));
  const from = stored.findIndex((entry) => turnIdOf(entry) === turnId);
  const to = stored.findIndex((entry) => turnIdOf(entry) === turnId && entry?.type === 'end') + 1;
  const whole = entries.filter((entry) => turnIdOf(entry) === turnId);
  if (to === 0 || progressOf(stored.slice(from, to).flatMap((entry) => entry ?? [])) === progressOf(whole))
    return undefined;
  return lines.toSpliced(from, to - from, ...whole.map((entry) => JSON.stringify(entry)));
}

/** What was added in OpenHanako since the last import joins its chat, all or none. */
function extend({ host, isPreview }: Pass, chat: Chat, entries: ChatEntry[]): boolean {
  const known = chat.acceptedTurnIds();
  const added = entries.filter((entry) => entry.type !== 'meta' && !known.has(entry.turnId));
  const stored = readFileSync(chat.path, 'utf8').trimEnd().split('\n');
  const completed = withLastTurnWhole(stored, entries, known);
  const hasNews = added.length > 0 || completed !== undefined;
  if (!hasNews || isPreview) return hasNews;
  if (host.chats.isBusy(chat.personaId)) {
    throw new KohanaError('BUSY', {
      zh: '这个角色正在回复，所以这个对话的新消息还没有导入。请稍后再导入一次。',
      en: "Its persona is in the middle of a reply, so this chat's new messages have not come in. Import again later.",
    });
  }
  const lines = [...(completed ?? stored), ...added.map((entry) => JSON.stringify(entry))];
  writeAtomically(chat.path, `${lines.join('\n')}\n`);
  host.chats.forget(chat.personaId);
  return true;
}

async function importChat(
  pass: Pass,
  personaId: string,
  id: string,
  { path, meta, titles }: SourceChat,
): Promise<void> {
  const { host, source, tally } = pass;
  const { header, lines, name, badLines } = readSession(await readBytes(path, SESSION_BYTES));
  const createdAt = Date.parse((header ?? lines[0])?.timestamp ?? '') || Math.floor(statSync(path).mtimeMs);
  const entries = entriesOf(lines, createdAt, picturesOf(pass));
  if (badLines > 0) {
    const zh = `有 ${badLines} 行已损坏，已跳过；对话的其余部分不受影响。`;
    const en = `Damaged lines were skipped (${badLines}); the rest of the chat is whole.`;
    tally.problem(path, new KohanaError('DAMAGED_LINES', { zh, en }));
  }
  if (entries.length === 0) return;
  if (host.chats.exists(id)) {
    const isInTrash = host.chats.listTrash().some((chat) => chat.id === id);
    return tally.count('chats', !isInTrash && extend(pass, host.chats.get(id), entries) ? 'added' : 'known');
  }
  if (!pass.isPreview) {
    const opening = entries.flatMap((entry) => (entry.type === 'user' && entry.text ? [entry.text] : []))[0] ?? '';
    const filed = header && Object.hasOwn(titles, header.id) ? titles[header.id] : '';
    const title = meta.title || filed || name || clip(opening, TITLE_CHARACTERS);
    // A chat that went on working inside the source would change it.
    const cwd = header?.cwd && isFolder(header.cwd) && !within(source.root, header.cwd) ? header.cwd : undefined;
    const workspace = cwd ?? host.defaultWorkspace();
    host.chats.create({ personaId, id, createdAt, entries, meta: { ...meta, title, workspace } });
  }
  tally.count('chats', 'added');
}

/** `marks` gains those of the files that came in, by which the next run passes over them unread. */
export async function importChats(
  pass: Pass,
  personaId: string,
  chats: SourceChat[],
  marks: Set<string>,
): Promise<void> {
  for (const chat of chats) {
    await pass.tally.attempt(chat.path, async () => {
      const id = `hana-${markOf(personaId, basename(chat.path))}`;
      const mark = markOf(id, statSync(chat.path).size);
      if (marks.has(mark) && pass.host.chats.exists(id)) return pass.tally.count('chats', 'known');
      await importChat(pass, personaId, id, chat);
      marks.add(mark);
    });
    pass.onChatRead();
  }
}
