// Picks what a request is given from the manuscript and its bible, within a budget of tokens.

import {
  type ActiveTurn,
  type Allowance,
  answerOf,
  type CountTokens,
  cutMiddle,
  type Language,
  type Localized,
  overlap,
  type Span,
  tailWithin,
} from '@kohana/core';
import type { Entry } from './bible/markdown.ts';
import { type Book, holdsWords } from './manuscript/book.ts';

/** An open manuscript with its bible. */
export interface Story {
  book: Book;
  bible: Entry[];
}

/** One titled block of a request, which the page also shows. */
export interface Part {
  label: Localized;
  text: string;
}

export const LABELS = {
  bible: { zh: '设定集', en: 'From the story bible' },
  passages: { zh: '相关的前文', en: 'Related passages' },
  ending: { zh: '正文的结尾', en: 'The end of the text so far' },
  exchange: { zh: '上一轮对话', en: 'The last exchange' },
} satisfies Record<string, Localized>;

/** The most of each kind that a draft gets, however wide the window: every token is read before the first word appears. */
const MOST = { ending: 3000, bible: 1500, passages: 1800 };
const SCENE_CHARACTERS = 1500;

export function render(parts: Part[], language: Language): string {
  return parts
    .map(({ label, text }) => `${language === 'zh' ? `【${label.zh}】` : `## ${label.en}`}\n${text}`)
    .join('\n\n');
}

export function partOf(label: Localized, text: string): Part[] {
  return text.trim() ? [{ label, text: text.trim() }] : [];
}

export function tokensIn(parts: Part[], count: CountTokens): number {
  return count(render(parts, 'en'));
}

export function showParts(turn: ActiveTurn, parts: Part[]): void {
  if (!parts.length) return;
  const text = {
    zh: `参考了：${parts.map(({ label }) => label.zh).join('、')}`,
    en: `Put in: ${parts.map(({ label }) => label.en).join('; ')}`,
  };
  turn.chat.showCard(turn.id, 'novelContext', text, { parts });
}

/** As many of these as fit, the most wanted first. */
function takeWithin<Item extends { text: string }>(items: Item[], { tokens, count }: Allowance): Item[] {
  const taken: Item[] = [];
  let left = tokens;
  for (const item of new Set(items)) {
    if (left < 10) break;
    const cost = count(item.text) + 2;
    if (cost > left) continue;
    taken.push(item);
    left -= cost;
  }
  return taken;
}

export function entriesNamedIn(bible: Entry[], text: string): Entry[] {
  return bible.filter(
    ({ section, names }) =>
      (section === 'people' || section === 'places') && names.some((name) => holdsWords(text, name)),
  );
}

export function isOpenThread({ section, text }: Entry): boolean {
  return section === 'threads' && !/^\[x\]/i.test(text);
}

export function biblePart(bible: Entry[], wanted: Entry[], allowance: Allowance): Part[] {
  const taken = new Set(takeWithin(wanted, allowance));
  return partOf(
    LABELS.bible,
    bible
      .filter((entry) => taken.has(entry))
      .map(({ text }) => `- ${text}`)
      .join('\n'),
  );
}

/** Who is in the scene, the author's own rules, what just happened, and the open threads that the scene touches. */
export function entriesForScene({ book, bible }: Story, scene: string, sceneStart: number): Entry[] {
  const justBefore = book.chapters
    .filter(({ start }) => start <= sceneStart)
    .slice(-3)
    .reverse();
  const synopses = justBefore.flatMap(({ title }) =>
    bible.filter(({ section, text }) => section === 'synopses' && text.startsWith(title)),
  );
  const threads = bible.filter(isOpenThread).map((entry) => ({ entry, share: overlap(entry.text, scene) }));
  return [
    ...entriesNamedIn(bible, scene),
    ...bible.filter(({ section }) => section === 'rules'),
    ...synopses,
    ...threads
      .sort((a, b) => b.share - a.share)
      .slice(0, 6)
      .map(({ entry }) => entry),
  ];
}

/** One from each list in turn, scored by that order. Where two overlap, the one taken first covers both. */
function inTurns(...lists: Span[][]): (Span & { score: number })[] {
  const all = lists.flatMap((list) => list.map(({ start, end }, at) => ({ start, end, score: -at })));
  const taken: typeof all = [];
  for (const next of all.sort((a, b) => b.score - a.score)) {
    const same = taken.find(({ start, end }) => start < next.end && next.start < end);
    if (same) Object.assign(same, { start: Math.min(same.start, next.start), end: Math.max(same.end, next.end) });
    else taken.push(next);
  }
  return taken;
}

/** The best passages that fit, in the book's order. A name in the request also finds its aliases. `near` were found by meaning. */
export function passagesFor(
  { book, bible }: Story,
  request: string,
  scene: string,
  allowance: Allowance,
  accepts?: (span: Span) => boolean,
  near: Span[] = [],
) {
  const aliases = entriesNamedIn(bible, request)
    .flatMap(({ names }) => names)
    .join(' ');
  const hits = book.passages.search(
    [
      [request.slice(0, 400), 4],
      [aliases, 1],
      [scene.slice(-300), 1],
    ],
    12,
    accepts,
  );
  const titled = inTurns(near, hits).map((hit) => ({
    ...hit,
    text: `[${book.titleAt(hit.start)}]\n${book.textOf(hit)}`,
  }));
  return takeWithin(titled, allowance).sort((a, b) => a.start - b.start);
}

export function passagesPart(passages: { text: string }[]): Part[] {
  return partOf(LABELS.passages, passages.map(({ text }) => text).join('\n\n'));
}

/** From the start of a paragraph, where one is near. */
export function endingOf(text: string, { tokens, count }: Allowance): string {
  const whole = text.trimEnd();
  const tail = tailWithin(whole, Math.min(tokens, MOST.ending), count);
  const paragraph = tail.indexOf('\n');
  return tail.length < whole.length && paragraph < tail.length / 3 ? tail.slice(paragraph + 1) : tail;
}

/** The end of the text, the bible's entries for who is in the scene, and earlier passages that bear on it. */
export function sceneMaterial(story: Story, request: string, { tokens, count }: Allowance): Part[] {
  const { book, bible } = story;
  const ending = endingOf(book.text, { tokens: Math.floor(tokens * 0.5), count });
  const endingStart = book.text.trimEnd().length - ending.length;
  const scene = `${ending.slice(-SCENE_CHARACTERS)}\n${request}`;
  const entries = biblePart(bible, entriesForScene(story, scene, book.text.length), {
    tokens: Math.min(tokens * 0.22, MOST.bible),
    count,
  });
  const room = { tokens: Math.min(tokens * 0.26, MOST.passages), count };
  const passages = passagesFor(story, request, ending, room, ({ start }) => start < endingStart);
  return [...entries, ...passagesPart(passages), ...partOf(LABELS.ending, ending)];
}

/** What a follow-up such as "and then?" refers to. */
export function lastExchange(turn: ActiveTurn, { tokens, count }: Allowance): Part[] {
  const last = turn.chat
    .turnsBefore(turn.id)
    .findLast((earlier) => earlier.briefing || !/^\s*[/／]/.test(earlier.text));
  if (!last || !answerOf(last)) return [];
  return partOf(
    LABELS.exchange,
    cutMiddle(`${last.briefing?.text ?? last.text}\n${answerOf(last)}`, Math.min(400, Math.floor(tokens * 0.1)), count),
  );
}

/** The documents and transcripts that came with the message. */
export function attachedParts({ notes }: ActiveTurn): Part[] {
  return notes
    .filter(({ kind }) => kind === 'attachment' || kind === 'transcript')
    .map(({ label, text }) => ({ label, text }));
}
