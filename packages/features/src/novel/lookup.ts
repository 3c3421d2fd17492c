// Answers questions about a manuscript: where something appears, by search alone, and facts, with a quotation.

import {
  type ActiveTurn,
  allowanceOf,
  keyTerms,
  type Language,
  languageOf,
  overlap,
  type Span,
  sentencesOf,
  withGuidance,
} from '@kohana/core';
import type { Book } from './manuscript/book.ts';
import type { BookSearch } from './manuscript/search.ts';
import {
  biblePart,
  entriesNamedIn,
  lastExchange,
  passagesFor,
  passagesPart,
  render,
  type Story,
  showParts,
} from './material.ts';
import type { WhereQuestion } from './request.ts';

type Searchable = Story & { search: BookSearch };

const CHAPTERS_LISTED = 12;
const PASSAGE_TOKENS = 2500;

const ASK = {
  zh: {
    system: '你只根据给出的小说片段回答问题。',
    form: '按这个格式回答两行：\n回答：一句话\n原文：从片段里照抄能证明它的那一句\n片段里没有答案，就只写“没有找到”。',
  },
  en: {
    system: 'You answer questions about a novel, only from the passages given.',
    form: 'Reply in two lines:\nAnswer: one sentence\nQuote: the sentence from the passages that shows it, copied exactly\nIf the passages do not say, reply only "Not found".',
  },
};

