import { t } from './language.ts';
import { toast } from './toast.tsx';

/** Absent in a browser. */
export const shell = window.kohanaShell;

export const isQuickWindow = new URLSearchParams(location.search).has('quick');

export const isMac = shell ? shell.platform === 'darwin' : /Mac/.test(navigator.userAgent);

/** Shows a file in the system's file manager. A browser cannot, so there its path is copied. */
export async function reveal(path: string): Promise<void> {
  if (shell) return shell.reveal(path);
  try {
    await navigator.clipboard.writeText(path);
    toast(t(`已复制路径：${path}`, `Path copied: ${path}`));
  } catch {
    toast(path, { sticky: true });
  }
}

/** Downloads text or bytes, or what is at one of the engine's links. */
export function saveFile(name: string, content: Blob | { url: string }): void {
  const href = content instanceof Blob ? URL.createObjectURL(content) : content.url;
  Object.assign(document.createElement('a'), { href, download: name }).click();
  if (content instanceof Blob) setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
