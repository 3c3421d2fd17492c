import type { z } from 'zod';
import { create } from 'zustand';

const STORE_AFTER_MILLISECONDS = 250;

/** What `localStorage` has yet to be told, by key. Undefined is a removal. */
const unstored = new Map<string, unknown>();
let timer: ReturnType<typeof setTimeout> | undefined;

function store(): void {
  clearTimeout(timer);
  timer = undefined;
  for (const [key, value] of unstored) {
    try {
      if (value === undefined) localStorage.removeItem(key);
      else localStorage.setItem(key, JSON.stringify(value));
      unstored.delete(key);
    } catch {
      // The browser's store is full. The text stays in memory, and leaving the page asks first.
    }
  }
}

window.addEventListener('pagehide', store);
window.addEventListener('beforeunload', (event) => {
  store();
  if (unstored.size > 0) event.preventDefault();
});

/**
 * Typed text that the engine does not have yet, by name. It outlives its field, a reload and a restart, and is shared
 * with other tabs. `prefix` holds the format's version.
 */
export function keptWriting<Value>(prefix: string, schema: z.ZodType<Value>) {
  const useKept = create<Record<string, Value | undefined>>(() => ({}));

  function load(key: string | null): void {
    if (!key?.startsWith(prefix) || unstored.has(key)) return;
    try {
      const json = localStorage.getItem(key);
      useKept.setState({ [key.slice(prefix.length)]: json === null ? undefined : schema.parse(JSON.parse(json)) });
    } catch {
      // Left where it is, in case it can be mended by hand.
    }
  }
  Object.keys(localStorage).forEach(load);
  window.addEventListener('storage', ({ key }) => load(key));

  function keep(name: string, value: Value | undefined): void {
    useKept.setState({ [name]: value });
    unstored.set(prefix + name, value);
    if (value === undefined) store();
    else timer ??= setTimeout(store, STORE_AFTER_MILLISECONDS);
  }

  return [useKept, keep] as const;
}
