import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { openWindow } from '../../../../test/support/browser.ts';
import { startKohana } from '../../../../test/support/kohana.ts';

test('the first screen, with the desk, takes under 250 KB of script, gzipped', async (context) => {
  const scripts = [];
  const page = await openWindow(context, await startKohana({ files: { 'notes.md': 'Hello' } }), {
    before: (page) =>
      page.on('response', (response) => response.url().endsWith('.js') && scripts.push(response.body())),
  });
  await page.getByText('notes.md', { exact: true }).waitFor();
  await page.waitForLoadState('networkidle');
  const bytes = (await Promise.all(scripts)).reduce((sum, script) => sum + gzipSync(script).length, 0);
  expect(bytes).toBeGreaterThan(0);
  expect(bytes).toBeLessThan(250_000);
});
