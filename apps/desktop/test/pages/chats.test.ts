import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { expectAccessible, openWindow } from '../../../../test/support/browser.ts';
import { call, startKohana } from '../../../../test/support/kohana.ts';
import { button, choose, held, tabTo, textOf } from './window.ts';

test('rename, pin, archive, export, and delete with a way back', async (context) => {
  const k = await startKohana({ replies: ['Mostly granite.'] });
  await k.send('Tell me about mountains');
  await k.newChat({ title: 'From my phone', platform: 'wechat' });
  const page = await openWindow(context, k, { theme: 'dark' });
  const list = page.locator('.chats-scroll');
  await textOf(list).toMatch(/^Today\s+From my phone\s+WeChat\s+Tell me about mountains$/);

  await tabTo(page, button(page, 'Actions for “Tell me about mountains”'), 'Shift+Tab');
  await page.keyboard.press('Enter');
  await page.locator('[role=menuitem]:focus', { hasText: 'Rename' }).waitFor();
  await expectAccessible(page);
  await page.keyboard.press('Enter');
  await page.locator('dialog input:focus').waitFor();
  await page.keyboard.type('Rocks');
  await page.keyboard.press('Enter');
  const menu = 'Actions for “Rocks”';
  await page.locator(`[aria-label="${menu}"]:focus`).waitFor();

  await choose(page, menu, 'Pin');
  await textOf(list).toMatch(/^Pinned\s+Rocks\s+Today/);
  const download = page.waitForEvent('download');
  await choose(page, menu, 'Export as Markdown');
  expect((await download).suggestedFilename()).toBe('Rocks.md');
  expect(readFileSync(await (await download).path(), 'utf8')).toContain('Mostly granite.');

  await choose(page, menu, 'Archive');
  await textOf(list).not.toContain('Rocks');
  await button(page, 'Archived').click();
  await choose(page, menu, 'Unarchive');
  await button(page, 'Back to chats').click();

  await choose(page, menu, 'Delete');
  await textOf(list).not.toContain('Rocks');
  await button(page, 'Restore').click();
  await choose(page, menu, 'Delete');
  await button(page, 'Trash').click();
  await button(page, 'Restore “Rocks”').click();
  await button(page, 'Back to chats').click();
  await button(page, 'Rocks').click();
  await page.getByText('Mostly granite.').waitFor();
});

test('a chat’s dot outlasts a reload and a cancelled message, and goes with the chat', async (context) => {
  const reply = held('Saved.');
  const k = await startKohana({
    replies: [call('write', { path: 'a.md', content: 'A\n' }), reply],
    approvalMode: 'ask',
  });
  const chatId = await k.newChat();
  const asked = k.nextEvent('approval.requested');
  await k.handle('chat.send', { chatId, text: 'Save a letter as a.md' });
  const { request } = await asked;
  const page = await openWindow(context, k);
  const dot = (name) => page.getByRole('img', { name }).waitFor();
  await dot('Needs approval');
  await k.handle('chat.stop', { chatId, ...(await k.handle('chat.send', { chatId, text: 'Never mind this one' })) });
  await k.newChat({ title: 'Later' });
  await button(page, 'Later').waitFor();
  await dot('Needs approval');

  await k.handle('approval.answer', { id: request.id, decision: 'once' });
  await page.reload();
  await dot('Replying');
  reply.release();
  await dot('New reply');
  await page.reload();
  await dot('New reply');
  await k.handle('chat.delete', { chatId });
  await expect.poll(() => page.title()).toBe('Kohana');
});

test('a long chat draws its end, grows upwards in place, and a search leads into its middle', async (context) => {
  const k = await startKohana();
  const chat = k.host.chats.get(await k.newChat({ title: '长对话' }));
  for (let number = 0; number < 150; number++) {
    const turnId = `turn${number}`;
    const text = number === 20 ? '院子里的桂花开了。' : `第 ${number} 个回答。`;
    chat.append({ type: 'user', turnId, text: `第 ${number} 个问题`, attachments: [] });
    chat.append({ type: 'assistant', turnId, id: `reply${number}`, source: 'model', text, calls: [] });
    chat.append({ type: 'end', turnId, outcome: 'completed' });
  }
  const page = await openWindow(context, k, { language: 'zh' });
  const scroller = page.locator('.transcript-scroll');
  const isInView = async (text) => {
    const box = await scroller.getByText(text).boundingBox();
    return box.y > 0 && box.y < 700;
  };
  await button(page, '长对话').click();
  await expect.poll(() => isInView('第 149 个回答')).toBe(true);
  const drawn = await page.locator('.turn').count();
  expect(drawn).toBeLessThan(30);

  const oldest = await page.locator('.bubble').first().innerText();
  await scroller.evaluate((box) => box.scrollTo(0, 0));
  await expect.poll(() => page.locator('.turn').count()).toBeGreaterThan(drawn);
  expect(await isInView(oldest)).toBe(true);

  await page.keyboard.press('ControlOrMeta+k');
  await page.keyboard.insertText('桂花');
  await textOf(page.locator('.search-hit mark')).toBe('桂花');
  await expectAccessible(page);
  await tabTo(page, page.locator('.search-hit'));
  await page.keyboard.press('Enter');
  await expect.poll(() => isInView('院子里的桂花开了')).toBe(true);
  expect(await page.locator('.turn').count()).toBeLessThan(50);
  await button(page, '回到最新').click();
  await expect.poll(() => isInView('第 149 个回答')).toBe(true);
});

test('the columns fold on a narrow window, and nothing spills sideways', async (context) => {
  const unbroken = Array.from({ length: 60 }, (_, index) => index ** 3).join('x');
  const k = await startKohana({ replies: [`${unbroken}\n\n~~~\n${unbroken.replaceAll('x', ' ')}\n~~~`] });
  await k.send('Something wide');
  const page = await openWindow(context, k);
  const shown = () => Promise.all(['.column-chats', '.column-desk'].map((column) => page.locator(column).isVisible()));
  await expect.poll(shown).toEqual([true, true]);
  await page.setViewportSize({ width: 900, height: 700 });
  await expect.poll(shown).toEqual([true, false]);
  await page.setViewportSize({ width: 420, height: 700 });
  await expect.poll(shown).toEqual([false, false]);
  await button(page, 'Show chats').click();
  await button(page, 'Something wide').click();
  await page.locator('.code').waitFor();
  expect(await shown()).toEqual([false, false]);
  for (const part of ['.conversation', '.transcript-scroll', '.composer']) {
    expect(await page.locator(part).evaluate((box) => box.scrollWidth - box.clientWidth), part).toBe(0);
  }
});
