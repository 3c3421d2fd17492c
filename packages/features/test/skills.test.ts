import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { tempFolder, writeFiles } from '../../../test/support/folders.ts';
import { call, lastMessage, startKohana } from '../../../test/support/kohana.ts';
import { zipOf } from '../../../test/support/zips.ts';

const personaId = 'hanako';
const start = (options = {}) => startKohana({ replies: Array(10).fill('Fine.'), ...options });
const skill = (name, body = 'Do it well.') => `---\nname: ${name}\ndescription: About ${name}\n---\n${body}\n`;
const list = async (k, id = personaId) => (await k.handle('skill.list', { personaId: id })).skills;
const install = (k, path, more = {}) => k.handle('skill.install', { personaId, source: { path }, ...more });

async function promptOf(k, id = personaId) {
  await k.newChat({ personaId: id });
  await k.send('Tell a joke');
  return k.model.requests.at(-1).messages[0].content;
}

test.each([
  ['en', 'numbered steps'],
  ['zh', '分步计算'],
])('in %s, the prompt holds only the index, and the model reads a skill at its location', async (language, words) => {
  const k = await start({ settings: { language }, replies: ['Fine.'] });
  const prompt = await promptOf(k);
  const locations = prompt.match(/skills\/\S+\.md/g);
  expect(locations).toHaveLength(4);
  expect(prompt).not.toContain(words);
  k.model.replies.push(...locations.map((path) => call('read', { path })), 'Fine.');
  const { results } = await k.send('Go on');
  expect(results.map(({ status }) => status)).toEqual(['ok', 'ok', 'ok', 'ok']);
  expect(results[0].text).toContain(words);
});

test('/skill loads one outright, and otherwise says what there is', async () => {
  const k = await start();
  await k.send('/skill maths鸡兔同笼，头10脚28');
  expect(lastMessage(k.model.requests[0])).toMatch(/分步计算.*\n\n鸡兔同笼，头10脚28$/s);
  expect((await k.send('/skill')).answer).toContain('`proofread`');
  expect((await k.send('/skill math')).answer).toMatch(/no skill called math.*`maths`/s);
  await install(k, tempFolder({ 'SKILL.md': skill('huge', 'word '.repeat(30_000)) }));
  expect((await k.send('/skill huge')).problem.code).toBe('TOO_LONG');
  expect(k.model.requests).toHaveLength(1);
});

test('skills are switched for each persona, and show their cost', async () => {
  const k = await start();
  await k.handle('skill.switch', { personaId, name: 'maths', enabled: false });
  await k.restart();
  expect(await promptOf(k)).not.toContain('skills/maths');
  expect(await promptOf(k, 'ming')).toContain('skills/maths');
  const [{ enabled, listed, tokens }] = await list(k);
  expect([enabled, listed, tokens.index > 5, tokens.body > tokens.index]).toEqual([false, false, true, true]);
});

test('every skill in a zip is installed, and a broken one is reported', async () => {
  const k = await start();
  const path = zipOf([
    ['pack/skills/a/SKILL.md', skill('letters')],
    ['pack/skills/a/references/forms.md', 'Dear'],
    ['pack/skills/b/skill.md', '\ufeff---\r\nname: ../../Odd Name\r\ndescription: Use when: odd\r\n---\r\nGo.'],
    ['pack/skills/c/SKILL.md', 'No front matter.'],
    ['__MACOSX/pack/skills/a/._SKILL.md', 'x'],
  ]);
  const { installed, problems } = await install(k, path);
  expect(installed.map(({ name }) => name)).toEqual(['letters', 'odd-name']);
  expect(problems[0].message.en).toMatch(/^test.zip.pack.skills.c.SKILL.md cannot be read: .*description/);
  expect(await promptOf(k)).toContain('- skills/odd-name/SKILL.md: Use when: odd');
  expect(existsSync(join(k.host.home.persona(personaId), 'skills/letters/references/forms.md'))).toBe(true);
  expect(await list(k, 'ming')).toHaveLength(4);
  await expect(install(k, tempFolder({ 'a.txt': '' }))).rejects.toMatchObject({ code: 'NOT_A_SKILL' });
});

