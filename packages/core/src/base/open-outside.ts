// Hands a file or an address to the program that the system has for it.
import { spawn } from 'node:child_process';
import { KohanaError } from './errors.ts';

/** An opener that has found no program says so at once; one that is still running has become the program. */
const SETTLE_MILLISECONDS = 1500;

/** `target` is an absolute path or a URL, and reaches the opener as one argument, with no shell. */
export function openOutside(target: string): Promise<void> {
  const isWindows = process.platform === 'win32';
  const program = isWindows ? 'rundll32' : process.platform === 'darwin' ? 'open' : 'xdg-open';
  const args = isWindows ? ['url.dll,FileProtocolHandler', target] : [target];
  // Inherited by an app that is itself built on Electron, this would start it as a bare Node.
  const env = { ...process.env, ELECTRON_RUN_AS_NODE: undefined };
  return new Promise((resolve, reject) => {
    const fail = () =>
      reject(
        new KohanaError('NO_PROGRAM', {
          zh: '这台电脑上没有能打开它的程序。',
          en: 'No program on this computer opens it.',
        }),
      );
    spawn(program, args, { detached: true, stdio: 'ignore', env })
      .on('error', fail)
      .on('exit', (code) => (code === 0 ? resolve() : fail()))
      .unref();
    setTimeout(resolve, SETTLE_MILLISECONDS);
  });
}
