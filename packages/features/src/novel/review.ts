// The replies that read the manuscript and do not add to it: reviews, recaps and opinions.

import {
  type ActiveTurn,
  type Allowance,
  allowanceOf,
  CHINESE_NUMBER,
  cutMiddle,
  KohanaError,
  type Language,
  languageOf,
  overlap,
  piecesWithin,
  verbatim,
  withGuidance,
} from '@kohana/core';
import { lengthOf } from './length.ts';
import type { Chapter } from './manuscript/chapters.ts';
import {
  attachedParts,
  biblePart,
  entriesForScene,
  entriesNamedIn,
  isOpenThread,
  lastExchange,
  type Part,
  partOf,
  passagesFor,
  passagesPart,
  render,
  type Story,
  sceneMaterial,
  showParts,
  tokensIn,
} from './material.ts';
import { freshProse } from './prose.ts';
import { replyWithQuotations } from './quotations.ts';

const WHOLE_BOOK =
  /全书|整本|全文|全部章节|每一?章|\b(whole|entire) (book|manuscript|novel|story)\b|\b(every|each|all) chapters?\b/i;
const RANGE = /[章回\d]\s*(到|至|-|–|~|to|through)\s*(第|chapter)/i;
/** 第二到四章 and "chapters 2-4", which name neither end in full. */
const SHORT_RANGE = new RegExp(
  `第\\s*(${CHINESE_NUMBER})\\s*[章回]?\\s*[到至–~～-]\\s*第?\\s*(${CHINESE_NUMBER})\\s*[章回]|chapters?\\s+(\\d+)\\s*(?:[–-]|to|through)\\s*(\\d+)`,
  'i',
);

const WORDS = {
  zh: {
    system: '你是小说作者的编辑。只根据给出的材料回答；引用原文时一字不改，放在引号里。材料里没有的，就说没有找到。',
    review:
      '对照设定集和前文，检查“待审”的文字：人物、时间线、设定有没有前后矛盾，有哪些线索还没收。最多列五条，每条先引用原句，再用一句话说明问题。没有问题就直说。',
    recall: '根据上面的材料，简要梳理相关人物的经历，以及还没回收的伏笔，并注明章节。',
    discuss: '根据上面的材料回答作者。',
    request: '作者的要求：',
  },
  en: {
    system:
      "You are a novelist's editor. Use only the material given. Quote the text exactly, in quotation marks. Where the material does not say, say that it was not found.",
    review:
      'Compare the text under review with the notes and passages before it. List up to five contradictions in people, timeline or rules, and threads left loose. For each, quote the sentence, then say in one sentence what is wrong. If there are none, say so.',
    recall:
      'From the material above, briefly tell what has happened to the characters concerned and which mysteries are still open. Name the chapters.',
    discuss: 'Answer the author from the material above.',
    request: 'The author asks: ',
  },
};

async function ask(
  turn: ActiveTurn,
  story: Story,
  parts: Part[],
  job: 'review' | 'recall' | 'discuss',
  request: string,
  heading = '',
) {
  const language: Language = languageOf(turn.text, story.book.language);
  const words = WORDS[language];
  showParts(turn, parts);
  if (heading) turn.show({ text: heading });
  const { text, reason } = await turn.generate({
    system: withGuidance(words.system, turn),
    messages: [
      { role: 'user', text: `${render(parts, language)}\n\n${words[job]}${request && `\n${words.request}${request}`}` },
    ],
    show: true,
    purpose: 'chat',
    stopWhen: (reply) => /[\n。.]$/.test(reply) && freshProse(reply, '').repeats >= 6,
  });
  const isLoop = freshProse(text, '').repeats >= 6;
  if (!text.trim())
    throw new KohanaError('EMPTY_REPLY', {
      zh: '模型没有给出回答。请再试一次。',
      en: 'The model gave no answer. Please try again.',
    });
  const pasted = [turn.text, ...attachedParts(turn).map((part) => part.text)].join('\n');
  replyWithQuotations(turn, story.book, heading + (isLoop ? freshProse(text, '').text : text.trim()), pasted, language);
  if (reason === 'length')
    turn.warn({
      zh: '回答到了输出上限。可以用 /novel set output=2048 调大。',
      en: 'The answer reached the output limit. Raise it with /novel set output=2048.',
    });
}

function chaptersToReview({ book }: Story, typed: string): Chapter[] {
  const message = typed.replace(SHORT_RANGE, '第$1$3章到第$2$4章');
  if (WHOLE_BOOK.test(message)) return book.chapters;
  const { chapters, missing } = book.chaptersNamed(message);
  if (missing.length)
    throw new KohanaError('NO_SUCH_CHAPTER', {
      zh: `书稿里没有第 ${missing[0]} 章；最后一章是${book.chapters.at(-1)?.title}。`,
      en: `The manuscript has no chapter ${missing[0]}; its last is ${book.chapters.at(-1)?.title}.`,
    });
  const [from, to] = chapters.slice(0, 2).sort((a, b) => a.start - b.start);
  if (from && to && RANGE.test(message))
    return book.chapters.filter(({ start }) => start >= from.start && start <= to.start);
  return from ? chapters : book.chapters.filter((chapter) => book.textOf(chapter).includes('\n')).slice(-1);
}

