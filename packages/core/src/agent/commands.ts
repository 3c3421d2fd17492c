// The protocol's commands that send, resend, continue and stop turns, warm the model, and save text that was not saved.

import { existsSync } from 'node:fs';
import { parse } from 'node:path';
import { KohanaError } from '../base/errors.ts';
import { writeAtomically } from '../base/files/atomic.ts';
import { newId } from '../base/ids.ts';
import { asWritableName } from '../base/text/binary-names.ts';
import { languageOf } from '../base/text/language.ts';
import { budgetOf } from '../context/budget.ts';
import { fixedPrompt, talkPrompt } from '../context/fixed-prompt.ts';
import type { CommandHandlers, SlashCommand } from '../contracts/feature.ts';
import type { EngineParts } from '../contracts/parts.ts';
import type { Chat } from '../home/chats/chat.ts';
import { type Attachment, canReinstate, cards, lastAnswered, type SendOptions, type Turn } from '../protocol/index.ts';
import { kindsOf } from '../understanding/kinds.ts';
import { requestOf } from '../understanding/questions.ts';
import { readingPrompt } from '../understanding/reading.ts';
import { wayOf } from '../understanding/understand.ts';
import { planFrom } from './running-turn.ts';
import type { TurnQueue } from './turn-queue.ts';

const GO_ON = {
  zh: '从刚才中断的地方接着写，不要重复。',
  en: 'Go on from exactly where you stopped, without repeating.',
};

/** The receipts of removed turns go with them, so the user is told what memory still holds from them. */
function showKeptMemories(chat: Chat, turnId: string, removed: Turn[]): void {
  const receipts = removed
    .flatMap(({ steps }) => steps)
    .flatMap((step) => (step.type === 'card' && step.kind === 'memory' ? [step] : []))
    .filter(({ data }) => cards.memory.safeParse(data).data?.undone === false);
  if (receipts.length === 0) return;
  const text = {
    zh: `被移除的几轮对记忆的改动仍然有效：${receipts.map(({ text }) => text.zh).join('；')}。可以在设置的“记忆”里修改。`,
    en: `What the removed turns did to memory still holds: ${receipts.map(({ text }) => text.en).join('; ')}. You can change it under Memory in the settings.`,
  };
  chat.showCard(turnId, 'notice', text, { tone: 'info' });
}

/** After a Regenerate that failed, the next message is about the answer that is still on the screen. */
function reinstateLastAnswer(chat: Chat): void {
  const last = chat.turns.at(-1);
  const [answered, ...later] = (last && lastAnswered(last)) ?? [];
  if (!last || answered?.text !== last.text || later.length > 0 || !canReinstate([answered])) return;
  chat.append({ type: 'version', turnId: last.id, versionId: answered.id });
}

