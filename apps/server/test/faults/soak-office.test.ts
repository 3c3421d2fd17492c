import { readdirSync, readFileSync, watch } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { strFromU8, unzipSync } from 'fflate';
import { expect, onTestFinished, test } from 'vitest';
import { docxOf, xlsxOf } from '../../../../test/support/documents.ts';
import { tempFolder } from '../../../../test/support/folders.ts';
import { call, lastMessage, startScriptedServer } from '../../../../test/support/scripted-server.ts';
import { spawnEngine, writeSettings } from './process.ts';

const KILLS = Number(process.env.KOHANA_SOAK_KILLS ?? 4);
const SEED = Number(process.env.KOHANA_SOAK_SEED ?? 1);
const CALLS = [
  call('edit', { path: 'a.docx', old_text: '旧条款', new_text: '新条款' }),
  call('edit', {
    path: 'b.xlsx',
    old_text: '',
    new_text: '',
    change: { do: 'rename_column', column: '金额', name: '新条款' },
  }),
  call('write', { path: 'c.docx', content: '# 新条款' }),
];
/** A write shows in its folder at least so often: the hidden file is made, filled and renamed. */
const EVENTS_PER_WRITE = 3;

/** Unzipping fails on a file that is cut short. */
const xmlOf = (bytes) =>
  Object.values(unzipSync(bytes))
    .map((part) => strFromU8(part).replace(/<[^>]*>/g, ''))
    .join('');

test(`kill -9 during ${KILLS} Office edits (seed ${SEED}) leaves each file old or new, and undo brings the old back`, {
  timeout: KILLS * 60_000,
}, async () => {
  const model = await startScriptedServer((body) => (lastMessage(body).includes('Go on') ? CALLS.join('\n') : 'Over.'));
  onTestFinished(() => model.close());
  const rows = Array.from({ length: 500 }, (_, row) => [`第${row}行`, row]);
  const old = {
    'a.docx': await docxOf(['旧条款', ...rows.map(([text]) => text)]),
    'b.xlsx': await xlsxOf({ S: [['名称', '金额'], ...rows] }),
  };
  const [home, workspace] = [tempFolder(), tempFolder(old)];
  const bytesOf = (name) => readFileSync(join(workspace, name));
  const isOld = (name) => name in old && bytesOf(name).equals(old[name]);
  writeSettings(home, model, workspace);

  let running = await spawnEngine(home);
  const moments = fc.noBias(fc.integer({ min: 1, max: CALLS.length * EVENTS_PER_WRITE }));
  for (const [round, moment] of fc.sample(moments, { seed: SEED, numRuns: KILLS }).entries()) {
    const where = `round ${round}, event ${moment}`;
    const { engine, child } = running;
    const { id: chatId } = await engine.handle('chat.create', {});
    let events = 0;
    const watcher = watch(workspace, () => ++events === moment && child.kill('SIGKILL'));
    // Where the system reports fewer events, the kill comes at the turn's end.
    engine.subscribe((event) => event.chatId === chatId && event.entry?.type === 'end' && child.kill('SIGKILL'));
    const { turnId } = await engine.handle('chat.send', { chatId, text: 'Go on.' });
    await child;
    watcher.close();
    expect(events, where).toBeGreaterThan(0);

    const changed = readdirSync(workspace).filter((name) => !name.startsWith('.') && !isOld(name));
    for (const name of changed) expect(xmlOf(bytesOf(name)), `${where}: ${name}`).toContain('新条款');

    running = await spawnEngine(home);
    if (changed.length > 0) await running.engine.handle('turn.undo', { chatId, turnId, force: true });
    await expect.poll(() => readdirSync(workspace).sort(), { message: where }).toEqual(Object.keys(old));
    expect(Object.keys(old).filter(isOld), where).toEqual(Object.keys(old));
  }
});
