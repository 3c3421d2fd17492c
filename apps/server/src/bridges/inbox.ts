// Runs the owner's messages one at a time: fetches their files, sends each to the engine, follows its turn, and queues
// the reply.

import { type Attachment, errorCodeOf, isImageName, KohanaError, problemOf, type Turn } from '@kohana/core';
import type { Approvals } from './approvals.ts';
import type { LinkContext } from './context.ts';
import { NEW_CHAT } from './intake.ts';
import type { LedgerState, Running, Waiting } from './ledger.ts';
import type { Outbox } from './outbox.ts';
import { showProgress } from './progress.ts';
import { aboutMessage, replyTo } from './replies.ts';
import type { Media } from './transport.ts';
import { Bell, backOff, pause } from './waiting.ts';

/** A phone sends pictures one by one and their words after them; this long a silence ends such a run. */
const GATHER_MILLISECONDS = 3000;
const MOST_ATTACHMENTS = 20;
const DOWNLOAD_TRIES = 4;

/** The first message and, where it has no words, those that belong with it. */
function firstRun(inbox: Waiting[]): Waiting[] {
  const run = inbox.slice(0, 1);
  for (const next of inbox.slice(1)) {
    const count = [...run, next].flatMap(({ media }) => media).length;
    if (run.at(-1)?.text || next.text.startsWith('/') || count > MOST_ATTACHMENTS) break;
    run.push(next);
  }
  return run;
}

/** The services give a picture no name, and Kohana tells pictures by theirs. */
function nameOf({ name, isImage }: Media, bytes: Buffer): string {
  if (!isImage || isImageName(name)) return name;
  const start = bytes.toString('latin1', 0, 12);
  const known = Object.entries({ png: 'PNG', gif: 'GIF8', webp: 'WEBP' }).find(([, mark]) => start.includes(mark));
  return `${name}.${known?.[0] ?? 'jpg'}`;
}

/**
 * Hands the stored messages to the engine and their outcome to the outbox. It gives the engine one at a time, since a
 * crash ends every turn that the engine holds, while those still here are run after it.
 */
export class Inbox {
  private readonly bell: Bell;

  constructor(
    private readonly link: LinkContext,
    private readonly outbox: Outbox,
    private readonly approvals: Approvals,
  ) {
    this.bell = new Bell(link.signal);
  }

  wake(): void {
    this.bell.ring();
  }

  async run(): Promise<void> {
    const { ledger, engine, signal, report } = this.link;
    const unsubscribe = engine.subscribe((event) => {
      if (!('chatId' in event) || event.chatId !== ledger.state.running?.sent?.chatId) return;
      const isOver = event.type === 'chat.entry' && (event.entry.type === 'end' || event.entry.type === 'rewind');
      if (isOver || event.type === 'chat.removed' || event.type.startsWith('approval.')) this.wake();
    });
    for (let failures = 0; !signal.aborted; ) {
      try {
        if (ledger.state.running) await this.finish(ledger.state.running);
        else await this.takeNext();
        failures = 0;
      } catch (error) {
        report(error);
        await backOff(++failures, signal);
      }
    }
    unsubscribe();
  }

  private async takeNext(): Promise<void> {
    const { ledger, signal } = this.link;
    const run = firstRun(ledger.state.inbox);
    const last = run.at(-1);
    if (!last) return this.bell.wait();
    const silence = Date.now() - last.at;
    const mayGrow = !last.text && run.length === ledger.state.inbox.length;
    if (mayGrow && silence >= 0 && silence < GATHER_MILLISECONDS) return pause(200, signal);
    ledger.change((state) => {
      state.inbox.splice(0, run.length);
      if (NEW_CHAT.test(last.text)) {
        state.chatId = undefined;
        this.outbox.addText(state, { zh: '好，开始新的对话。', en: 'This is a new chat now.' });
      } else state.running = { ...last, media: run.flatMap(({ media }) => media) };
    });
  }

