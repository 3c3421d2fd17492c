// Finds the few passages of a folder that the model is shown for a question.

import { type ActiveTurn, clip, complete, shortened } from '@kohana/core';
import type { Hit } from './citation.ts';
import type { FolderIndex } from './folder-index.ts';
import { unfinished } from './gaps.ts';
import prompt from './prompts/reword.json' with { type: 'json' };

/** How long a question waits for each part of an unfinished index. The rest is done after the reply. */
const PATIENCE = { reading: 15_000, embedding: 8000 };
const MOST_PASSAGES = 10;
const PASSAGES_PER_FILE = 2;
const CANDIDATES = 40;
const HAN = /\p{sc=Han}/u;

export const READING = { zh: '正在读文件夹里的文件', en: "Reading the folder's files" };
export const EMBEDDING = { zh: '正在建立按意思查找的索引', en: 'Indexing by meaning' };

/** The best first. `wordings` are the question and what a document would call its subject. */
export async function bestPassages({ index }: FolderIndex, wordings: string[], signal?: AbortSignal): Promise<Hit[]> {
  const hits = await index.search(wordings, { limit: CANDIDATES, signal });
  return hits
    .filter((hit, at) => hits.slice(0, at).filter(({ source }) => source === hit.source).length < PASSAGES_PER_FILE)
    .slice(0, MOST_PASSAGES);
}

/** People ask in other words than documents use, and further from them than the search model bridges. */
async function wordingsOf(turn: ActiveTurn, question: string): Promise<string[]> {
  const asked = shortened(question);
  const { text } = await complete(turn, prompt, asked, { maxOutput: 24, stopWhen: (said) => /\S\n/.test(said) });
  const terms = clip(text.trim().split('\n')[0] ?? '', 80);
  // Terms in another language would bring up that language's files, whatever they are about.
  return terms && HAN.test(terms) === HAN.test(asked) ? [asked, terms] : [asked];
}

/** `lastFiles` are those of the turn before, which a short question may still be about. */
export async function retrieve(turn: ActiveTurn, folder: FolderIndex, question: string, lastFiles: string[]) {
  const { signal } = turn;
  const { index } = folder;
  const coverage = await folder.read({
    signal,
    patience: PATIENCE.reading,
    onProgress: (done, total) => turn.progress(READING, done, total),
  });
  turn.progress({ zh: '正在文件夹里查找', en: 'Searching the folder' });
  const wordings = await wordingsOf(turn, question);
  const byWords = await index.search(wordings, { limit: CANDIDATES, patience: 0 });
  const hasModel = await index.embed(
    { signal, patience: PATIENCE.embedding, onProgress: (done, total) => turn.progress(EMBEDDING, done, total) },
    byWords.map(({ id }) => id),
  );
  const best = await bestPassages(folder, wordings, signal);
  const near = lastFiles.length > 0 ? await index.search(wordings, { limit: 1, among: lastFiles, signal }) : [];
  const hits = [...near, ...best.filter(({ id }) => id !== near[0]?.id)];
  const { embedded, passages } = await index.counts();
  return { hits, wordings, coverage, caveat: unfinished(coverage, hasModel && passages ? embedded / passages : 1) };
}
