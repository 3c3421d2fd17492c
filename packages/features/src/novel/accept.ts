// A draft's card, and what the author does with it: editing, discarding, or writing it into the manuscript.

import { existsSync } from 'node:fs';
import {
  type CardData,
  type Chat,
  cards,
  clip,
  type Host,
  isWithin,
  KohanaError,
  type Localized,
  oneAtATime,
  type Safety,
  type Turn,
  writeAtomically,
} from '@kohana/core';
import { lengthOf } from './length.ts';
import { withDraft } from './manuscript/append.ts';
import type { Manuscripts, Occasion } from './open-manuscript.ts';

export type Draft = CardData<'draft'>;

/** A turn has one draft at most. */
const CARD_ID = 'draft';

function describe({ status, target, length, wanted, unit, loopCut, original }: Draft): Localized {
  if (status === 'accepted') return { zh: `草稿已写入 ${target}。`, en: `The draft was written to ${target}.` };
  if (status === 'discarded') return { zh: '草稿已放弃。', en: 'The draft was discarded.' };
  const isShort = wanted !== undefined && length < wanted * 0.8;
  const passage = original && clip(original.text, 24);
  return {
    zh: `草稿，${length} ${unit === 'words' ? '词' : '字'}${isShort ? `（没有写到 ${wanted}）` : ''}${loopCut ? '，重复的部分已删去' : ''}。/novel accept 接到 ${target} 末尾，${passage ? `/novel replace 替换「${passage}」，` : ''}/novel retry 重写，/novel discard 放弃。`,
    en: `Draft, ${length} ${unit}${isShort ? ` (short of ${wanted})` : ''}${loopCut ? ', with repeated text cut' : ''}. /novel accept adds it to ${target}, ${passage ? `/novel replace puts it in place of “${passage}”, ` : ''}/novel retry writes another, /novel discard drops it.`,
  };
}

export function showDraft(chat: Chat, turnId: string, draft: Draft): void {
  chat.showCard(turnId, 'draft', describe(draft), draft, CARD_ID);
}

export function lastDraft(turns: Turn[]): { turnId: string; draft: Draft } | undefined {
  for (const { id, steps } of turns.toReversed()) {
    const card = steps.find((step) => step.type === 'card' && step.kind === 'draft');
    if (card?.type === 'card') return { turnId: id, draft: cards.draft.parse(card.data) };
  }
  return undefined;
}

function unaccepted(chat: Chat, turnId: string): Draft {
  const draft = chat.cardData(turnId, CARD_ID, 'draft');
  if (draft.status !== 'accepted') return draft;
  throw new KohanaError('ALREADY_ACCEPTED', {
    zh: `这份草稿已经采纳过了。可以撤销或重做那一轮对 ${draft.target} 的改动。`,
    en: `This draft was accepted already. Its turn's change to ${draft.target} can be undone or redone.`,
  });
}

export function discardDraft(chat: Chat, turnId: string): void {
  showDraft(chat, turnId, { ...unaccepted(chat, turnId), status: 'discarded' });
}

export function editDraft(chat: Chat, turnId: string, text: string): void {
  const draft = unaccepted(chat, turnId);
  if (text !== draft.text) showDraft(chat, turnId, { ...draft, text, length: lengthOf(text), edited: true });
}

/** The file that a draft goes to. Where the one that it was written for has been renamed, it is that file now. */
async function targetOf(manuscripts: Manuscripts, occasion: Occasion, target: string, passage?: string) {
  const opened = await manuscripts.open(occasion);
  const { manuscript = '', formerPaths = [] } = occasion.chat.meta.novel ?? {};
  const isOfThisBook = [manuscript, ...formerPaths].some((path) => path === '.' || isWithin(path, target));
  if (!opened || !isOfThisBook) return target;
  const { files } = opened.book;
  const holders = passage ? files.filter(({ text }) => text.includes(passage)) : [];
  const file = holders.length === 1 ? holders[0] : files.at(-1);
  return file ? opened.guard.display(file.path) : target;
}

/** Writes drafts into manuscripts, one at a time, so that a double click adds the text once. */
export function draftAcceptor(host: Host, safety: Safety, manuscripts: Manuscripts) {
  const inTurn = oneAtATime();
  const accept = async (
    chat: Chat,
    turnId: string,
    { text, replace }: { text?: string; replace?: boolean },
  ): Promise<string> => {
    const draft = unaccepted(chat, turnId);
    const original = replace ? draft.original : undefined;
    if (replace && !original)
      throw new KohanaError('NOTHING_TO_REPLACE', {
        zh: '这份草稿没有可替换的原文，只能接在书稿末尾。',
        en: 'This draft has no original to replace. It can only be added to the end.',
      });
    const guard = await safety.guardFor(chat);
    let target = original?.path ?? draft.target;
    if (!draft.mayCreate && !existsSync(await guard.resolve(target, 'write', { exact: true })))
      target = await targetOf(manuscripts, { chat, id: turnId, language: host.language }, target, original?.text);
    const path = await guard.resolve(target, 'write', { exact: true });
    if (!existsSync(path) && !draft.mayCreate)
      throw new KohanaError('NOT_FOUND', {
        zh: `找不到 ${target}，它可能被移走或改了名。草稿还在，可以复制。`,
        en: `${target} is gone: it may have been moved or renamed. The draft is still here to copy.`,
      });
    const accepted = text ?? draft.text;
    await safety.changeForUser(chat, turnId, [path], async () => {
      const { bytes, upgraded } = await withDraft(path, accepted, original?.text);
      writeAtomically(path, bytes);
      const edited = draft.edited || accepted !== draft.text;
      showDraft(chat, turnId, {
        ...draft,
        text: accepted,
        length: lengthOf(accepted),
        edited,
        target,
        status: 'accepted',
      });
      if (!upgraded) return;
      const notice = {
        zh: `${target} 原来的编码存不下草稿里的字，已改存为 UTF-8。`,
        en: `${target} is now UTF-8, since its old encoding lacks some of the draft's characters.`,
      };
      chat.showCard(turnId, 'notice', notice, { tone: 'info' });
    });
    // Notes the day's words, and the file's new inode.
    await manuscripts.open({ chat, id: turnId, language: host.language }).catch(() => undefined);
    return target;
  };
  return (...given: Parameters<typeof accept>): Promise<string> => inTurn(() => accept(...given));
}
