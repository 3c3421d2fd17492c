// The `/novel` command: switches modes, opens manuscripts, acts on the last draft, and hands chores on.

import {
  type ActiveTurn,
  clip,
  type Feature,
  foldText,
  type Host,
  KohanaError,
  type Language,
  type Localized,
  NOVEL_MODES,
  NovelMode,
  type NovelState,
  type PathGuard,
  type Safety,
  type SlashCommand,
} from '@kohana/core';
import { discardDraft, type draftAcceptor, lastDraft } from './accept.ts';
import { bibleProgressOf, buildBible } from './bible/build.ts';
import { biblePathOf, nameOf } from './bible/files.ts';
import { describeChapters } from './chores/counts.ts';
import { CHORES, isChore } from './chores/index.ts';
import type { Renaming } from './chores/rename.ts';
import type { Book } from './manuscript/book.ts';
import type { Manuscripts } from './open-manuscript.ts';
import { applyTuning, describeTuning, parseTuning, tuningOf } from './tuning.ts';

const WORDS = {
  continue: ['续写'],
  detailed: ['扩写'],
  review: ['审稿'],
  recall: ['回顾'],
  open: ['打开'],
  close: ['合上'],
  status: ['状态'],
  set: ['设置'],
  off: ['关闭', '退出'],
  accept: ['采纳', '接受'],
  replace: ['替换'],
  retry: ['重写', '重试'],
  discard: ['放弃', '丢弃'],
  chapters: ['章节', '目录'],
  words: ['字数'],
  mark: ['标记'],
  unmark: ['取消标记'],
  rename: ['改名'],
  confirm: ['确认'],
  split: ['拆分'],
  join: ['合并'],
  export: ['导出'],
};
type Word = keyof typeof WORDS;
/** These take nothing after them: `/novel 接受不了这个结局` must not write the draft into the book. */
const ALONE: Word[] = ['close', 'off', 'accept', 'replace', 'discard', 'chapters', 'words', 'confirm'];

/** How many chapters are listed when a book is opened. */
const OPENING_LIST = 20;

function usageIn(language: Language): string {
  const modes = NovelMode.options.map(
    (mode) => `- \`/novel ${mode}\` (${NOVEL_MODES[mode].name.zh}): ${NOVEL_MODES[mode].job[language]}`,
  );
  const others = {
    zh: [
      '`/novel open 文件或文件夹`: 打开书稿；`/novel close` 合上',
      '`/novel accept`、`retry`、`discard`: 采纳、重写或放弃草稿',
      '`/novel 章节`、`字数`: 各章和每天的字数',
      '`/novel 改名 旧名 新名`、`拆分 新一章的第一句`、`合并 第几章`、`导出 docx|epub`',
      '`/novel status`、`/novel set key=value`、`/novel off`',
    ],
    en: [
      '`/novel open FILE|FOLDER` opens a manuscript; `/novel close` closes it',
      '`/novel accept`, `retry` and `discard` act on the last draft',
      '`/novel chapters` and `words` count by chapter and by day',
      '`/novel rename OLD NEW`, `split FIRST SENTENCE`, `join CHAPTER`, `export docx|epub`',
      '`/novel status`, `/novel set key=value`, `/novel off`',
    ],
  };
  const opening = { zh: '用法（模式后面可以直接跟要说的话）：', en: 'Usage (text after a mode is sent in that mode):' };
  return [opening[language], '', ...modes, ...others[language].map((line) => `- ${line}`)].join('\n');
}

function parse(argument: string): { word?: Word; rest: string } {
  const start = foldText(argument.slice(0, 12));
  for (const [word, names] of Object.entries(WORDS) as [Word, string[]][]) {
    const name = [word, ...names].find(
      (one) => start.startsWith(one) && !(one === word && /^\w/.test(start.slice(one.length))),
    );
    if (!name) continue;
    const rest = argument
      .slice(name.length)
      .replace(/^[\s:：，,]+/, '')
      .trim();
    if (!ALONE.includes(word) || /^(草稿|书稿|小说模式|原文)?[吧\p{P}]*$/u.test(rest)) return { word, rest };
  }
  return { rest: argument };
}

function describeMode(mode: NovelMode): Localized {
  const { name, job } = NOVEL_MODES[mode];
  return { zh: `小说模式：${name.zh}（${mode}），${job.zh}。`, en: `Novel mode: ${mode}, to ${job.en}.` };
}

