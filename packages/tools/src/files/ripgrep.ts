// Runs the bundled ripgrep, to list files or to pick those that hold a match.

import { KohanaError, type ToolContext } from '@kohana/core';

const SEARCH_MILLISECONDS = 20_000;
/** People do not expect a `.gitignore` to hide their files. Links are not followed. */
const WALK = ['--no-ignore', '--no-messages', '--null', '--glob=!node_modules', '--glob=!.git', '--glob=!~$*'];

interface Options {
  input?: string;
  milliseconds?: number;
}

export async function ripgrep(args: string[], signal: AbortSignal, { input, milliseconds }: Options) {
  const [{ rgPath }, { execa }] = await Promise.all([import('@vscode/ripgrep'), import('execa')]);
  // A program cannot be started from inside Electron's archive.
  const program = rgPath.replace(/\.asar(?=[\\/])/, '.asar.unpacked');
  const result = await execa(program, ['--no-config', ...args], {
    input: input ?? '',
    cancelSignal: signal,
    timeout: milliseconds ?? SEARCH_MILLISECONDS,
    maxBuffer: 64_000_000,
    reject: false,
  });
  signal.throwIfAborted();
  const cutShort = result.timedOut || result.isMaxBuffer;
  if (result.exitCode === undefined && !cutShort)
    throw new KohanaError('SEARCH_FAILED', {
      zh: `搜索程序没能运行：${result.originalMessage}`,
      en: `The search program could not run: ${result.originalMessage}`,
    });
  return { output: result.stdout, badPattern: result.exitCode === 2 && result.stderr !== '', cutShort };
}

interface Listing {
  args?: string[];
  milliseconds?: number;
  /** Asked before the policy, which costs more. */
  keep?(path: string): boolean;
}

/** The files under `root` that the policy lets be read; with `args`, those that a search picks. */
export async function listFiles(
  root: string,
  { guard, signal }: ToolContext,
  { args = ['--files'], milliseconds, keep = () => true }: Listing = {},
): Promise<{ paths: string[]; cutShort: boolean }> {
  const { output, cutShort } = await ripgrep([...WALK, ...args, '--', root], signal, { milliseconds });
  const paths = output.split('\0').slice(0, -1);
  return { paths: paths.filter((path) => keep(path) && guard.allows(path, 'read')), cutShort };
}
