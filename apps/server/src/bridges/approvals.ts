// Puts a tool call's request for approval to the owner's phone, reads the answer, and declines when none comes in time.

import { type ApprovalRequest, askerFor, errorCodeOf, type Localized } from '@kohana/core';
import { type Answer, askForAnswer, exactAnswerIn } from './consent.ts';
import type { LinkContext } from './context.ts';
import type { LedgerState } from './ledger.ts';
import type { Outbox } from './outbox.ts';

/** A question that follows another this closely is numbered, so that a "yes" sent twice or late cannot answer it. */
const NUMBERED_WITHIN_MILLISECONDS = 60_000;
const DIFF_CHARACTERS = 1200;

/** While a question is open, a message this short is an attempt to answer it. */
const LONGEST_ANSWER = 120;
const SEND_AGAIN = {
  zh: '\n如果刚才那条是另一件事，请答完再发一次。',
  en: '\nIf that message was about something else, send it again afterwards.',
};

interface Question {
  request: ApprovalRequest;
  number: number;
  timer: NodeJS.Timeout;
}

function howToAnswer({ request, number }: Question): Localized {
  const mark = number > 1 ? ` ${number}` : '';
  return {
    zh: `回复「同意${mark}」或「拒绝」${request.needsPerson ? '' : `；回复「全部同意${mark}」则这一轮不再询问`}。`,
    en: `Reply “yes${mark}” or “no”${request.needsPerson ? '' : `, or “all${mark}” not to be asked again in this turn`}.`,
  };
}

function wordQuestion(question: Question, minutes: number): Localized {
  const { preview, warnings } = question.request;
  const diff = preview.diff?.trimEnd() ?? '';
  // A command is never cut: its end could be what matters.
  const shown = preview.command ?? (diff.length > DIFF_CHARACTERS ? `${diff.slice(0, DIFF_CHARACTERS)}\n…` : diff);
  const fence = '`'.repeat((shown.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), 3));
  const lines = (language: keyof Localized, title: string, limit: string) =>
    [
      title + preview.summary[language],
      shown && `${fence}\n${shown}\n${fence}`,
      ...warnings.map((warning) => `⚠ ${warning[language]}`),
      howToAnswer(question)[language] + limit,
    ]
      .filter(Boolean)
      .join('\n');
  return {
    zh: lines('zh', '需要你同意：', `${minutes} 分钟内没有回复就算拒绝。`),
    en: lines('en', 'May I? ', ` No answer in ${minutes} minutes counts as no.`),
  };
}

/** Asks the running turn's approvals in the chat. Each is answered once: here, in the window, or by the clock. */
export class Approvals {
  private question: Question | undefined;
  private isAnswered = false;
  private askedIn: string | undefined;
  private last = { number: 0, closedAt: 0 };
  /** Stops the model's reading of an answer, which a later message or question has overtaken. */
  private reading = new AbortController();

  constructor(
    private readonly link: LinkContext,
    private readonly outbox: Outbox,
  ) {
    link.signal.addEventListener('abort', () => clearTimeout(this.question?.timer), { once: true });
  }

  /** Brings the chat up to date with what the turn waits for. */
  show(request: ApprovalRequest | undefined): void {
    if (request?.id === this.question?.request.id) return;
    const { ledger, host } = this.link;
    this.reading.abort();
    if (this.question) {
      clearTimeout(this.question.timer);
      this.last = { number: this.question.number, closedAt: Date.now() };
    }
    const minutes = host.settings.current.bridges.approvalMinutes;
    const number = Date.now() - this.last.closedAt < NUMBERED_WITHIN_MILLISECONDS ? this.last.number + 1 : 1;
    const question = request && { request, number, timer: setTimeout(() => this.expire(), minutes * 60_000) };
    this.question = undefined;
    ledger.change((state) => {
      state.outbox = state.outbox.filter(({ asks }) => !asks);
      if (!question) return;
      this.outbox.addText(state, wordQuestion(question, minutes), { asks: question.request.id });
      // The answer belongs below the question, not in a preview above it.
      if (state.running) state.running.previewId = undefined;
    });
    this.question = question;
    this.isAnswered = false;
    this.askedIn = request?.turnId ?? this.askedIn;
  }

  /** Where the text is meant as an answer, what to do once it is stored. Otherwise it is a message like any other. */
  take(state: LedgerState, text: string): (() => void) | undefined {
    this.reading.abort();
    this.reading = new AbortController();
    const signal = AbortSignal.any([this.reading.signal, this.link.signal]);
    const answer = exactAnswerIn(text);
    const open = this.isAnswered ? undefined : this.question;
    const isShown = open && !state.outbox.some(({ asks }) => asks);
    if (!answer) {
      if (!isShown) return undefined;
      if (text.length <= LONGEST_ANSWER && !text.startsWith('/'))
        return () => void this.read(open, text, signal).catch(this.link.report);
      this.remind(state, open);
      return undefined;
    }
    if (!open) {
      // "No, I meant…", and any word once the turn is over, is meant for the model.
      if (answer.reason || !state.running || state.running.key !== this.askedIn) return undefined;
      this.outbox.addText(state, { zh: '现在没有等待你同意的操作。', en: 'Nothing is waiting for your answer.' });
      return () => {};
    }
    // Consent counts only for a question that the owner can have read.
    const isMeant = answer.decision === 'decline' || (isShown && (answer.number ?? 1) === open.number);
    if (!isMeant) {
      if (isShown) this.remind(state, open);
      return () => {};
    }
    return () => this.answer(answer.decision === 'turn' && open.request.needsPerson ? { decision: 'once' } : answer);
  }

  /** What only a person may allow takes one of the words that the question names, never the model's guess. */
  private async read(question: Question, text: string, signal: AbortSignal): Promise<void> {
    const { host, models, ledger } = this.link;
    const { chatId = '' } = ledger.state.running?.sent ?? {};
    const asker = askerFor(async () => models.get({ modelId: host.chats.get(chatId).meta.modelId }), signal);
    const answer = await askForAnswer(asker, text).catch(() => undefined);
    if (signal.aborted || this.question !== question || this.isAnswered) return;
    const isConsent = answer && !question.request.needsPerson && (answer.number ?? 1) === question.number;
    if (answer && (isConsent || answer.decision === 'decline')) this.answer(answer);
    else ledger.change((state) => this.remind(state, question, answer ? undefined : SEND_AGAIN));
  }

  private remind(state: LedgerState, question: Question, more = { zh: '', en: '' }): void {
    const { zh, en } = howToAnswer(question);
    this.outbox.addText(state, {
      zh: `请先回答上面的问题：${zh}${more.zh}`,
      en: `The question above comes first. ${en}${more.en}`,
    });
  }

  private expire(): void {
    if (!this.question || this.isAnswered) return;
    this.answer({ decision: 'decline', reason: 'The user did not answer in time.' });
    const notice = {
      zh: '没有等到你的回复，这一步没有执行。',
      en: 'No answer came in time, so that step was not done.',
    };
    try {
      this.link.ledger.change((state) => this.outbox.addText(state, notice));
    } catch (error) {
      this.link.report(error);
    }
  }

  private answer({ decision, reason }: Answer): void {
    if (!this.question || this.isAnswered) return;
    this.isAnswered = true;
    this.link.engine.handle('approval.answer', { id: this.question.request.id, decision, reason }).catch((error) => {
      // The window answered first.
      if (errorCodeOf(error) !== 'NOT_FOUND') this.link.report(error);
    });
  }
}
