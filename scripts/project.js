import { spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

// This file, and all that setup.js imports, run before anything is installed: they use Node's own modules only.

export const root = fileURLToPath(new URL('..', import.meta.url));

export const manifest = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));

export function readIfThere(path) {
  try {
    return readFileSync(path, 'utf8');
  } catch (error) {
    if (error.code !== 'ENOENT') throw error;
    return undefined;
  }
}

/** Progress goes to stderr, since stdout may be carrying an answer. */
export function say(zh, en) {
  const { KOHANA_LOCALE, LC_ALL, LC_MESSAGES, LANG } = process.env;
  const locale = KOHANA_LOCALE || LC_ALL || LC_MESSAGES || LANG || Intl.DateTimeFormat().resolvedOptions().locale;
  console.error(`kohana: ${/^zh/i.test(locale) ? zh : en}`);
}

/** Runs a program with its output on stderr, and throws where it fails. */
export function run(program, args, options = {}) {
  // On Windows npm and npx are batch files, which only a shell can start.
  const shell = process.platform === 'win32' && /^np[mx]$/.test(program);
  const words = shell ? args.map((arg) => `"${arg}"`) : args;
  return new Promise((resolve, reject) => {
    spawn(program, words, { cwd: root, stdio: ['ignore', 2, 2], shell, ...options })
      .on('error', reject)
      .on('exit', (code, signal) => {
        if (code === 0) resolve();
        else reject(new Error(`\`${program} ${args.join(' ')}\` ended with ${signal ?? `code ${code}`}`));
      });
  });
}

/** The pinned pnpm, through npx. */
export function pnpm(args, options = {}) {
  // Inside `npm install -g` or `npm pack --dry-run`, npm hands its own flags down through these.
  const inherited = /^npm_config_(global|location|force|omit|include|save|dry_run|package|call|json)$/i;
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !inherited.test(name)));
  return run('npx', ['--yes', manifest.packageManager, ...args], { env, ...options });
}
