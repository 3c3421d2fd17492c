// `kohana import`: previews or runs an import from OpenHanako, and prints its report.

import { resolve } from 'node:path';
import { type EngineClient, IMPORT_PART_NAMES, type ImportReport, type Localized } from '@kohana/core';
import type { Command } from 'commander';
import { withEngine } from './connect.ts';
import { terminal } from './terminal.ts';

interface Flags {
  yes?: boolean;
  memories?: boolean;
}

function describe({ personas, counts, notes, problems }: ImportReport, title: Localized): string {
  const lines = counts.map(({ part, added, known }) => {
    const names = part === 'personas' ? ` [${personas.map(({ name }) => name).join(', ')}]` : '';
    const here = known > 0 ? terminal.pick({ zh: `（另有 ${known} 项已在这里）`, en: ` (${known} already here)` }) : '';
    return `  ${terminal.pick(IMPORT_PART_NAMES[part])}: ${added}${here}${names}`;
  });
  const remarks = [
    ...notes.map((note) => terminal.pick(note)),
    ...problems.map(({ file, problem }) => `! ${file}: ${terminal.pick(problem.message)}`),
  ];
  return `${[terminal.pick(title), ...lines, ...remarks].join('\n')}\n`;
}

async function importFrom(engine: EngineClient, path: string | undefined, { yes, memories }: Flags): Promise<void> {
  const wish = { source: path ? { path: resolve(path) } : undefined, cardMemories: memories };
  engine.subscribe((event) => {
    if (event.type !== 'import.progress' || event.done === event.total) return;
    terminal.progress({
      zh: `正在读取对话 ${event.done}/${event.total}`,
      en: `Reading chats: ${event.done}/${event.total}`,
    });
  });
  if (!yes) {
    const preview = await engine.handle('import.preview', wish);
    terminal.print(describe(preview, { zh: `将从 ${preview.source} 导入：`, en: `To import from ${preview.source}:` }));
    if (!preview.hasNews) return terminal.tell({ zh: '没有新的内容。', en: 'There is nothing new.' });
    if (
      !(await terminal.confirm({
        zh: '现在导入？原来的数据不会被改动。',
        en: 'Import now? The source is not changed.',
      }))
    ) {
      return terminal.tell({
        zh: '没有导入。加上 --yes 可以直接导入。',
        en: 'Nothing was imported. Add --yes to import without being asked.',
      });
    }
  }
  const report = await engine.handle('import.run', wish);
  terminal.print(describe(report, { zh: `已从 ${report.source} 导入：`, en: `Imported from ${report.source}:` }));
  if (report.offeredMemories === 0 || memories) return;
  terminal.tell({
    zh: `角色卡里还有 ${report.offeredMemories} 条记忆。加上 --memories 可以一并导入。`,
    en: `The card also holds memories (${report.offeredMemories}). Add --memories to bring them in.`,
  });
}

export function registerImport(program: Command): void {
  program
    .command('import')
    .description('bring in data from another program')
    .command('openhanako')
    .description("import OpenHanako's data folder, a zip of it, or a character card; the source is never changed")
    .argument('[dir]', 'the folder or zip (default: $HANA_HOME, else ~/.hanako)')
    .option('--yes', 'import without showing a preview and asking')
    .option('--memories', "also bring in a character card's memories")
    .action((path: string | undefined, flags: Flags) => withEngine((engine) => importFrom(engine, path, flags)));
}
