// Tells whether a message is a slash command, and runs it.

import type { SlashCommand } from '../contracts/feature.ts';
import type { RunningTurn } from './running-turn.ts';

const SLASH = /^\s*[/／]/;
/** A word alone after the slash. `/Users/me/a.md` is a path, and goes to the model. */
const COMMAND_WORD = /^[a-z]+(?=\s|$)/i;

function find(commands: SlashCommand[], line: string) {
  const start = line.slice(0, 40).normalize('NFKC').toLowerCase();
  for (const command of commands) {
    const name = command.names.find((known) => start.startsWith(known) && !/^[\w/.-]/.test(start.slice(known.length)));
    if (name) return { command, argument: line.slice(name.length).trim() };
  }
  return undefined;
}

/** Runs the message if it is a slash command. A command that forwards text to the model has put it in `turn.text`. */
export async function runSlashCommand(
  turn: RunningTurn,
  commands: SlashCommand[],
): Promise<'none' | 'done' | 'forwarded'> {
  if (!SLASH.test(turn.text)) return 'none';
  const line = turn.text.replace(SLASH, '');
  const found = find(commands, line);
  if (!found) {
    const word = COMMAND_WORD.exec(line)?.[0];
    if (!word) return 'none';
    const known = commands.map(({ names }) => `/${names[0]}`).join(' ');
    turn.reply(
      turn.language === 'zh'
        ? `没有 /${word} 这个命令。可用的有：${known}`
        : `There is no /${word}. The commands are: ${known}`,
    );
    return 'done';
  }
  const result = await found.command.run(turn, found.argument);
  if (!result) return 'done';
  if ('resend' in result) {
    turn.takeUp(result.resend);
    const others = commands.filter((command) => command !== found.command);
    return (await runSlashCommand(turn, others)) === 'done' ? 'done' : 'forwarded';
  }
  turn.text = result.forward;
  return 'forwarded';
}
