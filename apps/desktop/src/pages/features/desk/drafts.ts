import { z } from 'zod';
import { create } from 'zustand';

const PREFIX = 'desk-draft-1:';
const STORE_AFTER_MILLISECONDS = 250;

/** Typed text that is not in its file yet. `version` names the bytes that it started from; null is no file. */
const Draft = z.object({ text: z.string(), version: z.string().nullable() });
export type Draft = z.infer<typeof Draft>;

function storedDrafts(): Record<string, Draft> {
  const drafts: Record<string, Draft> = {};
  for (const key of Object.keys(localStorage).filter((name) => name.startsWith(PREFIX))) {
    try {
      drafts[key.slice(PREFIX.length)] = Draft.parse(JSON.parse(localStorage.getItem(key) ?? ''));
    } catch {
      // Left where it is, in case it can be mended by hand.
    }
  }
  return drafts;
}

/** By the file's real path. They outlive the editor, a reload and a restart. */
export const useDrafts = create<Record<string, Draft | undefined>>(storedDrafts);

const unstored = new Set<string>();
let timer: ReturnType<typeof setTimeout> | undefined;

function store(): void {
  clearTimeout(timer);
  timer = undefined;
  for (const path of unstored) {
    const draft = useDrafts.getState()[path];
    try {
      if (draft) localStorage.setItem(PREFIX + path, JSON.stringify(draft));
      else localStorage.removeItem(PREFIX + path);
      unstored.delete(path);
    } catch {
      // The browser's store is full. The draft stays in memory, and leaving the page asks first.
    }
  }
}

export function setDraft(path: string, draft: Draft | undefined): void {
  useDrafts.setState({ [path]: draft });
  unstored.add(path);
  if (draft) timer ??= setTimeout(store, STORE_AFTER_MILLISECONDS);
  else store();
}

window.addEventListener('pagehide', store);
window.addEventListener('beforeunload', (event) => {
  store();
  if (unstored.size > 0) event.preventDefault();
});
