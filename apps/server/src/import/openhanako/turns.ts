// Converts the lines of an OpenHanako session into the entries of a Kohana chat.

import {
  type Attachment,
  type ChatEntry,
  cutMiddle,
  type EntryOf,
  estimateTokens,
  isImageName,
  type Note,
  type ToolCall,
  verbatim,
} from '@kohana/core';
import { markOf } from '../journal.ts';
import type { Block, Line, Message } from './session-file.ts';
import { convertCall } from './tool-calls.ts';

const ASIDE = /<(mood|pulse|reflect|think)>([\s\S]*?)<\/\1>/g;
const REMINDER = /^\s*\[hana_reminder\b(?:[\s\S]*?\[\/hana_reminder\]|[^\]]*\])\s*/;
/** The time that OpenHanako puts before a message, for its model. */
const TIME_STAMP = /^\s*<t>[^<]*<\/t>\s*/;
/** A file or folder that was attached. Only its path was kept. */
const FILE_MARKER = /^\[(?:附件|目录|参考文档)\] +(.+)$/gm;
const IMAGE_MARKER = /\[attached_image: *([^\]\n]+)\]\s*/g;
/** A summary written for a cloud model's window must leave room in a small one. */
const SUMMARY_TOKENS = 1500;

const PICTURE_NOTE: Note = {
  kind: 'import',
  label: { zh: '图片', en: 'Picture' },
  text: 'This message came with a picture, which you cannot see.',
};

export interface Pictures {
  fromBytes(name: string, base64: string): Attachment | undefined;
  fromPath(path: string): Attachment | undefined;
}

function textOf(blocks: Block[]): string {
  return blocks.flatMap((block) => (block.type === 'text' ? [block.text] : [])).join('\n');
}

function endingOf({ stopReason, errorMessage }: Message): Pick<EntryOf<'end'>, 'outcome' | 'problem'> {
  if (stopReason === 'length') return { outcome: 'length' };
  if (stopReason === 'aborted') return { outcome: 'stopped' };
  if (stopReason !== 'error') return { outcome: 'completed' };
  const message = errorMessage ? verbatim(errorMessage) : { zh: '模型出错了。', en: 'The model failed.' };
  return { outcome: 'failed', problem: { code: 'IMPORTED_ERROR', message } };
}

/** Turns a session's lines into a chat's, in which every call has one result and every turn an end. */
class TurnWriter {
  readonly entries: ChatEntry[] = [];
  private turnId = '';
  private ending: ReturnType<typeof endingOf> = { outcome: 'completed' };
  /** Our id and theirs, for each call that has no result yet. */
  private unanswered: { id: string; theirs: string }[] = [];
  private readonly turnOfLine = new Map<string, string>();

  constructor(
    private at: number,
    private readonly pictures: Pictures,
  ) {}

  add(line: Line): void {
    const { message } = line;
    if (message?.role === 'user') this.closeTurn();
    this.at = Date.parse(line.timestamp) || message?.timestamp || this.at;
    if (message?.role === 'user') this.openTurn(line, message.content);
    else if (message?.role === 'assistant') this.addReply(line, message);
    else if (message?.role === 'toolResult') this.addResult(line, message);
    else if (line.type === 'compaction') this.addCompaction(line);
    else if (line.type === 'custom_message' && line.display && textOf(line.content)) {
      const card = {
        id: markOf(line.id),
        kind: 'notice',
        text: verbatim(textOf(line.content)),
        data: { tone: 'info' },
      };
      this.entries.push({ type: 'card', ...this.inTurn(line), ...card });
    }
    this.turnOfLine.set(line.id, this.turnId);
  }

  closeTurn(): void {
    if (!this.turnId) return;
    const { turnId, at } = this;
    for (const { id: callId } of this.unanswered.splice(0)) {
      this.entries.push({ type: 'result', turnId, at, callId, status: 'stopped', text: 'No result was recorded.' });
    }
    this.entries.push({ type: 'end', turnId, at, ...this.ending });
  }

  /** What comes before the user's first word gets a turn without any. */
  private inTurn(line: Line) {
    if (!this.turnId) this.openTurn(line, []);
    return { turnId: this.turnId, at: this.at };
  }