/** The commands that start, stop and follow up on turns. */
export function turnCommands(
  parts: EngineParts,
  queue: TurnQueue,
  slashCommands: SlashCommand[],
  closing: AbortSignal,
): CommandHandlers {
  const { host, safety, models } = parts;

  function check(text: string, attachments: Attachment[]): void {
    if (closing.aborted) throw new KohanaError('CLOSING', { zh: 'Kohana 正在退出。', en: 'Kohana is closing.' });
    if (!text.trim() && attachments.length === 0) {
      throw new KohanaError('INVALID_INPUT', { zh: '消息是空的。', en: 'The message is empty.' });
    }
    const lost = attachments.find((attachment) => !existsSync(host.attachments.pathOf(attachment)));
    if (!lost) return;
    throw new KohanaError('NOT_FOUND', {
      zh: `找不到附件 ${lost.name}，请重新添加。`,
      en: `The attachment ${lost.name} is gone. Attach it again.`,
    });
  }

  function accept(chat: Chat, text: string, attachments: Attachment[], options: SendOptions, turnId = newId()) {
    check(text, attachments);
    chat.append({ type: 'user', turnId, text, attachments });
    queue.add(chat, turnId, options);
    return { turnId };
  }

  return {
    'chat.send': ({ chatId, text, attachments, options, turnId }) => {
      const chat = host.chats.get(chatId);
      if (turnId && chat.hasAccepted(turnId)) return { turnId };
      check(text, attachments);
      reinstateLastAnswer(chat);
      return accept(chat, text, attachments, options, turnId);
    },

    'chat.resend': async ({ chatId, turnId, text, newTurnId, options }) => {
      const chat = host.chats.get(chatId);
      if (newTurnId && chat.hasAccepted(newTurnId)) return { turnId: newTurnId };
      const turn = chat.turn(turnId);
      check(text ?? turn.text, turn.attachments);
      while (queue.isBusy(chatId)) await queue.stop(chatId);
      const later = chat.turns.slice(chat.turns.findLastIndex(({ id }) => id === turnId) + 1);
      chat.append({ type: 'rewind', turnId });
      const accepted = accept(chat, text ?? turn.text, turn.attachments, options, newTurnId);
      showKeptMemories(chat, accepted.turnId, later);
      return accepted;
    },

    'chat.useVersion': async ({ chatId, turnId, versionId }) => {
      const chat = host.chats.get(chatId);
      const version = chat.turn(turnId).versions?.find(([first]) => first?.id === versionId);
      if (!version || !canReinstate(version))
        throw new KohanaError('NOT_FOUND', { zh: '不能换回这个版本。', en: 'That version cannot be brought back.' });
      while (queue.isBusy(chatId)) await queue.stop(chatId);
      chat.append({ type: 'version', turnId, versionId });
      return {};
    },

    'chat.continue': ({ chatId }) => {
      const chat = host.chats.get(chatId);
      const language = languageOf(chat.turns.at(-1)?.text ?? '', host.language);
      return accept(chat, GO_ON[language], [], { skipReflexes: true, way: 'loop' });
    },

    'chat.stop': async ({ chatId, turnId, withdraw }) => {
      await queue.stop(chatId, turnId);
      for (const id of withdraw) {
        const chat = host.chats.get(chatId);
        const turn = chat.turns.findLast((one) => one.id === id);
        if (turn?.outcome === 'stopped' && turn.steps.length === 0 && !turn.versions)
          chat.append({ type: 'withdraw', turnId: id });
      }
      return {};
    },

    'chat.warm': async ({ chatId }) => {
      if (queue.isBusy()) return {};
      const chat = chatId ? host.chats.get(chatId) : undefined;
      const settings = host.settings.current;
      const model = await models.get({ modelId: chat?.meta.modelId });
      const isRead = wayOf(model.info, settings) === 'reader';
      const { system, tools } = (isRead ? talkPrompt : fixedPrompt)(
        parts,
        chat?.personaId ?? settings.personaId,
        model,
      );
      const plan = planFrom(settings, chat?.meta.thinking ?? false);
      if (chat) for (const feature of parts.features) feature.tune?.(plan, chat);
      const { window: context, maxOutput } = budgetOf(model, plan);
      if (isRead) {
        const reading = requestOf(readingPrompt(kindsOf(parts)), '');
        await model.warm?.({ ...reading, tools: [], context, maxOutput, purpose: 'side' }, closing);
        if (queue.isBusy()) return {};
      }
      await model.warm?.({ ...plan, system, tools, messages: [], context, maxOutput, purpose: 'chat' }, closing);
      return {};
    },

    'chat.slashCommands': () => ({
      commands: slashCommands.map(({ names, usage, about }) => ({ name: names[0] ?? '', usage, about })),
    }),

    'chat.saveUnsaved': async ({ chatId, turnId, cardId, path }) => {
      const chat = host.chats.get(chatId);
      const card = chat.cardData(turnId, cardId, 'unsaved');
      const guard = await safety.guardFor(chat);
      let target = await guard.resolve(asWritableName(path), 'write');
      const { dir, name, ext } = parse(target);
      for (let copy = 2; existsSync(target); copy++)
        target = await guard.resolve(`${dir}/${name} (${copy})${ext}`, 'write');
      const content = await parts.contentFor(target, card.content);
      await safety.changeForUser(chat, turnId, [target], async () => writeAtomically(target, content));
      const savedAs = guard.display(target);
      chat.showCard(
        turnId,
        'unsaved',
        { zh: `已保存为 ${savedAs}。`, en: `Saved as ${savedAs}.` },
        { ...card, savedAs },
        cardId,
      );
      return { path: savedAs };
    },
  };
}
