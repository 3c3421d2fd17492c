import { expect, test } from 'vitest';
import { openWindow, send } from '../../../../test/support/browser.ts';
import { call, startKohana } from '../../../../test/support/kohana.ts';
import { button, composer, ended, held, textOf, withShell } from './window.ts';

const blockSockets = (page) => page.routeWebSocket(/\/ws/, (socket) => socket.close());

test.for([
  ['a socket', undefined],
  ['polling, where the socket will not open', blockSockets],
])('over %s, a lost connection comes back with the partial reply and the approval', async ([, before], context) => {
  const reply = held(`Let me save that. ${call('write', { path: 'a.md', content: 'A\n' })}`);
  const k = await startKohana({ replies: [reply, 'Saved.'], approvalMode: 'ask' });
  const page = await openWindow(context, k, { before });
  const banner = page.getByText('Reconnecting…');
  await send(page, 'Save a letter as a.md');
  await textOf(page.locator('.markdown')).toBe('Let me save that.');
  await page.reload();
  await textOf(page.locator('.markdown')).toBe('Let me save that.');

  await k.stopServing();
  await banner.waitFor();
  await send(page, 'Typed while away');
  await page.locator('.toast').getByText('cannot be reached').waitFor();
  expect(await composer(page).inputValue()).toBe('Typed while away');
  const asked = k.nextEvent('approval.requested');
  reply.release();
  await asked;
  await k.serve();
  await button(page, 'Allow once').click();
  await ended(page);
  expect(await page.locator('.turn .markdown').allInnerTexts()).toEqual(['Let me save that.', 'Saved.']);
  expect(await banner.count()).toBe(0);

  await k.restart();
  await k.newChat({ title: 'After the restart' });
  await button(page, 'After the restart').waitFor();
});

test('a chat opened in the middle of a reply holds each word once, however late its view arrives', async (context) => {
  const words = Array.from({ length: 400 }, (_, index) => `w${index ** 2}`).join(' ');
  const k = await startKohana({ replies: [{ text: words, delay: 5, after: 'hang' }] });
  const chatId = await k.newChat({ title: 'Counting' });
  const page = await openWindow(context, k, { before: blockSockets });
  // Events overtake both the request and its reply.
  await page.route('**/api/command', async (route) => {
    await page.waitForTimeout(150);
    const response = await route.fetch();
    await page.waitForTimeout(150);
    await route.fulfill({ response });
  });
  await k.handle('chat.send', { chatId, text: 'Count for me' });
  await button(page, /^Counting/).click();
  await textOf(page.locator('.turn .markdown')).toBe(words);
  await page.unrouteAll({ behavior: 'ignoreErrors' });
});

test('the token leaves the address bar, and a page without one says what to do', async (context) => {
  const page = await openWindow(context, await startKohana());
  expect(page.url()).not.toContain('token');
  await page.evaluate(() => sessionStorage.clear());
  await page.reload();
  await page.getByText('Open the full address').waitFor();
});

test('in the shell: its menu, room for the window buttons, and notifications while away', async (context) => {
  const reply = held('Saved.');
  const k = await startKohana({
    replies: [call('write', { path: 'a.md', content: 'A\n' }), reply],
    approvalMode: 'ask',
  });
  const page = await openWindow(context, k, { before: withShell(await k.serve()) });
  const asked = () => expect.poll(() => page.evaluate(() => window.asked.map(({ body }) => body)));
  expect((await page.locator('.brand .blossom').boundingBox()).x).toBeGreaterThan(80);
  await page.evaluate(() => {
    document.hasFocus = () => false;
  });

  await send(page, 'Save a letter as a.md');
  await asked().toEqual([expect.stringMatching(/approval.*a\.md/)]);
  const [{ chatId }] = await page.evaluate(() => window.asked);
  await page.evaluate(() => window.chooseMenu('new-chat'));
  await page.getByRole('img', { name: 'Needs approval' }).waitFor();
  await page.evaluate((id) => window.clickNotification(id), chatId);
  await button(page, 'Allow once').click();

  await page.clock.setFixedTime(Date.now() + 60_000);
  reply.release();
  await asked().toContain('The reply is ready');
  const reminder = { id: 'r', chatId, turnId: 't', text: 'Tea', dueAt: 0 };
  k.host.emit({ type: 'reminder.due', chatId, reminder, missed: false, text: { zh: '喝茶', en: 'Time for tea' } });
  await asked().toContain('Time for tea');
  await page.locator('.toast').getByText('Time for tea').waitFor();
});
