import { spawnSync } from 'node:child_process';

export function findProgram(...names) {
  return names.map((name) => spawnSync('which', [name], { encoding: 'utf8' }).stdout?.trim()).find(Boolean);
}

/** Skips a test whose program or model is missing, with the reason. Under `.ci/run`, nothing may be missing. */
export function need(context, isThere, reason) {
  if (isThere) return;
  if (process.env.KOHANA_TEST_STRICT) throw new Error(`Missing for this test: ${reason}`);
  context.skip(reason);
}
