import { resolve } from 'node:path';
import { describeUndo } from '@kohana/core/safety';
import type { Command } from 'commander';
import { withEngine } from './connect.ts';
import { terminal } from './terminal.ts';

async function undo({ workspace: folder = '.', redo = false, force = false }): Promise<void> {
  const workspace = folder.startsWith('~') ? folder : resolve(folder);
  await withEngine(async (engine) => {
    let result = await engine.handle('workspace.undo', { workspace, redo, force });
    if (!result.done) {
      terminal.tell(describeUndo(result, redo, '--force'));
      if (!(await terminal.confirm({ zh: '现在就继续吗？', en: 'Go ahead now?' }))) {
        process.exitCode = 1;
        return;
      }
      const { chatId, turnId } = result;
      result = { chatId, turnId, ...(await engine.handle('turn.undo', { chatId, turnId, redo, force: true })) };
    }
    terminal.print(`${terminal.pick(describeUndo(result, redo, '--force'))}\n`);
  });
}

export function registerUndo(program: Command): void {
  program
    .command('undo')
    .description('undo the latest turn that changed something in a workspace')
    .option('--workspace <dir>', 'the workspace (default: the current folder)')
    .option('--redo', 'redo the turn last undone')
    .option('--force', 'go ahead where files have changed since; what they hold now is saved first')
    .action(undo);
}
