import { join } from 'node:path';
import { app, shell, type WebContents, type WebPreferences } from 'electron';

const PERMISSIONS = new Set(['clipboard-sanitized-write', 'fullscreen']);

/** Whether this is the app's own page. The engine also serves the user's files, which are not. */
export function isPage(url: string, origin: string | undefined): boolean {
  const parsed = URL.parse(url);
  return parsed !== null && parsed.origin === origin && parsed.pathname === '/';
}

export function sandboxed(): WebPreferences {
  const preload = join(app.getAppPath(), 'preload.cjs');
  return { preload, contextIsolation: true, sandbox: true, nodeIntegration: false, spellcheck: false };
}

/** Only the quick window may read the clipboard. */
function isAllowed(contents: WebContents | null, permission: string): boolean {
  if (permission !== 'clipboard-read') return PERMISSIONS.has(permission);
  const url = URL.parse(contents?.getURL() ?? '');
  return url?.pathname === '/' && url.search === '?quick';
}

/** Any other scheme could start a program. */
function openOutside(url: string): void {
  if (/^(https?|mailto):/i.test(url)) shell.openExternal(url).catch(console.error);
}

/** The window shows the page and nothing else; links open in the user's browser. */
export function confine(contents: WebContents, origin: () => string | undefined): void {
  contents.on('will-navigate', (event) => {
    if (isPage(event.url, origin())) return;
    event.preventDefault();
    openOutside(event.url);
  });
  contents.setWindowOpenHandler(({ url }) => {
    openOutside(url);
    return { action: 'deny' };
  });
  contents.session.setPermissionRequestHandler((asking, permission, answer) => answer(isAllowed(asking, permission)));
  contents.session.setPermissionCheckHandler(isAllowed);
  // Outside macOS the spell checker would download its dictionaries unasked.
  contents.session.setSpellCheckerEnabled(false);
  contents.session.setSpellCheckerLanguages([]);
}
