import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { expectAccessible, openWindow } from '../../../test/support/browser.ts';
import { docxOf, encoded, pdfOf, xlsxOf } from '../../../test/support/documents.ts';
import { tempFolder, writeFiles } from '../../../test/support/folders.ts';
import { lastMessage, startKohana } from '../../../test/support/kohana.ts';

const picture = () =>
  sharp({ create: { width: 400, height: 300, channels: 3, background: '#35587a' } })
    .png()
    .toBuffer();
const soon = (read) => expect.poll(read, { timeout: 25_000 });

async function openDesk(context, files, { replies, ...options } = {}) {
  const k = await startKohana({ files, replies });
  const page = await openWindow(context, k, options);
  const desk = page.locator('.desk');
  const button = (name) => page.locator('.desk, dialog').getByRole('button', { name, exact: true });
  const press = (name) => button(name).click();
  const pickFromMenu = async (menu, name) => {
    await press(menu);
    await page.getByRole('menuitem', { name }).click();
  };
  return { k, page, desk, button, press, pickFromMenu };
}

test('the list is live, and the keyboard alone can browse, rename and copy a path', async (context) => {
  const { k, page, desk, button } = await openDesk(context, { 'notes/a.md': '# A', 'notes/b.md': '# B' });
  const focused = () => page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.textContent);
  await button('notes').waitFor();
  writeFiles(k.workspace, { 'new.txt': '' });
  await button('new.txt').waitFor();
  await expectAccessible(page);

  await button('notes').press('Enter');
  await soon(focused).toBe('a.md');
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('F2');
  await page.keyboard.type('a');
  await page.keyboard.press('Enter');
  await page.getByText('There is already').waitFor();
  await page.keyboard.type('2');
  await page.keyboard.press('Enter');
  await soon(focused).toBe('a2.md');
  expect(k.read('notes/a2.md')).toBe('# B');

  await page.keyboard.press('Enter');
  await desk.getByRole('heading', { name: 'B', exact: true }).waitFor();
  await page.keyboard.press('Enter');
  await soon(focused).toBe('a2.md');
  await page.keyboard.press('Tab');
  await page.keyboard.press('Enter');
  await page.getByRole('menuitem', { name: 'Copy the path' }).press('Enter');
  await soon(() => page.evaluate(() => navigator.clipboard.readText())).toBe(join(k.workspace, 'notes/a2.md'));
});

test('a folder is chosen, files are dropped in without overwriting, and a large folder is searched', async (context) => {
  const { k, page, desk, button, press } = await openDesk(context, {});
  const many = Object.fromEntries(Array.from({ length: 210 }, (_, at) => [`work/n${at}.txt`, '']));
  const other = tempFolder({ ...many, 'work/a.md': 'old' });
  await desk.getByRole('button', { name: /Change the workspace/ }).click();
  await page.getByLabel('Folder path').fill(other);
  await page.keyboard.press('Enter');
  await button('work').waitFor();
  await expectAccessible(page);
  await press('work');
  await press('Use this folder');
  await button('a.md').waitFor();
  expect(k.host.settings.current.workspace).toBe(join(other, 'work'));

  await desk.evaluate((element) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(['dropped'], 'a.md'));
    element.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }));
  });
  await button('a (2).md').waitFor();
  expect(['a.md', 'a (2).md'].map((name) => readFileSync(join(other, 'work', name), 'utf8'))).toEqual([
    'old',
    'dropped',
  ]);
  expect(readdirSync(k.host.home.attachments)).toEqual([]);

  await press('Show more (12 left)');
  await button('n209.txt').waitFor();
  await desk.getByRole('searchbox').fill('N205');
  await soon(() => desk.locator('.desk-entry').allTextContents()).toEqual(['n205.txt']);

  const folder = join(tempFolder({ 'trip/day 1/plan.md': 'go' }), 'trip');
  const { x, y } = await desk.boundingBox();
  const session = await page.context().newCDPSession(page);
  const drag = { x: x + 100, y: y + 400, data: { items: [], files: [folder], dragOperationsMask: 1 } };
  for (const type of ['dragEnter', 'dragOver', 'drop'])
    await session.send('Input.dispatchDragEvent', { type, ...drag });
  await page.getByText('Added trip').waitFor();
  expect(readFileSync(join(other, 'work/trip/day 1/plan.md'), 'utf8')).toBe('go');
});