  private openTurn(line: Line, content: Block[]): void {
    const images = content.filter((block) => block.type === 'image');
    const attachments = images.flatMap(({ data, mimeType }, index) => {
      const extension = /^image\/(png|gif|webp)$/.exec(mimeType)?.[1] ?? 'jpg';
      return this.pictures.fromBytes(`picture-${index + 1}.${extension}`, data) ?? [];
    });
    const withoutMarker = (marker: string, path: string) => {
      // A marker stands either beside its picture's bytes or in their place.
      const attachment = images.length > 0 ? undefined : this.pictures.fromPath(path.trim());
      if (attachment) attachments.push(attachment);
      return attachment || images.length > 0 ? '' : marker;
    };
    const paths: string[] = [];
    const asName = (marker: string, path: string) => {
      if (isImageName(path.trim()) && !withoutMarker(marker, path)) return '';
      paths.push(path.trim());
      return `📎 ${path.trim().split(/[\\/]/).findLast(Boolean)}`;
    };
    const typed = textOf(content).replace(TIME_STAMP, '').replace(REMINDER, '').replace(TIME_STAMP, '');
    const text = typed.replace(IMAGE_MARKER, withoutMarker).replace(FILE_MARKER, asName).trim();
    this.turnId = markOf('turn', line.id, this.turnOfLine.size);
    this.ending = { outcome: 'completed' };
    const { turnId, at } = this;
    const notes = attachments.length > 0 ? [PICTURE_NOTE] : [];
    if (paths.length > 0)
      notes.push({ kind: 'import', label: { zh: '附件', en: 'Attached' }, text: `Attached: ${paths.join(', ')}` });
    this.entries.push({ type: 'user', turnId, at, text, attachments });
    if (text || notes.length > 0) this.entries.push({ type: 'briefing', turnId, at, text, notes });
  }

  private addReply(line: Line, message: Message): void {
    const place = this.inTurn(line);
    const thoughts = message.content.flatMap((block) => (block.type === 'thinking' ? [block.thinking] : []));
    const text = textOf(message.content).replace(ASIDE, (_, _tag, aside) => {
      thoughts.push(aside.trim());
      return '';
    });
    const calls: Record<'ours' | 'foreign', ToolCall[]> = { ours: [], foreign: [] };
    for (const [index, block] of message.content.filter((block) => block.type === 'toolCall').entries()) {
      const { isOurs, ...call } = convertCall(block.name, block.arguments);
      const id = markOf('call', this.entries.length, index);
      calls[isOurs ? 'ours' : 'foreign'].push({ id, ...call });
      this.unanswered.push({ id, theirs: block.id });
    }
    const reasoning = thoughts.filter(Boolean).join('\n\n') || undefined;
    const reply = { type: 'assistant', ...place, source: 'model' } as const;
    if (text.trim() || reasoning || calls.ours.length > 0) {
      this.entries.push({ ...reply, id: markOf(this.entries.length), text: text.trim(), reasoning, calls: calls.ours });
    }
    if (calls.foreign.length > 0) {
      this.entries.push({ ...reply, id: markOf(this.entries.length), text: '', calls: calls.foreign, unsent: true });
    }
    this.ending = endingOf(message);
  }

  private addResult(line: Line, { toolCallId, toolName, content, isError }: Message): void {
    const place = this.inTurn(line);
    const index = this.unanswered.findIndex(({ theirs }) => theirs === toolCallId);
    const callId = index < 0 ? markOf('call', this.entries.length) : (this.unanswered.splice(index, 1)[0]?.id ?? '');
    if (index < 0) {
      const calls = [{ id: callId, name: toolName, arguments: {} }];
      this.entries.push({ type: 'assistant', ...place, id: callId, source: 'model', text: '', calls, unsent: true });
    }
    const text = textOf(content) || (content.length > 0 ? '[A picture]' : '');
    this.entries.push({ type: 'result', ...place, callId, status: isError ? 'error' : 'ok', text });
  }

  private addCompaction(line: Line): void {
    const place = this.inTurn(line);
    const summary = cutMiddle(line.summary, SUMMARY_TOKENS, estimateTokens);
    const fromTurnId = this.turnOfLine.get(line.firstKeptEntryId) || place.turnId;
    if (summary)
      this.entries.push({ type: 'compaction', ...place, summary, fromTurnId, fromStep: 0, clearedCalls: [] });
  }
}

export function entriesOf(lines: Line[], startedAt: number, pictures: Pictures): ChatEntry[] {
  const writer = new TurnWriter(startedAt, pictures);
  for (const line of lines) writer.add(line);
  writer.closeTurn();
  return writer.entries;
}
