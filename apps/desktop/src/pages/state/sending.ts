import { type CommandInput, MAX_MESSAGE_CHARACTERS, type Turn } from '@kohana/core/protocol';
import { confirm, formatNumber, ProblemError, run, t } from '../kit/index.ts';
import { ensureChat, useChat } from './chat.ts';
import { changeDraft, draftOf, EMPTY_DRAFT, keepSending, putInField } from './drafts.ts';
import { focusComposer } from './shortcuts.ts';

const listeners = new Set<() => void>();

/** Hears of messages sent from this window, and not of those from a bridge or the terminal. */
export function onSend(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

function announce(): void {
  for (const listener of listeners) listener();
}

function tooLong(): ProblemError {
  const most = formatNumber(MAX_MESSAGE_CHARACTERS);
  return new ProblemError({
    code: 'TOO_LONG',
    message: {
      zh: `一条消息最多 ${most} 字。请把它存成文件，再作为附件发送。`,
      en: `A message takes ${most} characters at most. Save it as a file and attach that.`,
    },
  });
}

/** The field empties at once, and gets the message back if the engine did not take it. */
export async function sendDraft(): Promise<void> {
  let { chatId } = useChat.getState();
  const { text, attachments, turnId = crypto.randomUUID() } = draftOf(chatId);
  if (text.length > MAX_MESSAGE_CHARACTERS) throw tooLong();
  keepSending(turnId, { chatId, text, attachments });
  changeDraft(chatId, EMPTY_DRAFT);
  announce();
  try {
    if (!chatId) {
      chatId = await ensureChat();
      keepSending(turnId, { chatId, text, attachments });
      const typedMeanwhile = draftOf(null);
      changeDraft(null, EMPTY_DRAFT);
      changeDraft(chatId, {
        text: typedMeanwhile.text + draftOf(chatId).text,
        attachments: [...typedMeanwhile.attachments, ...draftOf(chatId).attachments],
      });
    }
    await run('chat.send', { chatId, text, attachments, turnId });
  } catch (error) {
    putInField(chatId, { text, attachments, turnId });
    throw error;
  } finally {
    keepSending(turnId, undefined);
  }
}

/** Asks first where more than this turn's reply would go. It resolves to whether the message was sent. */
export async function resend(
  chatId: string,
  turn: Turn,
  change: Pick<CommandInput<'chat.resend'>, 'text' | 'options'> = {},
) {
  const turns = useChat.getState().view?.turns ?? [];
  const taken = turns.slice(turns.findIndex(({ id }) => id === turn.id));
  const later = taken.length - 1;
  const warnings = [
    later > 0 &&
      t(
        `这之后的 ${later} 轮对话会从这里移除，留在旧版本里。`,
        later === 1 ? 'The turn after it will leave this chat.' : `The ${later} turns after it will leave this chat.`,
      ),
    taken.some(({ changes, undone }) => changes.length > 0 && !undone) &&
      t(
        '已经改动的文件会保持现状；想还原的话，请先点「撤销」。',
        'Files that were changed stay as they are; to put them back, press Undo first.',
      ),
  ].filter(Boolean);
  const question = { title: t('从这里重新发送？', 'Send again from here?'), action: t('重新发送', 'Send again') };
  if (warnings.length > 0 && !(await confirm({ ...question, body: warnings.join(t('', ' ')) }))) return false;
  await run('chat.resend', { chatId, turnId: turn.id, ...change });
  announce();
  focusComposer();
  return true;
}

export async function continueReply(chatId: string): Promise<void> {
  await run('chat.continue', { chatId });
  announce();
  focusComposer();
}

/** Stops the reply, or with `only`, one message that waits. Messages that had not begun go back into the field. */
export async function stop(chatId: string, only?: Turn): Promise<void> {
  const open = useChat.getState().view?.turns.filter((turn) => !turn.outcome) ?? [];
  const waiting = only ? [only] : open.slice(1);
  for (const { text, attachments } of waiting.toReversed()) putInField(chatId, { text, attachments });
  await run('chat.stop', { chatId, turnId: only?.id, withdraw: waiting.map(({ id }) => id) });
  focusComposer();
}
