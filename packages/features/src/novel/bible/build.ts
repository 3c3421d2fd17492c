// Builds the story bible: has the model take notes on each new or changed chapter, and merges them into the author's
// file.

import { type ActiveTurn, type Localized, type PathGuard, type Safety, sha256, writeAtomically } from '@kohana/core';
import { encodeText, reviseText } from '@kohana/core/encoding';
import { type Book, CHAPTER_NAME } from '../manuscript/book.ts';
import { biblePathOf, ledgerAt, ledgerPathOf, nameOf, readBible } from './files.ts';
import { linesOf, openThreadsOf, type ReadChapter } from './lines.ts';
import { blankBible, merge } from './markdown.ts';
import { readChapter } from './read-chapter.ts';

/** Each save is a checkpoint, so a quick model's chapters are saved several at a time. */
const SAVE_INTERVAL_MS = 15_000;
const FAILURES_IN_A_ROW = 5;

/** The chapters that hold more than a heading. Spacing and chapter numbers are no part of the hash: a reflowed or renumbered chapter has not changed. */
function chaptersToRead(book: Book) {
  return book.chapters
    .map((chapter) => ({ chapter, text: book.textOf(chapter) }))
    .filter(({ text }) => text.includes('\n') || text.length > 60)
    .map((found) => ({
      ...found,
      hash: sha256(found.text.replace(CHAPTER_NAME, '').replace(/\s+/g, '')).slice(0, 24),
    }));
}

export async function bibleProgressOf(book: Book, guard: PathGuard): Promise<{ done: number; total: number }> {
  const { digests } = ledgerAt(await guard.resolve(ledgerPathOf(biblePathOf(book)), 'read')).read();
  const chapters = chaptersToRead(book);
  return { done: chapters.filter(({ hash }) => digests[hash]).length, total: chapters.length };
}

function reportOf(shown: string, done: number, total: number, added: number, failed: string[]): Localized {
  const some = failed.slice(0, 5).join(', ') + (failed.length > 5 ? '…' : '');
  const zh = [`设定集 ${shown} 已涵盖 ${done}/${total} 章，这次读了 ${added} 章。`];
  const en = [`The story bible ${shown} covers ${done} of ${total} chapters; ${added} read this time.`];
  if (failed.length) {
    zh.push(`模型对 ${some} 的笔记与原文对不上，没有写入。`);
    en.push(`The model's notes on ${some} did not match the text and were left out.`);
  }
  if (done < total) {
    zh.push('再发 /novel recall 就从这里接着读。');
    en.push('Send /novel recall to go on from here.');
  }
  return { zh: zh.join(''), en: en.join(' ') };
}

/** Reads the chapters that are new or changed, and brings the bible up to date. A stop or a failure keeps what was read. */
export async function buildBible(
  turn: ActiveTurn,
  book: Book,
  safety: Safety,
  guard: PathGuard,
  { quiet = false } = {},
): Promise<void> {
  if (turn.chat.meta.approvalMode === 'read-only')
    return turn.warn({
      zh: '这个对话是只读的，所以没有更新设定集。要整理设定集，请换一种审批方式。',
      en: 'This chat is read-only, so the story bible was not updated. Change the approval mode to build it.',
    });
  const path = await guard.resolve(biblePathOf(book), 'write');
  const ledgerPath = await guard.resolve(ledgerPathOf(path), 'write');
  const ledger = ledgerAt(ledgerPath);
  const { digests, lastRead } = ledger.read();
  const chapters = chaptersToRead(book);
  // A changed chapter keeps its earlier notes until there are better ones.
  const readUpTo = (end: number): ReadChapter[] =>
    chapters.slice(0, end).flatMap(({ chapter, hash }) => {
      const digest = digests[hash] ?? digests[lastRead[chapter.title] ?? ''];
      return digest ? [{ chapter, digest }] : [];
    });

  // The bible is read anew for each save: the author may be editing it meanwhile.
  const save = async () => {
    const [saved, stored] = [await readBible(path), ledger.read()];
    const wanted = linesOf(readUpTo(chapters.length), book.language);
    for (const { chapter, hash } of chapters) if (digests[hash]) lastRead[chapter.title] = hash;
    const before = saved?.text.trim() ? saved.text : undefined;
    const { markdown, written } = merge(
      before ?? blankBible(nameOf(book), book.language),
      wanted,
      before ? stored.written : {},
      book.language,
    );
    const isSame = markdown === saved?.text && Object.keys(digests).every((hash) => stored.digests[hash]);
    if (isSame || (!saved && !wanted.length)) return;
    const { bytes } = saved ? reviseText(saved, markdown) : encodeText(markdown);
    await safety.changeForUser(turn.chat, turn.id, [path, ledgerPath], async () => {
      if ((await readBible(path))?.raw !== saved?.raw)
        return void ledger.update((current) => ({ ...current, digests, lastRead }));
      writeAtomically(path, bytes);
      ledger.update((current) => ({ ...current, digests, lastRead, written }));
    });
  };

  const failed: string[] = [];
  let [added, failuresInARow, savedAt] = [0, 0, Date.now()];
  try {
    for (const [index, { chapter, text, hash }] of chapters.entries()) {
      if (digests[hash]) continue;
      turn.progress(
        { zh: `整理设定集：${chapter.title}`, en: `Story bible: ${chapter.title}` },
        index,
        chapters.length,
      );
      const digest = await readChapter(turn, text, openThreadsOf(readUpTo(index)), book.language);
      failuresInARow = digest ? 0 : failuresInARow + 1;
      if (digest) [digests[hash], added] = [digest, added + 1];
      else failed.push(chapter.label);
      if (failuresInARow === FAILURES_IN_A_ROW) break;
      if (Date.now() - savedAt < SAVE_INTERVAL_MS) continue;
      await save();
      savedAt = Date.now();
    }
  } finally {
    await save();
    const done = chapters.filter(({ hash }) => digests[hash]).length;
    const report = reportOf(guard.display(path), done, chapters.length, added, failed);
    if (!quiet || added || done < chapters.length)
      turn.chat.showCard(turn.id, 'notice', report, { tone: failed.length ? 'warning' : 'info' });
  }
}