test('each kind of file has its preview, and none runs', async (context) => {
  const script = '<script>document.title = "ran"; top.ran = true</script>';
  const { page, desk, press } = await openDesk(context, {
    'a.md': '# Title\n\n![a view](<my%20picture.png>)',
    'my picture.png': await picture(),
    'a.py': 'def go(): pass',
    'a.html': `<h1>Page</h1>${script}`,
    'a.svg': `<svg xmlns="http://www.w3.org/2000/svg" width="30" height="20">${script}</svg>`,
    'a.pdf': await pdfOf(['Hello', '会议纪要']),
    'a.docx': await docxOf(['# 周报', [['项目', '金额']]]),
    'a.xlsx': await xlsxOf({
      One: [
        ['Item', 'Cost'],
        ['Tea', 12],
      ],
      Two: [['Name'], ['Lin']],
    }),
    'a.bin': Buffer.of(0, 1, 2),
  });
  const look = async (name, check) => {
    await press(name);
    await check();
    await press('Back to the files');
  };
  await look('a.md', () => soon(() => desk.getByAltText('a view').evaluate((image) => image.naturalWidth)).toBe(400));
  await look('a.py', () => desk.locator('.hljs-keyword').first().waitFor());
  await look('a.html', () => desk.locator('pre', { hasText: '<h1>Page</h1>' }).waitFor());
  await look('a.svg', () => desk.getByText('30 × 20').waitFor());
  await look('a.pdf', () => desk.getByText('会议纪要').waitFor());
  await look('a.docx', () => page.frameLocator('.desk-office').getByText('金额').waitFor());
  await look('a.bin', () => desk.getByText('is a binary file').waitFor());
  await look('a.xlsx', async () => {
    await desk.getByRole('cell', { name: 'Tea' }).waitFor();
    await press('Two');
    await desk.getByRole('cell', { name: 'Lin' }).waitFor();
    await expectAccessible(page);
  });
  await look('my picture.png', async () => {
    const image = desk.getByRole('img', { name: 'my picture.png' });
    await desk.getByText('400 × 300').waitFor();
    await desk.getByRole('region', { name: 'Preview' }).press('+');
    await soon(async () => (await image.boundingBox()).width).toBe(500);
    const { x, y } = await image.boundingBox();
    await page.mouse.move(x + 100, y + 100);
    await page.mouse.down();
    await page.mouse.move(x + 160, y + 100);
    await page.mouse.up();
    await soon(async () => (await image.boundingBox()).x).toBeCloseTo(x + 60);
    await page.mouse.wheel(0, -200);
    await soon(async () => (await image.boundingBox()).width).toBeGreaterThan(600);
  });
  expect(await page.evaluate(() => window.ran)).toBeUndefined();
});

test('an edit saves in place, and survives a reload, a change made elsewhere and a deletion', async (context) => {
  const { k, page, desk, press } = await openDesk(context, { 'a.txt': encoded('第一章\r\n', 'gbk') });
  const editor = desk.getByRole('textbox', { name: /^Edit a/ });
  await press('a.txt');
  await press('Edit');
  for (const text of ['第一章\n雪', '第一章\n雪夜']) {
    await editor.fill(text);
    await editor.press('ControlOrMeta+s');
    await desk.getByText('Saved', { exact: true }).waitFor();
  }
  expect(readFileSync(join(k.workspace, 'a.txt'))).toEqual(encoded('第一章\r\n雪夜', 'gbk'));

  await editor.fill('mine');
  await page.reload();
  await desk.locator('.notice').getByRole('button', { name: 'a.txt' }).click();
  expect(await editor.inputValue()).toBe('mine');
  writeFiles(k.workspace, { 'a.txt': 'theirs' });
  await press('Save');
  await desk.getByText('was changed elsewhere').waitFor();
  await expectAccessible(page);
  await press('Save mine as a copy');
  await desk.getByRole('heading', { name: 'a (2).txt' }).waitFor();
  expect([k.read('a.txt'), k.read('a (2).txt')]).toEqual(['theirs', 'mine']);

  await press('Edit');
  await editor.fill('mine again');
  rmSync(join(k.workspace, 'a (2).txt'));
  await press('Save it here again');
  await desk.locator('.desk-plain', { hasText: 'mine again' }).waitFor();
  expect(k.read('a (2).txt')).toBe('mine again');
});

test('a folder note is written and run, and a new document takes a cover', async (context) => {
  const { k, page, desk, press, pickFromMenu } = await openDesk(context, {}, { replies: ['It is empty.'] });
  await press('Write standing instructions for this folder');
  await desk.getByRole('textbox', { name: 'Edit jian.md' }).fill('Say what is here.');
  await press('Save');
  await press('Run');
  await page.getByText('It is empty.').first().waitFor();
  expect(lastMessage(k.model.requests[0]).match(/Say what is here/g)).toHaveLength(1);

  await pickFromMenu('Add to the desk', 'New document');
  await page.getByLabel('Name', { exact: true }).fill('poem');
  await page.keyboard.press('Enter');
  await desk.getByRole('textbox', { name: 'Edit poem.md' }).fill('# Spring');
  await press('Save');
  await desk.getByRole('heading', { name: 'Spring' }).waitFor();
  const coverWidth = () => desk.getByAltText('Cover').evaluate((image) => image.naturalWidth);
  await pickFromMenu('More for this file', 'Cover');
  await expectAccessible(page);
  await press('Plum blossom');
  await soon(coverWidth).toBeGreaterThan(0);
  expect(k.read('poem.md')).toBe('---\ncover: "kohana:plum"\n---\n# Spring');
  await pickFromMenu('More for this file', 'Cover');
  await page
    .locator('dialog input[type=file]')
    .setInputFiles({ name: 'me.png', mimeType: 'image/png', buffer: await picture() });
  await soon(coverWidth).toBe(400);
  expect(existsSync(join(k.workspace, 'covers/me.png'))).toBe(true);
});
