import { mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { answerOf, homeAt } from '@kohana/core';
import { encodeText } from '@kohana/core/encoding';
import { assemble } from '../apps/server/src/assemble.ts';
import { generateManuscript } from '../test/support/manuscript.ts';
import { type Benchmark, median, medianMilliseconds } from './row.ts';

const benchmark: Benchmark = async ({ smoke }) => {
  const workspace = realpathSync(mkdtempSync(join(tmpdir(), 'kohana-bench-')));
  const home = mkdtempSync(join(tmpdir(), 'kohana-bench-'));
  const engine = assemble(homeAt(home), fileURLToPath(new URL('..', import.meta.url)));
  try {
    const { text, facts } = generateManuscript(smoke ? 50_000 : 1_000_000, smoke ? 30 : 300);
    const { bytes } = encodeText(text, { encoding: 'gb18030' });
    const runs = smoke ? 1 : 5;
    for (let run = 0; run < runs; run++) writeFileSync(join(workspace, `${run}.txt`), bytes);
    const { id: chatId } = await engine.handle('chat.create', { workspace });
    const send = (message: string) =>
      new Promise<string>((resolve, reject) => {
        const stop = engine.subscribe((event) => {
          if (event.type !== 'chat.entry' || event.entry.type !== 'end') return;
          stop();
          if (event.entry.problem) reject(new Error(event.entry.problem.message.en));
          else resolve(answerOf(engine.host.chats.get(chatId).turn(event.entry.turnId)));
        });
        engine.handle('chat.send', { chatId, text: message }).catch(reject);
      });

    const opening = await medianMilliseconds(runs, (run) => send(`/novel open ${run}.txt`));
    const times: number[] = [];
    let right = 0;
    for (const { thing, first, sentence } of facts) {
      const start = performance.now();
      const answer = await send(`${thing}第一次出现在哪章`);
      times.push(performance.now() - start);
      if (answer.includes(`出现在${first}`) && answer.includes(sentence)) right++;
    }
    const size = text.length.toLocaleString('en');
    return [
      {
        what: `/novel open, ${size} characters of GBK`,
        measured: `${opening.toFixed(0)} ms`,
        target: 'under 3 s',
        met: opening < 3000,
      },
      {
        what: 'Planted facts found, with the right chapter and quotation',
        measured: `${right} of ${facts.length}`,
        target: 'all',
        met: right === facts.length,
      },
      {
        what: 'Answering "which chapter", with no model',
        measured: `${median(times).toFixed(0)} ms`,
        target: 'under 200 ms',
        met: median(times) < 200,
      },
    ];
  } finally {
    await engine.close();
    for (const folder of [workspace, home]) rmSync(folder, { recursive: true, force: true });
  }
};

export default benchmark;
