import { cpSync, existsSync, readdirSync, readFileSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ARCHIVE_LIMITS, listFolder, withUnpacked } from '@kohana/documents/archive';
import { execa } from 'execa';
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { describe, expect, test } from 'vitest';
import { projectRoot, tempFolder, writeFiles } from '../../../test/support/folders.ts';
import { startKohana } from '../../../test/support/kohana.ts';
import { zipOf } from '../../../test/support/zips.ts';
import { createPersonas } from '../src/personas/index.ts';
import { createSkills } from '../src/skills/index.ts';

const personaId = 'hanako';
const start = (options = {}) => startKohana({ replies: Array(10).fill('Fine.'), ...options });
const list = async (k) => (await k.handle('persona.list')).personas;
const ids = async (k) => (await list(k)).map(({ id }) => id);
const filesIn = (folder) =>
  Object.fromEntries(
    listFolder(folder, ARCHIVE_LIMITS).files.map(({ name, path }) => [name, readFileSync(path, 'utf8')]),
  );

async function promptOf(k, id = personaId) {
  await k.newChat({ personaId: id });
  await k.send('Tell a joke');
  return k.model.requests.at(-1).messages[0].content;
}

async function livedIn() {
  const k = await start();
  await k.send('记住：我的猫叫团子');
  await k.send('Look at this', { attachments: [k.host.attachments.add('笔记.txt', Buffer.from('attached words'))] });
  await k.handle('pin.add', { personaId, text: 'I teach maths' });
  writeFiles(k.host.home.persona(personaId), {
    'skills/信/SKILL.md': '---\ndescription: Letters\n---\nWrite.',
    empty: '',
  });
  return k;
}

async function backUp(k) {
  return (await k.handle('persona.backup', { personaId, path: join(tempFolder(), 'hanako.zip') })).path;
}

