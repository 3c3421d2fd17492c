import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { build } from 'esbuild';
import { manifest, root, run } from './project.js';

const common = { absWorkingDir: root, bundle: true, platform: 'node', target: 'node20.19', logLevel: 'warning' };

function folderOf(dependency, workspacePackage) {
  return dirname(createRequire(join(root, workspacePackage, 'package.json')).resolve(`${dependency}/package.json`));
}

/** A CommonJS library in a chunk of its own has only a default export, though the types and the tests see named ones. */
function checkLazyCommonJs({ inputs }) {
  for (const [file, { imports }] of Object.entries(inputs).filter(([name]) => !name.includes('node_modules'))) {
    for (const { kind, path, original } of imports) {
      if (kind !== 'dynamic-import' || inputs[path]?.format !== 'cjs') continue;
      const lines = readFileSync(join(root, file), 'utf8').split('\n');
      if (lines.some((line) => line.includes(`await import('${original}')`) && !line.includes('default'))) {
        throw new Error(`${file}: ${original} is CommonJS, so take \`default\` from its \`await import()\`.`);
      }
    }
  }
}

/** zod's messages in its other languages, 300 KB that would be parsed at every start. It imports English by itself. */
const withoutZodLocales = {
  name: 'without-zod-locales',
  setup: (builder) => builder.onLoad({ filter: /zod.v4.locales.index\.js$/ }, () => ({ contents: '' })),
};

/** One bundle starts sooner than a thousand modules; what is imported on first use stays in chunks of its own. */
async function engine(outdir) {
  const { metafile } = await build({
    ...common,
    entryPoints: {
      cli: 'apps/server/src/cli/main.ts',
      'sql-worker': 'packages/documents/src/sql/worker.ts',
      'ocr-worker': 'packages/documents/src/ocr/worker.ts',
      'embedding-worker': 'packages/runtimes/src/embedding/worker.ts',
      'llama-worker': 'packages/runtimes/src/llama/worker.ts',
    },
    outdir,
    chunkNames: 'chunks/[name]-[hash]',
    splitting: true,
    metafile: true,
    format: 'esm',
    // V8 keeps a script's text in memory. Names stay, for stack traces.
    minifyWhitespace: true,
    minifySyntax: true,
    lineLimit: 200,
    external: Object.keys(manifest.dependencies),
    plugins: [withoutZodLocales],
    // Bundled CommonJS libraries still use these two.
    define: { __dirname: 'import.meta.dirname' },
    banner: {
      js: "import { createRequire as makeRequire } from 'node:module'; const require = makeRequire(import.meta.url);",
    },
  });
  checkLazyCommonJs(metafile);
  const beside = (input, name) =>
    join(root, dirname(Object.keys(metafile.inputs).find((path) => input.test(path))), name);
  // fontkit reads its tables of Unicode from beside its chunk, and OCR draws a PDF's pages with PDFium.
  cpSync(beside(/unicode-properties\/index\.js$/, 'data.trie'), join(outdir, 'chunks/data.trie'));
  cpSync(beside(/pdfium\/dist\/index\.esm\.js$/, 'pdfium.wasm'), join(outdir, 'pdfium.wasm'));
  // Chinese PDFs that do not embed their fonts' encodings need these.
  cpSync(join(folderOf('pdfjs-dist', 'packages/documents'), 'cmaps'), join(outdir, 'cmaps'), { recursive: true });
}

function pages(outdir) {
  const vite = join(folderOf('vite', 'apps/desktop'), 'bin/vite.js');
  return run(process.execPath, [vite, 'build', '--outDir', outdir, '--logLevel', 'warn'], {
    cwd: join(root, 'apps/desktop'),
    // Under a test runner this is `test`, which would bring React's development build.
    env: { ...process.env, NODE_ENV: 'production' },
  });
}

/** dist/shell is a whole Electron app. It is CommonJS, since a sandboxed preload can be nothing else. */
async function shell(outdir) {
  await build({
    ...common,
    entryPoints: ['apps/desktop/src/shell/main.ts', 'apps/desktop/src/shell/preload.ts'],
    outdir,
    outExtension: { '.js': '.cjs' },
    format: 'cjs',
    external: ['electron'],
  });
  const { name, version, description, license } = manifest;
  const app = { name, productName: 'Kohana', version, description, license, main: 'main.cjs' };
  writeFileSync(join(outdir, 'package.json'), JSON.stringify(app, null, 2));
  cpSync(join(root, 'apps/desktop/assets/icon.png'), join(outdir, 'icon.png'));
}

/** Each writes its part into an empty folder. */
export const BUNDLES = { engine, pages, shell };
