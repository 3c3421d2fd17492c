import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { execa } from 'execa';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { tempFolder, writeFiles } from '../../../../test/support/folders.ts';
import { call, lastMessage, startScriptedServer } from '../../../../test/support/scripted-server.ts';
import { assistant, session, user } from '../support/hanako-folder.ts';
import { spawnEngine, writeSettings } from './process.ts';

const KILLS = Number(process.env.KOHANA_SOAK_KILLS ?? 8);
const SEED = Number(process.env.KOHANA_SOAK_SEED ?? 1);
const FILES = Array.from({ length: 12 }, (_, number) => `part${number}.md`);
const IMPORTED_CHATS = 25;
/** A number that no other `sleep` on the machine is given. */
const SLEEP = `sleep 600.${process.pid}`;

const textOf = (round) => `Version ${round} of this file.\n`.repeat(60);

function script(body) {
  const last = lastMessage(body);
  if (body.messages.at(-1).role === 'tool') return 'That is that.';
  if (last.includes('<conversation>')) return { text: 'The user sent many numbered messages.', delay: 5, chunk: 3 };
  const round = /Job (\d+)/.exec(last)?.[1];
  if (last.includes('story'))
    return { text: Array.from({ length: 60 }, (_, word) => `word${word}`).join(' '), delay: 2 };
  if (last.includes('command'))
    return call('exec_command', { cmd: `echo ${round} > stamp.tmp && mv stamp.tmp stamp.log; ${SLEEP} & ${SLEEP}` });
  if (!round) return 'Still here.';
  const calls = FILES.flatMap((path) => [call('read', { path }), call('write', { path, content: textOf(round) })]);
  return { text: calls.join('\n'), chunk: 20_000 };
}

const isEntry = (type) => (event) => event.entry?.type === type;

/** Each begins its work and resolves at the moment from which the kill is timed, with how long that work lasts. */
const MOMENTS = {
  streaming: ({ send }) => send('a story', ({ type }) => type === 'turn.delta').then(() => 150),
  async approval({ engine, send, chatId }) {
    await engine.handle('chat.update', { chatId, patch: { approvalMode: 'ask' } });
    const { request } = await send('new versions', ({ type }) => type === 'approval.requested');
    sleep(10)
      .then(() => engine.handle('approval.answer', { id: request.id, decision: 'turn' }))
      .catch(() => {});
    return 25;
  },
  write: ({ send }) => send('new versions', isEntry('assistant')).then(() => 200),
  checkpoint: ({ send }) => send('a command', isEntry('assistant')).then(() => 900),
  compaction: ({ send }) => send('/compact', isEntry('user')).then(() => 120),
  async undo({ engine, say, chatId, round }) {
    const { turnId } = await say(chatId, `Job ${round}: new versions`);
    engine.handle('turn.undo', { chatId, turnId }).catch(() => {});
    return 60;
  },
  async restore({ engine, backup }) {
    engine.handle('persona.restore', { source: { path: backup } }).catch(() => {});
    return 200;
  },
  async import({ engine, source, round }) {
    const chats = Array.from({ length: IMPORTED_CHATS }, (_, number) => [
      `agents/old/sessions/${round}-${number}.jsonl`,
      session([user(`Imported ${round} ${number}`), assistant('Yes.')], { id: `${round}-${number}` }),
    ]);
    writeFiles(source, Object.fromEntries(chats));
    engine.handle('import.run', { source: { path: source } }).catch(() => {});
    return 300;
  },
};

async function leftoverProcesses() {
  const { stdout } = await execa('ps', ['-axww', '-o', 'args']);
  return stdout.split('\n').filter((line) => line.includes(SLEEP));
}

