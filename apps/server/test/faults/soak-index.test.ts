import { mkdirSync, readdirSync, rmSync, watch } from 'node:fs';
import { join } from 'node:path';
import { openDatabase } from '@kohana/core';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { tempFolder, writeFiles } from '../../../../test/support/folders.ts';
import { startScriptedServer } from '../../../../test/support/scripted-server.ts';
import { spawnEngine, writeSettings } from './process.ts';

const KILLS = Number(process.env.KOHANA_SOAK_KILLS ?? 4);
const SEED = Number(process.env.KOHANA_SOAK_SEED ?? 1);
const FILES = 500;
/** Making the tables and filling them shows in the index's folder at least so often. */
const EVENTS = 12;

test(`kill -9 during ${KILLS} indexings (seed ${SEED}) leaves an index that goes on to hold just what the files do`, {
  timeout: KILLS * 60_000,
}, async () => {
  const model = await startScriptedServer([]);
  onTestFinished(() => model.close());
  const [home, workspace] = [tempFolder(), tempFolder()];
  const indexes = join(home, 'cache/folders');
  writeSettings(home, model, workspace);
  mkdirSync(indexes, { recursive: true });

  let running = await spawnEngine(home);
  const moments = fc.noBias(fc.integer({ min: 1, max: EVENTS }));
  for (const [round, moment] of fc.sample(moments, { seed: SEED, numRuns: KILLS }).entries()) {
    const where = `round ${round}, event ${moment}`;
    const { engine, child } = running;
    const { id: chatId } = await engine.handle('chat.create', {});
    if (round % 3 === 0) await running.say(chatId, '/index delete');
    const texts = Array.from({ length: FILES }, (_, file) => `第${file}份 round${round + 1}x`);
    rmSync(join(workspace, `only-${round - 1}.txt`), { force: true });
    writeFiles(workspace, Object.fromEntries(texts.map((text, file) => [`${file || `only-${round}`}.txt`, text])));

    let events = 0;
    const watcher = watch(indexes, () => ++events === moment && child.kill('SIGKILL'));
    // Where the system reports fewer events, the kill comes at the turn's end.
    engine.subscribe(({ entry }) => entry?.type === 'end' && child.kill('SIGKILL'));
    engine.handle('chat.send', { chatId, text: '/index' }).catch(() => {});
    await child;
    watcher.close();

    running = await spawnEngine(home);
    expect((await running.say(chatId, '/index')).outcome, where).toBe('completed');
    const name = readdirSync(indexes).find((file) => file.endsWith('.db'));
    const index = await openDatabase(join(indexes, name), { readOnly: true });
    const column = (sql) => index.prepare(sql).pluck().all().sort();
    expect(column('SELECT text FROM passages'), where).toEqual(texts.sort());
    expect(column(`SELECT rowid FROM terms WHERE terms MATCH 'round${round + 1}x'`), where).toEqual(
      column('SELECT id FROM passages'),
    );
    expect(column(`SELECT rowid FROM terms WHERE terms MATCH 'round${round}x'`), where).toEqual([]);
    index.close();
  }
});
