// Typed text that is not sent or saved yet. The engine keeps it, so it outlives a reload, a restart and a change of port,
// and every tab has it. `localStorage` holds only the changes that the engine has not confirmed.
import type { EngineEvent } from '@kohana/core/protocol';
import type { z } from 'zod';
import { create } from 'zustand';
import { run, useConnection } from '../engine/connection.ts';

const STORE_AFTER_MILLISECONDS = 250;
/** A format's name and version, then a colon. */
const KEY = /^[a-z-]+[.-]\d+:/;
/** In `localStorage`, a removal that is not confirmed. */
const REMOVED = 'null';

const writerId = crypto.randomUUID();
/** JSON by key. */
const texts = new Map<string, string>();
const watchers = new Set<(key: string) => void>();
const unconfirmed = new Set(Object.keys(localStorage).filter((key) => KEY.test(key)));
const unstored = new Set<string>();
let timer: ReturnType<typeof setTimeout> | undefined;

function show(key: string, text: string | null): void {
  if (text === null || text === REMOVED) texts.delete(key);
  else texts.set(key, text);
  for (const watcher of watchers) watcher(key);
}

for (const key of unconfirmed) show(key, localStorage.getItem(key));

/** A failure leaves the change unconfirmed, for the next connection. */
async function tellEngine(key: string): Promise<void> {
  const text = texts.get(key) ?? null;
  const isKept = await run('unsent.keep', { key, text, writerId }).catch(() => false);
  if (!isKept || text !== (texts.get(key) ?? null)) return;
  unconfirmed.delete(key);
  unstored.delete(key);
  localStorage.removeItem(key);
}

function store(): void {
  clearTimeout(timer);
  timer = undefined;
  for (const key of unstored) {
    try {
      localStorage.setItem(key, texts.get(key) ?? REMOVED);
      unstored.delete(key);
    } catch {
      // The browser's store is full. Until the engine has the text, leaving the page asks first.
    }
    if (useConnection.getState().state === 'online') void tellEngine(key);
  }
}

window.addEventListener('pagehide', store);
window.addEventListener('beforeunload', (event) => {
  store();
  if (unstored.size > 0) event.preventDefault();
});

/** On each connection. What was typed here meanwhile is newer than what the engine has. */
export async function loadKept(): Promise<void> {
  const kept = (await run('unsent.list', {})).texts;
  for (const key of new Set([...texts.keys(), ...Object.keys(kept)]))
    if (!unconfirmed.has(key)) show(key, kept[key] ?? null);
  for (const key of unconfirmed) void tellEngine(key);
}

export function followKept(event: EngineEvent): void {
  if (event.type === 'unsent.changed' && event.writerId !== writerId && !unconfirmed.has(event.key))
    show(event.key, event.text);
}

/** One kind of typed text, by name. `prefix` holds the format's version. */
export function keptWriting<Value>(prefix: string, schema: z.ZodType<Value>) {
  const useKept = create<Record<string, Value | undefined>>(() => ({}));

  function load(key: string): void {
    if (!key.startsWith(prefix)) return;
    try {
      const json = texts.get(key);
      useKept.setState({ [key.slice(prefix.length)]: json === undefined ? undefined : schema.parse(JSON.parse(json)) });
    } catch {
      // Left where it is, in case it can be mended by hand.
    }
  }
  for (const key of texts.keys()) load(key);
  watchers.add(load);

  function keep(name: string, value: Value | undefined): void {
    const key = prefix + name;
    useKept.setState({ [name]: value });
    if (value !== undefined) texts.set(key, JSON.stringify(value));
    else if (!texts.delete(key)) return;
    unconfirmed.add(key);
    unstored.add(key);
    if (value === undefined) store();
    else timer ??= setTimeout(store, STORE_AFTER_MILLISECONDS);
  }

  return [useKept, keep] as const;
}