test(`kill -9 at ${KILLS} random moments (seed ${SEED}) loses nothing`, { timeout: KILLS * 30_000 }, async () => {
  const model = await startScriptedServer(script);
  onTestFinished(() => model.close());
  const [home, workspace] = [tempFolder(), tempFolder(Object.fromEntries(FILES.map((name) => [name, textOf(0)])))];
  const source = tempFolder({ 'agents/old/config.yaml': 'agent:\n  name: Old\n' });
  const backup = join(tempFolder(), 'ming.zip');
  writeSettings(home, model, workspace);

  let running = await spawnEngine(home);
  const { id: chatId } = await running.engine.handle('chat.create', {});
  for (let count = 0; count < 20; count++) await running.engine.handle('chat.create', { personaId: 'ming' });
  await running.engine.handle('persona.backup', { personaId: 'ming', path: backup });
  const accepted = [];
  let imports = 0;

  const names = Object.keys(MOMENTS);
  for (const [index, permille] of fc.sample(fc.noBias(fc.nat(1000)), { seed: SEED, numRuns: KILLS }).entries()) {
    const [round, moment] = [index + 1, names[index % names.length]];
    const where = `round ${round}, ${moment}`;
    const send = async (job, awaited) => {
      const text = job.startsWith('/') ? job : `Job ${round}: ${job}`;
      const { event, turnId } = await running.sendUntil({ chatId, text }, awaited);
      accepted.push(turnId);
      return event;
    };
    // With no sandbox on this machine, a command is asked about in every mode.
    running.engine.subscribe(({ request }) => {
      if (request?.needsPerson)
        running.engine.handle('approval.answer', { id: request.id, decision: 'once' }).catch(() => {});
    });
    const lasts = await MOMENTS[moment]({ ...running, send, chatId, round, backup, source });
    await sleep((lasts * permille) / 1000);
    running.child.kill('SIGKILL');
    await running.child;
    model.requests.length = 0;

    await expect.poll(leftoverProcesses, { message: where }).toEqual([]);
    for (const name of FILES) {
      const text = readFileSync(join(workspace, name), 'utf8');
      expect(text, `${where}: ${name}`).toBe(textOf(/\d+/.exec(text)?.[0]));
    }

    running = await spawnEngine(home);
    const { engine, say } = running;
    await engine.handle('chat.update', { chatId, patch: { approvalMode: 'auto' } });
    const goneOn = await say(chatId, 'Are you with me');
    expect(goneOn.outcome, where).toBe('completed');
    const { turns } = await engine.handle('chat.older', { chatId, beforeTurnId: goneOn.turnId, limit: 1000 });
    expect(
      turns.map(({ id }) => id),
      where,
    ).toEqual(expect.arrayContaining(accepted.slice(-300)));
    for (const { steps, outcome } of turns) {
      const calls = steps.flatMap((step) => step.calls ?? []).map(({ id }) => id);
      expect([Boolean(outcome), steps.flatMap((step) => step.callId ?? [])], where).toEqual([true, calls]);
    }
    await expect
      .poll(
        () =>
          readdirSync(workspace)
            .filter((name) => !name.startsWith('stamp'))
            .sort(),
        { message: where },
      )
      .toEqual(FILES.toSorted());
    if (moment === 'undo') {
      // An undo that was cut short is finished by running it again.
      const { id: turnId } = turns.findLast(({ text }) => text.startsWith('Job'));
      expect((await engine.handle('turn.undo', { chatId, turnId })).done, where).toBe(true);
      for (const name of FILES) expect(readFileSync(join(workspace, name), 'utf8'), where).not.toBe(textOf(round));
    }
    if (moment === 'import') {
      imports++;
      expect((await engine.handle('import.run', { source: { path: source } })).problems, where).toEqual([]);
    }
    const { chats } = await engine.handle('chat.list', {});
    const countOf = (personaId) => chats.filter((chat) => chat.personaId === personaId).length;
    expect([countOf('ming'), countOf('old')], where).toEqual([20, imports * IMPORTED_CHATS]);
  }
});

test('a wait for an event that never comes fails when the turn ends, and says how it ended', async () => {
  const model = await startScriptedServer(script);
  onTestFinished(() => model.close());
  const home = tempFolder();
  writeSettings(home, model, tempFolder());
  const { engine, sendUntil } = await spawnEngine(home);
  const { id: chatId } = await engine.handle('chat.create', {});
  await expect(sendUntil({ chatId, text: 'Are you with me' }, isEntry('compaction'))).rejects.toThrow(
    'never came: the turn ended as completed',
  );
});
