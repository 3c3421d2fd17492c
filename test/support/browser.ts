import { AxeBuilder } from '@axe-core/playwright';
import { afterAll, expect } from 'vitest';
import { chromiumPath, launchChromium } from './chromium.ts';
import { need } from './needs.ts';

let launching = null;
afterAll(async () => (await launching)?.close());

/**
 * The window on a `startKohana()` engine, as a Playwright page. The test fails if the page throws or breaks its
 * security policy.
 *
 *   test('…', async (context) => { const page = await openWindow(context, await startKohana(), { language: 'zh' }); });
 *
 * `settingsPage` is the title of a settings page to go to. `firstRun` leaves the guide to be done. `before(page)` runs
 * ahead of loading, for routes and init scripts.
 */
export async function openWindow(context, kohana, options = {}) {
  const { language = 'en', theme = 'light', width = 1280, height = 820, firstRun, settingsPage, before } = options;
  need(context, chromiumPath, 'Chromium is not installed');
  launching ??= launchChromium();
  const profile = await (await launching).newContext({
    locale: language === 'zh' ? 'zh-CN' : 'en-US',
    colorScheme: theme,
    viewport: { width, height },
    reducedMotion: 'reduce',
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  profile.setDefaultTimeout(25_000);
  const page = await profile.newPage();
  const faults = [];
  page.on('pageerror', (error) => faults.push(error.stack));
  page.on('console', (line) => line.text().includes('Content Security Policy') && faults.push(line.text()));
  context.onTestFinished(async () => {
    await profile.close();
    expect(faults).toEqual([]);
  });

  const { url, token } = await kohana.serve();
  const patch = { firstRunDone: !firstRun, language: 'system' };
  await profile.request.post(new URL('/api/command', url).href, {
    headers: { authorization: `Bearer ${token}` },
    data: { command: 'settings.update', input: { patch } },
    failOnStatusCode: true,
  });
  await before?.(page);
  await page.goto(new URL(`/#token=${token}`, url).href);
  await page.locator('[data-ready]').waitFor();
  if (settingsPage) await goToSettings(page, settingsPage);
  return page;
}

export async function goToSettings(page, title) {
  if (!(await page.locator('.settings').isVisible())) await page.keyboard.press('ControlOrMeta+,');
  await page.locator('.settings nav').getByRole('button', { name: title, exact: true }).click();
}

export async function send(page, text) {
  await page.locator('.composer textarea').fill(text);
  await page.locator('.composer textarea').press('Enter');
}

/** Fails on any serious or critical finding of axe. */
export async function expectAccessible(page) {
  const { violations } = await new AxeBuilder({ page })
    .options({ resultTypes: ['violations'] })
    .setLegacyMode()
    .analyze();
  const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
  expect(serious.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`))).toEqual(
    [],
  );
}
