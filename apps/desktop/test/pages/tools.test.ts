import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { expectAccessible, openWindow, send } from '../../../../test/support/browser.ts';
import { call, lastMessage, startKohana } from '../../../../test/support/kohana.ts';
import { button, composer, ended, lastTurn, tabTo, textOf } from './window.ts';

const POEM = '晚风把月光\n吹进了窗。\n';

test('by keyboard alone: poem.md is approved from its diff, written, undone and redone', async (context) => {
  const replies = [call('write', { path: '/home/user/docs/poem.md', content: POEM }), '已保存到 poem.md。'];
  const k = await startKohana({ replies, approvalMode: 'ask' });
  const page = await openWindow(context, k, { language: 'zh' });
  const isThere = () => existsSync(join(k.workspace, 'poem.md'));
  await tabTo(page, composer(page));
  await page.keyboard.insertText('请写一段优美的文字，并使用 write 工具将其保存到工作区中，文件名为 poem.md');
  await page.keyboard.press('Enter');
  await textOf(page.locator('.approval .diff')).toContain('吹进了窗。');
  expect(isThere()).toBe(false);
  await expectAccessible(page);

  await tabTo(page, button(page, '允许这一次'), 'Shift+Tab');
  await page.keyboard.press('Enter');
  await ended(page);
  expect(k.read('poem.md')).toBe(POEM);
  expect(await page.locator('.tool-head').innerText()).toBe('写入 poem.md');
  expect(await page.locator('.tool-correction').innerText()).toContain('poem.md');
  expect(await page.locator('.receipt li').innerText()).toMatch(/新建\s+poem.md/);
  expect(await page.locator('main').innerText()).not.toMatch(/<function|<param|CDATA/);
  await expectAccessible(page);

  await tabTo(page, button(page, '撤销'), 'Shift+Tab');
  await page.keyboard.press('Enter');
  await page.locator('.receipt button:not([aria-disabled])', { hasText: '重做' }).waitFor();
  expect(isThere()).toBe(false);
  await page.keyboard.press('Enter');
  await expect.poll(isThere).toBe(true);
});

test('a refusal carries its reason; undo asks before it overwrites a later change', async (context) => {
  const write = (content) => call('write', { path: 'note.md', content });
  const k = await startKohana({ replies: [write('Long.\n'), write('Short.\n'), 'Saved.'], approvalMode: 'ask' });
  const page = await openWindow(context, k);
  await send(page, 'Write a line and save it as note.md');
  await button(page, 'Decline…').click();
  await page.keyboard.insertText('Make it shorter');
  await page.keyboard.press('Enter');
  await page.getByText('You declined').waitFor();
  await button(page, 'Allow for this turn').click();
  await ended(page);
  expect(lastMessage(k.model.requests[1])).toContain('Make it shorter');

  writeFileSync(join(k.workspace, 'note.md'), 'Mine.\n');
  await button(page, 'Undo').click();
  await textOf(page.getByRole('dialog')).toContain('note.md');
  await button(page, 'Cancel').click();
  expect(k.read('note.md')).toBe('Mine.\n');
  await button(page, 'Undo').click();
  await button(page, 'Overwrite').click();
  await page.getByText('1 change undone').waitFor();
  expect(existsSync(join(k.workspace, 'note.md'))).toBe(false);
});

test('the to-do list, a command’s live output and a delivered file', async (context) => {
  const todos = [
    { content: 'Run the check', status: 'in_progress' },
    { content: 'Hand over the report', status: 'pending' },
  ];
  const cmd = 'echo checking-$((6*7)); until [ -e go ]; do sleep 0.1; done';
  const replies = [
    call('todo_write', { todos }),
    call('exec_command', { cmd }),
    call('stage_files', { paths: ['report.md'] }),
    'Here it is.',
  ];
  const k = await startKohana({ replies, files: { 'report.md': '# All is well' }, approvalMode: 'ask' });
  const page = await openWindow(context, k);
  await send(page, 'Check things, then give me the report');
  await textOf(page.locator('.todos')).toMatch(/Run the check\s+Hand over the report/);
  expect(await page.locator('.approval-command').innerText()).toBe(cmd);
  await button(page, 'Allow once').click();
  await textOf(page.locator('.tool-output')).toBe('checking-42');
  writeFileSync(join(k.workspace, 'go'), '');
  await ended(page);

  const download = page.waitForEvent('download');
  await button(page, 'Download report.md').click();
  expect(readFileSync(await (await download).path(), 'utf8')).toBe('# All is well');
  await page.locator('.delivered').getByText('report.md').click();
  await page.getByRole('complementary').getByRole('heading', { name: 'All is well' }).waitFor();
});

test('a write that failed is said to have, whatever the reply says, and its text can be saved', async (context) => {
  const poem =
    'Snow settles in the empty lane,\nand one lamp warms the windowpane.\nThe kettle hums, the hour is late,\nthe wind is leaning on the gate.';
  const k = await startKohana({ replies: [call('write', { path: '../poem.md', content: poem }), 'I have saved it.'] });
  const page = await openWindow(context, k);
  await send(page, 'Write a poem and save it');
  await ended(page);
  expect(await lastTurn(page).innerText()).toContain('not done');
  expect(await page.locator('.receipt').count()).toBe(0);
  await button(page, 'Save to the workspace').click();
  await textOf(page.locator('.receipt')).toContain('poem.md');
  expect(k.read('poem.md')).toContain(poem);
});
