// The reflexes feature: answers greetings, the time, help and plain sums at once, with no model.

import {
  type ActiveTurn,
  answerOf,
  clip,
  type EngineClient,
  type Feature,
  type Host,
  type Language,
} from '@kohana/core';
import { type Reflex, reflexIn } from './match.ts';
import { clockOf, DIVISION_BY_ZERO, EXAMPLES, fillIn, wordingFor } from './replies.ts';

const STATE_MARKS = { ok: '✓', off: '○', warning: '!', error: '✗' };

/** The kinds whose answer a next message may build on. */
const WITH_CONTENT: Reflex['kind'][] = ['arithmetic', 'date', 'time'];

/** Whether the words are meant for the model, given what it said last: "Shall I save it?" "OK, thanks." */
function belongsToModel(turn: ActiveTurn, { kind, mayFollowOn }: Reflex): boolean {
  const previous = turn.chat.turnsBefore(turn.id).at(-1);
  if (!previous?.briefing) return false;
  if (kind === 'time') return mayFollowOn;
  const ending = answerOf(previous)
    .slice(-200)
    .split(/\n\s*\n/)
    .slice(-2)
    .join('\n');
  const lastQuestion = ending
    .match(/[^。！!.?？\n]*[?？]|(?:请告诉我|请提供|请问|please (?:tell|give|provide|confirm))[^。.\n]*/gi)
    ?.at(-1);
  const isCourtesy =
    /还有(?:什么|其他|别的)|有什么(?:可以|能|需要)|anything else|how (?:can|may) i (?:help|assist)|what can i (?:do|help)/i;
  if (!lastQuestion || isCourtesy.test(lastQuestion)) return false;
  // One bare word may be the title, name or column that was asked for.
  return mayFollowOn || ['thanks', 'greeting', 'status', 'help'].includes(kind);
}

async function listFor(kind: Reflex['kind'], client: EngineClient, language: Language): Promise<string> {
  const colon = language === 'zh' ? '：' : ': ';
  const bullets = (lines: string[]) => `\n\n${lines.map((line) => `- ${line}`).join('\n')}`;
  if (kind === 'status') {
    const { components } = await client.handle('engine.status', {});
    return bullets(
      components.map(({ name, state, detail }) => `${STATE_MARKS[state]} ${name[language]}${colon}${detail[language]}`),
    );
  }
  if (kind !== 'help') return '';
  const { commands } = await client.handle('chat.slashCommands', {});
  const usages = commands.map(({ usage, about }) => `\`${usage[language]}\` ${about[language]}`);
  return `${bullets(EXAMPLES[language])}\n\n${language === 'zh' ? '也可以用命令：' : 'There are commands too:'}${bullets(usages)}`;
}

/** What reflexes need to know of a persona: its name, its line about itself, and the replies that were written for it. */
interface Characters {
  character(
    personaId: string,
    language: Language,
  ): { name: string; about: string; replies: Record<string, string | string[]> };
}

/** Answers small talk, the clock and plain sums with no model. */
export function createReflexes(
  host: Host,
  { personas, client }: { personas: Characters; client: () => EngineClient },
): Feature {
  return {
    async answer(turn) {
      const { reflexes, userName } = host.settings.current;
      if (!reflexes || turn.options.skipReflexes || turn.attachments.length > 0 || turn.plan.isFiction) return false;
      const character = (language: Language) => personas.character(turn.chat.personaId, language);
      const reflex = reflexIn(turn.text, () => character(turn.language).name);
      if (!reflex || belongsToModel(turn, reflex)) return false;

      const language = /\p{sc=Han}/u.test(turn.text) ? 'zh' : turn.language;
      const { name, about, replies } = character(language);
      const { kind, sum = '' } = reflex;
      const wording =
        kind === 'arithmetic' && !sum
          ? DIVISION_BY_ZERO[language]
          : wordingFor(kind, replies[kind], language, turn.chat.turns.length - 1);
      const values = { name, about, sum, user: userName.trim(), ...clockOf(new Date(), language) };
      turn.reply(fillIn(wording, values) + (await listFor(kind, client(), language)), 'reflex');
      return true;
    },

    /** The model does not see instant replies, and 「再乘以 2」 means nothing without the one before it. */
    prepare(turn) {
      const previous = turn.chat.turnsBefore(turn.id).at(-1);
      if (!previous?.steps.some((step) => step.type === 'assistant' && step.source === 'reflex')) return;
      // An instant reply to words that match no phrase came from a memory.
      const reflex = reflexIn(previous.text, () => personas.character(turn.chat.personaId, turn.language).name);
      if (reflex && !WITH_CONTENT.includes(reflex.kind)) return;
      const text = `Just before this, the user asked: ${clip(previous.text, 120)}\nYou answered: ${clip(answerOf(previous), 300)}`;
      turn.notes.push({ kind: 'instant', label: { zh: '上一条即时回复', en: 'The last instant reply' }, text });
    },
  };
}
