// Finds a manuscript's passages by their meaning. Each chapter is a source, so a day's writing costs a day's indexing.

import { type ActiveTurn, complete, type Span, sentencesOf, sha256, shortened } from '@kohana/core';
import { type Indexer, type Pace, passageSpans } from '../../search/index.ts';
import prompt from '../prompts/synonyms.json' with { type: 'json' };
import type { Book } from './book.ts';

const MOST_PASSAGES = 8;
/** A story names a thing in passing, and a longer passage's vector loses it. So hits are a sentence or two, and are widened. */
const PASSAGE_SIZE = 60;
const CONTEXT_CHARACTERS = 60;
/** How long a question waits for passages that have no vector yet. The rest get theirs after the reply. */
const PATIENCE_MILLISECONDS = 8000;

/** The search model does not know that 指南针 is a 罗盘, and the chat model does. */
async function wordingsOf(turn: ActiveTurn, question: string): Promise<string[]> {
  const asked = shortened(question);
  const { text } = await complete(turn, prompt, asked, { maxOutput: 24, stopWhen: (said) => /\S\n/.test(said) });
  return [asked, text.trim().split('\n')[0] ?? ''].filter(Boolean);
}

export class BookSearch {
  /** Its places count from the start of their chapter. */
  private readonly index;
  private readonly chapters = new Map<string, Span>();

  constructor(
    private readonly indexer: Indexer,
    private readonly book: Book,
  ) {
    this.index = indexer.index<Span>(`manuscripts/${sha256(book.path).slice(0, 16)}`);
    const seen = new Map<string, number>();
    for (const chapter of book.chapters) {
      seen.set(chapter.title, (seen.get(chapter.title) ?? 0) + 1);
      this.chapters.set(`${seen.get(chapter.title)} ${chapter.title}`, chapter);
    }
  }

  /** Without the search model the book's own search by words is all that there is, and no index is made. */
  isPossible(): Promise<boolean> {
    return this.indexer.hasModel();
  }

  indexLater(): void {
    this.indexer.later(this.index, async (signal) => {
      if (!(await this.isPossible())) return;
      await this.follow({ signal });
      await this.index.embed({ signal });
    });
  }

  /** The best first, from the chapters `within`, or from all where none is given. */
  async near(turn: ActiveTurn, question: string, within: Span[]): Promise<Span[]> {
    const { index, chapters } = this;
    const { signal } = turn;
    if (!(await this.isPossible())) return [];
    await this.follow({ signal });
    const wordings = await wordingsOf(turn, question);
    const named = [...chapters].flatMap(([name, chapter]) => (within.includes(chapter) ? name : []));
    const wanted = { limit: MOST_PASSAGES, among: named.length > 0 ? named : undefined, signal };
    const byWords = await index.search(wordings, { ...wanted, limit: 40, patience: 0 });
    const onProgress = (done: number, total: number) =>
      turn.progress({ zh: '正在为书稿建立索引', en: 'Indexing the manuscript' }, done, total);
    await index.embed(
      { signal, patience: PATIENCE_MILLISECONDS, onProgress },
      byWords.map(({ id }) => id),
    );
    const { embedded, passages } = await index.counts();
    const percent = Math.floor((100 * embedded) / passages);
    if (percent < 100) {
      const text = {
        zh: `书稿按意思查找的索引建好了 ${percent}%，其余的只按字面查了。空闲时会接着建。`,
        en: `The manuscript's index by meaning is ${percent}% built; the rest was searched by its words. It goes on while Kohana is idle.`,
      };
      turn.chat.showCard(turn.id, 'notice', text, { tone: 'info' });
    }
    return (await index.search(wordings, wanted)).flatMap(({ source, place }) => {
      const chapter = chapters.get(source);
      return chapter ? this.around(chapter, place) : [];
    });
  }

  /** With the sentences that begin or end near it. */
  private around(chapter: Span, place: Span): Span {
    let end = chapter.start;
    const near = sentencesOf(this.book.text.slice(chapter.start, chapter.end))
      .map(({ length }) => {
        end += length;
        return { start: end - length, end };
      })
      .filter(
        (sentence) =>
          sentence.end > chapter.start + place.start - CONTEXT_CHARACTERS &&
          sentence.start < chapter.start + place.end + CONTEXT_CHARACTERS,
      );
    return { start: near[0]?.start ?? chapter.start, end: near.at(-1)?.end ?? chapter.start };
  }

  private async follow(pace: Pace): Promise<void> {
    const textOf = (name: string) => {
      const { start = 0, end = 0 } = this.chapters.get(name) ?? {};
      return this.book.text.slice(start, end);
    };
    const stamps = new Map([...this.chapters.keys()].map((name) => [name, sha256(textOf(name))]));
    const load = (name: string) => {
      const text = textOf(name);
      return {
        passages: passageSpans(text, PASSAGE_SIZE).map((place) => ({
          text: text.slice(place.start, place.end).trim(),
          place,
        })),
      };
    };
    await this.index.follow(stamps, load, pace);
  }
}
