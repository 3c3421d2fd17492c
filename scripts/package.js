// node scripts/package.js [--stage-only | electron-builder's arguments]: makes the desktop app for this system.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root, run } from './project.js';
import { setUpOrExit } from './setup.js';
import { stage } from './stage.js';

/** Fetched here rather than installed with the rest: it is large, and few people need it. */
const BUILDER = 'electron-builder@26.18.1';

const args = process.argv.slice(2);
const folder = join(root, 'release/stage');
await setUpOrExit([]);
await stage(folder);
if (!args.includes('--stage-only')) {
  const { version } = JSON.parse(readFileSync(join(root, 'node_modules/electron/package.json'), 'utf8'));
  await run('npx', [
    ...['--yes', BUILDER, '--projectDir', join(folder, 'app'), '--publish', 'never'],
    ...['--config', join(root, 'apps/desktop/electron-builder.yml'), `--config.electronVersion=${version}`, ...args],
  ]).catch((error) => {
    console.error(error.message);
    process.exitCode = 1;
  });
}
