// How often a question in other words finds its file, or its memory. The cases are model-written.

import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { cards, type Embedder, Host, homeAt, type ModelOverride } from '@kohana/core';
import { scratchEngine } from '../../apps/server/src/cli/eval.ts';
import { MemoryStore, newMemory } from '../../packages/features/src/memory/store.ts';
import type { Row } from '../row.ts';
import { fillerDocument } from './filler.ts';
import { APP_ROOT, withFolder } from './scratch.ts';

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

/** Whether each question's file is among the three that its answer cites, with the set's files hidden among generated ones. */
async function* citationsOf(set: string, size: number, model: ModelOverride) {
  const { documents, questions }: FolderCases = casesIn(set);
  const root = mkdtempSync(join(tmpdir(), 'kohana-bench-'));
  const workspace = join(root, 'workspace');
  const fillers = Array.from({ length: size - Object.keys(documents).length }, (_, number) => fillerDocument(number));
  const files = { ...Object.fromEntries(fillers.map(({ name, text }) => [`${name}.txt`, text])), ...documents };
  const engine = scratchEngine(new Host(homeAt(), APP_ROOT), join(root, 'home'));
  const say = async (text: string) => {
    const { id: chatId } = await engine.handle('chat.create', { workspace });
    const { turnId } = await engine.handle('chat.send', { chatId, text, options: { model } });
    await engine.idle();
    const { steps, problem } = engine.host.chats.get(chatId).turn(turnId);
    if (problem) throw new Error(problem.message.en);
    return steps;
  };
  try {
    for (const [name, text] of Object.entries(files)) {
      mkdirSync(dirname(join(workspace, name)), { recursive: true });
      writeFileSync(join(workspace, name), text);
    }
    await say('/index');
    for (const { asked, file } of questions) {
      const card = (await say(`/ask ${asked}`)).find((step) => step.type === 'card' && step.kind === 'citations');
      const { source, others = [] } = card?.type === 'card' ? cards.citations.parse(card.data) : {};
      yield {
        asked,
        file,
        isSource: source?.path === file,
        isCited: [source, ...others].some((one) => one?.path === file),
      };
    }
  } finally {
    await engine.close();
    rmSync(root, { recursive: true, force: true });
  }
}

export async function fileRow(set: string, size: number, model: ModelOverride): Promise<Row> {
  const outcomes = [];
  for await (const outcome of citationsOf(set, size, model)) outcomes.push(outcome);
  const first = outcomes.filter(({ isSource }) => isSource).length;
  const what = `${set}: among the three files cited, of ${size} (${first} as the source)`;
  return share(what, outcomes.filter(({ isCited }) => isCited).length, outcomes.length);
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
