/* Which Python packages MLX needs, where their environment is, and whether it is ready. */
import { existsSync, readFileSync } from 'node:fs';
import { release } from 'node:os';
import { join } from 'node:path';
import type { Home } from '@kohana/core';

const MLX_LM_VERSION = '0.32.2';
const MLX_VERSION = '0.32.5';
export const PACKAGES = [
  `mlx-lm==${MLX_LM_VERSION}`,
  `mlx${process.platform === 'linux' ? '[cpu]' : ''}==${MLX_VERSION}`,
  'transformers>=5.7,<6',
  'llguidance==1.9.1',
];
export const PACKAGE_LIST = `${PACKAGES.join('\n')}\n`;
/** macOS 14, the first that MLX has wheels for. */
const OLDEST_DARWIN = 23;

export const environmentIn = (home: Home) => join(home.root, 'runtimes', `mlx-lm-${MLX_LM_VERSION}`);

export const isAppleSilicon = () =>
  process.platform === 'darwin' && process.arch === 'arm64' && Number.parseInt(release(), 10) >= OLDEST_DARWIN;

/** The interpreter that has mlx-lm, if there is one yet. An upgrade of the system's Python can break its link. */
export function readyPython(home: Home): string | undefined {
  if (process.env.KOHANA_MLX_PYTHON) return process.env.KOHANA_MLX_PYTHON;
  const python = join(environmentIn(home), 'bin/python');
  return existsSync(join(environmentIn(home), 'ready')) && existsSync(python) ? python : undefined;
}

/** An earlier version's environment runs models, but cannot hold them to a constraint. */
export function isPythonComplete(home: Home): boolean {
  const list = join(environmentIn(home), 'ready');
  return Boolean(process.env.KOHANA_MLX_PYTHON) || (existsSync(list) && readFileSync(list, 'utf8') === PACKAGE_LIST);
}
