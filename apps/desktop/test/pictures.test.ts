import { expect, test } from 'vitest';
import { expectAccessible, openWindow, send } from '../../../test/support/browser.ts';
import { pictureOf, startKimi } from '../../../test/support/kimi-server.ts';
import { lastMessage, startKohana } from '../../../test/support/kohana.ts';

test('a pasted picture waits for a vision model and for agreement; its transcript can be corrected', async (context) => {
  const kimi = await startKimi({ replies: ['MATHS: yes\n1. Solve $x^2 = 4$.\nThe last digit is [unreadable].'] });
  const k = await startKohana({ replies: ['It is 2 or −2.', 'It is 3 or −3.'] });
  const page = await openWindow(context, k, { theme: 'dark' });
  const button = (name) => page.getByRole('button', { name, exact: true });

  await page.locator('.composer textarea').evaluate(
    (composer, bytes) => {
      const clipboardData = new DataTransfer();
      clipboardData.items.add(new File([new Uint8Array(bytes)], 'homework.png', { type: 'image/png' }));
      composer.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }));
    },
    [...(await pictureOf('#88aacc'))],
  );
  await page
    .locator('.composer')
    .getByRole('img')
    .or(page.locator('.composer').getByText('homework.png'))
    .first()
    .waitFor();
  await send(page, 'Solve this');
  await button('Set one up').click();

  await page.getByLabel('Service').selectOption({ index: 2 });
  await page.getByLabel('Address').fill(kimi.baseUrl);
  await page.getByRole('combobox', { name: 'Model', exact: true }).fill('kimi-k2.6');
  await page.getByLabel('API key').fill('sk-wrong');
  await button('Save and check').click();
  await page.getByText('did not accept the API key').waitFor();
  await page.getByLabel('API key').fill(kimi.apiKey);
  await button('Save and check').click();
  await page.getByText('Connected, and kimi-k2.6 is available.').waitFor();
  await expectAccessible(page);
  await page.keyboard.press('Escape');

  await page.locator('.card').getByText(`Pictures are sent to ${kimi.baseUrl}`).waitFor();
  expect([kimi.requests, k.model.requests]).toEqual([[], []]);
  await button('Agree and send').click();
  await page.locator('p', { hasText: 'It is 2 or −2.' }).waitFor();
  await page.locator('.card').getByText('The last digit is [unreadable].').waitFor();

  await button('Correct').click();
  await page.getByRole('textbox', { name: 'Transcript' }).fill('Solve $x^2 = 9$.');
  await page.reload();
  await button('Save and answer again').click();
  await page.locator('p', { hasText: 'It is 3 or −3.' }).waitFor();
  await page.getByText('Corrected', { exact: true }).waitFor();
  expect(lastMessage(k.model.requests[1])).toContain('x^2 = 9');
  expect(kimi.requests).toHaveLength(1);
});
