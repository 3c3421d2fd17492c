// Holds each request for approval until the user answers it or its turn is stopped, and tells the clients of both.

import { KohanaError } from '../base/errors.ts';
import { newId } from '../base/ids.ts';
import type { ApprovalRequest, CommandArguments, EngineEvent } from '../protocol/index.ts';

export type Answer = Omit<CommandArguments<'approval.answer'>, 'id'>;

/** The questions that wait for the user. They live here and not in a client, so a reload finds them in place. */
export class Approvals {
  private readonly waiting = new Map<string, { request: ApprovalRequest; settle(answer?: Answer): void }>();
  /** By chat, the turn that the user approved the rest of. */
  private readonly grantedTurns = new Map<string, string>();

  constructor(private readonly emit: (event: EngineEvent) => void) {}

  pending(chatId: string): ApprovalRequest[] {
    return [...this.waiting.values()].map(({ request }) => request).filter((request) => request.chatId === chatId);
  }

  isGranted(chatId: string, turnId: string): boolean {
    return this.grantedTurns.get(chatId) === turnId;
  }

  /** A stop withdraws the question, and this then rejects. */
  async ask(question: Omit<ApprovalRequest, 'id'>, signal: AbortSignal): Promise<Answer> {
    signal.throwIfAborted();
    const request = { ...question, id: newId() };
    const { id, chatId, turnId } = request;
    return new Promise((resolve, reject) => {
      const withdraw = () => settle();
      const settle = (answer?: Answer) => {
        this.waiting.delete(id);
        signal.removeEventListener('abort', withdraw);
        if (answer?.decision === 'turn' && !request.needsPerson) this.grantedTurns.set(chatId, turnId);
        this.emit({ type: 'approval.settled', chatId, id });
        if (answer) resolve(answer);
        else reject(signal.reason);
      };
      signal.addEventListener('abort', withdraw);
      this.waiting.set(id, { request, settle });
      this.emit({ type: 'approval.requested', chatId, request });
    });
  }

  answer(id: string, answer: Answer): void {
    const question = this.waiting.get(id);
    if (!question) {
      throw new KohanaError('NOT_FOUND', {
        zh: '这个请求已经答复过，或已被撤回。',
        en: 'That request was already answered, or was withdrawn.',
      });
    }
    question.settle(answer);
  }

  endTurn(chatId: string): void {
    this.grantedTurns.delete(chatId);
  }
}
