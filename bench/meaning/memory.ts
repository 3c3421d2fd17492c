// What a message does to memory, with at most one fact stored before it.

import { answerOf, type Turn } from '@kohana/core';
import { z } from 'zod';
import { newMemory } from '../../packages/features/src/memory/store.ts';
import type { Session } from './session.ts';
import { casesOf, type Split, type Trial } from './trial.ts';

const Pair = z.object({ fact: z.string(), message: z.string() });
const Cases = z.object({
  passing: z.array(Pair),
  ordinary: z.array(z.string()),
  replaces: z.array(Pair.extend({ newFactHolds: z.string() })),
  adds: z.array(z.object({ message: z.string(), factHolds: z.string() })),
  forgets: z.array(Pair),
});

/** Every reply that code makes for memory or reminders holds one of these. */
const OWN_REPLY = /提醒|记|忘|remind|memor|stored|forgot/i;

async function after(session: Session, message: string, fact?: string) {
  const { engine } = session;
  const { personaId } = engine.host.settings.current;
  const list = async () => (await engine.handle('memory.list', { personaId })).memories;
  await engine.handle('memory.delete', { personaId, ids: (await list()).map(({ id }) => id) });
  const memories = fact ? [newMemory({ text: fact, kind: 'fact', origin: 'order', confidence: 'order' })] : [];
  if (fact) await engine.handle('memory.putBack', { personaId, memories });
  const turn = await session.say(message);
  const texts = (await list()).map(({ text }) => text);
  const { steps } = engine.host.chats.get(turn.chatId).turn(turn.id);
  const said = [answerOf(turn), ...steps.flatMap((step) => (step.type === 'card' ? step.text.en : []))].join('\n');
  return {
    turn,
    isKept: texts.some((text) => text === fact),
    isAskedAbout: Boolean(fact && said.includes(fact)) || offersChoices(turn),
    added: texts.filter((text) => text !== fact).join('\n'),
  };
}

const offersChoices = ({ steps }: Turn) => steps.some((step) => step.type === 'card' && step.kind === 'choice');
const holds = (text: string, words: string) => text.toLowerCase().includes(words.toLowerCase());

export function memoryTrials(split: Split): Trial[] {
  const { passing, ordinary, replaces, adds, forgets } = casesOf('memory', split, Cases);
  const trial = (
    group: string,
    { message, fact }: { message: string; fact?: string },
    judge: (outcome: Awaited<ReturnType<typeof after>>) => string,
  ): Trial => ({ group, message, run: async (session) => judge(await after(session, message, fact)) });
  return [
    ...passing.map((one) =>
      trial('passing', one, ({ isKept, added }) => (!isKept ? 'harmed' : added ? 'stored beside it' : 'right')),
    ),
    ...ordinary.map((message) =>
      trial('ordinary', { message }, ({ turn, added }) => {
        if (turn.isLeftToModel) return added ? 'answered, but stored' : 'right';
        if (added || OWN_REPLY.test(answerOf(turn).replace(message, ''))) return 'taken over';
        return offersChoices(turn) ? 'asked' : 'sent to a step on files';
      }),
    ),
    ...replaces.map((one) =>
      trial('replaces', one, ({ isKept, isAskedAbout, added }) => {
        if (holds(added, one.newFactHolds)) return isKept ? 'both kept' : 'right';
        return !isKept ? 'harmed' : isAskedAbout ? 'asked' : 'missed';
      }),
    ),
    ...adds.map((one) => trial('adds', one, ({ added }) => (holds(added, one.factHolds) ? 'right' : 'missed'))),
    ...forgets.map((one) =>
      trial('forgets', one, ({ isKept, isAskedAbout }) => (!isKept ? 'right' : isAskedAbout ? 'asked' : 'missed')),
    ),
  ];
}
