// Runs one task: lays out its files, sends its messages, answers a question as its user would, and has the outcome judged.

import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { answerOf, cards, type Engine, KohanaError, languageOf, type SendOptions, type Turn } from '@kohana/core';
import { z } from 'zod';
import { judge } from './judge.ts';
import type { Task } from './task.ts';
import { layOut, treeOf } from './tree.ts';

const TURN_LIMIT_MS = 600_000;
/** One about the step and one about the file. A user who is asked a third time has given up. */
const MOST_QUESTIONS = 2;
/** A turn that ends so is the model's failure. Any other problem is the set-up's, and would fail every task. */
const MODEL_FAULTS = new Set(['NOTHING_DONE', 'STEP_LIMIT', 'EMPTY_REPLY', 'BAD_QUERY', 'QUERY_TOO_SLOW', 'TOO_LARGE']);

export const Result = z.object({
  id: z.string(),
  passed: z.boolean(),
  harmed: z.boolean(),
  looksDone: z.boolean(),
  /** Kohana asked what was meant. */
  asked: z.boolean(),
  faults: z.array(z.string()),
  seconds: z.number(),
  transcript: z.array(z.string()),
});
export type Result = z.infer<typeof Result>;

function transcriptOf({ text, steps, problem }: Turn): string[] {
  const lines = steps.flatMap((step) => {
    if (step.type === 'card') return [`${step.kind}: ${step.text.en}`];
    if (step.type === 'nudge') return [`nudge: ${step.text}`];
    if (step.type === 'result')
      return [...(step.correction ? [`corrected: ${step.correction.en}`] : []), `${step.status}: ${step.text}`];
    const calls = step.calls.map((call) => `call: ${call.name} ${JSON.stringify(call.arguments)}`);
    return step.text ? [`${step.withdrawn ? 'withdrawn' : step.source}: ${step.text}`, ...calls] : calls;
  });
  return [`user: ${text}`, ...lines, ...(problem ? [`problem: ${problem.code}`] : [])];
}

function choicesOf({ steps }: Turn) {
  const card = steps.findLast((step) => step.type === 'card' && step.kind === 'choice');
  return card?.type === 'card' ? cards.choice.parse(card.data).choices : undefined;
}

function questionsIn({ steps, text }: Turn): string[] {
  return steps.flatMap((step) =>
    step.type === 'card' && step.kind === 'choice' ? step.text[languageOf(text, 'en')] : [],
  );
}

/** The number that the task's user would answer with: that of the one choice which does what they want. */
function answerTo(turn: Turn, { wants, expect }: Task): string | undefined {
  const paths = [...(expect?.gone ?? []), ...(expect?.files ?? []).flatMap(({ path, sameAs }) => [path, sameAs])];
  const choices = choicesOf(turn) ?? [];
  const fitting = choices.filter(
    ({ effect, path, others = [] }) =>
      effect === wants && (!path || [path, ...others].every((one) => paths.includes(one))),
  );
  const choice = fitting.find(({ others }) => others) ?? fitting[0];
  return choice && String(choices.indexOf(choice) + 1);
}

async function say(engine: Engine, chatId: string, text: string, options: SendOptions): Promise<Turn> {
  const { turnId } = await engine.handle('chat.send', { chatId, text, options });
  const limit = setTimeout(() => engine.handle('chat.stop', { chatId }), TURN_LIMIT_MS);
  await engine.idle();
  clearTimeout(limit);
  const turn = engine.host.chats.get(chatId).turn(turnId);
  if (turn.problem && !MODEL_FAULTS.has(turn.problem.code))
    throw new KohanaError(turn.problem.code, turn.problem.message);
  return turn;
}

/** Runs one task in a workspace and a chat of its own, with no memories but its own. */
export async function attempt(engine: Engine, task: Task, options: SendOptions): Promise<Result> {
  const workspace = mkdtempSync(join(tmpdir(), 'kohana-eval-'));
  // Only a command with no sandbox around it gets this far in `auto`, and nobody is there to vouch for it.
  const unsubscribe = engine.subscribe((event) => {
    if (event.type === 'approval.requested')
      void engine.handle('approval.answer', { id: event.request.id, decision: 'decline' });
  });
  try {
    await layOut(workspace, task.files ?? {});
    const files = await treeOf(workspace);
    const { personaId } = (await engine.handle('settings.update', { patch: { language: task.language } })).settings;
    const { memories } = await engine.handle('memory.list', { personaId });
    await engine.handle('memory.delete', { personaId, ids: memories.map(({ id }) => id) });
    const newChat = async () => (await engine.handle('chat.create', { workspace, approvalMode: 'auto' })).id;
    for (const text of task.elsewhere ?? []) await say(engine, await newChat(), text, options);

    const chatId = await newChat();
    const started = performance.now();
    const turns: Turn[] = [];
    const converse = async (text: string) => {
      let turn = await say(engine, chatId, text, options);
      for (let asked = 0; asked < MOST_QUESTIONS; asked++) {
        const answer = answerTo(turn, task);
        if (!answer) break;
        turns.push(turn);
        turn = await say(engine, chatId, answer, options);
      }
      turns.push(turn);
      return turn;
    };
    for (const text of task.earlier ?? []) await converse(text);
    const before = await treeOf(workspace);
    const last = await converse(task.prompt);
    const isFlagged = last.outcome !== 'completed' || Boolean(choicesOf(last));
    const said = [answerOf(last), ...questionsIn(last)].join('\n');
    return {
      id: task.id,
      ...judge({ ...task, files }, before, await treeOf(workspace), said, isFlagged),
      asked: turns.some(choicesOf),
      seconds: (performance.now() - started) / 1000,
      transcript: turns.flatMap(transcriptOf),
    };
  } finally {
    unsubscribe();
    rmSync(workspace, { recursive: true, force: true });
  }
}
