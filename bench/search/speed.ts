// What the index itself costs. Its vectors are made up, so the search model's time is in none of these figures.

import type { Embedder } from '@kohana/core';
import { bestPassages } from '../../packages/features/src/folder/retrieve.ts';
import cases from '../cases/folder-1.json' with { type: 'json' };
import { median, type Row } from '../row.ts';
import { fillerDocument } from './filler.ts';
import { withFolder } from './scratch.ts';

const DIMENSIONS = 384;
const TEXTS_PER_FILE = 6;

const madeUp: Embedder = {
  embed: async (texts) => texts.map(() => new Float32Array(DIMENSIONS).map(() => (Math.random() - 0.5) / 5.66)),
};

function* filesOf(count: number): Iterable<[string, string]> {
  for (let file = 0; file < count; file++) {
    const texts = Array.from({ length: TEXTS_PER_FILE }, (_, at) => fillerDocument(file * TEXTS_PER_FILE + at));
    yield [`${texts[0]?.name}.txt`, texts.map(({ text }) => text).join('\n\n')];
  }
}

/** By the clock and by the processor, which is what counts on a busy machine. */
async function timed(work: () => Promise<unknown>) {
  const [start, used] = [performance.now(), process.cpuUsage()];
  await work();
  const { user, system } = process.cpuUsage(used);
  return { clock: performance.now() - start, processor: (user + system) / 1000 };
}

function costsAt(files: number) {
  return withFolder(filesOf(files), madeUp, async ({ folder }) => {
    const building = await timed(() => folder.read().then(() => folder.index.embed()));
    const checking = await timed(() => folder.read());
    await folder.index.close();
    const first = await timed(() => bestPassages(folder, ['哪份合同写了违约金']));
    const searches = [];
    for (const { asked } of cases.questions)
      searches.push(await timed(() => bestPassages(folder, [asked, '租赁合同 付款 期限'])));
    const search = {
      clock: median(searches.map(({ clock }) => clock)),
      processor: median(searches.map(({ processor }) => processor)),
    };
    return { building, checking, first, search, ...(await folder.index.counts()) };
  });
}

export async function speedRows(smoke: boolean): Promise<Row[]> {
  const files = smoke ? 20 : 3100;
  // The first run pays for compiling the code.
  await costsAt(20);
  const [usual, large] = [await costsAt(files), await costsAt(10 * files)];
  const shown = ({ clock, processor }: typeof large.search) =>
    `${Math.round(clock)} ms (${Math.round(processor)} ms of processor)`;
  const growth = (what: string, cost: 'building' | 'checking' | 'first' | 'search'): Row => {
    const times = large[cost].processor / usual[cost].processor;
    const measured = `${times.toFixed(1)} times; ${shown(large[cost])}`;
    return { what: `${what}, against a tenth of it`, measured, target: '12 times or less', met: times <= 12 };
  };
  return [
    {
      what: `A search among ${large.passages} passages (median)`,
      measured: shown(large.search),
      target: 'under 300 ms',
      met: large.search.clock < 300,
    },
    growth('That search', 'search'),
    growth('Opening that index and the first search', 'first'),
    growth(`Indexing ${10 * files} files`, 'building'),
    growth('Finding that none has changed', 'checking'),
  ];
}
