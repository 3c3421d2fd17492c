/** Saves a reply as a Word file or a PDF at the user's click. It is checkpointed and audited as a call would be. */
import { existsSync } from 'node:fs';
import { answerOf, type CommandInput, type Host, KohanaError, type Safety, writeAtomically } from '@kohana/core';
import { createDocument } from '@kohana/documents';

const LONGEST_NAME = 24;

export async function saveReply(
  host: Host,
  safety: Safety,
  { chatId, turnId, format }: CommandInput<'office.saveReply'>,
) {
  const chat = host.chats.get(chatId);
  const answer = answerOf(chat.turn(turnId));
  if (!answer.trim())
    throw new KohanaError('NOT_FOUND', { zh: '这一轮没有可以保存的回复。', en: 'That turn has no reply to save.' });
  const title = /^#+ (.+)/m.exec(answer)?.[1] ?? answer.trim().split(/[\n。！？]/)[0] ?? '';
  const words = title.replace(/[^\p{L}\p{N}]+/gu, ' ').trim();
  const stem = [...words].slice(0, LONGEST_NAME).join('').trim() || { zh: '回复', en: 'reply' }[host.language];
  const { bytes, caveats } = await createDocument(`${stem}.${format}`, answer);
  const guard = await safety.guardFor(chat);
  const pathOf = (copy: number) =>
    guard.resolve(`${stem}${copy > 1 ? ` (${copy})` : ''}.${format}`, 'write', { exact: true });
  let path = await pathOf(1);
  for (let copy = 2; existsSync(path); copy++) path = await pathOf(copy);
  await safety.changeForUser(chat, turnId, [path], async () => writeAtomically(path, bytes));
  for (const caveat of caveats) chat.showCard(turnId, 'notice', caveat, { tone: 'warning' });
  return { path: guard.display(path) };
}
