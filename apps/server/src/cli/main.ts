// The entry point of the `kohana` command: declares the subcommands and runs the one that was named.

import { problemOf, versionAt } from '@kohana/core';
import { Command, InvalidArgumentError, Option } from 'commander';
import { findAppRoot } from '../app-root.ts';
import { registerAudit } from './audit.ts';
import { withEngine } from './connect.ts';
import { withModelFlags, withTurnFlags } from './flags.ts';
import { registerImport } from './import.ts';
import { registerPersona } from './persona.ts';
import { openApp, serve } from './serve.ts';
import { doctor, printStatus } from './status.ts';
import { chat, runOnce } from './talk.ts';
import { terminal } from './terminal.ts';
import { registerUndo } from './undo.ts';

function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError('A port is a whole number from 0 to 65535.');
}

const program = new Command('kohana')
  .description('A personal agent that runs on your own computer. With no command, it opens the window.')
  .version(versionAt(findAppRoot()))
  .showHelpAfterError('Try kohana --help.')
  .action(openApp);

program
  .command('serve')
  .description('run the engine and serve the pages, with no window')
  .option('--port <n>', 'the port on 127.0.0.1 (default: the last one used, if it is free)', parsePort)
  .option('--json', 'print the address and token as JSON')
  .addOption(new Option('--parent-pipe').hideHelp())
  .action(serve);
withTurnFlags(program.command('chat').description('talk in the terminal')).action(chat);
withTurnFlags(
  program.command('run').description('one turn: the answer on stdout, progress on stderr').argument('<prompt>'),
).action(runOnce);
withModelFlags(
  program.command('doctor').description('check the runtime, the model and the sandbox, with one live tool call'),
)
  .option('--report [file]', 'also run a short eval, and write one file with no keys or chats that you can send')
  .action(doctor);
program
  .command('status')
  .description("print each component's state")
  .action(() => withEngine(printStatus));

registerPersona(program);
registerImport(program);
registerUndo(program);
registerAudit(program);
withModelFlags(program.command('eval').description('run the everyday tasks on a model, and report by kind'))
  .option('--bare', 'with the plain tool loop')
  .option('--compare', 'run both ways on the blind tasks, and keep the better for this model')
  .option('--only <list>', 'kinds or task ids, separated by commas')
  .addOption(new Option('--language <language>', "only this language's tasks").choices(['zh', 'en']))
  .addOption(
    new Option('--split <split>', 'only the tuning tasks, or only the blind ones').choices(['tuning', 'aside']),
  )
  .option('--results <file>', 'the JSONL file to write to and resume from')
  .option('--fresh', 'run tasks again that have a result already')
  .action(async (flags) => (await import('./eval.ts')).runEval(flags));

// `kohana run … | head` closes stdout early, which must not cut the turn short.
process.stdout.on('error', () => {});

try {
  // Left to itself, commander takes Electron's Node for an Electron app, and the script's path for a command.
  await program.parseAsync(process.argv);
} catch (error) {
  terminal.tell(problemOf(error).message);
  process.exitCode = 1;
}
terminal.close();
// A library's leftover timer must not keep the command from ending, nor the exit cut off what is still in a pipe.
await Promise.all(
  [process.stdout, process.stderr].map((stream) => new Promise((flushed) => stream.write('', flushed))),
);
process.exit();
