import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { tempFolder } from '../../../../test/support/folders.ts';

/** A copy of a home as a release stored it, moved to a workspace that exists. The fixture is never regenerated. */
export function copyOfHome(name, workspace) {
  const home = tempFolder();
  cpSync(fileURLToPath(new URL(`../fixtures/${name}`, import.meta.url)), home, { recursive: true });
  for (const file of readdirSync(home, { recursive: true }).filter((path) => /\.jsonl?$/.test(path))) {
    writeFileSync(join(home, file), readFileSync(join(home, file), 'utf8').replaceAll('/WORKSPACE', workspace));
  }
  return home;
}