function reviewMaterial(
  story: Story,
  text: string,
  start: number,
  request: string,
  { tokens, count }: Allowance,
): Part[] {
  const timeline = story.bible
    .filter(({ section, text: event }) => section === 'timeline' && overlap(event, text) >= 0.4)
    .slice(-12);
  const entries = [...entriesForScene(story, text, start - 1), ...timeline];
  const cast = entriesNamedIn(story.bible, text)
    .map(({ names }) => names[0])
    .join(' ');
  // Each stretch of the text finds its own earlier passages: a contradiction can be anywhere in it.
  const stretches = piecesWithin(text, Math.max(300, Math.ceil(text.length / 12)), ({ length }) => length);
  const share = { tokens: Math.min(tokens * 0.6, 5000) / stretches.length, count };
  const found: ReturnType<typeof passagesFor> = [];
  for (const stretch of stretches) {
    const isNew = ({ start: at }: { start: number }) => at < start && !found.some((passage) => passage.start === at);
    const wide = { tokens: Math.max(share.tokens, 600), count };
    if (count(found.map((passage) => passage.text).join('')) + wide.tokens > tokens * 0.6) break;
    found.push(...passagesFor(story, stretch, `${request} ${cast}`, wide, isNew));
  }
  return [
    ...biblePart(story.bible, entries, { tokens: Math.min(tokens * 0.35, 3000), count }),
    ...passagesPart(found.sort((a, b) => a.start - b.start)),
  ];
}

/** Reviews what the author sent, else the chapters named, else the last one. */
export async function review(turn: ActiveTurn, story: Story): Promise<void> {
  const { book } = story;
  const { tokens, count } = await allowanceOf(turn);
  const isPasted = lengthOf(turn.text) > 120;
  const sent = [...attachedParts(turn).map(({ text }) => text), ...(isPasted ? [turn.text] : [])].join('\n\n');
  const request = isPasted ? '' : turn.text;
  const chapters = sent ? [] : chaptersToReview(story, turn.text);
  const subjects = chapters.map((chapter) => ({
    title: chapter.title,
    start: chapter.start,
    text: book.textOf(chapter),
  }));
  if (!subjects.length) subjects.push({ title: '', start: book.text.length, text: sent || book.text });
  for (const [index, { title, start, text }] of subjects.entries()) {
    if (subjects.length > 1) turn.progress({ zh: `审稿：${title}`, en: `Reviewing ${title}` }, index, subjects.length);
    const pieces = piecesWithin(text, Math.floor(tokens * 0.55), count);
    for (const [at, piece] of pieces.entries()) {
      const name = `${title}${pieces.length > 1 ? ` (${at + 1}/${pieces.length})` : ''}`.trim();
      const under = partOf({ zh: `待审 ${name}`.trim(), en: `Under review ${name}`.trim() }, piece);
      const room = { tokens: tokens - tokensIn(under, count), count };
      await ask(
        turn,
        story,
        [...reviewMaterial(story, piece, start, request, room), ...under],
        'review',
        request,
        name && `**${name}**\n\n`,
      );
    }
  }
}

/** Answers from the bible: the entries that the request names, then the open threads, the cast and the latest chapters. */
export async function recall(turn: ActiveTurn, story: Story): Promise<void> {
  const { book, bible } = story;
  const allowance = await allowanceOf(turn);
  const given = [...lastExchange(turn, allowance), ...attachedParts(turn)];
  const { count } = allowance;
  const tokens = allowance.tokens - tokensIn(given, count);
  const named = entriesNamedIn(bible, turn.text);
  const names = [
    ...named.flatMap((entry) => entry.names),
    ...book.chaptersNamed(turn.text).chapters.map(({ label }) => label),
  ];
  const latestFirst = bible.toReversed();
  const concerned = latestFirst.filter(({ text }) => names.some((name) => text.includes(name)));
  const of = (wanted: string, most: number) => latestFirst.filter(({ section }) => section === wanted).slice(0, most);
  const cast = bible.filter(({ section }) => section === 'people').slice(0, 20);
  const general = [
    ...latestFirst.filter(isOpenThread).slice(0, 40),
    ...cast,
    ...of('rules', 20),
    ...of('synopses', 200),
  ];
  const entries = biblePart(bible, [...named, ...concerned.filter(isOpenThread), ...concerned, ...general], {
    tokens: Math.min(tokens * 0.6, 9000),
    count,
  });
  const scene = sceneMaterial({ book, bible: [] }, turn.text, { tokens: Math.min(tokens * 0.45, 3000), count });
  await ask(turn, story, [...given, ...entries, ...scene], 'recall', turn.text);
}

/** A question about the writing, asked while drafting. */
export async function discuss(turn: ActiveTurn, story: Story): Promise<void> {
  const allowance = await allowanceOf(turn);
  const { chapters } = story.book.chaptersNamed(turn.text);
  const share = Math.floor((allowance.tokens * 0.5) / chapters.length);
  const named = chapters.flatMap((chapter) =>
    partOf(verbatim(chapter.title), cutMiddle(story.book.textOf(chapter), share, allowance.count)),
  );
  const given = [...lastExchange(turn, allowance), ...attachedParts(turn), ...named];
  const room = { ...allowance, tokens: allowance.tokens - tokensIn(given, allowance.count) };
  await ask(turn, story, [...sceneMaterial(story, turn.text, room), ...given], 'discuss', turn.text);
}
