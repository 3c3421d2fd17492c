// The `write_stdin` tool: types into a command that is still running, or only waits for more of its output.

import type { RunningCommand, Sandbox } from '@kohana/core';
import { defineTool, type PreparedCall, type ToolContext } from '@kohana/core';
import { z } from 'zod';
import { reportCommand } from './command-report.ts';

const POLL_MILLISECONDS = 30_000;
const ANSWER_MILLISECONDS = 10_000;
/** A program that has answered and then says nothing for this long is waiting for its next line. */
const QUIET_MILLISECONDS = 500;

/** There is no terminal to turn these keys into signals, and a model spells them in several ways. */
const CONTROL_C = ['\x03', '^C', '\\x03', '\\u0003'];
const CONTROL_D = ['\x04', '^D', '\\x04', '\\u0004'];

function stopping(command: RunningCommand, context: ToolContext): PreparedCall {
  return {
    effects: [],
    preview: { summary: { zh: '结束命令', en: 'Stop a command' }, command: command.command },
    async run() {
      await command.kill();
      return { ...(await reportCommand(command, await command.look(context, 0), context)), failed: false };
    },
  };
}

function waiting(command: RunningCommand, context: ToolContext): PreparedCall {
  return {
    effects: [],
    preview: { summary: { zh: '等待命令', en: 'Wait for a command' }, command: command.command },
    run: async () => reportCommand(command, await command.look(context, POLL_MILLISECONDS), context),
  };
}

/** What is typed into a shell or an interpreter is a command, and is approved and checkpointed as one. */
function typing(command: RunningCommand, text: string, context: ToolContext): PreparedCall {
  const name = command.command.split('\n')[0]?.slice(0, 60);
  return {
    effects: [{ kind: 'command', command: text }],
    preview: { summary: { zh: `向“${name}”输入`, en: `Type into "${name}"` }, command: text },
    async run() {
      const hadEnded = command.end !== undefined;
      if (CONTROL_D.includes(text.trim())) command.closeInput();
      else command.write(text.endsWith('\n') ? text : `${text}\n`);
      const report = await reportCommand(
        command,
        await command.look(context, ANSWER_MILLISECONDS, QUIET_MILLISECONDS),
        context,
      );
      return hadEnded
        ? { ...report, failed: true, text: `${report.text}\nIt had already ended, so the text was not sent.` }
        : report;
    },
  };
}

export function writeStdinTool(sandbox: Sandbox) {
  return defineTool({
    name: 'write_stdin',
    description: 'Type into a running command. No text: wait for it. ^C: stop it.',
    schema: z.object({ id: z.number(), text: z.string().optional() }),
    async prepare({ id, text }, context) {
      const command = sandbox.find(id, context);
      if (!text) return waiting(command, context);
      return CONTROL_C.includes(text.trim()) ? stopping(command, context) : typing(command, text, context);
    },
  });
}
