/**
 * Decides what is stored. A remark must reach the floor and be new; an order always passes. The model says how the new
 * words stand to each of the nearest memories, and code says how sure it must be before one is replaced.
 */
import { type Asker, type Confidence, classify, type MemoryItem, newId } from '@kohana/core';
import prompt from './prompts/relation.json' with { type: 'json' };
import { kindOf } from './proposal.ts';
import { type Candidate, type Change, historyAfter, type MemoryStore, newMemory } from './store.ts';
import { clausesOf, keywords, sameWords, similarity, withoutEndMarks } from './wording.ts';

/** How likely it must be that the old memory has ended. Between `doubt` and `remark`, the user is asked. */
const CHANGED = { order: 0.5, remark: 0.85, doubt: 0.4 };
const DUPLICATE_ABOVE = 0.85;
const MOST_PINS_COMPARED = 3;
/** A longer text says many things, and no one statement takes its place. */
const LONGEST_COMPARED = 200;

export interface Admission extends Change {
  /** It was there already. */
  known?: MemoryItem;
  /** Nothing changed, because the remark may or may not end this memory. */
  atOddsWith?: MemoryItem;
  /** A pin that the order contradicts. Pins are the user's to change. */
  pin?: string;
}

const NOTHING: Change = { added: [], removed: [] };

function relationOf(asker: Asker, old: string, fresh: string) {
  if (Math.max(old.length, fresh.length) > LONGEST_COMPARED) return undefined;
  return classify(asker, prompt, `Old: ${old}\nNew: ${fresh}`, ['same', 'changed', 'temporary', 'both']);
}

/** The nearest memories that the model had an answer for, the likeliest to have ended first. */
async function compared(store: MemoryStore, asker: Asker, fresh: MemoryItem) {
  const judged = [];
  for (const item of await store.nearest(fresh)) {
    const verdict = await relationOf(asker, item.text, fresh.text);
    if (verdict) judged.push({ item, is: verdict.label, changed: verdict.chanceOf('changed') });
  }
  return judged.sort((a, b) => b.changed - a.changed);
}

/** What still holds of a memory that said several things. The tail of an address is no memory by itself. */
async function remainderOf(asker: Asker, old: MemoryItem, fresh: string): Promise<MemoryItem[]> {
  const clauses = clausesOf(old.text);
  const rest: string[] = [];
  for (const clause of clauses.length > 1 ? clauses : [])
    if ((await relationOf(asker, withoutEndMarks(clause), fresh))?.label !== 'changed') rest.push(clause);
  const text = withoutEndMarks(rest.join(''));
  const isWorthKeeping = rest.length < clauses.length && keywords(text).size > 1;
  return isWorthKeeping ? [{ ...old, id: newId(), text, uses: 0, earlier: undefined }] : [];
}

/** One write. The user may have edited the memory while the model was asked; it then stays. */
async function put(store: MemoryStore, asker: Asker, fresh: MemoryItem, old?: MemoryItem): Promise<Change> {
  const remainder = old ? await remainderOf(asker, old, fresh.text) : [];
  if (fresh.unsettled && !store.holds(fresh)) return NOTHING;
  const removed = old && store.holds(old) ? [old] : [];
  const settled = { ...fresh, unsettled: undefined, earlier: historyAfter(removed, fresh.text, fresh.earlier) };
  const change = { added: [settled, ...(removed.length ? remainder : [])], removed };
  store.apply(change);
  return change;
}

async function pinAgainst(store: MemoryStore, asker: Asker, text: string): Promise<string | undefined> {
  const pins = store.pins.list().pins.map((pin) => pin.text);
  for (const pin of pins.sort((a, b) => similarity(b, text) - similarity(a, text)).slice(0, MOST_PINS_COMPARED))
    if ((await relationOf(asker, pin, text))?.label === 'changed') return pin;
  return undefined;
}

async function putOrder(store: MemoryStore, asker: Asker, fresh: MemoryItem): Promise<Admission> {
  const judged = await compared(store, asker, fresh);
  const old = judged.find(
    ({ item, is, changed }) =>
      changed >= CHANGED.order || (is === 'same' && similarity(item.text, fresh.text) > DUPLICATE_ABOVE),
  );
  const pin = await pinAgainst(store, asker, fresh.text);
  return { ...(await put(store, asker, fresh, old?.item)), pin };
}

/** With no `asker` it is stored at once, and `settle` compares it with the others later. */
export async function admitOrder(
  store: MemoryStore,
  said: Omit<Candidate, 'confidence'>,
  asker?: Asker,
): Promise<Admission> {
  store.checkText(said.text);
  const fresh = newMemory({ ...said, confidence: 'order' });
  const known = store.twinOf(fresh);
  if (known) return { ...NOTHING, known };
  if (asker) return putOrder(store, asker, fresh);
  const change = { added: [{ ...fresh, unsettled: true }], removed: [] };
  store.apply(change);
  return change;
}

/** Finds the kind of a memory that was stored with no model, and what it replaces. Nothing where the model cannot say. */
export async function settle(store: MemoryStore, asker: Asker, item: MemoryItem): Promise<Admission | undefined> {
  const kind = item.kind === 'rule' ? item.kind : await kindOf(asker, item.text);
  return kind && putOrder(store, asker, { ...item, kind });
}

/** Without `mayAdd` it is stored only in place of a memory that it ends. */
export async function admitRemark(
  store: MemoryStore,
  { text, confidence }: { text: string; confidence: Confidence },
  asker: Asker,
  mayAdd: boolean,
): Promise<Admission> {
  const isPinned = store.pins.list().pins.some((pin) => sameWords(pin.text, text));
  // One that is too unsure to be stored may still be worth a question about what it would end.
  const isStorable = store.takesRemark(text, confidence);
  if (!store.takesRemark(text, 'high') || isPinned) return NOTHING;
  const fresh = newMemory({ text, kind: 'fact', origin: 'remark', confidence });
  if (store.twinOf(fresh)) return NOTHING;
  const judged = await compared(store, asker, fresh);
  const [first] = judged;
  if (first && first.changed >= CHANGED.doubt) {
    const isSure = first.changed >= CHANGED.remark && isStorable && confidence !== 'low' && first.item.kind === 'fact';
    return isSure ? put(store, asker, fresh, first.item) : { ...NOTHING, atOddsWith: first.item };
  }
  const addsNothing = judged.some(
    ({ item, is }) => is === 'same' || is === 'temporary' || similarity(item.text, text) > DUPLICATE_ABOVE,
  );
  return addsNothing || !mayAdd || !isStorable ? NOTHING : put(store, asker, fresh);
}
