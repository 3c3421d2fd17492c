// The commands that undo and redo a turn from the terminal.

import { resolve } from 'node:path';
import { describeUndo } from '@kohana/core/safety';
import type { Command } from 'commander';
import { withEngine } from './connect.ts';
import { terminal } from './terminal.ts';

/** As a shell takes it. */
const quoted = (word: string) => (/^[\p{L}\p{N}~/._-]+$/u.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

async function undo({
  workspace: folder = '.',
  redo = false,
  force = false,
  keep = false,
  dryRun = false,
}): Promise<void> {
  const workspace = folder.startsWith('~') ? folder : resolve(folder);
  const place = folder === '.' ? '' : ` --workspace ${quoted(folder)}`;
  const hints = { force: '--force', keep: '--keep', reverse: `kohana undo${place}${redo ? '' : ' --redo'}` };
  await withEngine(async (engine) => {
    let result = await engine.handle('workspace.undo', { workspace, redo, force, keep, dryRun });
    if (!result.done && !dryRun) {
      terminal.tell(describeUndo(result, redo, hints));
      if (!(await terminal.confirm({ zh: '连它们一起，现在就继续吗？', en: 'Go ahead now, with those files too?' }))) {
        process.exitCode = 1;
        return;
      }
      const { chatId, turnId } = result;
      result = { chatId, turnId, ...(await engine.handle('turn.undo', { chatId, turnId, redo, force: true })) };
    }
    terminal.print(`${terminal.pick(describeUndo(result, redo, hints))}\n`);
  });
}

export function registerUndo(program: Command): void {
  program
    .command('undo')
    .description('undo the latest turn that changed something in a workspace')
    .option('--workspace <dir>', 'the workspace (default: the current folder)')
    .option('--redo', 'redo the turn last undone')
    .option('--force', 'go ahead where files have changed since; what they hold now is saved first')
    .option('--keep', 'leave the files that have changed since, and undo the rest')
    .option('--dry-run', 'only list what would be put back')
    .action(undo);
}
