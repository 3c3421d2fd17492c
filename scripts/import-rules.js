// The rules on what may import what: between packages, between the layers of core and between features.
// `importFaults` judges one file, and `cycleFaults` looks for circles of files or of folders among them all.

import { isBuiltin } from 'node:module';
import { posix } from 'node:path';

const CORE = 'packages/core/src/';
const FEATURES = 'packages/features/src/';

/** The folders among the features that any of them may import. */
const SHARED = ['hand-edited', 'search'];

/** From the bottom up. A folder of core imports only itself and the folders on earlier lines. */
const LAYERS = [
  ['protocol'],
  ['base'],
  ['home'],
  ['contracts'],
  ['safety', 'context', 'encoding'],
  ['understanding'],
  ['agent'],
  ['engine'],
  ['index.ts'],
];

const isWorkspace = (name) => name.startsWith('@kohana/');
const only =
  (...packages) =>
  (name) =>
    !isWorkspace(name) || packages.includes(name.split('/')[1]);

/** The first area that holds a file decides. No relative import leaves its area. */
const AREAS = [
  [/^packages\/core\/src\/protocol\//, 'the protocol needs nothing but zod', (name) => name === 'zod'],
  [/^packages\/core\/src\//, 'core imports no workspace package', only()],
  [
    /^packages\/(features|tools)\/src\//,
    'of the workspace, it imports only core and documents',
    only('core', 'documents'),
  ],
  [/^packages\/markdown\/src\//, 'the pages use it too', (name) => !isWorkspace(name) && !isBuiltin(name)],
  [/^packages\/documents\/src\//, 'of the workspace, it imports only core and markdown', only('core', 'markdown')],
  [/^packages\/[^/]+\/src\//, 'of the workspace, a package imports only core', only('core')],
  [
    /^apps\/desktop\/src\/pages\//,
    'the pages import only core/protocol and markdown, and nothing of Node or Electron',
    (name) =>
      isWorkspace(name)
        ? ['@kohana/core/protocol', '@kohana/markdown'].includes(name)
        : !isBuiltin(name) && name !== 'electron',
  ],
  [
    /^apps\/desktop\/src\/shell\/engine-launcher\.ts/,
    'the launcher runs without Electron',
    (name) => name !== 'electron',
  ],
  [/^apps\/desktop\/src\/shell\//, 'of the workspace, the shell imports only core', only('core')],
  [
    /^apps\/server\/src\//,
    'the server runs without the desktop app',
    (name) => !/^(electron|@kohana\/desktop)/.test(name),
  ],
];

const IMPORT = /(?:^(?:import|export|\})[^'"\n]*\bfrom |^import |\bimport\(\s*)'([^']+)'/gm;

const importsIn = (source) => [...source.matchAll(IMPORT)].map(([, name]) => name);
const targetOf = (path, name) => posix.join(posix.dirname(path), name);
const folderIn = (parent, path) => path.slice(parent.length).split('/')[0];
const layerOf = (path) => LAYERS.findIndex((folders) => folders.includes(folderIn(CORE, path)));

/** The rule that an import between two files of one package breaks, if any. */
function ruleBetween(path, target) {
  if (path.startsWith(CORE) && folderIn(CORE, path) !== folderIn(CORE, target) && layerOf(target) >= layerOf(path))
    return 'a layer of core imports only the layers beneath it';
  if (path.startsWith(FEATURES) && ![folderIn(FEATURES, path), ...SHARED].includes(folderIn(FEATURES, target)))
    return 'no feature imports another';
  return undefined;
}

/** What is wrong with the imports of one formatted source file, whose path starts at the project's root. */
export function importFaults(path, source) {
  const [pattern, rule, allows] = AREAS.find(([area]) => area.test(path)) ?? [];
  if (!pattern) return [`${path}: it is in no known area`];
  if (path.startsWith(CORE) && layerOf(path) < 0) return [`${path}: it is in no layer of core`];
  const [area] = pattern.exec(path);
  const ruleBrokenBy = (name) => {
    if (!name.startsWith('.')) return allows(name) ? undefined : rule;
    return targetOf(path, name).startsWith(area) ? ruleBetween(path, targetOf(path, name)) : rule;
  };
  return importsIn(source)
    .filter(ruleBrokenBy)
    .map((name) => `${path} imports ${name}, but ${ruleBrokenBy(name)}`);
}

/** One circle for each edge that closes one, from a list of `[from, to]`. */
function circlesIn(edges) {
  const next = new Map();
  for (const [from, to] of edges) next.set(from, (next.get(from) ?? new Set()).add(to));
  const finished = new Set();
  const circles = [];
  const visit = (node, trail) => {
    if (trail.includes(node)) circles.push([...trail.slice(trail.indexOf(node)), node]);
    else if (!finished.has(node)) {
      for (const to of next.get(node) ?? []) visit(to, [...trail, node]);
      finished.add(node);
    }
  };
  for (const node of next.keys()) visit(node, []);
  return circles;
}

/** An import, seen from the deepest folder that holds both ends: which of its entries needs which. */
function betweenSiblings([from, to]) {
  const [a, b] = [from.split('/'), to.split('/')];
  const depth = a.findIndex((name, at) => name !== b[at]) + 1;
  return [a.slice(0, depth).join('/'), b.slice(0, depth).join('/')];
}

/**
 * The circles among `sources`, a map from path to text. Imports of types and lazy ones count too, and so does a circle of
 * folders that lie side by side, such as `a/x.ts` needing `b/y.ts` while `b/z.ts` needs `a/w.ts`.
 */
export function cycleFaults(sources) {
  const edges = [...sources].flatMap(([path, source]) =>
    importsIn(source)
      .filter((name) => name.startsWith('.'))
      .map((name) => [path, targetOf(path, name)]),
  );
  const ofFolders = edges.map(betweenSiblings).filter((ends) => ends.every((end) => !posix.extname(end)));
  return [...circlesIn(edges), ...circlesIn(ofFolders)].map((circle) => `A cycle: ${circle.join(' → ')}`);
}
