import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { withLock } from './lock.js';
import { pnpm, readIfThere, root, run, say } from './project.js';
import { isStale } from './stamps.js';

/** Two lines: the Node that node_modules was installed for, and a hash of what it was installed from. */
const RECORD = join(root, 'node_modules/.kohana-install');
const THIS_NODE = `${process.platform}-${process.arch}-${process.versions.modules}`;

function wantedRecord() {
  const sources = ['pnpm-lock.yaml', 'pnpm-workspace.yaml'].map((file) => readIfThere(join(root, file)));
  return `${THIS_NODE}\n${createHash('sha256').update(sources.join('')).digest('hex')}`;
}

function needsInstall() {
  // The way out for those who run pnpm themselves.
  return !existsSync(join(root, '.cache/no-install')) && readIfThere(RECORD) !== wantedRecord();
}

async function install() {
  say('正在安装依赖，第一次需要几分钟…', 'Installing dependencies, which takes a few minutes the first time…');
  const [installedFor] = (readIfThere(RECORD) ?? THIS_NODE).split('\n');
  // Native modules may be half built after a broken-off install, and fit one kind of Node only.
  if (installedFor !== THIS_NODE) rmSync(join(root, 'node_modules'), { recursive: true, force: true });
  mkdirSync(join(root, 'node_modules'), { recursive: true });
  writeFileSync(RECORD, 'unfinished');
  await pnpm(['install', '--frozen-lockfile', '--prod=false', '--config.confirmModulesPurge=false']);
  writeFileSync(RECORD, wantedRecord());
}

/** Installs, and builds these parts of dist/, each only where it is stale. */
export async function setUp(parts) {
  if (needsInstall()) await withLock(join(root, '.cache/install.lock'), () => needsInstall() && install());
  const stale = parts.filter(isStale);
  // In a process of its own, so that the bundlers' memory does not stay with the engine.
  if (stale.length > 0) await run(process.execPath, [join(root, 'scripts/build.js'), '--if-stale', ...stale]);
}

export async function setUpOrExit(parts) {
  try {
    await setUp(parts);
  } catch (error) {
    say(
      `安装或构建失败：${error.message}。请按上面的提示处理后再运行一次。`,
      `Set-up failed: ${error.message}. Mend what is reported above, then run this again.`,
    );
    process.exit(1);
  }
}
