import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { execa } from 'execa';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { projectRoot, tempFolder } from '../../../test/support/folders.ts';
import { call, lastMessage, scriptedModel, startScriptedServer } from '../../../test/support/scripted-server.ts';
import { RemoteEngine } from '../src/http/remote-engine.ts';
import { assistant, fingerprintOf, hanakoFolder, session, user } from './support/hanako-folder.ts';
import { pair, phoneOf, startServices } from './support/linked.ts';

/** Random kills for each of the two soaks below. */
const KILLS = Number(process.env.KOHANA_KILLS ?? 2);
const PATIENCE = 60_000 + KILLS * 15_000;
const moments = (max) => fc.sample(fc.noBias(fc.nat(max)), { seed: 8, numRuns: KILLS });

/** The built engine as a process of its own, which can be killed and started again on the same home. */
async function builtKohana(replies = []) {
  const model = await startScriptedServer(replies);
  const { bridges, ...services } = await startServices();
  const workspace = tempFolder();
  const settings = { language: 'en', reflexes: false, workspace, model: scriptedModel(model), bridges };
  const env = { KOHANA_HOME: tempFolder({ 'settings.json': JSON.stringify(settings) }), HOME: tempFolder() };
  const cli = (...args) =>
    execa('node', [join(projectRoot, 'dist/engine/cli.js'), ...args], { env, reject: false, input: '' });
  let child = null;
  const k = {
    ...services,
    model,
    workspace,
    cli,
    async start() {
      child = cli('serve', '--json');
      const { url, token } = JSON.parse(String(await once(child.stdout, 'data')));
      k.engine = await RemoteEngine.connect(url, token);
    },
    async kill() {
      child?.kill('SIGKILL');
      await child;
    },
    async turns(platform) {
      const chats = (await k.engine.handle('chat.list', {})).chats.filter((chat) => chat.platform === platform);
      const views = await Promise.all(chats.map(({ id }) => k.engine.handle('chat.open', { chatId: id })));
      const older = async ({ chat, turns, olderTurns }) =>
        olderTurns
          ? (await k.engine.handle('chat.older', { chatId: chat.id, beforeTurnId: turns[0].id, limit: 1000 })).turns
          : [];
      return [...(await Promise.all(views.map(older))).flat(), ...views.flatMap(({ turns }) => turns)];
    },
  };
  onTestFinished(() => k.kill().then(model.close));
  return k;
}

test.each(['wechat', 'feishu'])('%s: killed at a question and again while a reply is on its way', async (platform) => {
  const k = await builtKohana([call('write', { path: 'a.md', content: 'A' }), 'Second answer.']);
  const { [platform]: service } = k;
  const phone = phoneOf(service);
  await k.start();
  await pair(k.engine, service);
  expect(await phone.ask('Write a note')).toContain('May I?');
  // A shorter message would be read as an answer, and would not wait its turn.
  expect(await phone.ask('A second question, about something else. '.repeat(4))).toContain('comes first');
  await k.kill();

  const killed = new Promise((resolve) => {
    service.losesAnswer = async () => {
      if (!phone.texts().includes('Second answer.')) return false;
      service.losesAnswer = () => false;
      resolve(await k.kill());
      return true;
    };
  });
  await k.start();
  await killed;
  await k.start();
  service.say('/stop');
  await expect
    .poll(() => phone.texts().slice(2))
    .toEqual([expect.stringMatching(/“Write a note”.*closed/), 'Second answer.', 'Nothing is running.']);
  expect([k.model.requests.length, readdirSync(k.workspace)]).toEqual([2, []]);
});

test('killed at random moments, every message on both bridges is run once and answered once', {
  timeout: PATIENCE,
}, async () => {
  const markIn = (text) => /(wechat|feishu)-\d+-\d/.exec(text)?.[0];
  const k = await builtKohana((body) => ({ text: `Heard ${markIn(lastMessage(body))}`, chunk: 3, delay: 10 }));
  const services = [k.wechat, k.feishu];
  const sent = { wechat: [], feishu: [] };
  await k.start();
  for (const service of services) await pair(k.engine, service);
  for (const [round, moment] of moments(700).entries()) {
    const asked = k.model.requests.length;
    for (const { platform, say } of services) {
      for (const mark of [0, 1, 2].map((index) => `${platform}-${round}-${index}`)) {
        sent[platform].push(mark);
        say(mark);
      }
    }
    await expect.poll(() => k.model.requests.length, { interval: 5 }).toBeGreaterThan(asked);
    await sleep(moment);
    await k.kill();
    await k.start();
    for (const { platform, shown } of services) {
      const answered = () => shown.flatMap(({ text }) => (text.endsWith(' …') ? [] : (markIn(text) ?? [])));
      await expect.poll(answered).toEqual(sent[platform]);
    }
  }
  for (const { platform } of services)
    expect((await k.turns(platform)).map(({ text }) => text)).toEqual(sent[platform]);
  const asked = k.model.requests.map((body) => markIn(lastMessage(body)));
  expect(asked).toEqual([...new Set(asked)]);
});

test('an import killed at random moments is finished by the next, from the command line', {
  timeout: PATIENCE,
}, async () => {
  const chat = (index) => [
    `agents/a${index % 4}/sessions/${index}.jsonl`,
    session([user(`Question ${index}`), assistant('Answer')]),
  ];
  const path = hanakoFolder(Object.fromEntries(Array.from({ length: 40 }, (_, index) => chat(index))));
  const before = fingerprintOf(path);
  for (const moment of moments(45)) {
    const k = await builtKohana();
    await k.start();
    let changes = 0;
    k.engine.subscribe(() => changes++ === moment && k.kill());
    await k.engine.handle('import.run', { source: { path } }).catch(() => {});
    await k.kill();

    expect(await k.cli('import', 'openhanako', path, '--yes')).toMatchObject({
      exitCode: 0,
      stdout: expect.not.stringContaining('\n!'),
    });
    const { stdout } = await k.cli('import', 'openhanako', path);
    expect(stdout).toMatch(
      /Personas: 0 \(6 already.*Pins: 0 \(2 already.*Chats: 0 \(43 already.*endpoints: 0 \(2 already/s,
    );
    await k.start();
    const { chats } = await k.engine.handle('chat.list', {});
    const { personas } = await k.engine.handle('persona.list', {});
    const { total } = await k.engine.handle('memory.list', { personaId: 'hanako' });
    expect([chats.length, personas.length, total, (await k.turns(null)).length]).toEqual([43, 8, 3, 42]);
    await k.kill();
  }
  expect(fingerprintOf(path)).toEqual(before);
});

test('with no terminal and no --yes, the command only shows its preview', async () => {
  const k = await builtKohana();
  const args = ['import', 'openhanako', hanakoFolder()];
  const preview = {
    exitCode: 0,
    stdout: expect.stringContaining('Chats: 3\n'),
    stderr: expect.stringContaining('--yes'),
  };
  expect([await k.cli(...args), await k.cli(...args)]).toMatchObject([preview, preview]);
  expect(await k.cli('import', 'openhanako')).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining('was not found'),
  });
});
