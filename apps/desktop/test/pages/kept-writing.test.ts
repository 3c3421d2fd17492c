import { expect, test } from 'vitest';
import { openWindow, send } from '../../../../test/support/browser.ts';
import { startKohana } from '../../../../test/support/kohana.ts';
import { button, composer, ended, withShell } from './window.ts';

const textIn = (locator) => expect.poll(() => locator.inputValue());

test('a message that is being rewritten outlasts another chat and a reload, and a second tab has the draft', async (context) => {
  const k = await startKohana({ replies: ['Granite.', 'Basalt.'] });
  const page = await openWindow(context, k);
  const editor = page.getByRole('textbox', { name: 'Edit message' });
  await send(page, 'Name a rock');
  await ended(page);
  await button(page, 'Edit and resend').click();
  await editor.fill('Name a dark rock');
  await button(page, 'New chat').click();
  await button(page, 'Name a rock').click();
  await page.reload();
  await textIn(editor).toBe('Name a dark rock');
  await editor.press('Enter');
  await page.locator('.turn').getByText('Basalt.').waitFor();
  await expect.poll(() => page.evaluate(() => Object.keys(localStorage))).toEqual([]);

  const other = await page.context().newPage();
  await other.goto(`${page.url()}#token=${(await k.serve()).token}`);
  await button(other, 'Name a rock').click();
  await composer(page).fill('Typed in the first tab');
  await textIn(composer(other)).toBe('Typed in the first tab');
});

test('a message that still waits for the engine when the window closes returns to its field', async (context) => {
  const k = await startKohana();
  const page = await openWindow(context, k, { before: withShell(await k.serve()) });
  // As in the app, whose shell gives no address while the engine is down.
  await page.evaluate(() => Object.assign(window.kohanaShell, { engine: () => new Promise(() => {}) }));
  await k.stopServing();
  await page.getByText('Reconnecting…').waitFor();
  await send(page, 'A long letter');
  await textIn(composer(page)).toBe('');
  await k.serve();
  await page.reload();
  await textIn(composer(page)).toBe('A long letter');
});

test('a personality outlasts repeated Escapes, the app’s menu and a reload, until it is discarded', async (context) => {
  const k = await startKohana();
  const page = await openWindow(context, k, { before: withShell(await k.serve()) });
  const personality = page.getByRole('textbox', { name: 'Personality' });
  const question = page.getByRole('dialog', { name: 'Discard your changes?' });
  const openEditor = async () => {
    await button(page, 'Settings').click();
    await button(page.locator('.settings nav'), 'Personas').click();
    await button(page, 'New persona').click();
  };
  await openEditor();
  await personality.fill('A sailor.');
  for (let presses = 0; presses < 6; presses++) await page.keyboard.press('Escape');
  await page.evaluate(() => window.chooseMenu('new-chat'));
  expect([await question.isVisible(), await personality.isVisible()]).toEqual([false, true]);

  await page.reload();
  await openEditor();
  await textIn(personality).toBe('A sailor.');
  await page.keyboard.press('Escape');
  await button(question, 'Discard').click();
  await button(page, 'New persona').click();
  await textIn(personality).toBe('');
});
