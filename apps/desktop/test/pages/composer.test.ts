import { expect, test } from 'vitest';
import { expectAccessible, openWindow, send } from '../../../../test/support/browser.ts';
import { lastMessage, startKohana } from '../../../../test/support/kohana.ts';
import { button, choose, composer, ended, textOf } from './window.ts';

const value = (page) => expect.poll(() => composer(page).inputValue());

test('Enter never sends during or just after composition', async (context) => {
  const k = await startKohana({ replies: ['好。'] });
  const page = await openWindow(context, k, { language: 'zh' });
  const keyboard = await page.context().newCDPSession(page);
  await composer(page).focus();
  await keyboard.send('Input.imeSetComposition', { text: 'chuntian', selectionStart: 8, selectionEnd: 8 });
  await keyboard.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', key: 'Enter', windowsVirtualKeyCode: 13 });
  await keyboard.send('Input.insertText', { text: '春天' });
  expect(await composer(page).inputValue()).toBe('春天');

  // Safari's order: the composition ends, and only then comes the Enter that ended it.
  await composer(page).evaluate((field) => {
    const enter = new KeyboardEvent('keydown', { key: 'Enter', bubbles: true, cancelable: true });
    field.dispatchEvent(new CompositionEvent('compositionend', { bubbles: true }));
    field.dispatchEvent(enter);
  });
  expect(await composer(page).inputValue()).toBe('春天');

  await page.waitForTimeout(150);
  await page.keyboard.press('Shift+Enter');
  await page.keyboard.insertText('的花');
  await page.keyboard.press('Enter');
  await ended(page);
  expect(await page.locator('.bubble').allInnerTexts()).toEqual(['春天\n的花']);
});

test('the slash menu and @ complete from the keyboard', async (context) => {
  const k = await startKohana({ files: { 'notes/会议 记录.md': 'x', 'plan.md': 'y' } });
  const page = await openWindow(context, k);
  const options = page.getByRole('option');
  await composer(page).pressSequentially('/');
  await options.nth(1).waitFor();
  await expectAccessible(page);
  const second = await options.nth(1).innerText();
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Enter');
  await value(page).toBe(`${/^\/\w+/.exec(second)[0]} `);

  await composer(page).fill('看看@会议');
  await textOf(options).toContain('会议 记录.md');
  await page.keyboard.press('Tab');
  await page.keyboard.type('and @pl');
  await textOf(options.first()).toBe('plan.md');
  await options.first().click();
  await value(page).toBe('看看@"notes/会议 记录.md" and @plan.md ');

  await composer(page).fill('/help');
  await options.waitFor();
  await page.keyboard.press('Enter');
  await ended(page);
  expect(k.model.requests).toHaveLength(0);
});

test('dropped and pasted files are attached, and each chat keeps its draft through a reload', async (context) => {
  const k = await startKohana({ replies: ['Read.'] });
  await k.newChat({ title: 'Other chat' });
  const page = await openWindow(context, k);
  const give = (type, name, text) =>
    composer(page).evaluate(
      (field, [kind, fileName, content]) => {
        const data = new DataTransfer();
        data.items.add(new File([content], fileName));
        const init = { bubbles: true, cancelable: true, dataTransfer: data, clipboardData: data };
        field.dispatchEvent(kind === 'drop' ? new DragEvent(kind, init) : new ClipboardEvent(kind, init));
      },
      [type, name, text],
    );
  await give('drop', '菜单.txt', 'dumplings');
  await give('paste', 'extra.txt', 'noodles');
  await button(page, 'Remove extra.txt').click();
  await button(page, 'Remove 菜单.txt').waitFor();
  await composer(page).fill('What is on the menu?');

  await button(page, 'Other chat').click();
  await value(page).toBe('');
  await composer(page).fill('Half a thought');
  await page.reload();
  await value(page).toBe('Half a thought');
  await button(page, 'New chat').click();
  await value(page).toBe('What is on the menu?');
  await page.keyboard.press('Enter');
  await ended(page);
  expect(lastMessage(k.model.requests[0])).toContain('dumplings');
  expect(lastMessage(k.model.requests[0])).not.toContain('noodles');
  await value(page).toBe('');
});

test('the status line names the host before a picture or a message leaves the computer', async (context) => {
  const k = await startKohana();
  const page = await openWindow(context, k);
  await textOf(page.locator('.status-line')).toBe('Runs on this computer');
  await k.handle('vision.configure', { baseUrl: k.model.baseUrl, model: 'eyes', apiKey: 'sk-test-0123456789' });
  await k.handle('vision.agree', { baseUrl: k.model.baseUrl });
  const buffer = await page.locator('.brand').screenshot();
  await page.locator('.composer [type=file]').setInputFiles({ name: 'flower.png', mimeType: 'image/png', buffer });
  await textOf(page.locator('.status-line')).toContain(`pictures are sent to ${new URL(k.model.baseUrl).host}`);
  await button(page, 'Remove flower.png').click();

  // Only saved: nothing is sent to it.
  await k.handle('model.saveEndpoint', { baseUrl: 'https://models.invalid/v1', model: 'far', activate: true });
  await textOf(page.locator('.status-line')).toBe('Messages are sent to models.invalid');
});

test('the switches hold for a chat that is not made yet, and change one that is', async (context) => {
  const k = await startKohana({ replies: ['One.', 'Two.'] });
  const second = await k.handle('model.saveEndpoint', { baseUrl: k.model.baseUrl, model: 'second-model' });
  const { personas } = await k.handle('persona.list');
  const page = await openWindow(context, k);
  const chat = async () => (await k.handle('chat.list')).chats[0];
  await choose(page, /^Persona/, personas[1].name);
  await choose(page, /^Approval/, 'Read only');
  await choose(page, /^Model/, second.name);
  await button(page, 'Think').click();
  await send(page, 'Name a number');
  await ended(page);
  expect(await chat()).toMatchObject({
    personaId: personas[1].id,
    approvalMode: 'read-only',
    modelId: second.id,
    thinking: true,
  });

  await choose(page, /^Persona/, personas[0].name);
  await choose(page, /^Model/, 'minicpm5-test');
  await expect.poll(chat).toMatchObject({ personaId: personas[0].id, modelId: null });
  await send(page, 'Name another');
  await ended(page, 2);
  expect(k.model.requests.map(({ model }) => model)).toEqual(['second-model', 'minicpm5-test']);
});
