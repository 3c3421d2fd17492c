// node scripts/build.js [--if-stale] [--clean] [engine] [pages] [shell]
import { mkdirSync, readdirSync, renameSync, rmSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parseArgs } from 'node:util';
import { BUNDLES } from './bundles.js';
import { withLock } from './lock.js';
import { root, say } from './project.js';
import { fingerprint, isStale, PARTS, readStamp, writeStamp } from './stamps.js';

const OLD_FILE_MILLISECONDS = 30 * 60_000;

const { values: flags, positionals } = parseArgs({
  options: { 'if-stale': { type: 'boolean' }, clean: { type: 'boolean' } },
  allowPositionals: true,
});

function filesIn(folder) {
  return readdirSync(folder, { recursive: true }).filter((file) => statSync(join(folder, file)).isFile());
}

/** Moves files in one by one, the entry points last, so that the folder is usable at every moment. */
function publish(from, to) {
  const isEntry = (file) => Number(dirname(file) === '.');
  const files = filesIn(from).sort((a, b) => isEntry(a) - isEntry(b));
  for (const file of files) {
    mkdirSync(dirname(join(to, file)), { recursive: true });
    renameSync(join(from, file), join(to, file));
  }
  return files;
}

/** An engine or a page that is still running loads its own build's chunks on first use, so those stay for a while. */
function prune(folder, current, previous) {
  for (const file of filesIn(folder).filter((name) => !current.includes(name))) {
    const isRecent =
      previous.includes(file) || Date.now() - statSync(join(folder, file)).mtimeMs < OLD_FILE_MILLISECONDS;
    if (flags.clean || !isRecent) rmSync(join(folder, file));
  }
}

async function buildPart(part) {
  const [folder, scratch] = [join(root, 'dist', part), join(root, 'dist', `.next-${part}`)];
  if (flags['if-stale'] && !isStale(part)) return flags.clean && prune(folder, readStamp(part).files, []);
  say(`正在构建 ${part}…`, `Building the ${part}…`);
  // Taken first: a file that is saved during the build leaves the part stale.
  const sources = fingerprint(part);
  rmSync(scratch, { recursive: true, force: true });
  await BUNDLES[part](scratch);
  const files = publish(scratch, folder);
  prune(folder, files, readStamp(part).files);
  writeStamp(part, { fingerprint: sources, files });
  rmSync(scratch, { recursive: true });
}

try {
  for (const part of positionals.length > 0 ? positionals : PARTS) {
    if (!PARTS.includes(part)) throw new Error(`There is no part "${part}". The parts are: ${PARTS.join(', ')}.`);
    await withLock(join(root, '.cache', `${part}.lock`), () => buildPart(part));
  }
} catch (error) {
  // esbuild has printed its own errors.
  if (!error.errors) console.error(error.message);
  process.exitCode = 1;
}
