import { notesInHistory } from '../context/history.ts';
import type { ChatModel } from '../model/contract.ts';
import { cutMiddle } from '../text/tokens.ts';
import type { RunningTurn } from './running-turn.ts';

/** What is kept in the message of a paste that became an attachment: the request is at its start or its end. */
const PASTE_REMNANT_TOKENS = 300;

/** Sent once a day, and again when compaction has taken it away. */
export function noteDate(turn: RunningTurn): void {
  const now = new Date();
  const text = `Today is ${now.toLocaleDateString('en-US', { weekday: 'long' })}, ${now.toLocaleDateString('sv')}.`;
  if (notesInHistory(turn.chat.turns).some((note) => note.kind === 'date' && note.text === text)) return;
  turn.notes.push({ kind: 'date', label: { zh: '日期', en: 'Date' }, text });
}

/** A message too long for the window is handled as an attached document, which is worked through in sections. */
export async function attachLongPaste(turn: RunningTurn, model: ChatModel): Promise<void> {
  if (turn.text.length < 4 * PASTE_REMNANT_TOKENS || (await turn.room()) > 0) return;
  const name = turn.language === 'zh' ? '粘贴的文字.txt' : 'pasted text.txt';
  turn.attachments = [...turn.attachments, turn.parts.host.attachments.add(name, Buffer.from(turn.text))];
  turn.text = cutMiddle(turn.text, PASTE_REMNANT_TOKENS, (text) => model.countTokens(text));
}
