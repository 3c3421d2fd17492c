import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { homeAt } from '@kohana/core';
import { assemble } from '../apps/server/src/assemble.ts';
import { MemoryStore, newMemory } from '../packages/features/src/memory/store.ts';
import { Indexer } from '../packages/features/src/search/index.ts';
import { type Benchmark, medianMilliseconds, type Row } from './row.ts';

const SURNAMES = [...'王李张刘陈杨黄赵周吴徐孙马朱胡郭何林高罗'];
const GIVEN_NAMES = [...'伟芳娜敏静磊洋勇艳杰娟涛明超霞平刚英华玲丹萍鹏辉宇'];
const TOPICS =
  '预算 合同 论文 实验 旅行 体检 装修 考试 面试 发票 展览 报销 培训 采购 排练 搬家 保险 课程 婚礼 年会'.split(' ');

/** Each has its own person and topic, in a wording that many share: common words are what make a search slow. */
function factOf(number: number) {
  const person = `${SURNAMES[number % 20]}${GIVEN_NAMES[Math.floor(number / 20) % 25]}`;
  const topic = TOPICS[Math.floor(number / 500) % 20];
  if (number % 4 === 0)
    return {
      text: `The notes for project p${number} are in the shared folder, and the review is on Friday`,
      question: `Where are the notes for project p${number}, and when is its review?`,
    };
  return {
    text: `${person}负责的${topic}安排在${(number % 12) + 1}月，材料放在共享文件夹里`,
    question: `帮我看看${person}负责的${topic}安排在什么时候，材料在哪里`,
  };
}

function timed(what: string, milliseconds: number, limit: number): Row {
  return { what, measured: `${milliseconds.toFixed(2)} ms`, target: `under ${limit} ms`, met: milliseconds < limit };
}

const benchmark: Benchmark = async ({ smoke }) => {
  const [size, runs] = smoke ? [500, 10] : [10_000, 200];
  const folder = mkdtempSync(join(tmpdir(), 'kohana-bench-'));
  const engine = assemble(homeAt(join(folder, 'home')), fileURLToPath(new URL('..', import.meta.url)));
  const indexer = new Indexer(engine.host, { embed: async () => undefined });
  const store = new MemoryStore(engine.host, 'hanako', indexer);
  try {
    const facts = Array.from({ length: size }, (_, number) => factOf(number));
    const added = facts.map(({ text }) => newMemory({ text, kind: 'fact', origin: 'import', confidence: 'high' }));
    store.apply({ added, removed: [] });

    const building = await medianMilliseconds(1, () => store.index.byWords([]));
    let found = 0;
    const recall = await medianMilliseconds(runs, async (run) => {
      const { text, question } = factOf((run * 7919) % size);
      if ((await store.recall(question)).some((item) => item.text === text)) found++;
    });
    return [
      timed(`Recall among ${size} memories (median)`, recall, 8),
      {
        what: 'Recalls that held the memory asked about',
        measured: `${found} of ${runs}`,
        target: '95 %',
        met: found >= runs * 0.95,
      },
      timed(`Building the index of ${size} memories from nothing`, building, 2000),
    ];
  } finally {
    await indexer.close();
    await engine.close();
    rmSync(folder, { recursive: true, force: true });
  }
};

export default benchmark;
