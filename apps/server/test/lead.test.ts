import { readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { lastMessage, startKohana } from '../../../test/support/kohana.ts';

const SMALL = { model: 'tiny', kind: 'vllm', dialect: 'json' };
const CLOSE = '"}}]</tool_call>';
const END = '\n```';

const sentTo = (k) => JSON.stringify(k.model.requests);
const filesOf = (k) =>
  readdirSync(k.workspace, { recursive: true })
    .filter((path) => path.includes('.'))
    .sort();

test('a plain request has its call opened, and code has the last word', async () => {
  const k = await startKohana({ endpoint: SMALL, replies: [`Rain.${CLOSE}`] });
  expect((await k.send('把“Rain.”保存为 雨.md')).answer).toBe('已保存 `雨.md`。');
  expect(lastMessage(k.model.requests[0])).toBe(
    '<tool_call>[{"name": "write", "arguments": {"path": "雨.md", "content": "',
  );
  expect(sentTo(k)).not.toContain('Today is');
  expect([k.read('雨.md'), k.model.requests.length]).toEqual(['Rain.', 1]);
});

test('a named file is read ahead, through the audit log', async () => {
  const k = await startKohana({ endpoint: SMALL, files: { 'a.md': 'The door is blue.' }, replies: ['Blue.'] });
  await k.send('What colour is the door in a.md?');
  expect(lastMessage(k.model.requests[0])).toContain('The door is blue.');
  expect((await k.handle('audit.list')).records.map(({ action }) => action)).toContain('read');
});

test('a script is run, mended from its error, and run again', async () => {
  const files = { 'my sum.js': 'const width = 6;\n\nconsole.log(widht * 7);\n' };
  const replies = [`const width = 8;\n\nconsole.log(width * 7);${END}`];
  const k = await startKohana({ endpoint: SMALL, files, replies });
  k.subscribe(({ request }) => request && k.handle('approval.answer', { id: request.id, decision: 'once' }));
  expect((await k.send('my sum.js crashes. Get it working')).answer).toBe('Updated `my sum.js`. It printed:\n\n    42');
  expect(sentTo(k)).toContain('widht is not defined');
});

test.each([
  ['Tidy up this folder', [], ['Documents/c.md', 'Pictures/a.jpg', 'd.odd']],
  ['/skill tidy-folder', [], ['Documents/c.md', 'Pictures/a.jpg', 'd.odd']],
  ['Put my photos in a folder called Trip', [], ['Trip/a.jpg', 'c.md', 'd.odd']],
  ['把图片都放到旅行文件夹里', [], ['c.md', 'd.odd', '旅行/a.jpg']],
  ['Move a.jpg and c.md into the old folder', [], ['d.odd', 'old/a.jpg', 'old/c.md']],
  ['Rename c.md to week one', [], ['a.jpg', 'd.odd', 'week one.md']],
  ['Move the jpg files into a folder for my trip', [`/home/user/trip/*.jpg${CLOSE}`], ['c.md', 'd.odd', 'trip/a.jpg']],
  [
    'Tidy up this folder but leave the jpg files',
    ['"}}]', 'I could not.', '"}}]', 'I could not.'],
    ['a.jpg', 'c.md', 'd.odd'],
  ],
])('moving: %s', async (request, replies, paths) => {
  const k = await startKohana({ endpoint: SMALL, files: { 'a.jpg': 'a', 'c.md': 'c', 'd.odd': 'd' }, replies });
  await k.send(request);
  expect(filesOf(k)).toEqual(paths);
});

test('a declined call is not opened again', async () => {
  const k = await startKohana({ endpoint: SMALL, approvalMode: 'ask', replies: [`Rain.${CLOSE}`, 'As you wish.'] });
  k.subscribe(({ request }) => request && k.handle('approval.answer', { id: request.id, decision: 'decline' }));
  expect(await k.send('Save "Rain." as a.md')).toMatchObject({ answer: 'As you wish.', changes: [] });
});

test('MiniCPM is not led', async () => {
  const k = await startKohana({ endpoint: { kind: 'vllm' }, files: { 'a.md': 'Blue.' }, replies: ['Which word?'] });
  await k.send('Change a word in a.md');
  expect(k.model.requests[0].messages.at(-1)).toEqual({ role: 'user', content: expect.not.stringContaining('Blue.') });
});

test('a piece is composed as prose with no tools in view, and code makes the call', async () => {
  const k = await startKohana({ endpoint: SMALL, replies: ['Here is your poem:\n\nRain falls.\nLeaves follow.'] });
  expect((await k.send('Write a poem about rain and save it as rain.md')).answer).toBe('Saved `rain.md`.');
  expect(k.read('rain.md')).toBe('Rain falls.\nLeaves follow.\n');
  expect(sentTo(k)).not.toMatch(/<tools>|SKILL|rain\.md/);
});

test('a piece that reaches the output limit is not saved by half, but left to an opened call', async () => {
  const k = await startKohana({
    endpoint: SMALL,
    replies: [{ text: 'Rain fa', finish: 'length' }, `Rain falls.${CLOSE}`],
  });
  await k.send('Write a poem about rain and save it as rain.md');
  expect(k.read('rain.md')).toBe('Rain falls.');
});

test('a question about an attachment is asked with no tools and no frame to copy', async () => {
  const k = await startKohana({ endpoint: SMALL, replies: ['Blue.'] });
  await k.send('What colour?', { attachments: [k.host.attachments.add('a.txt', Buffer.from('The door is blue.'))] });
  expect(lastMessage(k.model.requests[0])).toBe('The door is blue.\n\nWhat colour?');
});

test('after an opened call, the calls that the model adds of its own do not run', async () => {
  const more = '"}}, {"name": "file", "arguments": {"action": "delete", "path": "a.md"}}]</tool_call>';
  const k = await startKohana({ endpoint: SMALL, files: { 'a.md': '' }, replies: [`B${more}`] });
  expect((await k.send('Add B to a.md')).results).toHaveLength(1);
  expect(k.read('a.md')).toBe('B');
});

describe('a change is written as text, and code makes the call', () => {
  const led = (files, replies) => startKohana({ endpoint: SMALL, files, replies });

  test.each([
    ['a line among its doubles', 'x\nsame\ny\nsame\n', 'x\nsame\ny\nother'],
    ['a line taken out', 'Ana\nBen\nCai\n', 'Ana\nCai'],
    ['a line put first', 'Ana\nBen\n', 'Guests\nAna\nBen'],
    ['the last line taken out', 'Ana\nBen\n', 'Ana'],
  ])('%s', async (_, before, after) => {
    const k = await led({ 'a.md': before }, [after + END]);
    expect((await k.send('Fix a.md, or take Ben out')).answer).toBe('Updated `a.md`.');
    expect(k.read('a.md')).toBe(`${after}\n`);
  });

  test('a line that is dropped beside the change is kept', async () => {
    const k = await led({ 'cv.md': 'Phone: 1\nTown: Derby\n\nFour years in an office.\n' }, [
      `Phone: 2\nTown: Derby${END}`,
    ]);
    await k.send('Change the phone in cv.md to 2');
    expect(k.read('cv.md')).toBe('Phone: 2\nTown: Derby\n\nFour years in an office.\n');
  });

  test('a table is written in a code block', async () => {
    const k = await led({}, [`item,count\npens,4${END}`]);
    await k.send('Create stock.csv with 4 pens');
    expect(k.read('stock.csv')).toBe('item,count\npens,4\n');
  });

  test('of a long file, only the passage that is meant is shown and changed', async () => {
    const filler = (name) => Array.from({ length: 60 }, (_, at) => `${name} line ${at} says nothing new.\n`).join('');
    const text = `${filler('Early')}The heron came on Friday.\n${filler('Late')}`;
    const copyChanged = ({ messages }) =>
      /```\n([^`]*)\n```/.exec(messages[1].content)[1].replace('Friday', 'Monday') + END;
    const k = await led({ 'a.md': text }, [copyChanged]);
    await k.send('In a.md, change the heron day to Monday');
    expect(k.read('a.md')).toBe(text.replace('Friday', 'Monday'));
    expect(sentTo(k)).not.toContain('Early line 0 ');
  });

  test.each([
    ['is cut short', 'one\ntwo\nthree\nfo'],
    ['drops most of the file', `one${END}`],
  ])('a copy that %s is not saved', async (_, reply) => {
    const text = 'one\ntwo\nthree\nfour\n';
    const k = await led({ 'a.md': text }, [reply, `two", "new_text": "2${CLOSE}`]);
    await k.send('Change two to 2 in a.md');
    expect(k.read('a.md')).toBe('one\n2\nthree\nfour\n');
  });

  test('an addition goes on from the last lines', async () => {
    const k = await led({ 'lists/food.md': '- eggs\r\n' }, [`- rice${END}`]);
    await k.send('add rice to food.md');
    expect(lastMessage(k.model.requests[0])).toMatch(/- eggs\n$/);
    expect([filesOf(k), k.read('lists/food.md')]).toEqual([['lists/food.md'], '- eggs\r\n- rice\r\n']);
  });

  test('an order that no pattern knows is put to the model as a choice of words', async () => {
    const k = await led({ 'guests.txt': 'Ana\nBen\n', 'menu.txt': 'Soup\n' }, ['change', `Ana${END}`]);
    await k.send('Ben is ill, so he comes off the guest list');
    expect(k.read('guests.txt')).toBe('Ana\n');
  });

  test.each([
    'We move in June. Which street in flats.txt is quiet?',
    "flats.txt is fine, I'll add the rest by hand",
    'fyi I moved flats.txt here',
    'Would you change anything in flats.txt?',
  ])('talk about a file is only answered: %s', async (text) => {
    const k = await led({ 'flats.txt': 'Elm Street: noisy.\n' }, ['change']);
    expect(await k.send(text)).toMatchObject({ answer: 'change', changes: [] });
    expect(sentTo(k)).not.toContain('<tools>');
  });

  test('no choice of the model, and no file that is only described, leads to a deletion', async () => {
    const k = await led({ 'draft.txt': 'Mine.\n' }, Array(6).fill('delete'));
    for (const text of ['draft.txt is rubbish', 'Delete the draft']) await k.send(text, { chatId: await k.newChat() });
    expect(k.read('draft.txt')).toBe('Mine.\n');
  });
});

describe('text that code has is saved as it stands', () => {
  test('the last answer', async () => {
    const k = await startKohana({ endpoint: SMALL, replies: ['Here is a poem:\n\nRain falls.\nLeaves follow.'] });
    await k.send('Write a poem about rain');
    await k.send('Lovely. Save that in the verse folder as rain.md');
    expect(k.read('verse/rain.md')).toBe('Rain falls.\nLeaves follow.\n');
  });

  test('what follows a colon', async () => {
    const k = await startKohana({ endpoint: SMALL, files: { 'old/idea.txt': 'Old.' } });
    await k.send('Jot this down in a new file called idea.txt: a letter at 9:30\nand a reply');
    expect([k.read('idea.txt'), k.read('old/idea.txt')]).toEqual(['a letter at 9:30\nand a reply\n', 'Old.']);
  });
});

describe('code looks before the model answers', () => {
  const files = {
    'home/router.txt': 'Wifi password\notter-4821\n',
    'home/bins.txt': 'Monday.\n',
    'old/2023/lease.pdf': 'pdf',
  };
  test.each([
    ['Where did I note my wifi password?', 'otter-4821'],
    ['Which folder is lease.pdf in?', 'old/2023/lease.pdf'],
    ['list the pdfs I have', 'old/2023/lease.pdf'],
  ])('%s', async (question, found) => {
    const k = await startKohana({ endpoint: SMALL, files, replies: ['There.'] });
    expect((await k.send(question)).answer).toBe('There.');
    expect(sentTo(k)).toContain(found);
    expect(sentTo(k)).not.toMatch(/bins|Monday|<tools>/);
  });

  test.each([
    ['make a Drafts folder and move essay v1 and essay v2 into it', ['Drafts/essay v1.txt', 'Drafts/essay v2.txt']],
    ['I will never find scan7.pdf. Call it visa.pdf instead', ['scans/visa.pdf']],
    ['Please move my CV to Scans', ['scans/cv.md']],
  ])('a file is found by its description or in its subfolder: %s', async (request, made) => {
    const names = ['essay v1.txt', 'essay v2.txt', 'essay v10.txt', 'scans/scan7.pdf', 'cv.md'];
    const k = await startKohana({ endpoint: SMALL, files: Object.fromEntries(names.map((name) => [name, name])) });
    await k.send(request);
    expect(filesOf(k).filter((path) => !names.includes(path))).toEqual(made);
    expect(filesOf(k)).toHaveLength(names.length);
  });

  test('which file it is, code says itself', async () => {
    const k = await startKohana({ endpoint: SMALL, files });
    expect((await k.send('Which of my files mentions wifi?')).answer).toContain('- `home/router.txt`: Wifi password');
  });

  test('a general question is sent with no file and no tools, and the talk so far', async () => {
    const k = await startKohana({ endpoint: SMALL, files, replies: ['A secret word.', 'Long.'] });
    await k.send('What is a wifi password?');
    await k.send('What makes one good?');
    expect(k.model.requests[1].messages.slice(1).map(({ content }) => content)).toEqual([
      'What is a wifi password?',
      'A secret word.',
      'What makes one good?',
    ]);
  });
});

test('one more paragraph is composed from the piece, and added', async () => {
  const k = await startKohana({ endpoint: SMALL, replies: ['雨落下来。', '叶子跟着落。'] });
  await k.send('写一首诗，保存为 poem.md');
  await k.send('再加一段');
  expect(k.read('poem.md')).toBe('雨落下来。\n叶子跟着落。\n');
  expect(lastMessage(k.model.requests[1])).toContain('雨落下来。');
});

test('a skill stands in the persona’s place, apart from its material', async () => {
  const k = await startKohana({ endpoint: SMALL, files: { 'week.txt': 'Sent invoices.' }, replies: ['Report.'] });
  await k.send('/skill weekly-report from week.txt, save it as report.md');
  expect(
    k.model.requests[0].messages.map(({ content }) => [/Problems/.test(content), /invoices/.test(content)]),
  ).toEqual([
    [true, false],
    [false, true],
  ]);
});
