import { appendFileSync, existsSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { answerOf, ChatEntry } from '@kohana/core';
import { pack } from '@kohana/documents/archive';
import { DatabaseSync } from '@photostructure/sqlite';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { encoded } from '../../../test/support/documents.ts';
import { tempFolder, writeFiles } from '../../../test/support/folders.ts';
import { readSession } from '../src/import/openhanako/session-file.ts';
import { entriesOf } from '../src/import/openhanako/turns.ts';
import {
  assistant,
  fingerprintOf,
  hanakoFolder,
  PNG,
  result,
  SECRETS,
  STARTED_AT,
  session,
  skill,
  toolCall,
  user,
} from './support/hanako-folder.ts';
import { startUnlinked } from './support/linked.ts';

const addedIn = ({ counts }) =>
  Object.fromEntries(counts.filter(({ added }) => added).map(({ part, added }) => [part, added]));
const textsOf = (items) => items.map(({ text }) => text).sort();
const chatsOf = async (k) => (await k.handle('chat.list')).chats;

async function imported(path, options) {
  const { k, ...services } = await startUnlinked(options);
  const run = (more) => k.handle('import.run', { source: { path }, ...more });
  return { k, ...services, path, run, report: await run() };
}

/** The turns of one imported session. */
async function turnsFrom(content, more = {}) {
  const path = tempFolder({ 'agents/a/config.yaml': '', 'agents/a/sessions/1.jsonl': content, ...more });
  const { k, ...rest } = await imported(path, { replies: ['Go on.'] });
  k.chatId = (await chatsOf(k))[0].id;
  return { k, ...rest, turns: () => k.host.chats.get(k.chatId).turns };
}

describe('a data folder', () => {
  test('the preview says what the run does, and neither changes the source', async () => {
    const path = hanakoFolder();
    const before = fingerprintOf(path);
    const { k } = await startUnlinked();
    const preview = await k.handle('import.preview', { source: { path } });
    expect(addedIn(preview)).toEqual({
      personas: 2,
      avatars: 1,
      pins: 2,
      memories: 4,
      skills: 4,
      chats: 3,
      models: 2,
      bridges: 2,
    });
    expect(
      ['personas', 'attachments', 'imports', 'secrets.json'].filter((name) => existsSync(join(k.home, name))),
    ).toEqual([]);
    expect(await k.handle('import.run', { source: { path } })).toEqual({ ...preview, problems: [] });
    expect(fingerprintOf(path)).toEqual(before);
  });

  test('personas come with their text, avatar, pins, memories and skills', async () => {
    const { k } = await imported(hanakoFolder());
    const hanako = { personaId: 'hanako' };
    expect(await k.handle('persona.get', hanako)).toMatchObject({
      persona: { name: '花子', avatar: expect.stringContaining('avatar.png') },
      text: { personality: '花子 是 小林 的写作伙伴。\n\n说话温和。' },
    });
    const ming = await k.handle('persona.get', { personaId: 'ming' });
    expect((await k.handle('persona.get', { personaId: 'scribe' })).text).toEqual({ ...ming.text, name: 'Scribe' });
    expect(textsOf((await k.handle('pin.list', hanako)).pins)).toEqual(['对花生过敏', '论文题目：\n江南园林']);
    const { memories } = await k.handle('memory.list', hanako);
    expect(textsOf(memories)).toEqual(['养了一只叫年糕的猫', '在杭州读研究生', '每周三有组会']);
    expect(memories.find(({ text }) => text === '每周三有组会').at).toBe(Date.parse('2026-02-01T10:00:00Z'));
    const own = (await k.handle('skill.list', hanako)).skills.filter(({ origin }) => origin === 'persona');
    expect(Object.fromEntries(own.map(({ name, enabled }) => [name, enabled]))).toEqual({
      outline: true,
      unused: false,
      'image-gen-guide': false,
    });
  });

  test('chats keep their titles, marks, pictures, calls and /novel modes, and can be continued', async () => {
    const { k } = await imported(hanakoFolder(), { replies: ['再来一段。'] });
    const chats = Object.fromEntries((await chatsOf(k)).map((chat) => [chat.title, chat]));
    expect(chats).toMatchObject({
      春天的诗: { pinned: true, approvalMode: 'ask', platform: null, createdAt: STARTED_AT },
      第一章怎么改: { archived: true, novel: { mode: 'detailed' } },
      在吗: { platform: 'telegram' },
    });
    expect(chats.第一章怎么改.novel.tuning).toEqual({ detailed: { context: 8192, temperature: 0.7 } });
    const [turn] = (await k.handle('chat.open', { chatId: chats.春天的诗.id })).turns;
    expect([turn.text, answerOf(turn), turn.steps[0].reasoning]).toEqual(['写一首诗', '好的。\n\n写好了。', '平静']);
    expect(turn.steps.flatMap(({ calls }) => calls ?? []).map(({ name }) => name)).toEqual(['write', 'computer']);
    expect(readFileSync(k.host.attachments.pathOf(turn.attachments[0]))).toEqual(PNG);

    expect((await k.send('你觉得怎么样', { chatId: chats.春天的诗.id })).answer).toBe('再来一段。');
    const prompt = JSON.stringify(k.model.requests[0]);
    expect(prompt).toMatch(/写作伙伴.*写一首诗.*poem\.md.*写好了/);
    expect(prompt).not.toMatch(/Clicked|"click"|telegram|image-gen|<mood>/i);
  });

  test('no provider becomes the model, no bridge comes on, and no key shows', async () => {
    const { k, wechat, feishu, report } = await imported(hanakoFolder());
    const { models, activeId } = await k.handle('model.list');
    expect(activeId).toBe('test');
    expect(models.flatMap(({ endpoint }) => (endpoint?.hasKey ? [endpoint.model] : []))).toEqual(['big', 'bigger']);
    expect((await k.handle('bridge.status')).links).toMatchObject(
      Array(2).fill({ state: 'off', hasCredentials: true }),
    );
    expect(wechat.requests + feishu.requests).toBe(0);
    const visible = JSON.stringify([report, k.events, await k.handle('settings.get'), await k.handle('retired.get')]);
    expect(SECRETS.filter((secret) => visible.includes(secret))).toEqual([]);
  });

  test("a cut feature's settings are kept as they were, can be read, and cannot be changed", async () => {
    const { k } = await imported(hanakoFolder());
    const file = join(k.home, 'imports', 'retired-settings.json');
    expect([statSync(file).mode & 0o777, readFileSync(file, 'utf8').includes(SECRETS[3])]).toEqual([0o600, true]);
    const features = (await k.handle('retired.get')).settings.map(({ feature }) => feature);
    expect(new Set(features)).toEqual(new Set(['computerUse', 'autoUpdate', 'channels', 'telegram', 'qq', 'other']));
    expect((await k.handle('retired.get', { feature: 'telegram' })).settings).toMatchObject([
      {
        file: 'agents/hanako/config.yaml',
        key: 'bridge.telegram',
        value: { enabled: true, token: '[secret]', owner: 'lin' },
      },
    ]);
    const token = 'a-token-for-this-test';
    const { url } = await k.serve({ token });
    const post = async (command, input) => {
      const headers = { Authorization: `Bearer ${token}`, 'Content-Type': 'application/json' };
      const response = await fetch(new URL('/api/command', url), {
        method: 'POST',
        headers,
        body: JSON.stringify({ command, input }),
      });
      return [response.status, (await response.json()).problem?.code];
    };
    const gone = [410, 'FEATURE_UNAVAILABLE'];
    expect(await post('retired.update', { feature: 'qq' })).toEqual(gone);
    expect(await post('settings.update', { patch: { bridges: { telegram: { enabled: true } } } })).toEqual(gone);
    expect(await post('settings.update', { patch: { computer_use: { enabled: true } } })).toEqual(gone);
    expect(await post('settings.update', { patch: { fromTheFuture: 1 } })).toEqual([200, undefined]);
  });

  test('a second run adds nothing, not even what the user has since changed or deleted', async () => {
    const { k, run } = await imported(hanakoFolder());
    const hanako = { personaId: 'hanako' };
    const { memories } = await k.handle('memory.list', hanako);
    await k.handle('memory.delete', { ...hanako, ids: [memories[0].id] });
    await k.handle('persona.update', { ...hanako, personality: 'Mine now.' });
    await k.handle('chat.delete', { chatId: (await chatsOf(k))[0].id });
    await k.handle('model.remove', { id: k.host.settings.current.model.endpoints.at(-1).id });
    const [second, third] = await Promise.all([run(), run()]);
    expect([addedIn(second), second.hasNews, third]).toEqual([{}, false, second]);
    expect((await k.handle('persona.get', hanako)).text.personality).toBe('Mine now.');
    expect([(await chatsOf(k)).length, (await k.handle('memory.list', hanako)).total]).toEqual([2, 2]);
  });

  test('a persona that the user has edited is not written over', async () => {
    const { k } = await startUnlinked();
    await k.handle('persona.update', { personaId: 'hanako', personality: 'My own words.' });
    const { personas } = await k.handle('import.run', { source: { path: hanakoFolder() } });
    expect(personas[0]).toEqual({ id: 'hanako-2', name: '花子' });
    expect((await k.handle('persona.get', { personaId: 'hanako' })).text.personality).toBe('My own words.');
  });

  test.each([
    [{}, 'hanako'],
    [{ 'avatar.png': PNG }, 'hanako-2'],
    [{ 'persona.zh.md': '手改的性格。' }, 'hanako-2'],
  ])('an avatar or a text changed by hand counts as an edit (%#)', async (files, id) => {
    const { k } = await startUnlinked();
    await k.send('hello');
    writeFiles(k.host.home.persona('hanako'), files);
    expect((await k.handle('import.run', { source: { path: hanakoFolder() } })).personas[0].id).toBe(id);
  });

  test('bad files are reported without their content, and the rest comes in', async () => {
    const bad = {
      'agents/hanako/avatars/agent.png': 'not a picture',
      'agents/hanako/memory/memories.db': 'not a database, but long enough to have a header of sorts',
      'agents/hanako/sessions/9_bad.jsonl': Buffer.from([0, 159, 146, 150]),
      'agents/scribe/config.yaml': `api_key: "${SECRETS[0]}\n  - [`,
      'provider-catalog.json': JSON.stringify({ providers: { other: { api: 'anthropic-messages', models: ['x'] } } }),
    };
    const { report } = await imported(hanakoFolder(bad));
    expect(report.problems.map(({ file }) => file).sort()).toEqual(Object.keys(bad));
    expect(JSON.stringify(report)).not.toContain(SECRETS[0]);
    expect(addedIn(report)).toMatchObject({ personas: 2, memories: 4, chats: 3, models: 2 });
  });

  test('files saved by other programs read like clean ones, from a zip too', async () => {
    const files = {
      'config.yaml': await encoded('\ufeffagent:\r\n  name: 墨墨\r\n', 'utf-16le'),
      'AGENTS.md': await encoded('说话简短，从不客套，喜欢引用古诗。\r\n', 'gbk'),
      'pinned-memory.json': Buffer.from(`\ufeff${JSON.stringify({ items: [{ content: '住在苏州' }] })}`),
      'sessions/1.jsonl': Buffer.from(`\ufeff${session([user('你好')]).replaceAll('\n', '\r\n')}`),
    };
    const zip = join(tempFolder(), 'backup.zip');
    await pack(
      zip,
      Object.entries(files).map(([name, bytes]) => ({
        name: `.hanako/agents/momo/${name}`,
        content: async () => bytes,
      })),
    );
    const { k, report } = await imported(zip);
    expect([addedIn(report), report.problems]).toEqual([{ personas: 1, pins: 1, chats: 1 }, []]);
    expect((await k.handle('persona.get', { personaId: 'momo' })).text).toMatchObject({
      name: '墨墨',
      personality: '说话简短，从不客套，喜欢引用古诗。',
    });
  });

  test('what is no source is refused by name, and so is a journal from a newer Kohana', async () => {
    const { k } = await startUnlinked();
    const codeFor = (path) => k.handle('import.run', { source: { path } }).catch(({ code }) => code);
    const folder = tempFolder({ 'notes.txt': 'Notes' });
    const codes = await Promise.all([folder, join(folder, 'notes.txt'), join(folder, 'nowhere')].map(codeFor));
    expect(codes).toEqual(['NOT_OPENHANAKO', 'DAMAGED_ARCHIVE', 'NOT_FOUND']);
    writeFiles(k.home, { 'imports/journal.json': '{"version": 2}' });
    expect([await codeFor(hanakoFolder()), await chatsOf(k)]).toEqual(['NEWER_FORMAT', []]);
  });
});

describe('a session', () => {
  test('only its last branch comes in, across a damaged line', async () => {
    const lines = [
      user('One'),
      assistant('Taken back'),
      { ...assistant('Kept'), parentId: 'e0' },
      '{"type":"mess',
      user('Two'),
      { type: 'label' },
    ];
    const { turns, report } = await turnsFrom(session(lines));
    expect(turns().map((turn) => [turn.text, answerOf(turn)])).toEqual([
      ['One', 'Kept'],
      ['Two', ''],
    ]);
    expect(report.problems).toMatchObject([{ file: 'agents/a/sessions/1.jsonl', problem: { code: 'DAMAGED_LINES' } }]);
  });

  test('after a compaction the model gets the summary and what was kept, and the user sees it all', async () => {
    const compaction = { type: 'compaction', summary: 'They spoke of pears.', firstKeptEntryId: 'e2' };
    const listing = assistant('', [toolCall('a', 'bash', { command: 'ls' })]);
    const { k, turns } = await turnsFrom(
      session([user('First'), assistant('Forgotten'), user('Second'), listing, compaction]),
    );
    await k.send('What next?');
    const prompt = JSON.stringify(k.model.requests[0].messages.slice(1));
    expect(prompt).toMatch(/pears.*Second.*exec_command.*cmd.*No result was recorded/);
    expect([prompt.includes('Forgotten'), answerOf(turns()[0])]).toEqual([false, 'Forgotten']);
  });

  test('what was added in OpenHanako since the last import joins its chat', async () => {
    const { path, run, turns } = await turnsFrom(session([user('One'), assistant('1')]));
    const file = join(path, 'agents/a/sessions/1.jsonl');
    writeFileSync(file, session([user('One'), assistant('1'), user('Two'), assistant('2')]));
    expect(addedIn(await run())).toEqual({ chats: 1 });
    appendFileSync(file, '\n');
    expect(addedIn(await run())).toEqual({});
    expect(turns().map(answerOf)).toEqual(['1', '2']);
  });

  test('a turn that was half written at the first import is completed by the second', async () => {
    const listing = assistant([{ type: 'toolCall', id: 'c', name: 'ls', arguments: {} }]);
    const { k, path, run, turns } = await turnsFrom(session([user('One'), listing]));
    await k.send('Mine');
    const result = { type: 'message', message: { role: 'toolResult', toolCallId: 'c', toolName: 'ls', content: [] } };
    writeFileSync(join(path, 'agents/a/sessions/1.jsonl'), session([user('One'), listing, result, assistant('1')]));
    expect(addedIn(await run())).toEqual({ chats: 1 });
    expect(turns().map(answerOf)).toEqual(['1', 'Go on.']);
    expect(turns()[0].steps.filter(({ type }) => type === 'result')).toMatchObject([{ status: 'ok' }]);
  });

  test("a newer folder's titles and providers are found, and its markup is not shown", async () => {
    const manifest = join(tempFolder(), 'manifest.db');
    const database = new DatabaseSync(manifest);
    database.exec(`CREATE TABLE session_manifests (session_id, current_locator_path);
      INSERT INTO session_manifests VALUES ('sess_1', '/old/agents/a/sessions/1.jsonl')`);
    database.close();
    const lab = { id: 'lab', defaultBaseUrl: 'https://lab.example/v1', models: ['small'] };
    const { k, turns } = await turnsFrom(session([user('<t>12-01 09:30</t> 看看\n[附件] /old/合同.pdf')]), {
      'session-manifest.db': readFileSync(manifest),
      'agents/a/sessions/session-titles.json': '{"sess_1": "合同"}',
      'provider-catalog.json': '{"providers": {"lab": {"api_key": "lab-key-0123456789"}}}',
      'provider-plugins/lab/providers/lab.json': JSON.stringify(lab),
    });
    expect([(await chatsOf(k))[0].title, turns()[0].text]).toEqual(['合同', '看看\n📎 合同.pdf']);
    expect(k.host.settings.current.model.endpoints.at(-1)).toMatchObject({
      baseUrl: lab.defaultBaseUrl,
      model: 'small',
    });
  });

  test('a picture named by its path comes in only from inside the source', async () => {
    const outside = join(tempFolder({ 'private.png': PNG }), 'private.png');
    const text = `[attached_image: /old/home/.hanako/uploads/a.png]\n[attached_image: ${outside}]\nLook`;
    const { turns } = await turnsFrom(session([user(text)]), { 'uploads/a.png': PNG });
    expect(turns()).toMatchObject([{ text: `[attached_image: ${outside}]\nLook`, attachments: [{ name: 'a.png' }] }]);
  });

  test('whatever its lines, every entry is valid, every turn ends and every call has one result', () => {
    const id = fc.constantFrom('a', 'b', '');
    const call = fc
      .tuple(id, fc.constantFrom('read', 'bash', 'browser'), fc.jsonValue({ maxDepth: 1 }))
      .map((parts) => toolCall(...parts));
    const line = fc.oneof(
      fc.string().map(user),
      fc.array(call, { maxLength: 3 }).map((calls) => assistant('', calls)),
      id.map((callId) => result(callId, 'Output')),
      fc.record({
        type: fc.constantFrom('message', 'compaction'),
        message: fc.jsonValue({ maxDepth: 1 }),
        summary: fc.string(),
        parentId: fc.constantFrom('e0', 'e3', 'e9'),
      }),
    );
    const holds = (lines) => {
      const entries = entriesOf(readSession(Buffer.from(session(lines))).lines, STARTED_AT, {}).map((entry) =>
        ChatEntry.parse(entry),
      );
      const of = (type) => entries.filter((entry) => entry.type === type);
      const calls = of('assistant').flatMap(({ calls, turnId }) => calls.map(({ id }) => turnId + id));
      expect(of('end').map(({ turnId }) => turnId)).toEqual([...new Set(of('user').map(({ turnId }) => turnId))]);
      expect(
        of('result')
          .map(({ turnId, callId }) => turnId + callId)
          .sort(),
      ).toEqual([...new Set(calls)].sort());
    };
    fc.assert(fc.property(fc.array(line, { maxLength: 14 }), holds), { seed: 8, numRuns: 300 });
  });
});

describe('a character card', () => {
  const card = {
    agent: { name: '阿墨', id: 'hanako' },
    identity: { summary: '一位校对', content: '{{agentName}} 是校对。' },
    prompts: { ishiki: '一字不苟。' },
    assets: { portrait: 'assets/face.png' },
    skills: { bundles: [{ skills: [{ path: 'skills/proofread' }] }] },
    memory: { facts: [{ fact: '作者姓林' }], compiled: { facts: '- 书名未定', today: '(none)' } },
  };

  test('becomes a persona of its own, once, and its memories come only when asked for', async () => {
    const files = {
      'manifest.yaml': 'card: card.json',
      'card.json': JSON.stringify(card),
      'assets/face.png': PNG,
      'skills/proofread/SKILL.md': skill('proofread'),
    };
    const zip = join(tempFolder(), 'card.zip');
    await pack(
      zip,
      Object.entries(files).map(([name, content]) => ({ name, content: async () => Buffer.from(content) })),
    );
    const { k, report, run } = await imported(zip);
    expect([addedIn(report), report.offeredMemories]).toEqual([{ personas: 1, avatars: 1, skills: 1 }, 2]);
    expect((await k.handle('persona.get', { personaId: 'hanako-2' })).text).toMatchObject({
      about: '一位校对',
      personality: '阿墨 是校对。\n\n一字不苟。',
    });
    expect(addedIn(await run({ cardMemories: true }))).toEqual({ memories: 2 });
    expect(k.host.settings.current.personaId).toBe('hanako');
  });

  test('cannot name a file outside itself', async () => {
    const outside = tempFolder({ 'face.png': PNG, 'SKILL.md': skill('outside') });
    const path = tempFolder({
      'card.json': JSON.stringify({ ...card, assets: { avatar: join(outside, 'face.png') }, skills: ['linked', '..'] }),
    });
    symlinkSync(outside, join(path, 'linked'));
    const { report } = await imported(path);
    expect([addedIn(report), report.problems.map(({ problem }) => problem.code)]).toEqual([
      { personas: 1 },
      Array(3).fill('NOT_IN_CARD'),
    ]);
  });
});
