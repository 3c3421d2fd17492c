import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { startKohana } from '../../../test/support/kohana.ts';

const END = '\n```';
const led = (files, replies = []) =>
  startKohana({
    endpoint: { model: 'tiny', kind: 'vllm', dialect: 'json' },
    files,
    replies: [...replies, ...Array(8).fill('Hm.')],
  });

test.each(['Delete buget.md', '删除 预算.md', 'Rename buget.md to money.md', 'Move reprot.pdf into the Tax folder'])(
  'a mistyped name is not the file of the turn before: %s',
  async (text) => {
    const k = await led({});
    await k.send('Save this as a.md: Mine.');
    expect([(await k.send(text)).changes, k.read('a.md')]).toEqual([[], 'Mine.\n']);
  },
);

test.each([
  'Translate this email into French:\nHi Ann,\nPlease move the photos into the Archive folder.\nThanks',
  'Proofread this message:\nHi Bob. Please rename c.md to old.md. Thanks',
  'Is it safe to run wipe.js? What would the result be?',
  'Move beach.jpg into the Trip folder. Leave passport.jpg where it is.',
  'Move beach.jpg to the Trip folder and c.md to the Work folder',
  '把去年的照片放到旧照文件夹里',
  'Move the files from Inbox into the Done folder',
])('code does nothing on its own for: %s', async (text) => {
  const k = await led({
    'beach.jpg': '',
    'passport.jpg': '',
    'c.md': 'c',
    'wipe.js': '',
    'Inbox/x.md': '',
    'inbox rules.md': '',
  });
  const { steps } = await k.send(text);
  expect(steps.filter(({ source }) => source === 'code').flatMap(({ calls }) => calls)).toEqual([]);
});

test('words beside a kind of file narrow it', async () => {
  const k = await led({ 'beach 1.jpg': '', 'beach 2.jpg': '', 'passport.jpg': '' });
  await k.send('Move all beach photos into the Trip folder');
  expect(readdirSync(`${k.workspace}/Trip`)).toEqual(['beach 1.jpg', 'beach 2.jpg']);
});

test('a piece that is put in a file that is there is added to it', async () => {
  const k = await led({ 'notes.md': 'Mine.\n' }, ['Mine.', `- socks${END}`]);
  await k.send('What is in notes.md?');
  await k.send('Make a packing list and put it in notes.md');
  expect(k.read('notes.md')).toBe('Mine.\n- socks\n');
});

test.each(['Save this as', 'Save this text, word for word, as'])(
  'what is dictated after "%s" is saved whole, whatever it names',
  async (order) => {
    const k = await led({});
    await k.send(`${order} diary.md: A long day.\nAbout report.pdf: it is late.`);
    expect(k.read('diary.md')).toBe('A long day.\nAbout report.pdf: it is late.\n');
  },
);

test('a removal takes only the lines that it speaks of', async () => {
  const k = await led({ 'rota.txt': 'Ann\nSam\nBob\nCat\nDan\n' }, [`Ann\nBob${END}`]);
  await k.send('Remove Sam from rota.txt');
  expect(k.read('rota.txt')).toBe('Ann\nBob\nCat\nDan\n');
});

test.each([
  ['Change Tom to Tim everywhere in s.md', 0, 'Updated `s.md`.'],
  ['Change Tom to Tim in s.md', 1, 'Updated `s.md`. That was in one place only.'],
])('in a long file: %s', async (text, left, answer) => {
  const filler = Array.from({ length: 80 }, (_, at) => `Line ${at} is about tomorrow.\n`).join('');
  const copyChanged = ({ messages }) => /```\n([^`]*)\n```/.exec(messages[1].content)[1].replace('Tom', 'Tim') + END;
  const k = await led({ 's.md': `Tom came.\n${filler}Tom left.\n` }, [copyChanged]);
  expect((await k.send(text)).answer).toBe(answer);
  expect(k.read('s.md').split(/Tom\b/)).toHaveLength(left + 1);
});

test('a step or a file that was left out is said to be', async () => {
  const k = await led({ 'list.txt': 'tea\n', 'a.md': 'Tom', 'b.md': 'Tom' }, [
    'a.md", "old_text": "Tom", "new_text": "Tim"}}]',
  ]);
  expect((await k.send('Add eggs to list.txt and rename it to shop.txt')).answer).toContain('only step');
  expect((await k.send('Change Tom to Tim in a.md and b.md')).answer).toContain('Not changed: `b.md`');
});

test('prose around a code block is saved with it', async () => {
  const guide = 'Warm the pot, and add the leaves.\n```\n3 min\n```\nPour slowly, and drink it hot.';
  const k = await led({}, [guide]);
  await k.send('Write a guide to making tea and save it as tea.md');
  expect(k.read('tea.md')).toBe(`${guide}\n`);
});

test.each([
  ['Save the poem as a.md', true],
  ['Save the shopping list as a.md', false],
  ['把购物清单保存为 a.md', false],
])('the last answer is saved only where it is meant: %s', async (text, isSaved) => {
  const k = await led({}, ['Rain falls.']);
  await k.send('Write a poem about rain');
  expect(JSON.stringify((await k.send(text)).steps).includes('Rain falls.')).toBe(isSaved);
});
