import { expect, test } from 'vitest';
import { expectAccessible, openWindow, send } from '../../../../test/support/browser.ts';
import { startReader, unsure } from '../../../../test/support/scripted-reader.ts';
import { button, ended } from './window.ts';

test('a doubt is a card of buttons, and a click does the job', async (context) => {
  const says = [unsure({ ask: 0.2, add: 0.8 }), 'Add', ' rice'];
  const k = await startReader({ files: { 'shopping.txt': 'tea\n' }, says });
  const page = await openWindow(context, k);
  await send(page, 'shopping rice');
  await ended(page);
  await expectAccessible(page);
  await button(page, 'Change something in a file').click();
  await ended(page, 2);
  expect(k.read('shopping.txt')).toBe('tea\nrice\n');
  expect(await button(page.locator('.turn').first(), 'Just answer; change nothing').isDisabled()).toBe(true);
});
