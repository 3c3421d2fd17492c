/**
 * What code knows about a message before the model reads it: lists the workspace, ranks its files by the words that
 * their names and texts share with the message and by meaning, and finds the files of the turn before.
 */
import { readdir } from 'node:fs/promises';
import { join, parse, resolve } from 'node:path';
import { DOCUMENT_EXTENSIONS } from '../base/text/binary-names.ts';
import { foldText } from '../base/text/fold.ts';
import { byName } from '../base/text/name-order.ts';
import { holdsTerm, keyTerms } from '../base/text/passages.ts';
import { serialFit } from '../base/text/serials.ts';
import type { EngineParts } from '../contracts/parts.ts';
import type { Facts, FileFact } from '../contracts/step.ts';
import type { PathGuard } from '../contracts/tool.ts';
import type { ActiveTurn } from '../contracts/turn.ts';
import type { Turn } from '../protocol/index.ts';
import { nearnessOf } from './nearness.ts';

const MOST_FILES = 20_000;
const WALK_MILLISECONDS = 1000;
const SEARCH_MILLISECONDS = 1000;
const MOST_SEARCHED = 500;
const MOST_TERMS = 120;
/** These are opened however long it takes, so that in a small folder the outcome does not depend on the machine. */
const FEWEST_SEARCHED = 8;
const SEARCHED = new RegExp(`\\.(?:${DOCUMENT_EXTENSIONS})$`, 'i');
const NAME_WEIGHT = 3;
/** A first heading, or a sheet's name and header, tells what a file is, where it is called Doc4 or Book3. */
const TITLE = /(?<=^# ).*|(?<=^\[Sheet: ).*\n.*/m;
const TITLE_WEIGHT = 2;
const CHARACTER_WEIGHT = 0.8;
const SERIAL_WEIGHT = 2;
const MOST_LIKELY = 3;

/** Breadth first, so that what the bounds leave out is what lies deepest. Links are not followed. */
async function listFiles({ workspace, allows }: PathGuard): Promise<string[]> {
  const files: string[] = [];
  const folders = [''];
  const deadline = Date.now() + WALK_MILLISECONDS;
  for (const folder of folders) {
    if (files.length >= MOST_FILES || Date.now() > deadline) break;
    for (const entry of await readdir(join(workspace, folder), { withFileTypes: true }).catch(() => [])) {
      const path = folder + entry.name;
      if (/^(?:\.|~\$|node_modules$)/.test(entry.name) || !allows(join(workspace, path), 'read')) continue;
      if (entry.isDirectory()) folders.push(`${path}/`);
      else if (entry.isFile()) files.push(path);
    }
  }
  return files;
}

function namedShare(path: string, message: string): number {
  const { name, base } = parse(foldText(path));
  const terms = keyTerms(name);
  if (message.includes(base)) return 1;
  return terms.filter((term) => holdsTerm(message, term)).length / Math.max(1, terms.length);
}

/** The answer to Kohana's question goes on from the turn before that. */
const onlyAsked = ({ steps, changes }: Turn) =>
  changes.length === 0 && steps.some((step) => step.type === 'card' && step.kind === 'choice');

function lastTurnOf(turns: Turn[], paths: Set<string>): Facts['last'] {
  const turn = turns.findLast((one) => one.briefing && one.outcome && !onlyAsked(one));
  if (!turn) return undefined;
  const calls = turn.steps.flatMap((step) => (step.type === 'assistant' ? step.calls : []));
  const changed = turn.undone ? [] : turn.changes.map(({ path }) => path).filter((path) => paths.has(path));
  const read = calls.map(({ arguments: { path } }) => String(path)).filter((path) => paths.has(path));
  return { turn, request: turn.briefing?.text ?? turn.text, files: [...new Set(changed.length > 0 ? changed : read)] };
}

/** A workspace's files and their texts, each read at most once. */
export class Workspace {
  private readonly texts = new Map<string, Promise<string>>();

  constructor(
    readonly guard: PathGuard,
    private readonly parts: Pick<EngineParts, 'readDocument' | 'isQuickToRead' | 'embedder'>,
  ) {}

  /** Empty for a file that is large or cannot be read: a `read` of it says why. */
  textOf(path: string): Promise<string> {
    const load = async () => {
      const real = resolve(this.guard.workspace, path);
      return (await this.parts.isQuickToRead(real)) ? (await this.parts.readDocument(real)).text : '';
    };
    const text = this.texts.get(path) ?? load().catch(() => '');
    this.texts.set(path, text);
    return text;
  }

  async factsFor(request: string, { chat: { turns }, signal }: ActiveTurn): Promise<Facts> {
    const message = foldText(request);
    const terms = keyTerms(request).slice(0, MOST_TERMS);
    const telling = terms.join('');
    const listed = (await listFiles(this.guard))
      .map((path) => ({ path, named: namedShare(path, message), name: foldText(path), title: '', text: '' }))
      .sort((a, b) => b.named - a.named);
    const deadline = Date.now() + SEARCH_MILLISECONDS;
    const searched = listed.filter(({ path }) => SEARCHED.test(path)).slice(0, MOST_SEARCHED);
    for (const [at, file] of searched.entries())
      if (at < FEWEST_SEARCHED || Date.now() < deadline) {
        const text = await this.textOf(file.path);
        file.text = foldText(text.replace(/^\[(?:Sheet:|Page|Slide)/gm, ''));
        file.title = foldText(TITLE.exec(text.slice(0, 200))?.[0] ?? '');
      }

    const files = listed.map(({ path, named }): FileFact => ({ path, named, words: named * NAME_WEIGHT, score: 0 }));
    for (const term of terms) {
      const weights = listed.map(({ name, title, text }) => {
        if (holdsTerm(name, term)) return NAME_WEIGHT;
        return holdsTerm(title, term) ? TITLE_WEIGHT : Number(holdsTerm(text, term));
      });
      const holders = weights.filter(Boolean).length;
      // One character is in most texts by chance.
      const rarity = (term.length > 1 ? 1 : 0.3) / Math.sqrt(Math.max(1, holders));
      for (const [index, file] of files.entries()) file.words += (weights[index] ?? 0) * rarity;
    }
    // Chinese shortens and swaps its words (寿宴 for 过寿), so a name's single characters count a little.
    for (const file of files) {
      const shared = new Set(
        parse(file.path)
          .name.match(/\p{sc=Han}/gu)
          ?.filter((character) => telling.includes(character)),
      );
      file.words += shared.size * CHARACTER_WEIGHT;
      // 10月 is 十月.
      if (file.named < 1 && serialFit(file.path, request) === 'same') file.words += SERIAL_WEIGHT;
    }
    files.sort((a, b) => b.words - a.words);
    const starts = files
      .slice(0, MOST_SEARCHED)
      .map(async ({ path }) => ({ path, text: (await this.texts.get(path)) ?? '' }));
    const nearness = await nearnessOf(request, await Promise.all(starts), this.parts.embedder, signal);
    for (const [at, file] of files.entries()) file.score = file.words + (nearness[at] ?? 0);
    files.sort((a, b) => b.score - a.score || byName(a.path, b.path));
    const least = Math.max(1.5, (files[0]?.score ?? 0) * 0.6);
    const likely = files.slice(0, MOST_LIKELY).filter(({ score }) => score >= least);
    return { files, likely, last: lastTurnOf(turns, new Set(files.map(({ path }) => path))) };
  }
}
