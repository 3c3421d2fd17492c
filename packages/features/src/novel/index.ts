// The novel feature. In a novel mode it sorts each message into a question, a draft, a review or other work, and
// answers all but the last from the manuscript.

import {
  type ActiveTurn,
  cutMiddle,
  type Feature,
  filesNamedIn,
  type Host,
  instructionOf,
  isImageName,
  NOVEL_MODES,
  type NovelMode,
  notesInHistory,
  type ReadDocument,
  skillOf,
  verbatim,
} from '@kohana/core';
import type { Indexer } from '../search/index.ts';
import { discardDraft, draftAcceptor, editDraft, lastDraft } from './accept.ts';
import { buildBible } from './bible/build.ts';
import { bibleOf } from './bible/files.ts';
import { novelCommand, type Parts, pressButton, previewRenaming } from './command.ts';
import { writeDraft } from './draft.ts';
import { wantedLengthOf } from './length.ts';
import { answerFact, answerWhere } from './lookup.ts';
import { BookCache } from './manuscript/cache.ts';
import { BookSearch } from './manuscript/search.ts';
import { WordLog } from './manuscript/word-log.ts';
import { render, sceneMaterial } from './material.ts';
import { Manuscripts } from './open-manuscript.ts';
import { askForIntent, exactIntentOf, type Intent, jobOf } from './request.ts';
import { discuss, recall, review } from './review.ts';
import { applyTuning, tuningOf } from './tuning.ts';

/** Notes stay in the history, so a turn with tools gets less of the book than a draft does. */
const NOTE_TOKENS = 2000;
/** An endpoint takes one temperature for a whole reply, calls included. */
const TOOL_WORK_TEMPERATURE = 0.2;

const JOBS: Record<NovelMode, string> = {
  continue:
    'Continue the story from where it stops, in the same voice and language. Write only new story text, with no recap.',
  detailed: 'Expand the passage with setting, action and the senses, in the same voice and language. Keep its events.',
  review:
    'Check the story for contradictions in people, timeline and rules, and for loose threads. Quote the text for each finding.',
  recall:
    "Restore each character's line so far, and list the foreshadowing, open and closed. Use only what the story says.",
};

/** A small model follows the newest message, so the job rides with each one; leaving the mode is said once. */
function noteJob(turn: ActiveTurn, mode: NovelMode | null): void {
  const last = notesInHistory(turn.chat.turns).findLast(({ kind }) => kind === 'novel-mode');
  if (mode ? skillOf(turn) : !last || last.source === 'off') return;
  const label = mode ? NOVEL_MODES[mode].name : { zh: '小说模式已关闭', en: 'Novel mode is off' };
  const text = mode ? JOBS[mode] : 'The work on the story is over. Answer as usual.';
  turn.notes.push({ kind: 'novel-mode', label, text, source: mode ?? 'off' });
}

/** The history has the draft as the model wrote it, so the author's version of it is sent, once. */
function noteEditedDraft(turn: ActiveTurn): void {
  const { draft } = lastDraft(turn.chat.turns) ?? {};
  if (!draft?.edited || draft.status === 'discarded') return;
  const text = `The author has edited the last draft. Use this text, not yours:\n${draft.text}`;
  if (notesInHistory(turn.chat.turns).some((note) => note.text === text)) return;
  turn.notes.push({ kind: 'edited-draft', label: { zh: '修改后的草稿', en: 'The draft as edited' }, text });
}

const hasOpenDraft = ({ chat }: ActiveTurn) => lastDraft(chat.turns)?.draft.status === 'open';

/** 「好的」 after a draft may be thanks or may accept it, and only the author can say which. */
function askAboutDraft(turn: ActiveTurn): true {
  const question = {
    zh: '草稿还没有写进书稿。回复「采纳」就写进去，「继续」接着写，「放弃」就不要了。',
    en: 'The draft is not in the manuscript yet. Reply “accept” to add it, “go on” for more, or “discard”.',
  };
  turn.reply(question[turn.language], 'code');
  return true;
}