describe('personas', () => {
  test.each(['zh', 'en'])('each shipped one and the skill index take at most 280 tokens in %s', async (language) => {
    const k = await start();
    const features = [createPersonas(k.host, { memory: undefined }), createSkills(k.host, { models: undefined })];
    const textOf = (id, profile) =>
      features
        .flatMap((feature) => feature.promptSections(id, language, { profile }))
        .map(({ text }) => text)
        .join('\n\n');
    expect(await ids(k)).toEqual(['hanako', 'butter', 'ming']);
    for (const { id, avatar, problem } of await list(k)) {
      expect([avatar, problem]).toEqual([expect.stringContaining('avatar.svg'), undefined]);
      expect(countTokens(textOf(id, 'minicpm'))).toBeLessThanOrEqual(280);
      expect(textOf(id, 'cloud').length).toBeGreaterThan(textOf(id, 'minicpm').length + 100);
      expect(/\p{sc=Han}/u.test(textOf(id, 'cloud'))).toBe(language === 'zh');
    }
  });

  test('one is made, edited and used, and its text stays text', async () => {
    const k = await start({ settings: { userName: 'Ann' } });
    const personality = '---\nname: trap\n---\nYou teach: slowly.';
    const { id } = await k.handle('persona.create', { name: '王老师: "#1"', personality });
    expect((await k.handle('persona.get', { personaId: id })).text).toEqual({
      name: '王老师: "#1"',
      about: '',
      personality,
      short: '',
    });
    expect(await promptOf(k, id)).toContain(`You are 王老师: "#1". ${personality}\n\nThe user's name is Ann.`);

    const long = await k.handle('persona.update', { personaId: id, personality: 'A long sentence. '.repeat(500) });
    expect(long.smallPrompt.cut).toBe(true);
    const avatar = { path: join(projectRoot, 'personas/ming/avatar.svg') };
    expect((await k.handle('persona.update', { personaId: id, short: 'Be brief.', avatar })).persona.avatar).toContain(
      'avatar.svg',
    );
    expect(await promptOf(k, id)).not.toContain('A long sentence');
    const notAPicture = { personaId: id, name: 'Other', avatar: { path: join(projectRoot, 'LICENSE') } };
    await expect(k.handle('persona.update', notAPicture)).rejects.toMatchObject({ code: 'BAD_AVATAR' });
    expect((await list(k)).at(-1).name).toBe('王老师: "#1"');
  });

  test('a shipped one keeps both languages when renamed, follows a rewrite, and can be put back', async () => {
    const k = await start();
    const { text } = await k.handle('persona.get', { personaId });
    await k.handle('persona.update', { personaId, ...text, name: '花花' });
    k.host.settings.update({ language: 'zh' });
    expect(await promptOf(k)).toContain('你是 花花。你温暖');
    await k.handle('persona.update', { personaId, personality: '你是海盗。' });
    expect(await promptOf(k)).toContain('你是 花花。你是海盗。');
    await k.handle('persona.reset', { personaId });
    expect(await promptOf(k)).toContain('你是 Hanako。你温暖');
    expect(Object.values(filesIn(k.host.home.trash)).join()).toContain('你是海盗。');
  });

  test('deleting keeps the whole folder, from which it comes back', async () => {
    const k = await livedIn();
    const before = filesIn(k.host.home.persona(personaId));
    await k.handle('persona.delete', { personaId });
    await k.handle('persona.delete', { personaId: 'ming' });
    await k.restart();
    expect([await ids(k), k.host.settings.current.personaId, k.host.chats.list()]).toEqual([['butter'], 'butter', []]);
    await expect(k.handle('persona.delete', { personaId: 'butter' })).rejects.toMatchObject({ code: 'LAST_PERSONA' });
    const { path } = (await k.handle('persona.trash')).kept.find(({ name }) => name === 'Hanako');
    await k.handle('persona.restore', { source: { path } });
    expect(filesIn(k.host.home.persona(personaId))).toEqual(before);
    expect(await ids(k)).toEqual(['hanako', 'butter']);
  });

  test('folders copied in by hand are personas, whatever they are called', async () => {
    const k = await livedIn();
    cpSync(k.host.home.persona(personaId), join(k.host.home.personas, 'hanako copy'), { recursive: true });
    writeFiles(k.host.home.personas, { '小花/persona.md': '你很活泼。', 'not one/notes.txt': '' });
    expect((await list(k)).slice(3).map(({ id, name }) => [id, name])).toEqual([
      ['hanako-copy', 'Hanako'],
      [expect.stringMatching(/^persona-\w{4}$/), '小花'],
    ]);
    expect((await k.handle('memory.list', { personaId: 'hanako-copy' })).total).toBe(1);
  });

  test.each([
    ['---\nname: [unclosed\n---\nMine.', 'DAMAGED_FILE'],
    ['---\nversion: 2\n---\nMine.', 'NEWER_FORMAT'],
  ])('an unreadable persona.md is reported and never saved over, and chats go on', async (text, code) => {
    const k = await start();
    writeFiles(k.host.home.persona(personaId), { 'persona.md': text });
    expect((await list(k))[0].problem.code).toBe(code);
    await expect(k.handle('persona.update', { personaId, name: 'X' })).rejects.toMatchObject({ code });
    expect(await promptOf(k)).toContain('You are Hanako.');
    expect(filesIn(k.host.home.persona(personaId))['persona.md']).toBe(text);
  });
});

