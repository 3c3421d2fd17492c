// npm runs this before it packs the project, and in a temporary clone when it installs it from git.
import { lstatSync, mkdirSync, realpathSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';
import { manifest, root, run } from './project.js';
import { setUpOrExit } from './setup.js';

/**
 * Under `npm install -g git+…`, the install that npm runs in the clone is global too. It puts a link to the clone where
 * the package is about to be unpacked, and npm then deletes the clone. This puts an empty folder back. The manifest's
 * `bundleDependencies` is the other half: it makes npm unpack this package before its dependencies, not beside them.
 */
function undoLinkToClone() {
  const modules = process.platform === 'win32' ? 'node_modules' : 'lib/node_modules';
  const place = join(process.env.npm_config_global_prefix ?? '', modules, manifest.name);
  const isLink = lstatSync(place, { throwIfNoEntry: false })?.isSymbolicLink();
  if (!isLink || realpathSync(place) !== realpathSync(root)) return;
  unlinkSync(place);
  mkdirSync(place);
}

// pnpm runs it too, at the end of the very install that it would start.
if (!process.env.npm_config_user_agent?.startsWith('pnpm')) {
  if (process.env._PACOTE_NO_PREPARE_) {
    undoLinkToClone();
    // The clone is only built from, so no install script needs to run.
    process.env.npm_config_ignore_scripts = 'true';
  }
  await setUpOrExit([]);
  await run(process.execPath, [join(root, 'scripts/build.js'), '--if-stale', '--clean']);
}