async function describeBook(book: Book, guard: PathGuard): Promise<Localized> {
  const { done, total } = await bibleProgressOf(book, guard);
  const [shown, bible] = [guard.display(book.path), guard.display(biblePathOf(book))];
  const size = book.text.length.toLocaleString('en');
  const { length } = book.chapters;
  const range = [...new Set([book.chapters[0]?.title, book.chapters.at(-1)?.title])].join(' … ');
  return {
    zh: `书稿：${shown}，${length} 章，${size} 个字符${range && `（${range}）`}。\n\n设定集：${done ? `${bible}，已涵盖 ${done}/${total} 章` : '还没有整理，可以用 `/novel recall` 开始'}。`,
    en: `Manuscript: ${shown}, ${length} ${length === 1 ? 'chapter' : 'chapters'}, ${size} characters${range && ` (${range})`}.\n\nStory bible: ${done ? `${bible}, covering ${done} of ${total} chapters` : 'not built yet; `/novel recall` builds it'}.`,
  };
}

export interface Parts {
  host: Host;
  safety: Safety & Pick<Feature, 'slashCommands'>;
  manuscripts: Manuscripts;
  accept: ReturnType<typeof draftAcceptor>;
}

async function run(
  { host, safety, manuscripts, accept }: Parts,
  turn: ActiveTurn,
  argument: string,
): Promise<{ forward: string } | undefined> {
  const { chat } = turn;
  const { word, rest } = parse(argument);
  // A command is English whoever types it, so only a Chinese one tells the language.
  const language = /^\P{L}*(novel\s*)?\p{sc=Han}/u.test(turn.text) ? 'zh' : host.language;
  const say = (...texts: Localized[]) => void turn.reply(texts.map((text) => text[language]).join('\n\n'), 'code');
  const usage = { zh: usageIn('zh'), en: usageIn('en') };
  const state: NovelState = chat.meta.novel ?? { mode: null };
  const change = (patch: Partial<NovelState>) => {
    chat.update({ novel: { ...state, ...chat.meta.novel, ...patch } });
    applyTuning(turn.plan, chat.meta.novel);
  };
  const occasion = { chat, id: turn.id, language };
  const isOff = { zh: '小说模式没有开启。', en: 'Novel mode is off.' };

  if (isChore(word)) {
    const opened = await manuscripts.open(occasion);
    if (!opened)
      return say({ zh: '请先用 `/novel open` 打开书稿。', en: 'Open a manuscript first, with `/novel open`.' });
    const reopen = async () => ((await manuscripts.open(occasion)) ?? opened).book;
    const job = { ...opened, turn, safety, words: manuscripts.words, language, argument: rest, reopen };
    return void turn.reply(await CHORES[word](job), 'code');
  }

  switch (word) {
    case undefined: {
      const typed = clip(rest, 20);
      if (/^(help|帮助|)$/i.test(typed)) return say(usage);
      return say({ zh: `/novel 没有“${typed}”这个用法。`, en: `/novel has no “${typed}”.` }, usage);
    }
    case 'off':
      change({ mode: null });
      return say({ zh: '小说模式已关闭。', en: 'Novel mode is off.' });
    case 'close':
      change({ manuscript: undefined });
      return say({ zh: '已合上书稿；文件没有改动。', en: 'The manuscript is closed; its files are unchanged.' });
    case 'status': {
      if (!state.mode) return say(isOff, usage);
      const tuning = `\`${describeTuning(tuningOf(state, state.mode))}\``;
      say(describeMode(state.mode), { zh: tuning, en: tuning });
      const opened = await manuscripts.open(occasion);
      return opened && say(await describeBook(opened.book, opened.guard));
    }
    case 'set': {
      if (!state.mode)
        return say(
          {
            zh: '请先选一个模式，再用 `/novel set key=value`。',
            en: 'Choose a mode first, then use `/novel set key=value`.',
          },
          usage,
        );
      try {
        const changes = /^(reset|默认|重置)$/i.test(rest)
          ? {}
          : { ...state.tuning?.[state.mode], ...parseTuning(rest, tuningOf(state, state.mode)) };
        change({ tuning: { ...state.tuning, [state.mode]: changes } });
        const tuning = describeTuning({ ...NOVEL_MODES[state.mode].tuning, ...changes });
        return say({ zh: `${NOVEL_MODES[state.mode].name.zh}：\`${tuning}\``, en: `${state.mode}: \`${tuning}\`` });
      } catch (error) {
        if (error instanceof KohanaError && error.code === 'USAGE') return say(error.localized);
        throw error;
      }
    }
    case 'open': {
      if (!rest) return say(usage);
      const { book, guard, skipped } = await manuscripts.choose(
        occasion,
        rest.replace(/^["'“「《](.*)["'”」》]$/, '$1').replaceAll('\\ ', ' '),
      );
      const mode = state.mode ?? 'continue';
      if (!chat.meta.title) chat.update({ title: nameOf(book) });
      const names = skipped.slice(0, 8).join(', ') + (skipped.length > 8 ? '…' : '');
      const leftOut = {
        zh: `看起来是笔记或副本，未计入：${names}`,
        en: `Left out as notes or copies: ${names}`,
      };
      const chapters = {
        zh: describeChapters(book, 'zh', OPENING_LIST),
        en: describeChapters(book, 'en', OPENING_LIST),
      };
      return say(await describeBook(book, guard), chapters, ...(names ? [leftOut] : []), describeMode(mode));
    }
    case 'accept':
    case 'replace':
    case 'retry':
    case 'discard': {
      const last = lastDraft(chat.turns);
      if (!last) return say({ zh: '这个对话里还没有草稿。', en: 'This chat has no draft yet.' });
      const { turnId, draft } = last;
      if (word === 'accept' || word === 'replace') {
        const path = await accept(chat, turnId, { replace: word === 'replace' });
        return say({ zh: `已写入 ${path}。`, en: `Written to ${path}.` });
      }
      discardDraft(chat, turnId);
      if (word === 'discard')
        return say({ zh: '草稿已放弃，书稿没有改动。', en: 'The draft is discarded; the manuscript is unchanged.' });
      change({ mode: draft.mode });
      return { forward: `${draft.request}\n${rest}`.trim() };
    }
    default: {
      change({ mode: word });
      if (rest || turn.attachments.length) return { forward: rest || NOVEL_MODES[word].name[language] };
      say(describeMode(word));
      const opened = word === 'recall' ? await manuscripts.open(occasion) : undefined;
      if (opened) await buildBible(turn, opened.book, safety, opened.guard);
      return undefined;
    }
  }
}

/** The words on a draft's buttons, typed alone. */
const BUTTONS: Record<string, Word | 'undo'> = {
  采纳: 'accept',
  采纳草稿: 'accept',
  accept: 'accept',
  替换原文: 'replace',
  'replace the original': 'replace',
  放弃: 'discard',
  discard: 'discard',
  撤销: 'undo',
  undo: 'undo',
};

/** Does what a button would, for a message that is only its label. Undo drops a draft that is not in the book yet. */
export async function pressButton(parts: Parts, turn: ActiveTurn): Promise<boolean> {
  const label = foldText(turn.text).replace(/^\s+|[\s。.!吧]+$/g, '');
  const button = Object.hasOwn(BUTTONS, label) && BUTTONS[label];
  if (!button) return false;
  const last = lastDraft(turn.chat.turns);
  const changedAt = turn.chat.turns.findLastIndex(({ changes, undone }) => changes.length > 0 && !undone);
  const isLatest = last?.draft.status === 'open' && turn.chat.turnsBefore(last.turnId).length > changedAt;
  if (button !== 'undo' || isLatest) await run(parts, turn, button === 'undo' ? 'discard' : button);
  else await parts.safety.slashCommands?.find(({ names }) => names.includes('undo'))?.run(turn, '');
  return true;
}

/** Changes nothing: `/novel confirm` does. */
export async function previewRenaming(parts: Parts, turn: ActiveTurn, { from, to }: Renaming): Promise<true> {
  await run(parts, turn, `rename ${from} → ${to}`);
  return true;
}

export function novelCommand(parts: Parts): SlashCommand {
  return {
    names: ['novel', '小说'],
    usage: {
      zh: '/novel 续写|扩写|审稿|回顾|open 书稿|status|set|off',
      en: '/novel continue|detailed|review|recall|open FILE|status|set|off',
    },
    about: { zh: '写长篇：续写、扩写、审稿、回顾', en: 'Work on a manuscript: continue, expand, review, recall' },
    run: (turn, argument) => run(parts, turn, argument),
  };
}
