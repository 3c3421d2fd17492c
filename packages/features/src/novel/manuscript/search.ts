// Finds a manuscript's passages by their meaning. Each chapter is a source, so a day's writing costs a day's indexing.

import { type ActiveTurn, type Indexer, type Pace, passageSpans, type Span, sha256 } from '@kohana/core';
import type { Book } from './book.ts';

const MOST_PASSAGES = 8;
/** How long a question waits for passages that have no vector yet. The rest get theirs after the reply. */
const PATIENCE_MILLISECONDS = 8000;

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
    const named = [...chapters].flatMap(([name, chapter]) => (within.includes(chapter) ? name : []));
    const wanted = { limit: MOST_PASSAGES, among: named.length > 0 ? named : undefined, signal };
    const byWords = await index.search([question], { ...wanted, limit: 40, patience: 0 });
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
    return (await index.search([question], wanted)).flatMap(({ source, place }) => {
      const chapter = chapters.get(source);
      return chapter ? { start: chapter.start + place.start, end: chapter.start + place.end } : [];
    });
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
        passages: passageSpans(text).map((place) => ({ text: text.slice(place.start, place.end).trim(), place })),
      };
    };
    await this.index.follow(stamps, load, pace);
  }
}