  private async finish(running: Running): Promise<void> {
    const { ledger, host, signal, localize } = this.link;
    const endProgress = showProgress(this.link, running.key);
    const { text, files } = await this.carryOut(running)
      .then((turn) => replyTo(turn, ledger.state.language ?? host.language))
      .catch((error) => {
        // An engine that is quitting takes no message; this one stays for the next start.
        if (errorCodeOf(error) === 'CLOSING') throw error;
        return { text: localize(aboutMessage(running.text, problemOf(error).message)), files: [] };
      })
      .finally(endProgress);
    if (signal.aborted) return;
    this.approvals.show(undefined);
    ledger.change((state) => {
      this.outbox.addText(state, text, { replaces: state.running?.previewId });
      for (const file of files) this.outbox.addFile(state, file);
      state.running = undefined;
    });
  }

  /** Safe to repeat at any point: the engine takes a `turnId` once. */
  private async carryOut({ key: turnId, text, media, sent }: Running): Promise<Turn> {
    const { engine, ledger, signal } = this.link;
    const { chatId, attachments } = sent ?? (await this.prepare(media));
    await engine.handle('chat.send', { chatId, turnId, text, attachments });
    for (let hasStopped = false; ; await this.bell.wait()) {
      signal.throwIfAborted();
      if (ledger.state.running?.stopped && !hasStopped) {
        hasStopped = true;
        await engine.handle('chat.stop', { chatId });
      }
      const { approvals } = await engine.handle('chat.open', { chatId });
      // After a long stop the turn may lie further back than a view reaches.
      const turn = this.link.host.chats.get(chatId).turn(turnId);
      if (turn.outcome) return turn;
      this.approvals.show(approvals.find((request) => request.turnId === turnId));
    }
  }

  private async prepare(media: Media[]): Promise<NonNullable<Running['sent']>> {
    const { ledger, signal } = this.link;
    // A picture that is sent and then quoted comes twice.
    const byContent = new Map<string, Attachment>();
    for (const item of media) {
      const attachment = await this.fetch(item);
      byContent.set(attachment.id, attachment);
    }
    const attachments = [...byContent.values()];
    signal.throwIfAborted();
    if (ledger.state.running?.stopped) throw new KohanaError('STOPPED', { zh: '已停止。', en: 'Stopped.' });
    const sent = { chatId: await this.currentChat(ledger.state), attachments };
    ledger.change((state) => {
      state.chatId = sent.chatId;
      if (!state.chatIds.includes(sent.chatId)) state.chatIds.push(sent.chatId);
      if (state.running) state.running.sent = sent;
    });
    return sent;
  }

  private async fetch(media: Media): Promise<Attachment> {
    const { transport, host, signal } = this.link;
    for (let tries = 1; ; tries++) {
      try {
        const bytes = await transport.download(media);
        return host.attachments.add(nameOf(media, bytes), bytes);
      } catch (error) {
        if (errorCodeOf(error) === 'BRIDGE_UNREACHABLE' && tries < DOWNLOAD_TRIES) await backOff(tries, signal);
        else {
          const { code, message } = problemOf(error);
          throw new KohanaError(code, {
            zh: `没能收到 ${media.name}，所以这条消息没有处理。${message.zh}`,
            en: `${media.name} could not be fetched, so the message was not run. ${message.en}`,
          });
        }
      }
    }
  }

  /** A chat that was deleted, or no longer opens, is followed by a new one. */
  private async currentChat({ chatId }: LedgerState): Promise<string> {
    const { engine, platform } = this.link;
    const view = chatId ? await engine.handle('chat.open', { chatId }).catch(() => undefined) : undefined;
    if (view?.chat.archived) await engine.handle('chat.update', { chatId: view.chat.id, patch: { archived: false } });
    return (view?.chat ?? (await engine.handle('chat.create', { platform }))).id;
  }
}