test('a skill that is replaced or removed is kept in the trash', async () => {
  const k = await start();
  await install(k, join(tempFolder({ 'one.md': skill('letters', 'First.') }), 'one.md'), { shared: true });
  const second = tempFolder({ 'SKILL.md': skill('letters', 'Second.') });
  expect((await install(k, second, { shared: true })).installed).toEqual([{ name: 'letters', replaced: true }]);
  expect((await install(k, second, { shared: true })).installed).toEqual([{ name: 'letters', replaced: false }]);
  expect(await k.handle('skill.read', { personaId: 'ming', name: 'letters' })).toEqual({ text: 'Second.' });
  const { keptAt } = await k.handle('skill.remove', { personaId, name: 'letters' });
  expect(readFileSync(join(keptAt, 'SKILL.md'), 'utf8')).toContain('Second.');
  await expect(k.handle('skill.remove', { personaId, name: 'maths' })).rejects.toMatchObject({ code: 'SHIPPED' });
  await expect(k.handle('skill.remove', { personaId, name: '..' })).rejects.toMatchObject({ code: 'NOT_FOUND' });
});

test('a broken skill or switch file is reported and the rest work', async () => {
  const k = await start();
  writeFiles(k.host.home.persona(personaId), {
    'skills/bad/SKILL.md': '---\nname: [\n---\nx',
    'skills/none/a.txt': '',
  });
  expect((await list(k)).filter(({ problem }) => problem).map(({ name }) => name)).toEqual(['bad', 'none']);
  expect((await k.handle('engine.status')).components.find(({ id }) => id === 'skills').detail.en).toMatch(
    /4 of 6.*bad/,
  );
  writeFiles(k.host.home.persona(personaId), { 'skills.json': '{' });
  await expect(k.handle('skill.switch', { personaId, name: 'maths', enabled: false })).rejects.toMatchObject({
    code: 'DAMAGED_FILE',
  });
  expect((await promptOf(k)).match(/skills\/\S+\.md/g)).toHaveLength(4);
});

test('a hundred skills do not flood the prompt, and those left out say so', async () => {
  const k = await start();
  const many = Array.from({ length: 100 }, (_, number) => [`skills/s${number}/SKILL.md`, skill(`s${number}`)]);
  writeFiles(k.host.home.persona(personaId), Object.fromEntries(many));
  const listed = (await list(k)).filter((found) => found.listed).length;
  expect(listed).toBeLessThan(70);
  expect((await promptOf(k)).match(/skills\/\S+\.md/g)).toHaveLength(listed);
  await k.send('/skill s99 now');
  expect(lastMessage(k.model.requests.at(-1))).toContain('Do it well.');
});

test.each([
  ['Use the weekly report skill on my notes', ['Skill: weekly-report']],
  ['用周报技能写一下', ['Skill: weekly-report']],
  ["Don't use the proofread skill", []],
  ['How do I use my maths skill at work?', []],
  ['用什么技能好', []],
])('a skill that is asked for in words is loaded: %s', async (text, labels) => {
  const { briefing } = await (await start()).send(text);
  expect(briefing.notes.filter(({ kind }) => kind === 'skill').map(({ label }) => label.en)).toEqual(labels);
});

test.each([
  ['description: Sort files. Use when\n  the user says: tidy up', 'Sort files. Use when the user says: tidy up'],
  ['description: Sort files\nargument-hint: [folder] [size]\nmetadata:\n  a: b', 'Sort files'],
  ['description: "Tidy" a folder\nallowed-tools: *', '"Tidy" a folder'],
  ['description：整理：按类型', '整理：按类型'],
])('a skill whose front matter has %j loads', async (fields, description) => {
  const k = await startKohana();
  writeFiles(k.home, { 'skills/sort/SKILL.md': `---\nname: sort\n${fields}\n---\nSort them.` });
  const { skills } = await k.handle('skill.list', { personaId: 'hanako' });
  expect(skills.find(({ name }) => name === 'sort').description).toBe(description);
});

test('a shipped skill goes by its Chinese name too', async () => {
  const k = await startKohana({ replies: ['好。'], settings: { language: 'zh' } });
  const { skills } = await k.handle('skill.list', { personaId: 'hanako' });
  expect(skills.map(({ title }) => title)).toEqual(['数学题', '校对', '整理文件夹', '周报']);
  expect((await k.send('/技能 校对 他们在在等船')).briefing.notes[0].label.zh).toBe('技能：校对');
});
