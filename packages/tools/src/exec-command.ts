// The `exec_command` tool: starts a shell command in the sandbox, waits a while, and reports its output.

import type { Sandbox } from '@kohana/core';
import { defineTool, KohanaError } from '@kohana/core';
import { z } from 'zod';
import { reportCommand } from './command-report.ts';

const WAIT_SECONDS = 15;
const LONGEST_WAIT_SECONDS = 120;
/** Linux takes 128 KiB in one argument, and quoting can triple a command on its way into the sandbox. */
const LONGEST_COMMAND_BYTES = 40_000;

function checkCommand(cmd: string): void {
  if (cmd.trim() && !cmd.includes('\0') && Buffer.byteLength(cmd) <= LONGEST_COMMAND_BYTES) return;
  throw new KohanaError('INVALID_COMMAND', {
    zh: `命令必须是 ${LONGEST_COMMAND_BYTES} 字节以内的文本，且不能为空。`,
    en: `cmd must be a shell command of at most ${LONGEST_COMMAND_BYTES} bytes. Put a longer script in a file with write.`,
  });
}

export function execCommandTool(sandbox: Sandbox) {
  return defineTool({
    name: 'exec_command',
    description: `Run a ${process.platform === 'win32' ? 'PowerShell' : 'shell'} command in the workspace.`,
    schema: z.object({ cmd: z.string(), wait: z.number().optional().describe('seconds') }),
    async prepare({ cmd, wait = WAIT_SECONDS }, context) {
      checkCommand(cmd);
      return {
        effects: [{ kind: 'command', command: cmd }],
        preview: { summary: { zh: '运行命令', en: 'Run a command' }, command: cmd },
        async run() {
          const command = await sandbox.start(cmd, context);
          // A small model fills in 0 for what it has no use for.
          const seconds = wait > 0 ? Math.min(wait, LONGEST_WAIT_SECONDS) : WAIT_SECONDS;
          return reportCommand(command, await command.look(context, seconds * 1000), context);
        },
      };
    },
  });
}
