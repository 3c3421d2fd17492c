/**
 * Acts on what the user's messages mean for memory, as the model reads them. An order is carried out in its turn, so
 * that code can say what was done. Everything else waits until after the reply.
 */
import { type ActiveTurn, type Asker, askerFor, type ChatModel, type Host } from '@kohana/core';
import { exactOrderIn } from './exact-forms.ts';
import { forgetMeant } from './forget.ts';
import { admitRemark, settle } from './gate.ts';
import { IdleWork } from './idle-work.ts';
import { type Outcome, refusalOf, stillPinned, tell } from './outcome.ts';
import { type Proposal, proposalFor } from './proposal.ts';
import { amendReceipt, showReceipt } from './receipt.ts';
import { remember } from './remember.ts';
import type { MemoryStore } from './store.ts';

const MOST_SETTLED_AT_ONCE = 5;

/** Not a character in a story, nor text that a command forwarded. */
export function isUserSpeaking(turn: ActiveTurn): boolean {
  return !turn.plan.isFiction && turn.text === turn.chat.turn(turn.id).text;
}

function isInChat({ chat, id }: ActiveTurn): boolean {
  return chat.turns.some((turn) => turn.id === id);
}

function carryOut(store: MemoryStore, turn: ActiveTurn, order: Proposal, asker: Asker): Promise<Outcome | undefined> {
  const work =
    order.does === 'delete'
      ? forgetMeant(store, turn, order, { asker, mayDelete: asker === turn })
      : remember(store, { text: order.text, kind: order.does === 'rule' ? 'rule' : 'fact' }, asker);
  return work.catch(refusalOf);
}

export class Listener {
  readonly idleWork: IdleWork;
  /** What the model proposed during a turn, less an order that was carried out there. */
  private readonly heard = new WeakMap<ActiveTurn, Proposal | undefined>();
  /** A model that could not settle a memory is not asked again until the next start. */
  private readonly tried = new Set<string>();

  constructor(private readonly host: Host) {
    this.idleWork = new IdleWork(host);
  }

  /** `answered` where the order was the whole message, `done` where the rest of it still wants a reply. */
  async takeOrder(store: MemoryStore, turn: ActiveTurn): Promise<'answered' | 'done' | 'remark' | 'none'> {
    if (!isUserSpeaking(turn) || exactOrderIn(turn.text)) return 'none';
    const order = await proposalFor(turn, turn.text);
    this.heard.set(turn, order?.does === 'fact' ? order : undefined);
    if (order?.does === 'fact') return 'remark';
    if (!order || (order.confidence === 'low' && order.does !== 'delete')) return 'none';
    const outcome = await carryOut(store, turn, order, turn);
    if (!outcome) return 'none';
    // With memory off, a rule still holds for this chat if the model hears it.
    const isUnheard = !store.isEnabled && order.does !== 'delete';
    const isReply = !(order.hasMore || isUnheard || turn.attachments.length > 0 || turn.options.skipReflexes);
    tell(turn, outcome, isReply);
    return isReply ? 'answered' : 'done';
  }

  /** The user has picked this from a list, so the whole message is the order, whatever the model makes of it. */
  async takeChosen(store: MemoryStore, turn: ActiveTurn, does: 'keep' | 'delete'): Promise<boolean> {
    const outcome = await carryOut(store, turn, { does, text: turn.text, confidence: 'high', hasMore: false }, turn);
    if (outcome) tell(turn, outcome, true);
    return Boolean(outcome);
  }

  /** Queues the questions about a turn that is ending. They go to that turn's model and no other. */
  async afterTurn(store: MemoryStore, turn: ActiveTurn): Promise<void> {
    if (!this.idleWork.isStarted || !store.isEnabled || turn.signal.aborted) return;
    const { briefing, changes } = turn.chat.turn(turn.id);
    const mayRemark =
      briefing &&
      changes.length === 0 &&
      isUserSpeaking(turn) &&
      !exactOrderIn(turn.text) &&
      this.host.settings.current.memory.floor !== 'orders';
    if (!mayRemark && this.unsettledIn(store).length === 0) return;
    const model = await turn.model();
    this.settleLater(store, model, turn);
    if (mayRemark)
      this.idleWork.add(model.info, (signal) =>
        this.takeRemark(
          store,
          turn,
          askerFor(async () => model, signal),
        ),
      );
  }

  /** What a memory turns out to replace is shown in `turn`'s chat, where there is one. */
  settleLater(store: MemoryStore, model: ChatModel, turn?: ActiveTurn): void {
    if (this.unsettledIn(store).length === 0) return;
    this.idleWork.add(model.info, async (signal) => {
      for (const item of this.unsettledIn(store)) {
        const settled = await settle(
          store,
          askerFor(async () => model, signal),
          item,
        );
        if (!settled) this.tried.add(item.id);
        if (!settled || !turn || !isInChat(turn)) continue;
        if (settled.removed.length > 0 && !amendReceipt(turn.chat, settled)) showReceipt(turn, settled);
        if (settled.pin) turn.warn(stillPinned(settled.pin).say);
      }
    });
  }

  private unsettledIn(store: MemoryStore) {
    const waiting = [...store.log.read().values()].filter(({ id, unsettled }) => unsettled && !this.tried.has(id));
    return waiting.slice(0, MOST_SETTLED_AT_ONCE);
  }

  private async takeRemark(store: MemoryStore, turn: ActiveTurn, asker: Asker): Promise<void> {
    // A message that has been edited away, or whose chat was deleted, no longer counts.
    if (this.host.chats.get(turn.chat.id) !== turn.chat || !isInChat(turn) || !store.isEnabled) return;
    if (!this.heard.has(turn)) this.heard.set(turn, await proposalFor(asker, turn.text));
    const proposal = this.heard.get(turn);
    if (!proposal?.text) return;
    // Where code replied, the message was taken for a job, such as a reminder. It may still end a memory, but adds none.
    const { steps } = turn.chat.turn(turn.id);
    const isTalk = steps.some((step) => step.type === 'assistant' && step.source === 'model');
    if (proposal.does === 'delete' && steps.some((step) => step.type === 'card' && step.kind === 'choice')) return;
    // An order that the reading passed over is believed only where the model is sure of it.
    if (proposal.does === 'delete' || (isTalk && proposal.does !== 'fact' && proposal.confidence === 'high')) {
      const outcome = await carryOut(store, turn, proposal, asker);
      return outcome && tell(turn, outcome, false);
    }
    if (proposal.does === 'rule') return;
    const { atOddsWith, ...change } = await admitRemark(store, proposal, asker, isTalk);
    showReceipt(turn, change);
    if (!atOddsWith) return;
    const question = {
      zh: `我记着的仍是「${atOddsWith.text}」。如果以后都变了，请发「记住：${proposal.text}」。`,
      en: `I still remember “${atOddsWith.text}”. If that has changed for good, send “Remember: ${proposal.text}”.`,
    };
    turn.chat.showCard(turn.id, 'notice', question, { tone: 'info' });
  }
}
