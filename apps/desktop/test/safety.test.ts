import { join } from 'node:path';
import { expect, test } from 'vitest';
import { expectAccessible, goToSettings, openWindow, send } from '../../../test/support/browser.ts';
import { tempFolder, writeFiles } from '../../../test/support/folders.ts';
import { call, startKohana } from '../../../test/support/kohana.ts';

test('the Safety page changes the policy, and shows the sandbox, the checkpoints and the audit log', async (context) => {
  const k = await startKohana({
    replies: [call('write', { path: 'a.md', content: '<b>hi</b>' }), call('read', { path: '../x' }), 'Done.'],
  });
  await k.send('Go on.');
  const page = await openWindow(context, k, { settingsPage: 'Safety' });
  const safety = () => k.host.settings.current.safety;
  await page.getByText((await k.handle('safety.state')).sandbox.detail.en).waitFor();
  await page.getByRole('radiogroup', { name: 'Mode of a new chat' }).getByText('Read only').click();
  await expect.poll(() => safety().approvalMode).toBe('read-only');
  await page.getByLabel('Time limit').selectOption('5');
  await expect.poll(() => safety().commandMinutes).toBe(5);

  const books = join(tempFolder({ 'books/a.txt': '' }), 'books');
  await page.getByRole('button', { name: 'Add a folder' }).click();
  for (const [path, shown] of [
    [`${books}-gone`, /There is no folder/],
    [books, books],
  ]) {
    await page.getByLabel('Full path').fill(path);
    await page.getByLabel('Full path').press('Enter');
    await page.getByText(shown, { exact: true }).waitFor();
  }
  await page.getByRole('combobox', { name: 'books' }).selectOption('read-write');
  await expect.poll(() => safety().folders).toEqual([{ path: books, access: 'read-write' }]);

  await page.getByRole('button', { name: /Read \.\.\/x.*Blocked/ }).waitFor();
  await page.getByRole('button', { name: /Write a\.md.*Done/ }).click();
  await page.getByText('content: <b>hi</b>').waitFor();
  await expectAccessible(page);

  await page.getByRole('button', { name: 'Remove books' }).click();
  await expect.poll(() => safety().folders).toEqual([]);
  await page.getByText(/^1 turn ·/).waitFor();
  await page.getByRole('button', { name: 'Clear…' }).click();
  await page.getByRole('button', { name: 'Clear', exact: true }).click();
  await page.getByText('0 turns · 0 B').waitFor();
  expect(k.read('a.md')).toBe('<b>hi</b>');
});

test('a reminder missed before the window opened is shown, and a new one is listed and cancelled', async (context) => {
  const k = await startKohana();
  const { id: turnId } = await k.send('/reminders');
  const overdue = { id: 'old', chatId: k.chatId, turnId, text: '交房租', dueAt: Date.now() - 3_600_000 };
  writeFiles(k.home, { 'reminders.json': JSON.stringify({ version: 1, reminders: [overdue] }) });
  await k.engine.start();
  const page = await openWindow(context, k, { language: 'zh' });
  await page
    .locator('.toast')
    .getByText(/错过的提醒.*交房租/)
    .waitFor();
  await send(page, '每周一 9 点提醒我交周报');
  await page
    .getByText(/09:00，之后每周一，提醒你：交周报/)
    .first()
    .waitFor();
  await goToSettings(page, '提醒');
  await page.getByRole('button', { name: '取消 交周报' }).waitFor();
  await expectAccessible(page);
  await page.getByRole('button', { name: '取消 交周报' }).click();
  await page.getByText(/^还没有提醒/).waitFor();
  expect((await k.handle('reminder.list')).reminders).toEqual([]);
});
