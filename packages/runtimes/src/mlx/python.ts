import { existsSync, rmSync } from 'node:fs';
import { homedir, release } from 'node:os';
import { delimiter, join } from 'node:path';
import { type Home, KohanaError, oneAtATime, untilAborted, writeAtomically } from '@kohana/core';
import { lastWordsOf } from '../local/backend.ts';

const MLX_LM_VERSION = '0.32.2';
const MLX_VERSION = '0.32.5';
const PACKAGES = [
  `mlx-lm==${MLX_LM_VERSION}`,
  `mlx${process.platform === 'linux' ? '[cpu]' : ''}==${MLX_VERSION}`,
  'transformers>=5.7,<6',
];
/** macOS 14, the first that MLX has wheels for. */
const OLDEST_DARWIN = 23;
/** On a Mac, an Intel Python under Rosetta cannot run MLX. */
const SUITS_MLX =
  'import platform, sys, ensurepip; sys.exit(sys.version_info < (3, 11) or (sys.platform == "darwin" and platform.machine() != "arm64"))';

const environmentIn = (home: Home) => join(home.root, 'runtimes', `mlx-lm-${MLX_LM_VERSION}`);

export const isAppleSilicon = () =>
  process.platform === 'darwin' && process.arch === 'arm64' && Number.parseInt(release(), 10) >= OLDEST_DARWIN;

/** The interpreter that has mlx-lm, if there is one yet. An upgrade of the system's Python can break its link. */
export function readyPython(home: Home): string | undefined {
  if (process.env.KOHANA_MLX_PYTHON) return process.env.KOHANA_MLX_PYTHON;
  const python = join(environmentIn(home), 'bin/python');
  return existsSync(join(environmentIn(home), 'ready')) && existsSync(python) ? python : undefined;
}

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

/** What can make an environment: uv, or else a Python that is new enough. */
export async function findMaker(): Promise<{ uv: string } | { python: string } | undefined> {
  if (process.platform === 'win32') return undefined;
  const [uv] = findPrograms(['uv']);
  if (uv) return { uv };
  const { execa } = await import('execa');
  for (const python of findPrograms(['python3', 'python3.13', 'python3.12', 'python3.11', 'python3.14'])) {
    const { failed } = await execa(python, ['-I', '-c', SUITS_MLX], { reject: false, timeout: 20_000 });
    if (!failed) return { python };
  }
  return undefined;
}

async function step(command: string[], signal: AbortSignal): Promise<void> {
  const { runTethered } = await import('./tether.ts');
  signal.throwIfAborted();
  const child = runTethered(command, { signal, env: { HF_HUB_OFFLINE: '1' } });
  const lastWords = lastWordsOf(child.stderr);
  const { failed, exitCode } = await child;
  signal.throwIfAborted();
  if (!failed) return;
  const reason = lastWords().replace(/\/\/[^/@\s]+@/g, '//') || `exit ${exitCode}`;
  throw new KohanaError('MLX_SETUP_FAILED', {
    zh: `MLX 没有准备好（${reason}）。请检查网络和磁盘空间后重试，或在设置里把运行方式改为 llama.cpp，它不需要 Python。`,
    en: `MLX could not be set up (${reason}). Check the network and the free disk space and try again, or set the runtime to llama.cpp, which needs no Python.`,
  });
}

async function makeEnvironment(home: Home, signal: AbortSignal): Promise<string> {
  signal.throwIfAborted();
  const ready = readyPython(home);
  if (ready) return ready;
  const maker = await findMaker();
  if (!maker)
    throw new KohanaError('NO_PYTHON', {
      zh: 'MLX 需要 macOS 或 Linux，以及 uv 或 Python 3.11 以上版本，这台电脑上没有找到。请安装其中之一，或在设置里把运行方式改为 llama.cpp。',
      en: 'MLX needs macOS or Linux with uv or Python 3.11 or later, and none was found. Install one, or set the runtime to llama.cpp.',
    });
  const folder = environmentIn(home);
  const python = join(folder, 'bin/python');
  rmSync(folder, { recursive: true, force: true });
  if ('uv' in maker) {
    await step([maker.uv, 'venv', '--python', '>=3.11', folder], signal);
    await step([maker.uv, 'pip', 'install', '--python', python, ...PACKAGES], signal);
  } else {
    await step([maker.python, '-m', 'venv', folder], signal);
    await step([python, '-m', 'pip', 'install', '--no-input', '--disable-pip-version-check', ...PACKAGES], signal);
  }
  await step([python, '-c', 'import mlx_lm.server'], signal);
  writeAtomically(join(folder, 'ready'), `${PACKAGES.join('\n')}\n`);
  return python;
}

/** Two models can be installed at once, and each would clear the environment that the other is making. */
const inTurn = oneAtATime();

/** Makes Kohana's own Python environment, unless it is there. One that was left half made is made anew. */
export function preparePython(home: Home, signal: AbortSignal): Promise<string> {
  return untilAborted(
    inTurn(() => makeEnvironment(home, signal)),
    signal,
  );
}

/** Writes a checkpoint at 8 bits into `target`, which must not exist. */
export function quantizeForMlx(python: string, folder: string, target: string, signal: AbortSignal): Promise<void> {
  return step(
    [python, '-m', 'mlx_lm', 'convert', '--hf-path', folder, '--mlx-path', target, '-q', '--q-bits', '8'],
    signal,
  );
}
