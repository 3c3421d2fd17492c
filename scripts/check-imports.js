import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { cycleFaults, importFaults } from './import-rules.js';
import { root } from './project.js';

const inside = (folder, options) =>
  readdirSync(join(root, folder), options).map((name) => `${folder}/${name.replaceAll('\\', '/')}`);

const files = ['apps', 'packages']
  .flatMap((group) => inside(group).filter((path) => !path.includes('/.')))
  .flatMap((project) => inside(`${project}/src`, { recursive: true }))
  .filter((path) => /\.tsx?$/.test(path));
const sources = files.map((path) => [path, readFileSync(join(root, path), 'utf8')]);
const faults = [...sources.flatMap(([path, source]) => importFaults(path, source)), ...cycleFaults(new Map(sources))];

console.log(faults.join('\n') || `Imports go one way in all ${files.length} source files.`);
process.exitCode = faults.length > 0 ? 1 : 0;