describe('backup and restore', () => {
  test('a backup restored in an empty home is an equal folder that works', async () => {
    const k = await livedIn();
    const source = { path: await backUp(k) };
    const fresh = await start();
    const preview = await fresh.handle('persona.preview', { source });
    expect(preview).toMatchObject({
      id: personaId,
      name: 'Hanako',
      chats: 1,
      memories: 1,
      pins: 1,
      skills: 1,
      exists: false,
    });
    expect(existsSync(fresh.host.home.persona(personaId))).toBe(false);
    expect((await fresh.handle('persona.restore', { source })).keptAt).toBeUndefined();
    expect(filesIn(fresh.host.home.persona(personaId))).toEqual(filesIn(k.host.home.persona(personaId)));
    expect(Object.values(filesIn(fresh.host.home.attachments))).toEqual(['attached words']);
    expect((await fresh.send('我的猫叫什么', { chatId: k.chatId })).briefing.notes.at(-1).text).toContain('团子');
  });

  test('an existing persona is kept in the trash, or beside the copy', async () => {
    const k = await livedIn();
    const source = { path: await backUp(k) };
    await k.send('记住：我住在杭州');
    const later = filesIn(k.host.home.persona(personaId));
    const { keptAt } = await k.handle('persona.restore', { source });
    expect(filesIn(keptAt)).toEqual(later);
    expect((await k.handle('memory.list', { personaId })).total).toBe(1);
    expect((await k.handle('chat.open', { chatId: k.chatId })).turns).toHaveLength(2);

    const { persona } = await k.handle('persona.restore', { source, asCopy: true });
    expect(persona).toMatchObject({ id: 'hanako-2', name: 'Hanako 2' });
    expect(
      k.host.chats
        .list()
        .map((chat) => chat.personaId)
        .sort(),
    ).toEqual(['hanako', 'hanako-2']);
  });

  test('a backup made during a reply is of one moment, and a busy persona is not replaced', async () => {
    let finish = null;
    const k = await start({ replies: [() => new Promise((resolve) => (finish = resolve))] });
    const chatId = await k.newChat();
    const { turnId } = await k.handle('chat.send', { chatId, text: 'Tell a story' });
    await expect.poll(() => finish).not.toBeNull();
    const source = { path: await backUp(k) };
    await expect(k.handle('persona.restore', { source })).rejects.toMatchObject({ code: 'BUSY' });
    await expect(k.handle('persona.delete', { personaId })).rejects.toMatchObject({ code: 'BUSY' });
    finish('The end.');
    await k.ended(turnId);
    await k.handle('persona.restore', { source });
    expect((await k.handle('chat.open', { chatId })).turns).toMatchObject([
      { text: 'Tell a story', outcome: 'interrupted' },
    ]);
  });

  test('no key is in a backup, and no link is followed', async () => {
    const k = await livedIn();
    const key = 'sk-abcdefghijklmnopqrstuvwx';
    k.host.secrets.set('bot', 'plain-words-only');
    const folder = k.host.home.persona(personaId);
    writeFiles(folder, {
      'notes.jsonl': JSON.stringify({ text: `a\n${key} plain-words-only` }),
      'skills/信/.env': 'A=hidden-value',
    });
    symlinkSync(k.host.home.secrets, join(folder, 'link'));
    await k.send('And this', { attachments: [k.host.attachments.add('key.txt', Buffer.from(key))] });
    const { path, leftOut, masked } = await k.handle('persona.backup', { personaId });
    const files = await withUnpacked(k.host, path, filesIn);
    expect(Object.values(files).join()).not.toMatch(/abcdefgh|plain-words|hidden-value/);
    expect(JSON.parse(files['persona/notes.jsonl']).text).toBe('a\n[secret] [secret]');
    expect(leftOut).toEqual(['link', 'skills/信/.env', expect.stringContaining('key.txt')]);
    expect(masked).toContain('notes.jsonl');
  });

  test('a persona with a damaged file can still be backed up and restored', async () => {
    const k = await livedIn();
    writeFiles(k.host.home.persona(personaId), { 'persona.md': '---\nname: [\n---\nMine.', 'pins.md': '\0' });
    const fresh = await start();
    await fresh.handle('persona.restore', { source: { path: await backUp(k) } });
    expect(filesIn(fresh.host.home.persona(personaId))).toEqual(filesIn(k.host.home.persona(personaId)));
  });

  test('the built command backs up and restores', async () => {
    const [k, home, cwd] = [await livedIn(), tempFolder(), tempFolder({ 'bad.zip': 'not a zip' })];
    const kohana = (KOHANA_HOME, ...args) =>
      execa('node', [join(projectRoot, 'dist/engine/cli.js'), 'persona', ...args], {
        cwd,
        env: { KOHANA_HOME, KOHANA_LOCALE: 'en' },
        input: '',
        reject: false,
      });
    expect(await kohana(k.home, 'backup', 'Hanako', 'h.zip')).toMatchObject({ exitCode: 0 });
    expect(await kohana(home, 'restore', 'bad.zip')).toMatchObject({
      exitCode: 1,
      stderr: expect.stringContaining('not a zip file'),
    });
    expect((await kohana(home, 'restore', 'h.zip')).stdout).toMatch(/Chats: 1, memories: 1.*Restored Hanako/s);
    expect(filesIn(join(home, 'personas/hanako'))).toEqual(filesIn(k.host.home.persona(personaId)));
  });

  test('only an earlier backup is overwritten', async () => {
    const k = await start();
    const path = await backUp(k);
    await k.handle('persona.backup', { personaId, path });
    writeFileSync(path, 'my thesis');
    await expect(k.handle('persona.backup', { personaId, path })).rejects.toMatchObject({ code: 'EXISTS' });
    expect(readFileSync(path, 'utf8')).toBe('my thesis');
  });

  test('a changed, incomplete, newer or foreign archive is refused with the reason, and nothing changes', async () => {
    const k = await livedIn();
    const files = await withUnpacked(k.host, await backUp(k), filesIn);
    const before = filesIn(k.host.home.personas);
    const { 'persona/pins.md': _, ...withoutPins } = files;
    const cases = [
      [{ ...files, 'persona/pins.md': '- other' }, /wrong checksum in persona\/pins.md/],
      [withoutPins, /pins.md is missing/],
      [{ ...files, 'persona/extra': 'x' }, /not in its manifest/],
      [{ ...files, 'manifest.json': files['manifest.json'].replace('"version": 1', '"version": 2') }, /newer Kohana/],
      [
        { ...files, 'manifest.json': files['manifest.json'].replace('"id": "hanako"', '"id": "../x"') },
        /manifest.json: id/,
      ],
      [{ ...files, '../settings.json': '{}' }, /points outside/],
      [{ 'manifest.json': '{"name":"other app"}' }, /not a Kohana persona/],
      [{}, /not a Kohana persona/],
    ];
    for (const [entries, reason] of cases)
      await expect(k.handle('persona.restore', { source: { path: zipOf(Object.entries(entries)) } })).rejects.toThrow(
        reason,
      );
    expect(filesIn(k.host.home.personas)).toEqual(before);
    expect(readdirSync(join(k.host.home.cache, 'scratch'))).toEqual([]);
  });

  test("a persona's folder, or an unpacked backup, zipped by Finder restores too", async () => {
    const k = await livedIn();
    const finderZip = (name, files) =>
      zipOf([...Object.entries(files).map(([path, text]) => [`${name}/${path}`, text]), [`__MACOSX/._${name}`, 'x']]);
    const folder = filesIn(k.host.home.persona(personaId));
    const backup = await withUnpacked(k.host, await backUp(k), filesIn);
    for (const path of [finderZip('hanako', folder), finderZip('我的备份', backup)]) {
      const fresh = await start();
      await fresh.handle('persona.restore', { source: { attachment: await fresh.handle('attachment.add', { path }) } });
      expect(filesIn(fresh.host.home.persona(personaId))).toEqual(folder);
    }
  });

  test.each(['before', 'after'])(
    'a restore killed %s the old folder was moved is finished at the next start',
    async (when) => {
      const k = await start();
      writeFiles(k.host.home.personas, { 'gull/persona.md': 'Old.', 'draft/persona.md': 'New.' });
      renameSync(k.host.home.persona('draft'), join(k.host.home.personas, '.gull.ready'));
      if (when === 'after') rmSync(k.host.home.persona('gull'), { recursive: true });
      await k.restart();
      expect(filesIn(k.host.home.personas)).toEqual({ 'gull/persona.md': 'New.' });
      expect((await k.handle('persona.trash')).kept).toHaveLength(when === 'before' ? 1 : 0);
    },
  );
});
