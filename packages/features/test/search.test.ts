import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Host, homeAt, untilAborted } from '@kohana/core';
import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { tempFolder } from '../../../test/support/folders.ts';
import { scriptedEmbedder } from '../../../test/support/scripted-embedder.ts';
import { Indexer, passageSpans } from '../src/search/index.ts';

const SOURCES = { lease: ['月租金4300元。', '不得饲养犬类。'], recipe: ['Simmer the onions.'], diary: ['今天下雨。'] };
const PETS = /犬|狗/;
const NO_MODEL = { embed: async () => undefined };

function open(embedder, home = tempFolder()) {
  const host = new Host(homeAt(home), home);
  const indexer = new Indexer(host, embedder);
  onTestFinished(() => indexer.close());
  const index = indexer.index('test');
  const loaded = [];
  const follow = (sources, pace) =>
    index.follow(
      new Map(Object.entries(sources).map(([name, texts]) => [name, texts.join()])),
      (name) => {
        loaded.push(name);
        return { passages: sources[name].map((text, place) => ({ text, place })) };
      },
      pace,
    );
  const found = async (question, more) =>
    (await index.search([question], { limit: 1, ...more })).map(({ source, place }) => `${source} ${place}`);
  return { home, host, indexer, index, loaded, follow, found };
}

test('words alone find a passage, by a character or a stem too, and no question is taken as syntax', async () => {
  const { index, follow, found } = open(NO_MODEL);
  await follow(SOURCES);
  expect(await index.embed()).toBe(false);
  const questions = ['房租多少', 'simmering an onion', '能养狗吗', '"雨" OR (', '*', '火车'];
  expect(await Promise.all(questions.map((question) => found(question)))).toEqual([
    ['lease 0'],
    ['recipe 0'],
    ['lease 1'],
    ['diary 0'],
    [],
    [],
  ]);
});

test('meaning finds what shares no word, and words decide among what means the same', async () => {
  const { index, follow, found } = open(scriptedEmbedder([PETS]));
  await follow({ ...SOURCES, vet: ['犬只每年打疫苗。'] });
  await index.embed();
  expect(await found('小狗', { among: ['lease', 'diary'] })).toEqual(['lease 1']);
  expect(await found('小狗的疫苗')).toEqual(['vet 0']);
});

test('an edit costs only its own passages, also after a restart, and what is gone is not found', async () => {
  const first = open(scriptedEmbedder([PETS]));
  await first.follow(SOURCES);
  await first.index.embed();
  await first.indexer.close();
  const embedder = scriptedEmbedder([PETS]);
  const { index, follow, found, loaded } = open(embedder, first.home);
  await follow({ lease: ['新的一条。', '押金8600元。', '不得饲养犬类。'], recipe: SOURCES.recipe });
  await index.embed();
  expect([loaded, embedder.embedded.sort()]).toEqual([['lease'], ['押金8600元。', '新的一条。']]);
  expect(await found('小狗')).toEqual(['lease 2']);
  expect(await found('下雨 4300', { patience: 0 })).toEqual([]);
  expect(await index.counts()).toEqual({ passages: 4, embedded: 4 });
});

test('a changed source that there was no time for is not searched as it used to be', async () => {
  const { follow, found } = open(NO_MODEL);
  await follow(SOURCES);
  expect(await follow({ ...SOURCES, diary: ['今天晴。'] }, { patience: 0 })).toEqual(['diary']);
  expect([await found('下雨'), await found('租金')]).toEqual([[], ['lease 0']]);
});

test('a search model that does not answer in time leaves the search to words', async () => {
  const embedder = scriptedEmbedder([PETS]);
  const { index, follow, found } = open(embedder);
  await follow(SOURCES);
  await index.embed();
  embedder.before = (_text, signal) => untilAborted(new Promise(() => {}), signal);
  expect(await found('小狗的租金', { patience: 1 })).toEqual(['lease 0']);
});

test('an index that is damaged in its middle is made again', async () => {
  const first = open(NO_MODEL);
  await first.follow(SOURCES);
  await first.indexer.close();
  const path = join(first.host.home.cache, 'test.db');
  writeFileSync(path, readFileSync(path).fill(7, 4096));
  const { follow, found } = open(NO_MODEL, first.home);
  await follow(SOURCES);
  expect(await found('租金')).toEqual(['lease 0']);
});

test('background work stops for a message, waits for every turn, and goes on where it was', async () => {
  const embedder = scriptedEmbedder([PETS]);
  const { host, indexer, index, follow } = open(embedder);
  await follow(SOURCES);
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => vi.useRealTimers());
  const log = (type, turnId) => host.emit({ type: 'chat.entry', chatId: 'c', entry: { type, turnId } });
  embedder.before = () => {
    if (embedder.embedded.length === 1) for (const turnId of ['a', 'b']) log('user', turnId);
  };
  indexer.later('key', (signal) => index.embed({ signal }));
  await vi.runAllTimersAsync();
  log('end', 'a');
  await vi.runAllTimersAsync();
  expect(embedder.embedded).toHaveLength(2);
  log('end', 'b');
  await vi.runAllTimersAsync();
  expect(embedder.embedded.sort()).toEqual(Object.values(SOURCES).flat().sort());
});

test('passages are the whole text, and none is too long for the search model', () => {
  const piece = fc.constantFrom('好。', '很长'.repeat(300), 'A word. ', 'word '.repeat(200), '\n', '😀'.repeat(300));
  fc.assert(
    fc.property(fc.array(piece), (pieces) => {
      const text = pieces.join('');
      const passages = passageSpans(text).map(({ start, end }) => text.slice(start, end));
      expect(passages.join('')).toBe(text);
      for (const passage of passages) expect([passage.length < 1300, passage.isWellFormed()]).toEqual([true, true]);
    }),
  );
});
