import { isBuiltin } from 'node:module';
import { posix } from 'node:path';

const isWorkspace = (name) => name.startsWith('@kohana/');
const coreOnly = (name) => !isWorkspace(name) || /^@kohana\/core(\/|$)/.test(name);

/** The first area that holds a file decides. No relative import leaves its area. */
const AREAS = [
  [/^packages\/core\/src\/protocol\//, 'the protocol needs nothing but zod', (name) => name === 'zod'],
  [/^packages\/core\/src\//, 'core imports no workspace package', (name) => !isWorkspace(name)],
  [
    /^packages\/tools\/src\//,
    'of the workspace, the tools import only core and documents',
    (name) => coreOnly(name) || /^@kohana\/documents(\/|$)/.test(name),
  ],
  [/^packages\/[^/]+\/src\//, 'of the workspace, a package imports only core', coreOnly],
  [
    /^apps\/desktop\/src\/pages\//,
    'the pages import only core/protocol, and nothing of Node or Electron',
    (name) => (isWorkspace(name) ? name === '@kohana/core/protocol' : !isBuiltin(name) && name !== 'electron'),
  ],
  [
    /^apps\/desktop\/src\/shell\/engine-launcher\.ts/,
    'the launcher runs without Electron',
    (name) => name !== 'electron',
  ],
  [/^apps\/desktop\/src\/shell\//, 'of the workspace, the shell imports only core', coreOnly],
  [
    /^apps\/server\/src\//,
    'the server runs without the desktop app',
    (name) => !/^(electron|@kohana\/desktop)/.test(name),
  ],
];

const IMPORT = /(?:^(?:import|export|\})[^'"\n]*\bfrom |^import |\bimport\(\s*)'([^']+)'/gm;

/** What is wrong with the imports of one formatted source file, whose path starts at the project's root. */
export function importFaults(path, source) {
  const [pattern, rule, allows] = AREAS.find(([area]) => area.test(path)) ?? [];
  if (!pattern) return [`${path}: it is in no known area`];
  const [area] = pattern.exec(path);
  return [...source.matchAll(IMPORT)]
    .map(([, name]) => name)
    .filter((name) => !(name.startsWith('.') ? posix.join(posix.dirname(path), name).startsWith(area) : allows(name)))
    .map((name) => `${path} imports ${name}, but ${rule}`);
}
