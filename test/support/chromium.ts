import { existsSync } from 'node:fs';
import { chromium } from 'playwright-core';
import { setUp } from '../../scripts/setup.js';
import { findProgram } from './needs.ts';

/** The headless shell comes first, since it opens a page in about half the time. */
export const chromiumPath =
  findProgram('chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable') ??
  ['/Applications/Google Chrome.app/Contents/MacOS/Google Chrome'].find(existsSync);

/** Builds the pages first, if they are stale. */
export async function launchChromium() {
  await setUp(['pages']);
  return chromium.launch({
    executablePath: chromiumPath,
    args: ['--disable-background-networking', '--disable-component-update', '--no-proxy-server', '--disable-gpu'],
  });
}
