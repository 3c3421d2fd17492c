// Checks the quotations in a reply against the manuscript.

import type { ActiveTurn, Language, Quotation } from '@kohana/core';
import { lengthOf } from './length.ts';
import { type Book, holdsWords } from './manuscript/book.ts';

const QUOTED = /“([^“”\n]+)”|「([^「」\n]+)」|"([^"\n]+)"|^> ?(.+)$/gm;
const NOT_IN_TEXT = { zh: '（书稿里没有这句）', en: ' [not in the manuscript]' };

/** Logs a reply with each quotation looked up in the book. `pasted` is text that the author sent, which may be quoted too. */
export function replyWithQuotations(
  turn: ActiveTurn,
  book: Book,
  reply: string,
  pasted: string,
  language: Language,
): void {
  const quotations = new Map<string, Quotation>();
  const marked = reply.replace(QUOTED, (whole, ...groups: unknown[]) => {
    const text = String(groups.find((group) => typeof group === 'string'));
    // Shorter ones are names and terms.
    if (lengthOf(text) < (/\p{sc=Han}/u.test(text) ? 6 : 4) || holdsWords(pasted, text)) return whole;
    const places = text
      .split(/…+|\.{3,}/)
      .filter((piece) => /\p{L}/u.test(piece))
      .map((piece) => book.find(piece)[0]);
    const [first] = places;
    const chapter = first && places.every(Boolean) ? book.titleAt(first.start) : null;
    quotations.set(text, { text, chapter });
    return chapter ? whole : whole + NOT_IN_TEXT[language];
  });
  turn.reply(marked, 'model');
  if (!quotations.size) return;
  const checked = [...quotations.values()];
  const list = (missing: string) =>
    checked.map(({ text, chapter }) => `\n- “${text}” — ${chapter ?? missing}`).join('');
  const text = { zh: `引文核对：${list('没有找到')}`, en: `Quotations checked:${list('not found')}` };
  turn.chat.showCard(turn.id, 'quotations', text, { quotations: checked });
}
