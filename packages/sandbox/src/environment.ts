// The environment that a command starts with: the user's own PATH, a few harmless variables, and no keys.

import { spawn } from 'node:child_process';
import { homedir } from 'node:os';
import { basename, delimiter, dirname, isAbsolute, join } from 'node:path';
import { isPresent, isWithin, realPathOf } from '@kohana/core';
import { type Policy, tierOf } from '@kohana/core/safety';

const LOGIN_SHELL_MILLISECONDS = 5000;

/** Only these are passed on, so that no key of Kohana's or of the user's reaches a command. */
const INHERITED = /^(USER|LOGNAME|LANG|LANGUAGE|LC_\w+|TZ|SystemRoot|ComSpec|PATHEXT|USERPROFILE|WINDIR)$/i;
const PROXIES = /^(https?|all|no)_proxy$/i;

/** What a program in `PREFIX/bin` needs from `PREFIX`, with nvm, pyenv, conda, pipx or a virtual environment. */
const BESIDE_PROGRAMS = ['lib', 'lib64', 'libexec', 'versions', 'installs', 'pyvenv.cfg', 'conda-meta', 'ssl', 'pipx'];
const SHARED_PROGRAMS = ['uv', 'pipx', 'mise'].map((name) => join('share', name));

function askLoginShell(): Promise<string> {
  if (!process.env.SHELL || process.platform === 'win32') return Promise.resolve('');
  const shell = spawn(process.env.SHELL, ['-ilc', 'echo; env'], {
    stdio: ['ignore', 'pipe', 'ignore'],
    detached: true,
  });
  return new Promise((resolve) => {
    let output = '';
    const finish = () => {
      clearTimeout(timer);
      shell.kill('SIGKILL');
      shell.stdout.destroy();
      resolve(/^PATH=(.*)$/m.exec(output)?.[1] ?? '');
    };
    const timer = setTimeout(finish, LOGIN_SHELL_MILLISECONDS);
    shell.stdout.setEncoding('utf8').on('data', (text) => {
      output += text;
    });
    shell.on('close', finish).on('error', finish);
  });
}

/** An app started from the Dock has only the system's PATH; the user's own is set by their login shell. */
export async function loginPath(): Promise<string[]> {
  const folders = [await askLoginShell(), process.env.PATH ?? ''].flatMap((list) => list.split(delimiter));
  return [...new Set(folders.filter(isAbsolute))];
}

/** The folders, by both their given and their real names, that must be readable for the programs on PATH to run. */
export function programFolders(path: string[], policy: Policy): string[] {
  const wanted = path.flatMap((folder) => {
    const beside =
      /^(bin|shims)$/.test(basename(folder)) && dirname(folder) !== homedir()
        ? [...BESIDE_PROGRAMS, ...SHARED_PROGRAMS]
        : [];
    return [folder, ...beside.map((name) => join(dirname(folder), name))];
  });
  const isRuled = (folder: string) => policy.rules.some((rule) => isWithin(rule.path, folder));
  const usable = wanted.filter(isPresent).flatMap((folder) => {
    const real = realPathOf(folder);
    if (isWithin(real, realPathOf(homedir())) || (isRuled(real) && tierOf(policy, real) === 'blocked')) return [];
    return [folder, real].filter((name) => !isRuled(name));
  });
  return [...new Set(usable)].filter((folder) => !usable.some((other) => other !== folder && isWithin(other, folder)));
}

export function commandEnvironment(path: string[], scratch: string, network: boolean): NodeJS.ProcessEnv {
  const inherited = Object.entries(process.env).filter(
    ([name]) => INHERITED.test(name) || (network && PROXIES.test(name)),
  );
  return {
    LANG: process.platform === 'darwin' ? 'en_US.UTF-8' : 'C.UTF-8',
    ...Object.fromEntries(inherited),
    PATH: path.join(delimiter),
    HOME: homedir(),
    TMPDIR: scratch,
    TEMP: scratch,
    XDG_CACHE_HOME: join(scratch, 'cache'),
    XDG_CONFIG_HOME: join(scratch, 'config'),
    npm_config_cache: join(scratch, 'npm'),
    TERM: 'dumb',
    PAGER: 'cat',
    PYTHONIOENCODING: 'utf-8',
    PYTHONUNBUFFERED: '1',
    PYTHONDONTWRITEBYTECODE: '1',
    // Git gives up where the user's own settings are there but unreadable, and `git status` would rewrite the index.
    GIT_CONFIG_GLOBAL: join(scratch, 'gitconfig'),
    GIT_OPTIONAL_LOCKS: '0',
    GIT_TERMINAL_PROMPT: '0',
  };
}