export function createNovel(
  host: Host,
  { indexer, safety, readDocument }: { indexer: Indexer; safety: Parts['safety']; readDocument: ReadDocument },
): Feature {
  const manuscripts = new Manuscripts(safety, new BookCache(readDocument), new WordLog(host));
  const accept = draftAcceptor(host, safety, manuscripts);
  const parts = { host, safety, manuscripts, accept };
  const intents = new WeakMap<ActiveTurn, Intent>();

  const openStory = async (turn: ActiveTurn) => {
    const opened = await manuscripts.open(turn);
    if (!opened) return undefined;
    const search = new BookSearch(indexer, opened.book);
    search.indexLater();
    return { ...opened, search, bible: await bibleOf(opened.book, opened.guard) };
  };

  async function intentIn(turn: ActiveTurn, mode: NovelMode): Promise<Intent> {
    const { paths, unknown } = await filesNamedIn(instructionOf(turn.text), await safety.guardFor(turn.chat));
    // A skill brings its own job, whatever the mode, and a file that is not there is to be made.
    if (skillOf(turn) || unknown.length > 0) return { kind: 'other' };
    const exact = exactIntentOf(turn.text, mode);
    if (exact) return exact.kind === 'thanks' ? { kind: 'other' } : exact;
    // Text after `/novel MODE` is for that mode; all that is open is what becomes of a draft.
    const isCommanded = /^\s*[/／]/.test(turn.chat.turn(turn.id).text);
    if (!turn.text.trim() || (isCommanded && !hasOpenDraft(turn))) return jobOf(mode);
    const intent = await askForIntent(turn, turn.text, mode);
    if (isCommanded) return intent.kind === 'draft' ? intent : jobOf(mode);
    if (intent.kind === 'thanks') return hasOpenDraft(turn) ? intent : { kind: 'other' };
    const isOfBookAlone = ['fact', 'where', 'rename'].includes(intent.kind);
    const lacksBook = intent.kind === 'rename' && !turn.chat.meta.novel?.manuscript;
    return (isOfBookAlone && paths.length > 0) || lacksBook ? { kind: 'other' } : intent;
  }

  return {
    slashCommands: [novelCommand(parts)],

    tune: (plan, chat) => applyTuning(plan, chat.meta.novel),

    async answer(turn) {
      const mode = turn.chat.meta.novel?.mode;
      if (mode && !turn.attachments.length && (await pressButton(parts, turn))) return true;
      const intent = mode && !turn.attachments.length ? exactIntentOf(turn.text, mode) : undefined;
      if (intent?.kind === 'thanks' && hasOpenDraft(turn)) return askAboutDraft(turn);
      if (intent?.kind !== 'where') return false;
      const story = await openStory(turn);
      return story ? answerWhere(turn, story, intent) : false;
    },

    async prepare(turn) {
      const state = turn.chat.meta.novel;
      if (!state) return;
      const { mode } = state;
      if (!mode) return noteJob(turn, mode);
      const intent = await intentIn(turn, mode);
      intents.set(turn, intent);
      if (intent.kind === 'thanks' || intent.kind === 'rename') return;
      // Characters, too, delete letters and send messages, so the reader is not asked about a story's directions.
      if (intent.kind !== 'other') turn.plan.way = 'loop';
      const { temperature } = tuningOf(state, mode);
      turn.plan.sampling.temperature =
        intent.kind === 'other' ? Math.min(temperature, TOOL_WORK_TEMPERATURE) : temperature;
      const story = await openStory(turn);
      if (!story || intent.kind === 'other') noteEditedDraft(turn);
      if (!story) return noteJob(turn, mode);
      const model = await turn.model();
      const allowance = {
        tokens: Math.min((await turn.room()) / 2, NOTE_TOKENS),
        count: (text: string) => model.countTokens(text),
      };
      if (intent.kind !== 'other') {
        // 「按 大纲.md 续写」: a draft has no tools to read it with.
        for (const path of (await filesNamedIn(instructionOf(turn.text), story.guard)).paths) {
          if (story.book.files.some((file) => file.path === path) || isImageName(path)) continue;
          const text = cutMiddle((await readDocument(path)).text, Math.floor(allowance.tokens), allowance.count);
          turn.notes.push({ kind: 'attachment', label: verbatim(story.guard.display(path)), text, source: path });
        }
        return;
      }
      const where = `The user is working on the manuscript ${story.guard.display(story.book.path)}.`;
      turn.notes.push({ kind: 'novel', label: { zh: '书稿', en: 'Manuscript' }, text: where });
      for (const part of sceneMaterial(story, turn.text, allowance))
        turn.notes.push({ kind: 'novel', label: part.label, text: render([part], 'en') });
    },

    async respond(turn) {
      const mode = turn.chat.meta.novel?.mode;
      const intent = intents.get(turn);
      if (!mode || !intent || intent.kind === 'other') return false;
      if (intent.kind === 'thanks') return askAboutDraft(turn);
      if (intent.kind === 'rename') return previewRenaming(parts, turn, intent);
      if (turn.notes.some(({ kind }) => kind === 'long-document')) return false;
      const story = await openStory(turn);
      // With no manuscript the agent loop answers, tools and all, unless a length takes several passes.
      if (intent.kind === 'draft' && (story || wantedLengthOf(turn.text)))
        await writeDraft(turn, mode, intent.wish, story, (path) => story?.guard.display(path) ?? path);
      else if (!story) return false;
      else if (intent.kind === 'review') await review(turn, story);
      else if (intent.kind === 'recall') {
        await buildBible(turn, story.book, safety, story.guard, { quiet: true });
        await recall(turn, { book: story.book, bible: await bibleOf(story.book, story.guard) });
      } else if (intent.kind === 'discuss' || turn.attachments.length) await discuss(turn, story);
      else if (intent.kind !== 'where' || !(await answerWhere(turn, story, intent))) await answerFact(turn, story);
      return true;
    },

    commands: {
      'novel.accept': async ({ chatId, turnId, ...choice }) => ({
        path: await accept(host.chats.get(chatId), turnId, choice),
      }),
      'novel.edit'({ chatId, turnId, text }) {
        editDraft(host.chats.get(chatId), turnId, text);
        return {};
      },
      'novel.discard'({ chatId, turnId }) {
        discardDraft(host.chats.get(chatId), turnId);
        return {};
      },
    },
  };
}
