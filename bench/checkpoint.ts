import { spawnSync } from 'node:child_process';
import { lstatSync, mkdirSync, mkdtempSync, readdirSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { estimateTokens, Host, homeAt, newId, type PreparedCall } from '@kohana/core';
import { createSafety } from '@kohana/core/safety';
import { createSandbox } from '@kohana/sandbox';
import { type Benchmark, median, medianMilliseconds, type Row } from './row.ts';

const RUNS = 9;

/** The least that any checkpoint must ask of the system. Its cost per file rises once the tree outgrows the CPU's caches. */
function bareWalk(folder: string): void {
  for (const name of readdirSync(folder))
    if (lstatSync(`${folder}/${name}`).isDirectory()) bareWalk(`${folder}/${name}`);
}

/** Times the real pipeline, from the call's arrival to the moment that its command would start. */
async function measure(files: number) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'kohana-bench-')));
  try {
    const workspace = join(folder, 'workspace');
    for (let file = 0; file < files; file++) {
      const parent = join(workspace, `folder-${Math.floor(file / 50)}`);
      if (file % 50 === 0) mkdirSync(parent, { recursive: true });
      writeFileSync(join(parent, `笔记-${file}.md`), `note ${file}\n`.repeat(100));
    }
    // Files younger than the coarsest file clock are read again each time, and a warm workspace has few of those.
    await sleep(2500);
    const host = new Host(homeAt(join(folder, 'home')), join(folder, 'app'));
    const chat = host.chats.create({ personaId: 'hanako', meta: { workspace, approvalMode: 'auto' } });
    const time = async (safety: ReturnType<typeof createSafety>) => {
      await safety.status?.();
      const turnId = newId();
      let ranAt = 0;
      const prepared: PreparedCall = {
        effects: [{ kind: 'command', command: 'touch' }],
        preview: { summary: { zh: '', en: '' } },
        async run() {
          ranAt = performance.now();
          writeFileSync(join(workspace, 'changed.md'), turnId);
          return { text: '' };
        },
      };
      const guard = await safety.guardFor(chat);
      const { signal } = new AbortController();
      const context = {
        chat,
        turnId,
        guard,
        signal,
        tokenBudget: 100,
        countTokens: estimateTokens,
        onOutput() {},
      };
      const start = performance.now();
      const { changes } = await safety.runCall(
        { id: turnId, name: 'exec_command', arguments: {} },
        async () => prepared,
        context,
      );
      if (changes?.length !== 1) throw new Error('The checkpoint missed the change.');
      return { before: ranAt - start, after: performance.now() - ranAt };
    };
    // With no sandbox a person would be asked.
    const approving = () => {
      const safety = createSafety(host, createSandbox);
      host.subscribe((event) => {
        if (event.type === 'approval.requested' && safety.pendingApprovals(chat.id).length > 0) {
          safety.commands?.['approval.answer']?.({ id: event.request.id, decision: 'once' });
        }
      });
      return safety;
    };
    const safety = approving();
    const cold = await time(safety);
    // Otherwise the system is still writing out the new files and their copies while the runs are timed.
    spawnSync('sync');
    const warm = [];
    for (let run = 0; run < RUNS; run++)
      warm.push({ ...(await time(safety)), bare: await medianMilliseconds(1, () => bareWalk(workspace)) });
    return {
      cold: cold.before,
      warm: median(warm.map(({ before }) => before)),
      after: median(warm.map(({ after }) => after)),
      bare: median(warm.map(({ bare }) => bare)),
      restarted: (await time(approving())).before,
    };
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

const ms = (value: number) => `${Math.round(value)} ms`;

const checkpoint: Benchmark = async ({ smoke }): Promise<Row[]> => {
  const files = smoke ? 100 : 10_000;
  const usual = await measure(files);
  const large = await measure(files * 10);
  const growth = large.warm / usual.warm;
  const floor = `a bare walk takes ${(large.bare / usual.bare).toFixed(1)} times as long, ${ms(large.bare)} against ${ms(usual.bare)}`;
  const others = ({ cold, restarted, after }: typeof usual) =>
    `first ever ${ms(cold)}, first after a restart ${ms(restarted)}, recording afterwards ${ms(after)}`;
  return [
    {
      what: `Checkpoint before a command, warm workspace of ${files.toLocaleString('en')} files`,
      measured: `${ms(usual.warm)} (${others(usual)})`,
      target: 'under 300 ms',
      met: usual.warm < 300,
    },
    {
      what: `The same with ${(files * 10).toLocaleString('en')} files`,
      measured: `${ms(large.warm)}, ${growth.toFixed(1)} times as long (${floor}; ${others(large)})`,
      target: '10 times or less',
      met: growth <= 10,
    },
  ];
};

export default checkpoint;
