// Answers one message. It tries, in order: a slash command or a fixed phrase that needs no model; a feature's own reply;
// the steps that the model's label selects; the tool loop. Then it gives each unfinished call a result and logs the end.

import { clip } from '../base/text/clip.ts';
import { skillOf } from '../context/guidance.ts';
import type { SlashCommand } from '../contracts/feature.ts';
import type { ChatModel } from '../contracts/model.ts';
import { unansweredCalls } from '../home/chats/repair.ts';
import type { Problem, TurnOutcome } from '../protocol/index.ts';
import { type Choice, chosenBy } from '../understanding/doubt.ts';
import { type Understood, understand, wayOf } from '../understanding/understand.ts';
import { attachLongPaste, noteDate, noteUndos } from './briefing.ts';
import { runToolLoop } from './loop.ts';
import type { RunningTurn } from './running-turn.ts';
import { runSlashCommand } from './slash.ts';
import { holdToPlan, offerUnsaved, stateIdleTurn, stateUnmadeChanges } from './unmade-changes.ts';

const NOT_READ: Understood = { end: 'loop', plansChange: false };
const TITLE_CHARACTERS = { zh: 20, en: 48 };

/** Made by code: a title from the model would cost the user a wait and the conversation its cache. */
function giveTitle({ chat, text, attachments, language }: RunningTurn): void {
  if (chat.meta.title) return;
  const sentence = text
    .slice(0, 400)
    .trim()
    .split(/[。！？\n]|[.!?]\s/)[0];
  chat.update({ title: clip(sentence || attachments[0]?.name || text, TITLE_CHARACTERS[language]) });
}

/** By the reader, where the model takes that way, and by the tool loop for what the reader leaves. */
async function respond(turn: RunningTurn, model: ChatModel, chosen?: Choice): Promise<TurnOutcome> {
  const { parts, plan } = turn;
  // A skill is a job of many steps, described in words.
  const isRead = wayOf(model.info, parts.host.settings.current, plan.way) === 'reader' && !skillOf(turn);
  const { end, plansChange } = isRead ? await understand(turn, parts, chosen) : NOT_READ;
  if (end === 'asked') return 'completed';
  if (end === 'length') return 'length';
  const isTalk = end === 'chat';
  if (end === 'done') stateUnmadeChanges(turn);
  else if ((await runToolLoop(turn, model, { answerOnly: isTalk, isTalk })) === 'length') return 'length';
  if (plansChange) holdToPlan(turn);
  else if (end !== 'done') stateIdleTurn(turn);
  return 'completed';
}

async function answer(turn: RunningTurn, slashCommands: SlashCommand[]): Promise<TurnOutcome> {
  const { features } = turn.parts;
  turn.signal.throwIfAborted();
  turn.report({ phase: 'preparing' });
  const chosen = chosenBy(turn);
  if (chosen) turn.takeUp({ text: chosen.request, attachments: chosen.attachments });
  const slash = await runSlashCommand(turn, slashCommands);
  if (slash === 'done') return 'completed';
  for (const feature of slash === 'none' && !chosen ? features : []) {
    if (!(await feature.answer?.(turn))) continue;
    // A greeting says nothing of what a chat is for; a reminder or a memory does.
    const { steps } = turn.chat.turn(turn.id);
    if (!steps.some((step) => step.type === 'assistant' && step.source === 'reflex')) giveTitle(turn);
    return 'completed';
  }

  giveTitle(turn);
  const model = await turn.model();
  await attachLongPaste(turn, model);
  noteDate(turn);
  noteUndos(turn);
  for (const feature of features) {
    await feature.prepare?.(turn);
    turn.signal.throwIfAborted();
  }
  turn.chat.append({ type: 'briefing', turnId: turn.id, text: turn.text, notes: [...turn.notes] });
  for (const feature of features) if (await feature.respond?.(turn)) return 'completed';
  return respond(turn, model, chosen?.choice);
}

/** Keeps what was streamed, and gives every call its result, however the turn was cut short. */
function closeOpenWork(turn: RunningTurn, outcome: TurnOutcome): void {
  for (const { id } of unansweredCalls(turn.chat.turn(turn.id))) {
    turn.chat.append({
      type: 'result',
      turnId: turn.id,
      callId: id,
      status: 'stopped',
      text: 'The turn ended before this call did.',
    });
  }
  const draft = turn.unloggedDraft();
  if (turn.shown.text || turn.shown.reasoning) turn.reply(turn.shown.text, 'model');
  if (draft && outcome !== 'completed') offerUnsaved(turn, draft.text, draft.path || 'text.md');
}

/** Takes one accepted message to its `end` entry. It never throws. */
export async function runTurn(turn: RunningTurn, slashCommands: SlashCommand[]): Promise<void> {
  const { host, features } = turn.parts;
  let end: { outcome: TurnOutcome; problem?: Problem };
  const failure = (error: unknown) => ({ outcome: 'failed' as const, problem: host.secrets.maskedProblemOf(error) });
  try {
    end = { outcome: await answer(turn, slashCommands) };
  } catch (error) {
    end = turn.signal.aborted ? { outcome: 'stopped' } : failure(error);
  }
  const closing = [
    () => closeOpenWork(turn, end.outcome),
    ...features.map((feature) => () => feature.afterTurn?.(turn)),
  ];
  for (const close of closing) {
    try {
      await close();
    } catch (error) {
      if (end.outcome === 'completed') end = failure(error);
    }
  }
  try {
    turn.chat.append({ type: 'end', turnId: turn.id, ...end });
  } catch (error) {
    turn.chat.announceUnsaved({ type: 'end', turnId: turn.id, ...failure(error) });
  }
}
