/*
 * Makes the Python environment that MLX runs in: with the computer's uv or Python where it has one, and where it has
 * none, or that fails, with Kohana's own uv and Python.
 */
import { existsSync, realpathSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { type Home, KohanaError, oneAtATime, problemOf, untilAborted, writeAtomically } from '@kohana/core';
import { execa } from 'execa';
import { lastWordsOf } from '../backend.ts';
import { fetchUv } from './own-uv.ts';
import { environmentIn, isPythonComplete, PACKAGE_LIST, PACKAGES, readyPython } from './python.ts';
import { runTethered } from './tether.ts';

const OWN_PYTHON = '3.12';
/** On a Mac, an Intel Python under Rosetta cannot run MLX. */
const SUITS_MLX =
  'import platform, sys, ensurepip; sys.exit(sys.version_info < (3, 11) or (sys.platform == "darwin" and platform.machine() != "arm64"))';
const PIP_INSTALL = ['-m', 'pip', 'install', '--no-input', '--disable-pip-version-check', ...PACKAGES];

const pythonIn = (home: Home) => join(environmentIn(home), 'bin/python');

function findPrograms(names: string[]): string[] {
  // An app started from the Dock gets a bare PATH.
  const usual = ['/opt/homebrew/bin', '/usr/local/bin', join(homedir(), '.local/bin'), join(homedir(), '.cargo/bin')];
  const folders = new Set([
    ...(process.env.PATH ?? '').split(delimiter),
    ...(process.platform === 'darwin' ? usual : []),
  ]);
  // Apple's python3 is too old, and running it may ask the user to install the developer tools.
  if (process.platform === 'darwin') folders.delete('/usr/bin');
  folders.delete('');
  return names.flatMap((name) => [...folders].map((folder) => join(folder, name))).filter((path) => existsSync(path));
}

async function findPython(): Promise<string | undefined> {
  for (const python of findPrograms(['python3', 'python3.13', 'python3.12', 'python3.11', 'python3.14'])) {
    const { failed } = await execa(python, ['-I', '-c', SUITS_MLX], { reject: false, timeout: 20_000 });
    if (!failed) return python;
  }
  return undefined;
}

function setupFailed(reason: string): KohanaError {
  return new KohanaError('MLX_SETUP_FAILED', {
    zh: `MLX 没有准备好（${reason}）。请检查网络和磁盘空间后重试，或在设置里把运行方式改为 llama.cpp，它不需要 Python。`,
    en: `MLX could not be set up (${reason}). Check the network and the free disk space and try again, or set the runtime to llama.cpp, which needs no Python.`,
  });
}

async function step(command: string[], signal: AbortSignal, env: Record<string, string> = {}): Promise<void> {
  signal.throwIfAborted();
  const child = runTethered(command, { signal, env: { HF_HUB_OFFLINE: '1', ...env } });
  const lastWords = lastWordsOf(child.stderr);
  const { failed, exitCode } = await child;
  signal.throwIfAborted();
  if (failed) throw setupFailed(lastWords().replace(/\/\/[^/@\s]+@/g, '//') || `exit ${exitCode}`);
}

/** Tries each way until one works, and else throws the first one's failure. */
async function anyOf(ways: (() => Promise<void>)[], signal: AbortSignal): Promise<void> {
  const failures: unknown[] = [];
  for (const way of ways) {
    try {
      return await way();
    } catch (error) {
      signal.throwIfAborted();
      failures.push(error);
    }
  }
  throw failures[0];
}

async function withOwnUv(home: Home, signal: AbortSignal): Promise<void> {
  const uv = await fetchUv(home, signal).catch((error) => {
    throw setupFailed(`uv: ${problemOf(error).code}`);
  });
  if (!uv)
    throw new KohanaError('NO_PYTHON', {
      zh: 'MLX 只能在 Apple 芯片的 Mac 或 Linux 上运行。请在设置里把运行方式改为 llama.cpp。',
      en: 'MLX runs only on Apple silicon or Linux. Set the runtime to llama.cpp.',
    });
  const env = {
    // The environment links to this for good, and the eval reaches the folder through a link that does not last.
    UV_PYTHON_INSTALL_DIR: join(realpathSync(join(home.root, 'runtimes')), 'python'),
    UV_DEFAULT_INDEX: uv.index,
    UV_NO_CACHE: '1',
  };
  const create = [uv.program, 'venv', '--clear', '--managed-python', '--python', OWN_PYTHON, environmentIn(home)];
  const from = (mirror?: string) => () =>
    step(create, signal, { ...env, ...(mirror && { UV_PYTHON_INSTALL_MIRROR: mirror }) });
  await anyOf(uv.pythonMirrors.map(from), signal);
  await step([uv.program, 'pip', 'install', '--python', pythonIn(home), ...PACKAGES], signal, env);
}

async function markReady(home: Home, signal: AbortSignal): Promise<void> {
  await step([pythonIn(home), '-c', 'import mlx_lm.server, llguidance'], signal);
  writeAtomically(join(environmentIn(home), 'ready'), PACKAGE_LIST);
}

async function makeEnvironment(home: Home, signal: AbortSignal): Promise<string> {
  signal.throwIfAborted();
  const ready = readyPython(home);
  if (ready) return ready;
  const [folder, python] = [environmentIn(home), pythonIn(home)];
  const [uv] = findPrograms(['uv']);
  const system = uv || process.platform === 'win32' ? undefined : await findPython();
  const makers = [() => withOwnUv(home, signal)];
  if (uv)
    makers.unshift(async () => {
      await step([uv, 'venv', '--python', '>=3.11', folder], signal);
      await step([uv, 'pip', 'install', '--python', python, ...PACKAGES], signal);
    });
  if (system)
    makers.unshift(async () => {
      await step([system, '-m', 'venv', folder], signal);
      await step([python, ...PIP_INSTALL], signal);
    });
  const afresh = (make: () => Promise<void>) => async () => {
    rmSync(folder, { recursive: true, force: true });
    await make();
    await markReady(home, signal);
  };
  await anyOf(makers.map(afresh), signal);
  return python;
}

/** Two models can be installed at once, and each would clear the environment that the other is making. */
const inTurn = oneAtATime();

/** Makes the environment, unless it is there. One that was left half made is made anew. */
export function preparePython(home: Home, signal: AbortSignal): Promise<string> {
  return untilAborted(
    inTurn(() => makeEnvironment(home, signal)),
    signal,
  );
}

/** Adds what an earlier version's environment lacks. The model works without it meanwhile, so a failure is no error. */
export async function completePython(home: Home, signal: AbortSignal): Promise<void> {
  const python = pythonIn(home);
  const withUv = findPrograms(['uv']).map((uv) => [uv, 'pip', 'install', '--python', python, ...PACKAGES]);
  const ways = [[python, ...PIP_INSTALL], ...withUv].map((command) => () => step(command, signal));
  await inTurn(async () => {
    if (isPythonComplete(home) || !readyPython(home)) return;
    await anyOf(ways, signal);
    await markReady(home, signal);
  }).catch(() => {});
}

/** Writes a checkpoint at 8 bits into `target`, which must not exist. */
export function quantizeForMlx(python: string, folder: string, target: string, signal: AbortSignal): Promise<void> {
  return step(
    [python, '-m', 'mlx_lm', 'convert', '--hf-path', folder, '--mlx-path', target, '-q', '--q-bits', '8'],
    signal,
  );
}
