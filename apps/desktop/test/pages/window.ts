import { expect } from 'vitest';

export const button = (within, name) => within.getByRole('button', { name, exact: typeof name === 'string' });
export const composer = (page) => page.locator('.composer textarea');
export const lastTurn = (page) => page.locator('.turn').last();
export const textOf = (locator) => expect.poll(() => locator.innerText());
export const clipboard = (page) => expect.poll(() => page.evaluate(() => navigator.clipboard.readText()));

/** Waits until this many turns on the page have ended. */
export const ended = (page, count = 1) => expect.poll(() => page.locator('.turn[data-outcome]').count()).toBe(count);

export async function choose(page, trigger, item) {
  await button(page, trigger).click();
  await page.getByRole('menu').getByText(item, { exact: true }).click();
}

/** Presses a key until the focus is on this element, as someone with no mouse would. */
export async function tabTo(page, locator, key = 'Tab') {
  await locator.waitFor();
  for (let presses = 0; presses < 60; presses++) {
    if (await locator.evaluate((element) => element === document.activeElement)) return;
    await page.keyboard.press(key);
  }
  throw new Error(`The keyboard does not reach ${locator}`);
}

/** Stands in for Electron's preload, and records what the page asks of it in `window.asked`. */
export function withShell(server) {
  return (page) =>
    page.addInitScript(
      (address) => {
        window.asked = [];
        const listen = (name) => (listener) => {
          window[name] = listener;
        };
        window.kohanaShell = {
          platform: 'darwin',
          engine: async () => address,
          pick: async () => null,
          reveal: async (path) => window.asked.push({ reveal: path }),
          notify: async (notice) => window.asked.push(notice),
          onMenu: listen('chooseMenu'),
          onOpenChat: listen('clickNotification'),
        };
      },
      { url: server.url, token: server.token },
    );
}

/** A reply that does not finish until `release` is called. */
export function held(text) {
  const reply = { text };
  reply.until = new Promise((resolve) => {
    reply.release = resolve;
  });
  return reply;
}
