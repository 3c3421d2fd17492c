// Builds a folder's index to its end while the user watches, scanned pages included, and reports what it holds.

import type { ActiveTurn } from '@kohana/core';
import type { FolderIndex } from './folder-index.ts';
import { joined, unfinished, unreadFiles } from './gaps.ts';
import { EMBEDDING, READING } from './retrieve.ts';

const MOST_UNREAD_NAMED = 200;

export async function buildIndex(turn: ActiveTurn, folder: FolderIndex): Promise<void> {
  const { signal, chat } = turn;
  const { index } = folder;
  await index.forget((await index.problems()).map(({ source }) => source));
  const coverage = await folder.read(
    { signal, onProgress: (done, total) => turn.progress(READING, done, total) },
    { chat, turnId: turn.id, signal, onProgress: (label) => turn.progress(label) },
  );
  const hasModel = await index.embed({ signal, onProgress: (done, total) => turn.progress(EMBEDDING, done, total) });
  const { passages } = await index.counts();
  const report = joined([
    {
      zh: `索引建好了：${coverage.files} 个文件，${passages} 个段落。`,
      en: `The index is ready. Files: ${coverage.files}; passages: ${passages}.`,
    },
    !hasModel && {
      zh: '搜索模型没有装好或没能运行，所以只按字面查找。',
      en: 'The search model is not installed or did not run, so only words are matched.',
    },
    coverage.isCut && unfinished(coverage),
  ]);
  turn.reply(report[turn.language]);
  const unread = unreadFiles(coverage, MOST_UNREAD_NAMED);
  if (unread) chat.showCard(turn.id, 'notice', unread, { tone: 'warning' });
}
