// Queues replies and files on disk, and sends them in order within the service's limits.

import { readFile, realpath, stat } from 'node:fs/promises';
import { errorCodeOf, KohanaError, type Localized, newId, piecesWithin, problemOf } from '@kohana/core';
import type { LinkContext } from './context.ts';
import { replyLimit } from './faults.ts';
import type { LedgerState, Outgoing } from './ledger.ts';
import type { Recipient } from './transport.ts';
import { Bell, backOff, pause } from './waiting.ts';

/** Feishu takes five messages a second, and WeChat is said to drop rapid ones. */
const GAP_MILLISECONDS = 250;
const MOST_REFUSALS = 3;

const MORE_TO_COME = {
  zh: '还有内容没发完：微信限制了连续回复的条数。发送 /more 接收其余部分。',
  en: 'There is more, but WeChat limits how many replies may follow one message. Send /more for the rest.',
};

/** Replies on their way out: in order, from disk, and again until the service has taken them. */
export class Outbox {
  private readonly bell: Bell;

  constructor(private readonly link: LinkContext) {
    this.bell = new Bell(link.signal);
  }

  /** For use inside a change of the ledger, so that the reply is stored together with its cause. */
  addText(state: LedgerState, message: Localized | string, marks: Pick<Outgoing, 'replaces' | 'asks'> = {}): void {
    const whole = this.link.host.secrets.mask(typeof message === 'string' ? message : this.link.localize(message));
    const pieces = piecesWithin(whole, this.link.transport.limits.characters, (text) => text.length);
    for (const [index, text] of pieces.filter((piece) => piece.trim()).entries()) {
      state.outbox.push({ id: newId(), text, asks: marks.asks, replaces: index === 0 ? marks.replaces : undefined });
    }
  }

  addFile(state: LedgerState, { name, path }: { name: string; path: string }): void {
    state.outbox.push({ id: newId(), text: name, path });
  }

  wake(): void {
    this.bell.ring();
  }

  async run(): Promise<void> {
    const { ledger, signal, report } = this.link;
    for (let failures = 0; !signal.aborted; ) {
      const { owner, outbox, waitsForOwner } = ledger.state;
      if (!outbox[0] || !owner?.replyTo || waitsForOwner) {
        await this.bell.wait();
        continue;
      }
      try {
        await this.sendFirst(owner, outbox[0]);
        failures = 0;
        await pause(GAP_MILLISECONDS, signal);
      } catch (error) {
        report(error);
        await backOff(++failures, signal);
      }
    }
  }

  private async sendFirst(owner: Recipient, item: Outgoing): Promise<void> {
    const { ledger, transport, localize, report } = this.link;
    const isLastAllowed = ledger.state.replies + 1 === transport.limits.replies && ledger.state.outbox.length > 1;
    // A message from the owner that arrives meanwhile starts the count anew.
    const hold = (state: LedgerState) => {
      state.waitsForOwner = state.owner?.replyTo === owner.replyTo;
    };
    try {
      if (isLastAllowed) await transport.sendText(owner, `${item.id}-more`, localize(MORE_TO_COME));
      else await this.deliver(owner, item);
    } catch (error) {
      const code = errorCodeOf(error);
      if (code?.startsWith('BRIDGE_') && code !== 'BRIDGE_REFUSED' && code !== 'BRIDGE_REPLY_LIMIT') throw error;
      const refusals = code?.startsWith('BRIDGE_') ? (item.refusals ?? 0) + 1 : MOST_REFUSALS;
      ledger.change((state) => {
        state.outbox = state.outbox.map((other) => (other.id === item.id ? { ...other, refusals } : other));
        if (refusals >= MOST_REFUSALS) this.giveUp(state, item, error);
        if (code === 'BRIDGE_REPLY_LIMIT') hold(state);
      });
      if (code === 'BRIDGE_REFUSED' && refusals < MOST_REFUSALS) throw error;
      return report(error);
    }
    ledger.change((state) => {
      if (state.owner?.replyTo === owner.replyTo) state.replies++;
      if (isLastAllowed) hold(state);
      else state.outbox = state.outbox.filter(({ id }) => id !== item.id);
    });
    if (isLastAllowed) report(replyLimit());
  }

  private async deliver(owner: Recipient, { id, text, path, replaces }: Outgoing): Promise<void> {
    const { transport } = this.link;
    if (path) return transport.sendFile(owner, id, text, await this.readDelivered(path));
    try {
      if (replaces && transport.editText) return await transport.editText(replaces, text);
    } catch (error) {
      // Edited too often, or too long ago: a new message does as well.
      if (errorCodeOf(error) !== 'BRIDGE_REFUSED') throw error;
    }
    await transport.sendText(owner, id, text);
  }

  private async readDelivered(path: string): Promise<Buffer> {
    const found = await stat(path);
    const { fileBytes } = this.link.transport.limits;
    // The policy passed this real path; a link that has since taken its place could lead anywhere.
    if ((await realpath(path)) !== path || !found.isFile()) {
      throw new KohanaError('NOT_A_FILE', { zh: '它已不是原来的文件。', en: 'It is no longer the same file.' });
    }
    if (found.size > 0 && found.size <= fileBytes) return readFile(path);
    const megabytes = fileBytes / 1024 / 1024;
    throw new KohanaError('FILE_SIZE', {
      zh: `只能发送不为空、且不超过 ${megabytes} MB 的文件。它在电脑上的 ${path}`,
      en: `Only files that are not empty and at most ${megabytes} MB can be sent. It is on the computer at ${path}`,
    });
  }

  /** One reply that cannot be sent must not hold up the rest, nor vanish unannounced. */
  private giveUp(state: LedgerState, item: Outgoing, error: unknown): void {
    const { zh, en } = problemOf(error).message;
    const text = this.link.localize({
      zh: `⚠ ${item.path ? `${item.text} ` : '有一条回复'}没能发出，可以在 Kohana 窗口里查看。${zh}`,
      en: `⚠ ${item.path ? item.text : 'A reply'} could not be sent; it is in the Kohana window. ${en}`,
    });
    const notice = item.id.endsWith('-lost') ? [] : [{ id: `${item.id}-lost`, text }];
    state.outbox = state.outbox.flatMap((other) => (other.id === item.id ? notice : [other]));
  }
}
