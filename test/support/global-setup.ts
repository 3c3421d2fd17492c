import { setUp } from '../../scripts/setup.js';

/** Tests of the command run the built engine. `npm test` has built it already; a bare `vitest` has not. */
export default async function buildEngineIfStale() {
  await setUp(['engine']).catch((error) => {
    if (process.env.KOHANA_TEST_STRICT) throw error;
    console.warn('The engine did not build, so tests of the command will run the last build.');
  });
}
