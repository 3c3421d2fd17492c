import { cpSync, existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { manifest, pnpm, root, run } from './project.js';

const SHIPPED = ['dist/engine', 'dist/pages', 'personas', 'skills', 'LICENSE'];
/** The lockfile keeps every other version as it was tested. */
const FOR_PNPM = ['pnpm-lock.yaml', 'pnpm-workspace.yaml'];

function removeFrom(folder, isUnwanted) {
  for (const name of existsSync(folder) ? readdirSync(folder).filter(isUnwanted) : []) {
    rmSync(join(folder, name), { recursive: true });
  }
}

/** Binaries for other systems, and what is only for compiling. */
function trim(modules) {
  removeFrom(modules, (name) => name.startsWith('.') || /^@?typescript$/.test(name));
  removeFrom(join(modules, '@node-llama-cpp'), (name) => !name.includes(`-${process.arch}`));
  removeFrom(join(modules, 'node-llama-cpp/llama'), (name) => name.endsWith('.bundle'));
  const sqlite = join(modules, '@photostructure/sqlite');
  removeFrom(sqlite, (name) => name === 'src');
  removeFrom(join(sqlite, 'prebuilds'), (name) => name !== `${process.platform}-${process.arch}`);
}

/**
 * Lays out the app for this system. `app` goes into the asar. `resources` stays outside it, with the engine, its native
 * modules and its helper binaries as ordinary files, which other programs must be able to read and run.
 */
export async function stage(folder) {
  await run(process.execPath, [join(root, 'scripts/build.js'), '--if-stale', '--clean']);
  const engine = join(folder, 'resources/kohana');
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(engine, { recursive: true });
  cpSync(join(root, 'dist/shell'), join(folder, 'app'), { recursive: true });
  for (const path of [...SHIPPED, ...FOR_PNPM]) cpSync(join(root, path), join(engine, path), { recursive: true });

  const { name, version, license, type } = manifest;
  const { electron, ...dependencies } = manifest.dependencies;
  writeFileSync(join(engine, 'package.json'), JSON.stringify({ name, version, license, type, dependencies }, null, 2));
  const plainFiles = ['--node-linker=hoisted', '--package-import-method=copy'];
  await pnpm(['install', '--prod', '--no-frozen-lockfile', '--ignore-scripts', ...plainFiles], { cwd: engine });
  for (const path of FOR_PNPM) rmSync(join(engine, path));
  trim(join(engine, 'node_modules'));
}
