// The reports of `/novel chapters` and `/novel words`: the chapters that were found with their lengths, and each day's words.

import type { Language } from '@kohana/core';
import { lengthOf } from '../length.ts';
import type { Book } from '../manuscript/book.ts';

const MOST_DAYS = 30;

const figure = (count: number) => count.toLocaleString('en');
/** A title is the writer's text, and must not become a link or emphasis. */
export const asText = (text: string) => text.replace(/[\\`*_[\]<>$~|]/g, '\\$&');

function totalOf(book: Book, language: Language): string {
  const total = figure(lengthOf(book.text));
  return language === 'zh' ? `全书 ${total} 字。` : `${total} words in all.`;
}

export function describeChapters(book: Book, language: Language, most = book.chapters.length): string {
  const lines = book.chapters
    .slice(0, most)
    .map((chapter, at) => `${at + 1}. ${asText(chapter.title)} · ${figure(lengthOf(book.textOf(chapter)))}`);
  const rest = { zh: '其余各章见 `/novel chapters`。', en: '`/novel chapters` lists the rest.' };
  const help = {
    zh: '漏了一章，发 `/novel mark 那一行标题`；多了一章，发 `/novel unmark 序号`。都不会改动书稿。',
    en: 'If a chapter is missed, send `/novel mark ITS HEADING`; if one is no chapter, `/novel unmark N`. Neither changes the text.',
  };
  const ending = most < book.chapters.length ? rest[language] : totalOf(book, language);
  return [lines.join('\n'), ending, help[language]].join('\n\n');
}

export function describeDays(book: Book, days: { day: string; added: number }[], language: Language): string {
  const lines = days.slice(-MOST_DAYS).map(({ day, added }) => `- ${day}: ${added > 0 ? '+' : ''}${figure(added)}`);
  const none = {
    zh: '从第一次打开到现在，字数还没有变过。',
    en: 'Its length has not changed since it was first opened.',
  };
  return [totalOf(book, language), lines.join('\n') || none[language]].join('\n\n');
}
