// What the engine itself adds to a message before the model sees it: the date, which changes the user has undone, and a long
// paste turned into an attachment.

import { clip } from '../base/text/clip.ts';
import { cutMiddle } from '../base/text/tokens.ts';
import { notesInHistory } from '../context/history.ts';
import type { ChatModel } from '../contracts/model.ts';
import type { Turn } from '../protocol/index.ts';
import type { RunningTurn } from './running-turn.ts';

/** What is kept in the message of a paste that became an attachment: the request is at its start or its end. */
const PASTE_REMNANT_TOKENS = 300;
const MOST_UNDOS = { turns: 5, paths: 8 };
const AFTER_UNDO = { created: 'is gone', modified: 'is as it was before', deleted: 'is back' };
const AFTER_REDO = { created: 'is back', modified: 'is changed again', deleted: 'is gone again' };

/** Sent once a day. */
export function noteDate(turn: RunningTurn): void {
  const now = new Date();
  const text = `Today is ${now.toLocaleDateString('en-US', { weekday: 'long' })}, ${now.toLocaleDateString('sv')}.`;
  if (notesInHistory(turn.chat.turns).findLast(({ kind }) => kind === 'date')?.text === text) return;
  turn.notes.push({ kind: 'date', label: { zh: '日期', en: 'Date' }, text });
}

function undoText({ text, changes, undone }: Turn): string {
  const states = changes
    .slice(0, MOST_UNDOS.paths)
    .map(({ path, kind }) => `${path} ${(undone ? AFTER_UNDO : AFTER_REDO)[kind]}`);
  if (changes.length > states.length) states.push(`and ${changes.length - states.length} more`);
  return `The user ${undone ? 'undid' : 'redid'} the changes made for "${clip(text, 40)}": ${states.join('; ')}.`;
}

/** History still shows the calls of an undone turn as done, so each Undo and Redo is said once. */
export function noteUndos(turn: RunningTurn): void {
  const { turns } = turn.chat;
  if (!turns.some(({ changes }) => changes.length > 0)) return;
  const toldUndone = new Set<string | undefined>();
  for (const { kind, source } of turns.flatMap(({ briefing }) => briefing?.notes ?? [])) {
    if (kind === 'undone') toldUndone.add(source);
    if (kind === 'redone') toldUndone.delete(source);
  }
  const untold = turns
    .filter(({ id, undone, changes }) => changes.length > 0 && undone !== toldUndone.has(id))
    .slice(-MOST_UNDOS.turns);
  // Turns are undone from the last and redone from the first, so the last word on a file is how it is now.
  for (const one of [...untold.filter(({ undone }) => undone).reverse(), ...untold.filter(({ undone }) => !undone)]) {
    const label = one.undone
      ? { zh: '已撤销的改动', en: 'Undone changes' }
      : { zh: '已重做的改动', en: 'Redone changes' };
    turn.notes.push({ kind: one.undone ? 'undone' : 'redone', label, text: undoText(one), source: one.id });
  }
}

/** A message too long for the window is handled as an attached document, which is worked through in sections. */
export async function attachLongPaste(turn: RunningTurn, model: ChatModel): Promise<void> {
  if (turn.text.length < 4 * PASTE_REMNANT_TOKENS || (await turn.room()) > 0) return;
  const name = turn.language === 'zh' ? '粘贴的文字.txt' : 'pasted text.txt';
  turn.attachments = [...turn.attachments, turn.parts.host.attachments.add(name, Buffer.from(turn.text))];
  turn.text = cutMiddle(turn.text, PASTE_REMNANT_TOKENS, (text) => model.countTokens(text));
}
