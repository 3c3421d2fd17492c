import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { homeAt } from '@kohana/core';
import { assemble } from '../apps/server/src/assemble.ts';
import { type Benchmark, medianMilliseconds } from './row.ts';

const MESSAGES_IN_A_CHAT = 20;

function writeSource(root: string, chats: number): void {
  const agent = join(root, 'agents', 'hanako');
  mkdirSync(join(agent, 'sessions'), { recursive: true });
  mkdirSync(join(agent, 'memory'));
  const facts = Array.from({ length: chats }, (_, number) => `- 第 ${number} 号项目的材料放在共享文件夹里`);
  writeFileSync(join(agent, 'memory', 'facts.md'), facts.join('\n'));
  for (let chat = 0; chat < chats; chat++) {
    const lines = Array.from({ length: MESSAGES_IN_A_CHAT }, (_, index) => {
      const message = {
        role: index % 2 ? 'assistant' : 'user',
        content: `${chat} ${'春眠不觉晓，处处闻啼鸟。'.repeat(20)}`,
      };
      return JSON.stringify({ type: 'message', id: `e${index}`, parentId: index ? `e${index - 1}` : null, message });
    });
    writeFileSync(join(agent, 'sessions', `${chat}.jsonl`), lines.join('\n'));
  }
}

async function secondsFor(chats: number): Promise<{ first: number; second: number }> {
  const folder = mkdtempSync(join(tmpdir(), 'kohana-bench-'));
  const engine = assemble(homeAt(join(folder, 'home')), fileURLToPath(new URL('..', import.meta.url)));
  try {
    const source = { path: join(folder, 'source') };
    writeSource(source.path, chats);
    engine.host.settings.update({ workspace: folder });
    const timed = async () => (await medianMilliseconds(1, () => engine.handle('import.run', { source }))) / 1000;
    const seconds = { first: await timed(), second: await timed() };
    if (engine.host.chats.files().length !== chats) throw new Error('Not every chat came in.');
    return seconds;
  } finally {
    await engine.close();
    rmSync(folder, { recursive: true, force: true });
  }
}

const benchmark: Benchmark = async ({ smoke }) => {
  const size = smoke ? 10 : 1000;
  const usual = await secondsFor(size);
  const large = await secondsFor(size * 10);
  const growth = large.first / usual.first;
  return [
    {
      what: `Import ${size} chats of ${MESSAGES_IN_A_CHAT} messages, and as many memories`,
      measured: `${usual.first.toFixed(1)} s; again, ${usual.second.toFixed(1)} s`,
      target: 'under 30 s',
      met: usual.first < 30,
    },
    {
      what: 'Import ten times as much',
      measured: `${large.first.toFixed(1)} s, ${growth.toFixed(1)} times as long`,
      target: 'at most 12 times as long',
      met: growth <= 12,
    },
  ];
};

export default benchmark;
