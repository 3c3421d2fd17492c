import {
  type ActiveTurn,
  clip,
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
import type { Book } from './manuscript/book.ts';
import type { Shelf } from './manuscript/shelf.ts';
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
};
type Word = keyof typeof WORDS;
/** These take nothing after them: `/novel 接受不了这个结局` must not write the draft into the book. */
const ALONE: Word[] = ['close', 'off', 'accept', 'replace', 'discard'];

function usageIn(language: Language): string {
  const modes = NovelMode.options.map(
    (mode) => `- \`/novel ${mode}\` (${NOVEL_MODES[mode].name.zh}): ${NOVEL_MODES[mode].job[language]}`,
  );
  const others = {
    zh: [
      '`/novel open 文件或文件夹`: 打开书稿；`/novel close` 合上',
      '`/novel accept`、`retry`、`discard`: 采纳、重写或放弃草稿',
      '`/novel status`、`/novel set key=value`、`/novel off`',
    ],
    en: [
      '`/novel open FILE|FOLDER` opens a manuscript; `/novel close` closes it',
      '`/novel accept`, `retry` and `discard` act on the last draft',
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

interface Parts {
  host: Host;
  safety: Safety;
  shelf: Shelf;
  accept: ReturnType<typeof draftAcceptor>;
}

async function run(
  { host, safety, shelf, accept }: Parts,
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
    chat.update({ novel: { ...state, ...patch } });
    applyTuning(turn.plan, chat.meta.novel);
  };
  const open = async (path: string) => {
    const guard = await safety.guardFor(chat);
    return { guard, ...(await shelf.open(path, guard, language)) };
  };
  const isOff = { zh: '小说模式没有开启。', en: 'Novel mode is off.' };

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
      if (!state.manuscript) return undefined;
      const { book, guard } = await open(state.manuscript);
      return say(await describeBook(book, guard));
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
      const { book, guard, skipped } = await open(
        rest.replace(/^["'“「《](.*)["'”」》]$/, '$1').replaceAll('\\ ', ' '),
      );
      const mode = state.mode ?? 'continue';
      change({ mode, manuscript: guard.display(book.path) });
      if (!chat.meta.title) chat.update({ title: nameOf(book) });
      const names = skipped.slice(0, 8).join(', ') + (skipped.length > 8 ? '…' : '');
      const leftOut = {
        zh: `名字里没有章节序号，未计入：${names}`,
        en: `Left out, having no chapter number in the name: ${names}`,
      };
      return say(await describeBook(book, guard), ...(names ? [leftOut] : []), describeMode(mode));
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
      if (word !== 'recall' || !state.manuscript) return undefined;
      const { book, guard } = await open(state.manuscript);
      await buildBible(turn, book, safety, guard);
      return undefined;
    }
  }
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
