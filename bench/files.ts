import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { estimateTokens, homeAt, type ToolContext } from '@kohana/core';
import { createSafety } from '@kohana/core/safety';
import { createSandbox } from '@kohana/sandbox';
import { assemble } from '../apps/server/src/assemble.ts';
import { readDocument } from '../packages/documents/src/index.ts';
import { createTools } from '../packages/tools/src/index.ts';
import { encoded, pdfOf, xlsxOf } from '../test/support/documents.ts';
import { type Benchmark, medianMilliseconds, type Row } from './row.ts';

const benchmark: Benchmark = async ({ smoke }) => {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'kohana-bench-')));
  const [workspace, size] = [join(root, 'workspace'), smoke ? 1000 : 100_000];
  const engine = assemble(homeAt(join(root, 'home')), fileURLToPath(new URL('..', import.meta.url)));
  const rows: Row[] = [];
  const time = async (what: string, target: number, work: (run: number) => unknown, runs = 1) => {
    const milliseconds = await medianMilliseconds(runs, work);
    rows.push({
      what,
      measured: `${Math.round(milliseconds)} ms`,
      target: `< ${target} ms`,
      met: milliseconds < target,
    });
  };
  try {
    mkdirSync(join(workspace, 'many'), { recursive: true });
    for (let at = 0; at < size; at++)
      writeFileSync(join(workspace, `many/记录 ${at}.txt`), at === 7 ? encoded('预算', 'gbk') : 'x');
    const sheet = Array.from({ length: size / 2 }, (_, at) => [`item ${at}`, at % 2 ? '东' : '西', at]);
    writeFileSync(join(workspace, 'a.xlsx'), await xlsxOf({ S: [['Item', 'Area', 'Cost'], ...sheet] }));
    writeFileSync(
      join(workspace, 'a.pdf'),
      await pdfOf(Array(size / 500).fill('A line of ordinary text.\n'.repeat(40))),
    );
    writeFileSync(
      join(workspace, 'novel.txt'),
      encoded(`${'林远推开门，屋里没有。\r\n'.repeat(size)}他说：“到了。”`, 'gbk'),
    );

    const chat = engine.host.chats.get((await engine.handle('chat.create', { workspace })).id);
    const safety = createSafety(engine.host, createSandbox);
    const tools = createTools({
      sandbox: safety.sandbox,
      readImage: async () => '',
      readFor: (path) => readDocument(path),
    });
    const context: ToolContext = {
      chat,
      turnId: 'bench',
      guard: await safety.guardFor(chat),
      signal: new AbortController().signal,
      tokenBudget: 3000,
      countTokens: estimateTokens,
      onOutput() {},
    };
    const use = async (name: string, args: object, expected: string) => {
      const output = await (await tools.find((tool) => tool.name === name)?.prepare(args, context))?.run();
      if (!output?.text.includes(expected)) throw new Error(`${name} gave: ${output?.text.slice(-300)}`);
    };

    const files = `${size.toLocaleString('en')} files`;
    await time(
      `Desk: list a folder of ${files}`,
      1000,
      () => engine.handle('desk.list', { chatId: chat.id, path: 'many' }),
      3,
    );
    const find = (run: number) => engine.handle('desk.find', { chatId: chat.id, query: `99${run}` });
    await time(`Desk: first search by name in ${files}`, 1000, find);
    await time('Desk: each further keystroke', 50, find, 5);
    await time(`find in ${files}`, 2000, () => use('find', { pattern: '*.pdf' }, 'a.pdf'));
    await time(`ls of ${files}`, 2000, () => use('ls', { path: 'many' }, 'more not shown'));
    await time(`grep for a GBK word in ${files}`, 5000, () =>
      use('grep', { pattern: '预算', path: 'many' }, '记录 7.txt'),
    );
    await time(`read with totals, xlsx of ${size / 2} rows`, 3000, () => use('read', { path: 'a.xlsx' }, 'Cost: sum'));
    await time(`read, PDF of ${size / 500} pages`, 3000, () => use('read', { path: 'a.pdf' }, '[Page 1]'));
    const edit = { path: 'novel.txt', old_text: '他说:"到了。"', new_text: '他笑了。' };
    await time(`Forgiving edit, GBK text of ${size} lines`, 1000, () => use('edit', edit, 'Edited'));
    return rows;
  } finally {
    await engine.close();
    rmSync(root, { recursive: true, force: true });
  }
};

export default benchmark;
