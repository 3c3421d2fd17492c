// One persona's memory: stores changes, recalls what matches a message, and counts each use.

import { Confidence, type Host, KohanaError, MAX_MEMORY_CHARACTERS, type MemoryItem, newId } from '@kohana/core';
import type { Indexer } from '../search/index.ts';
import { MemoryLog } from './log.ts';
import { PinFile } from './pins.ts';
import { rank } from './ranking.ts';
import { blankIn, fills } from './reflex.ts';
import { MemoryIndex } from './search-index.ts';
import { holdsSecret, secretRefused } from './secret.ts';
import { clausesOf, isQuestion, keywords, sameWords } from './wording.ts';

const FIRST_STRENGTH = { order: 0.8, high: 0.6, medium: 0.5, low: 0.3 };
const STRENGTH_PER_USE = 0.05;
const REFLEX = { uses: 5, strength: 0.7 };
const MOST_QUERY_WORDS = 32;
const MOST_EARLIER = 10;
const MOST_NEAREST = 3;

export interface Candidate extends Pick<MemoryItem, 'text' | 'kind' | 'origin'> {
  confidence: Confidence | 'order';
}

export interface Change {
  added: MemoryItem[];
  removed: MemoryItem[];
}

export function isReflex({ uses, strength, kind }: MemoryItem): boolean {
  return kind === 'fact' && uses >= REFLEX.uses && strength > REFLEX.strength;
}

export function newMemory({ confidence, ...said }: Candidate, at = Date.now()): MemoryItem {
  return { id: newId(), ...said, strength: FIRST_STRENGTH[confidence], uses: 0, at };
}

/** The history of a memory that takes the place of these. */
export function historyAfter(
  replaced: MemoryItem[],
  text: string,
  own: MemoryItem['earlier'] = [],
): MemoryItem['earlier'] {
  const versions = [...own, ...replaced.flatMap((item) => [{ text: item.text, at: item.at }, ...(item.earlier ?? [])])];
  const earlier = versions.filter((version) => version.text !== text).slice(0, MOST_EARLIER);
  return earlier.length > 0 ? earlier : undefined;
}

/** One persona's memories and pins. */
export class MemoryStore {
  readonly log: MemoryLog;
  readonly pins: PinFile;
  readonly index: MemoryIndex;

  constructor(
    private readonly host: Host,
    readonly personaId: string,
    indexer: Indexer,
  ) {
    this.log = new MemoryLog(host.home.persona(personaId));
    this.pins = new PinFile(host.home.persona(personaId));
    this.index = new MemoryIndex(this.log, indexer, personaId);
  }

  get(id: string): MemoryItem {
    const item = this.log.read().get(id);
    if (item) return item;
    throw new KohanaError('NOT_FOUND', { zh: '这条记忆已经不在了。', en: 'That memory is no longer there.' });
  }

  apply({ added, removed }: Change): void {
    this.log.change(
      added,
      removed.map(({ id }) => id),
    );
    this.announce();
  }

  announce(): void {
    this.host.emit({ type: 'memory.changed', personaId: this.personaId });
  }

  checkText(text: string): void {
    if (holdsSecret(this.host, text)) throw secretRefused();
    if (text.length > MAX_MEMORY_CHARACTERS)
      throw new KohanaError('TOO_LONG', {
        zh: `一条记忆最多 ${MAX_MEMORY_CHARACTERS} 字，这条没有记下来。请缩短它，或者存成文件。`,
        en: `A memory holds at most ${MAX_MEMORY_CHARACTERS} characters, so this was not stored. Shorten it, or save it as a file.`,
      });
  }

  get isEnabled(): boolean {
    return this.host.settings.current.memory.enabled;
  }

  /** Whether it is still there, in the same words. */
  holds({ id, text }: MemoryItem): boolean {
    return this.log.read().get(id)?.text === text;
  }

  takesRemark(text: string, confidence: Confidence): boolean {
    return this.reachesFloor(confidence) && !holdsSecret(this.host, text);
  }

  /** The memory that has these very words already. It becomes as strong as the new one would have been. */
  twinOf({ text, strength }: MemoryItem): MemoryItem | undefined {
    const twin = [...this.log.read().values()].find((item) => sameWords(item.text, text));
    if (twin && strength > twin.strength) this.log.change([{ ...twin, strength }]);
    return twin;
  }

  /** Those that a statement may repeat or end, of the ones stored before it. A change may share no word with them. */
  async nearest({ id, text, at = Date.now() }: Partial<MemoryItem> & { text: string }): Promise<MemoryItem[]> {
    const latest = [...this.log.read().values()].reverse();
    const alike = (await this.index.byMeaning(text)).filter((item) => item.id !== id).slice(0, MOST_NEAREST - 1);
    const near = [...new Set([...(await this.recall(text)), ...alike, ...latest])];
    return near.filter((item) => item.id !== id && item.at <= at).slice(0, MOST_NEAREST);
  }

  /** The few memories that bear on a message, the best first. */
  async recall(message: string): Promise<MemoryItem[]> {
    if (this.log.read().size === 0) return [];
    // In a long message the request is at the start or the end.
    const sample = message.length > 400 ? `${message.slice(0, 200)}\n${message.slice(-200)}` : message;
    const words = [...keywords(sample)];
    const half = MOST_QUERY_WORDS / 2;
    const asked = new Map([...words.slice(0, half), ...words.slice(half).slice(-half)]);
    const recalled = rank(await this.index.byWords([...asked.keys()]), asked, Date.now());
    // The rest of a message can drown the few words of its question, or of "my bakery".
    const gist = clausesOf(sample).findLast(isQuestion) ?? sample.match(/\bmy \w+/gi)?.join(' ');
    return recalled.length === 0 && gist && gist.length < sample.length ? this.recall(gist) : recalled;
  }

  /** The memory that has become a reflex for this question, if no other answers it too. */
  async reflexFor(question: string): Promise<MemoryItem | undefined> {
    const blank = blankIn(question);
    if (!blank) return undefined;
    const learned = [...this.log.read().values()].filter(isReflex);
    if (learned.length === 0) return undefined;
    const found = await this.index.byWords([...keywords(question).keys()]);
    const [only, ...others] = found.filter(({ text }) => fills(text, blank));
    return only && others.length === 0 && isReflex(only) ? only : undefined;
  }

  countUse(items: MemoryItem[]): void {
    const used = items.flatMap(({ id }) => this.log.read().get(id) ?? []);
    const stronger = ({ strength }: MemoryItem) => Math.min(1, Math.round((strength + STRENGTH_PER_USE) * 100) / 100);
    try {
      this.log.change(
        used.map((item) => ({ ...item, uses: item.uses + 1, strength: stronger(item), usedAt: Date.now() })),
      );
    } catch {
      // A count that a full disk loses is no reason to hold back the answer.
    }
  }

  private reachesFloor(confidence: Confidence): boolean {
    const { floor } = this.host.settings.current.memory;
    return floor !== 'orders' && Confidence.options.indexOf(confidence) >= Confidence.options.indexOf(floor);
  }
}