/** The book's words as a block quotation that Markdown shows as they are. */
function cited(book: Book, span: Span): string {
  const words = book
    .quote(span)
    .replace(/\s*\n\s*/g, ' ')
    .replace(/[\\`*_[\]<$]/g, '\\$&');
  return `> ${words}\n> — ${book.titleAt(span.start)}`;
}

function placesOf({ book, bible }: Story, subject: string): Span[] {
  const entry = entriesNamedIn(bible, subject).find(({ names }) =>
    names.some((name) => name.toLowerCase() === subject.toLowerCase()),
  );
  const spans = (entry?.names ?? [subject]).flatMap((name) => book.find(name)).sort((a, b) => a.start - b.start);
  return spans.filter(({ start }, index) => start >= (spans[index - 1]?.end ?? 0));
}

function describePlaces(
  book: Book,
  { subject, which }: WhereQuestion,
  places: Span[],
  chosen: Span,
  language: Language,
): string {
  const titles = [...new Set(places.map(({ start }) => book.titleAt(start)))];
  const title = book.titleAt(chosen.start);
  const listed =
    titles.slice(0, CHAPTERS_LISTED).join(language === 'zh' ? '、' : '; ') +
    (titles.length > CHAPTERS_LISTED ? '…' : '');
  const [opening, count] = {
    zh: [
      `“${subject}”${which === 'last' ? '最后' : '第'}一次出现在${title}：`,
      `全书共出现 ${places.length} 次，分布在 ${titles.length} 章：${listed}`,
    ],
    en: [
      `“${subject}” ${which === 'last' ? 'last' : 'first'} appears in ${title}:`,
      `It comes ${places.length} times in all, in: ${listed}`,
    ],
  }[language];
  return [opening, cited(book, chosen), ...(places.length > 1 ? [count] : [])].join('\n\n');
}

/** Answers where something appears, by search alone. False where the words are not there but something like them may be. */
export async function answerWhere(turn: ActiveTurn, story: Searchable, question: WhereQuestion): Promise<boolean> {
  const { book } = story;
  const { subject, which } = question;
  const language = languageOf(turn.text, book.language);
  const places = placesOf(story, subject);
  const chosen = which === 'last' ? places.at(-1) : places[0];
  if (chosen) turn.reply(describePlaces(book, question, places, chosen, language), 'code');
  else if (await story.search.isPossible()) return false;
  else if (book.passages.search([[subject, 1]], 20).some(({ coverage }) => coverage > 0.5)) return false;
  else {
    const total = book.chapters.length;
    turn.reply(
      {
        zh: `没有找到：全书 ${total} 章里都没有“${subject}”。`,
        en: `Not found: none of the ${total} chapters has “${subject}”.`,
      }[language],
      'code',
    );
  }
  return true;
}

/** Where the passages hold these words; a quotation copied with a slip is taken to the sentence that it meant. */
function sourceOf(book: Book, words: string, passages: Span[], isQuotation: boolean): Span | undefined {
  if (keyTerms(words).length < 2) return undefined;
  const exact = book
    .find(words)
    .find(({ start }) => passages.some((passage) => passage.start <= start && start < passage.end));
  if (exact) return exact;
  const sentences = passages.flatMap((passage) => {
    let end = passage.start;
    return sentencesOf(book.text.slice(passage.start, passage.end)).map((text) => {
      end += text.length;
      return { start: end - text.length, end, share: overlap(words, text) };
    });
  });
  // An answer with no quotation needs all its words in one passage, where "he" may stand for a name.
  const isBorneOut = ({ start }: Span) =>
    !isQuotation &&
    passages.some(
      (passage) => passage.start <= start && start < passage.end && overlap(words, book.textOf(passage)) >= 0.9,
    );
  return sentences
    .filter((sentence) => sentence.share >= (isBorneOut(sentence) ? 0.4 : 0.75))
    .sort((a, b) => b.share - a.share)[0];
}

/** A question of fact. The answer is given only with a quotation that code has found in the book. */
export async function answerFact(turn: ActiveTurn, story: Searchable): Promise<void> {
  const { book, bible } = story;
  const language = languageOf(turn.text, book.language);
  const allowance = await allowanceOf(turn);
  const { tokens, count } = allowance;
  const exchange = /[他她它那]|\b(he|she|it|they|him|her|that)\b/i.test(turn.text) ? lastExchange(turn, allowance) : [];
  const named = book.chaptersNamed(turn.text).chapters;
  const inNamed = ({ start }: Span) =>
    !named.length || named.some((chapter) => chapter.start <= start && start < chapter.end);
  const passages = passagesFor(
    story,
    turn.text,
    exchange[0]?.text ?? '',
    { tokens: Math.min(tokens * 0.7, PASSAGE_TOKENS), count },
    inNamed,
    await story.search.near(turn, turn.text, named),
  );
  const notFound = {
    zh: '没有找到：书稿里没有查到能回答这个问题的原文。',
    en: 'Not found: no passage turned up in the manuscript that answers this.',
  };
  if (!passages.length) return turn.reply(notFound[language], 'code');

  const parts = [
    ...exchange,
    ...biblePart(bible, entriesNamedIn(bible, turn.text), { tokens: tokens * 0.15, count }),
    ...passagesPart(passages),
  ];
  showParts(turn, parts);
  turn.progress({ zh: '正在查阅书稿', en: 'Looking through the manuscript' });
  const { text } = await turn.generate({
    system: withGuidance(ASK[language].system, turn),
    messages: [{ role: 'user', text: `${render(parts, language)}\n\n${turn.text}\n\n${ASK[language].form}` }],
    sampling: {
      ...turn.plan.sampling,
      temperature: Math.min(turn.plan.sampling.temperature, 0.2),
      repetitionPenalty: 1,
    },
    maxOutput: Math.min(turn.plan.maxOutput, 300),
    thinking: false,
    cutLoops: true,
  });
  const [before = '', quoted = ''] = text.replaceAll('**', '').split(/(?:原文|引文|quote)\s*[:：]\s*/i);
  const answer = before.replace(/^\s*(回答|答案|answer)\s*[:：]/i, '').trim();
  const source = /^[\s\p{P}]*(没有找到|not found)/iu.test(answer)
    ? undefined
    : sourceOf(book, quoted.split('\n')[0] || answer, passages, Boolean(quoted));
  // The model's own idea of the chapter is not checked, so it gives way to the one that code found.
  if (source)
    return turn.reply(
      [book.chaptersNamed(answer).chapters.length ? '' : answer, cited(book, source)].filter(Boolean).join('\n\n'),
      'model',
    );
  const nearest = passages.reduce((best, next) => (next.score > best.score ? next : best));
  const title = book.titleAt(nearest.start);
  turn.reply(
    notFound[language] + { zh: `最接近的段落在${title}。`, en: ` The nearest one is in ${title}.` }[language],
    'code',
  );
}
