// Gives the model the user's standing notes on the folders that it works in.

import { readdir, readFile, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import {
  type ActiveTurn,
  estimateTokens,
  FOLDER_NOTE,
  headWithin,
  isWithin,
  MAX_EDITABLE_BYTES,
  type Note,
  notesInHistory,
  type PathGuard,
} from '@kohana/core';
import { decodeIfPossible } from '@kohana/core/encoding';
import { isHidden } from './listing.ts';

const KIND = 'folder-note';
const NOTE_TOKENS = 600;
const ALL_NOTES_TOKENS = 1200;
const MOST_FOLDERS = 30;
const TURNS_LOOKED_BACK = 3;

function mentions(text: string, name: string): boolean {
  for (let at = text.indexOf(name); at >= 0; at = text.indexOf(name, at + 1)) {
    const continuesWord = (outer: string, inner: string) => /\w/.test(outer) && /\w/.test(inner);
    const isInside =
      continuesWord(text.charAt(at - 1), name.charAt(0)) ||
      continuesWord(text.charAt(at + name.length), name.slice(-1));
    if (!isInside) return true;
  }
  return false;
}

/** The workspace, the folders that the message names, and those that the last few turns worked in. */
async function foldersInPlay({ text, chat }: ActiveTurn, workspace: string): Promise<Set<string>> {
  const said = text.slice(0, 4000).normalize('NFC').toLowerCase();
  const folders = new Set([workspace]);
  for (const folder of folders)
    for (const entry of await readdir(folder, { withFileTypes: true }).catch(() => [])) {
      if (!entry.isDirectory() || isHidden(entry.name) || folders.size >= MOST_FOLDERS) continue;
      if (mentions(said, entry.name.normalize('NFC').toLowerCase())) folders.add(join(folder, entry.name));
    }
  const steps = chat.turns.slice(-1 - TURNS_LOOKED_BACK).flatMap((turn) => turn.steps);
  for (const touched of steps.flatMap((step) => (step.type === 'result' && step.touched) || []).slice(-MOST_FOLDERS))
    for (let path = touched; path !== workspace && isWithin(workspace, path); path = dirname(path)) folders.add(path);
  return folders;
}

/** Empty where there is no note, or none that the policy lets be read. */
async function instructionsAt(source: string, guard: PathGuard): Promise<string> {
  const stats = await stat(source).catch(() => undefined);
  if (!stats?.isFile() || stats.size > MAX_EDITABLE_BYTES) return '';
  const bytes = await guard
    .resolve(source, 'read')
    .then((path) => readFile(path))
    .catch(() => undefined);
  return (bytes && decodeIfPossible(bytes))?.text.trim() ?? '';
}

function wording(shown: string, instructions: string, budget: number): string {
  const folder = dirname(shown) === '.' ? 'the workspace' : `the folder ${dirname(shown)}`;
  if (!instructions) return `The earlier standing instructions for ${folder} no longer apply.`;
  const head = headWithin(instructions, budget, estimateTokens);
  const rest = head.length < instructions.length ? `\n[Cut short. The rest is in ${shown}.]` : '';
  return `The user's standing instructions for work in ${folder}, as they are now:\n${head}${rest}`;
}

/** Sends each folder's note once: again only when it has changed, or compaction has taken it from the model. */
export async function addFolderNotes(turn: ActiveTurn, guard: PathGuard): Promise<void> {
  const held = new Map<string, Note>();
  for (const note of notesInHistory(turn.chat.turns))
    if (note.kind === KIND && note.source) held.set(note.source, note);
  const inPlay = [...(await foldersInPlay(turn, guard.workspace))].map((folder) => join(folder, FOLDER_NOTE));
  let left = ALL_NOTES_TOKENS;
  for (const source of new Set([...inPlay, ...held.keys()])) {
    const instructions = isWithin(guard.workspace, source) ? await instructionsAt(source, guard) : '';
    // The Run button sends the instructions as the message itself.
    const isTheMessage = instructions !== '' && turn.text.endsWith(`\n${instructions}`);
    if (isTheMessage || (!instructions && !held.has(source))) continue;
    const shown = guard.display(source);
    const earlier = held.get(source)?.text;
    if (earlier === wording(shown, instructions, NOTE_TOKENS)) continue;
    const budget = Math.min(NOTE_TOKENS, left, Math.floor((await turn.room()) / 2));
    const text = wording(shown, instructions, budget);
    if (budget < 20 || text === earlier) continue;
    turn.notes.push({ kind: KIND, label: { zh: `笺 · ${shown}`, en: `Folder note · ${shown}` }, text, source });
    left -= estimateTokens(text);
  }
}
