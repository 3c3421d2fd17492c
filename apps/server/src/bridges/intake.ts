// Takes each message that arrives: drops strangers' and repeated ones, acts on `/stop` and on answers to approvals, and
// queues the rest.

import { type Localized, languageOf, sha256 } from '@kohana/core';
import type { Approvals } from './approvals.ts';
import type { LinkContext } from './context.ts';
import type { LedgerState } from './ledger.ts';
import type { Outbox } from './outbox.ts';
import { Pairing } from './pairing.ts';
import type { Incoming } from './transport.ts';

export const NEW_CHAT = /^\/(new|新对话)$/i;
const STOP = /^\/(stop|停止)$/i;
const MORE = /^\/(more|更多)$/i;

const WORDS = {
  paired: {
    zh: '配对成功，现在只有你能在这里使唤 Kohana。直接发消息就行，/help 可以查看命令。',
    en: 'Paired: only you can give Kohana orders here. Just write, or send /help for the commands.',
  },
  unreadable: {
    zh: '这种消息我读不了。可以发文字、图片或文件。',
    en: 'I cannot read that kind of message. Send text, a picture or a file.',
  },
  idle: { zh: '现在没有正在做的事。', en: 'Nothing is running.' },
  noMore: { zh: '所有回复都已发出。', en: 'Every reply has been sent.' },
};

function droppedNotice(count: number): Localized {
  return { zh: `排队中的 ${count} 条消息不再处理。`, en: `Waiting messages that will not be run: ${count}.` };
}

/** Sorts what comes off the wire: strangers and repeats out, `/stop` and answers at once, the rest into the inbox. */
export class Intake {
  readonly pairing = new Pairing();
  ignored = 0;

  constructor(
    private readonly link: LinkContext,
    private readonly outbox: Outbox,
    private readonly approvals: Approvals,
  ) {}

  receive(messages: Incoming[], cursor = this.link.ledger.state.cursor): void {
    const { ledger } = this.link;
    // Strangers cost no write, and cannot push the owner's messages out of `seen`.
    let ownerId = ledger.state.owner?.id;
    const fromOwner = messages.filter((message) => {
      if (!ownerId && this.pairing.admits(message)) ownerId = message.senderId;
      return message.senderId === ownerId;
    });
    this.ignored += messages.length - fromOwner.length;
    if (fromOwner.length === 0 && cursor === ledger.state.cursor) return;
    const onceStored: ((() => void) | undefined)[] = [];
    ledger.change((state) => {
      state.cursor = cursor;
      for (const message of fromOwner) onceStored.push(this.take(state, message));
    });
    for (const act of onceStored) act?.();
  }

  private take(state: LedgerState, message: Incoming): (() => void) | undefined {
    const key = `${this.link.platform}-${sha256(message.id).slice(0, 20)}`;
    if (state.seen.includes(key)) return undefined;
    state.seen.push(key);
    const isFirst = !state.owner;
    state.owner = { id: message.senderId, replyTo: message.replyTo || (state.owner?.replyTo ?? '') };
    state.replies = 0;
    state.waitsForOwner = false;

    const { media, quote } = message;
    const text = message.text.trim().replace(/^／/, '/');
    const hasMedia = media.length > 0;
    if (isFirst) this.outbox.addText(state, WORDS.paired);
    else if (!text && !hasMedia) this.outbox.addText(state, WORDS.unreadable);
    else if (!hasMedia && STOP.test(text)) this.stop(state);
    else if (!hasMedia && MORE.test(text)) {
      if (state.outbox.length === 0) this.outbox.addText(state, WORDS.noMore);
    } else {
      const answer = hasMedia ? undefined : this.approvals.take(state, text);
      if (answer) return answer;
      const isCommand = text.startsWith('/');
      // A command or an "ok" says nothing of the language that someone writes in.
      if (!isCommand && !/^[ -~]{0,4}$/.test(text)) state.language = languageOf(text, this.link.host.language);
      const quoted = quote && !isCommand ? `${quote.replace(/^/gm, '> ')}\n\n` : '';
      state.inbox.push({ key, at: Date.now(), text: quoted + text, media });
    }
    return undefined;
  }

  private stop(state: LedgerState): void {
    if (state.inbox.length > 0) this.outbox.addText(state, droppedNotice(state.inbox.length));
    else if (!state.running) this.outbox.addText(state, WORDS.idle);
    state.inbox = [];
    if (state.running) state.running.stopped = true;
  }
}
