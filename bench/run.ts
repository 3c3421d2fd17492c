import { availableParallelism, cpus, totalmem } from 'node:os';
import { parseArgs } from 'node:util';
import type { Benchmark } from './row.ts';

const TOPICS: Record<string, () => Promise<{ default: Benchmark }>> = {
  engine: () => import('./engine.ts'),
  checkpoint: () => import('./checkpoint.ts'),
  files: () => import('./files.ts'),
  memory: () => import('./memory.ts'),
  search: () => import('./search.ts'),
  novel: () => import('./novel.ts'),
  import: () => import('./import.ts'),
  pages: () => import('./pages.ts'),
  model: () => import('./model.ts'),
  meaning: () => import('./meaning.ts'),
  tasks: () => import('./tasks.ts'),
};

const { values, positionals } = parseArgs({
  options: {
    smoke: { type: 'boolean', default: false },
    model: { type: 'string' },
    'llama-server': { type: 'string' },
  },
  allowPositionals: true,
});

console.log(
  `${cpus()[0]?.model}, ${availableParallelism()} cores, ${Math.round(totalmem() / 2 ** 30)} GiB, Node ${process.versions.node}`,
);
if (values.smoke) console.log('A smoke run: small sizes, and figures that mean nothing.');
console.log('\n| What | Measured | Target | Met |\n|---|---|---|---|');
for (const topic of positionals.length > 0 ? positionals : Object.keys(TOPICS)) {
  const load = TOPICS[topic];
  if (!load) throw new Error(`There is no benchmark named ${topic}. There are: ${Object.keys(TOPICS).join(', ')}.`);
  for (const { what, measured, target, met } of await (await load()).default({
    ...values,
    llamaServer: values['llama-server'],
  })) {
    console.log(`| ${what} | ${measured} | ${target} | ${values.smoke ? '' : met ? 'yes' : '**no**'} |`);
  }
}
