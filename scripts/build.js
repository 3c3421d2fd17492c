import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const root = fileURLToPath(new URL('..', import.meta.url));
const manifest = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));

/** One bundle starts sooner than a thousand modules; what is imported on first use stays in chunks of its own. */
export async function buildEngine() {
  await build({
    absWorkingDir: root,
    entryPoints: { cli: 'apps/server/src/cli/main.ts', 'llama-worker': 'packages/runtimes/src/llama/worker.ts' },
    outdir: 'dist/engine',
    chunkNames: 'chunks/[name]-[hash]',
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'node',
    target: 'node20.19',
    external: Object.keys(manifest.dependencies),
    // Bundled CommonJS libraries still call require for Node's own modules.
    banner: {
      js: "import { createRequire as makeRequire } from 'node:module'; const require = makeRequire(import.meta.url);",
    },
    logLevel: 'warning',
  });
}

if (process.argv[1] === fileURLToPath(import.meta.url)) await buildEngine();
