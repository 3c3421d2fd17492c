import { readdirSync, readFileSync, watch } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { tempFolder } from '../../../../test/support/folders.ts';
import { spawnEngine } from './process.ts';

const KILLS = Number(process.env.KOHANA_SOAK_KILLS ?? 4);
const SEED = Number(process.env.KOHANA_SOAK_SEED ?? 1);
const BYSTANDERS = 500;
const KEPT_VERSIONS = 10;
const personaId = 'hanako';

const textOf = (version) => `我的门牌是 ${version} 号`;

test(`kill -9 during ${KILLS} changes of a memory (seed ${SEED}) keeps it, its history and the others`, {
  timeout: KILLS * 60_000,
}, async () => {
  const home = tempFolder();
  const folder = join(home, 'personas', personaId);
  let { engine, child } = await spawnEngine(home);
  const memories = Array.from({ length: BYSTANDERS + 1 }, (_, number) => ({
    id: crypto.randomUUID(),
    text: number === 0 ? textOf(0) : `第 ${number} 本书放在书房`,
    kind: 'fact',
    origin: 'typed',
    strength: 0.8,
    uses: 0,
    at: number,
  }));
  await engine.handle('memory.putBack', { personaId, memories });
  const [{ id }] = memories;
  let confirmed = 0;

  const moments = fc.sample(fc.noBias(fc.integer({ min: 1, max: 20 })), { seed: SEED, numRuns: KILLS });
  for (const [round, moment] of moments.entries()) {
    const where = `round ${round}, event ${moment}`;
    let events = 0;
    const watcher = watch(folder, () => ++events === moment && child.kill('SIGKILL'));
    const update = (version) => engine.handle('memory.update', { personaId, id, text: textOf(version) });
    while (await update(confirmed + 1).catch(() => false)) confirmed++;
    watcher.close();
    expect(events, where).toBeGreaterThanOrEqual(moment);
    await child;

    ({ engine, child } = await spawnEngine(home));
    const listed = await engine.handle('memory.list', { personaId, limit: 1000 });
    expect([listed.total, listed.problem], where).toEqual([memories.length, undefined]);
    const { text, earlier = [] } = listed.memories.find((memory) => memory.id === id);
    // The change that was under way may have reached the disk, though not its reply.
    if (text === textOf(confirmed + 1)) confirmed++;
    const versions = Array.from({ length: Math.min(confirmed, KEPT_VERSIONS) + 1 }, (_, back) => confirmed - back);
    expect([text, ...earlier.map((version) => version.text)], where).toEqual(versions.map(textOf));
  }

  // A half-written copy would keep a memory that the user has deleted.
  await engine.handle('memory.delete', { personaId, ids: [id] });
  const files = readdirSync(folder, { withFileTypes: true }).filter((entry) => entry.isFile());
  expect(files.filter(({ name }) => readFileSync(join(folder, name), 'utf8').includes('门牌'))).toEqual([]);
});
