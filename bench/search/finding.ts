// How often a question in other words finds its file, or its memory. The cases are model-written.

import { readFileSync } from 'node:fs';
import type { Embedder } from '@kohana/core';
import { bestPassages } from '../../packages/features/src/folder/retrieve.ts';
import { MemoryStore, newMemory } from '../../packages/features/src/memory/store.ts';
import type { Row } from '../row.ts';
import { fillerDocument } from './filler.ts';
import { withFolder } from './scratch.ts';

interface FolderCases {
  documents: Record<string, string>;
  questions: { asked: string; file: string }[];
}
interface RecallCases {
  facts: string[];
  questions: { question: string; fact: number }[];
}

const casesIn = (set: string) => JSON.parse(readFileSync(new URL(`../cases/${set}.json`, import.meta.url), 'utf8'));

function share(what: string, found: number, total: number): Row {
  return { what, measured: `${found} of ${total}`, target: '90 %', met: found >= 0.9 * total };
}

/** `ways` are the ways to put a question to the index, by name. */
export function fileRows(
  set: string,
  size: number,
  embedder: Embedder,
  ways: Record<string, (question: string) => Promise<string[]>>,
): Promise<Row[]> {
  const { documents, questions }: FolderCases = casesIn(set);
  const files = Object.entries(documents);
  for (let number = 0; files.length < size; number++) {
    const { name, text } = fillerDocument(number);
    files.push([`${name}.txt`, text]);
  }
  return withFolder(files, embedder, async ({ folder }) => {
    await folder.read();
    const index = (await folder.index.embed()) ? 'words and meaning' : 'words alone';
    const rows: Row[] = [];
    for (const [way, wordingsOf] of Object.entries(ways)) {
      let found = 0;
      for (const { asked, file } of questions) {
        const hits = await bestPassages(folder, await wordingsOf(asked));
        if ([...new Set(hits.map(({ source }) => source))].slice(0, 3).includes(file)) found++;
      }
      rows.push(share(`${set}: in the top three of ${files.length} files, ${index}, ${way}`, found, questions.length));
    }
    return rows;
  });
}

export function memoryRow(set: string, embedder: Embedder): Promise<Row> {
  const { facts, questions }: RecallCases = casesIn(set);
  return withFolder([], embedder, async ({ host, indexer }) => {
    const store = new MemoryStore(host, 'hanako', indexer);
    const added = facts.map((text) => newMemory({ text, kind: 'fact', origin: 'import', confidence: 'high' }));
    store.apply({ added, removed: [] });
    await store.index.byWords([]);
    const index = (await indexer.index('memory/hanako').embed()) ? 'words and meaning' : 'words alone';
    let found = 0;
    for (const { question, fact } of questions) {
      const sent = [...(await store.recall(question)), ...(await store.index.byMeaning(question))];
      if (sent.some(({ text }) => text === facts[fact])) found++;
    }
    return share(`${set}: sent with the message, of ${facts.length} memories, ${index}`, found, questions.length);
  });
}
