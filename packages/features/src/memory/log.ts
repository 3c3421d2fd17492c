// Reads and writes a persona's file of memories.

import { isUtf8 } from 'node:buffer';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { appendLine, MemoryItem, newerFormat, parseJson, sha256, writeAtomically } from '@kohana/core';
import { z } from 'zod';
import { soundTextOf, stampIfThere } from '../hand-edited/file.ts';

const HEADER = { type: 'header', version: 1 };
const Header = z.object({ type: z.literal('header'), version: z.number() });

/** A line written by hand needs only its `text`. */
const Line = MemoryItem.partial()
  .extend({ text: z.string().trim().min(1) })
  .loose();

/** Superseded lines are cleared out once there are this many more than there are memories. */
const SPARE_LINES = 200;

/** A crash can tear a character in two, and that must not make the rest read as another encoding. */
function isOurEncoding(bytes: Buffer): boolean {
  if (bytes.subarray(0, 4).includes(0)) return false;
  return isUtf8(bytes) || !/\ufffd.*\}\s*$/m.test(bytes.toString());
}

/**
 * A persona's `memory.jsonl`: one memory a line, and of two lines with one id the later counts. New memories and
 * uses are appended. A removal rewrites the file, so that forgotten text is really gone from it.
 */
export class MemoryLog {
  readonly path: string;
  /** Lines that are torn or not understood. Every rewrite keeps them. */
  strayLines: string[] = [];
  /** Goes up whenever a memory comes, goes or changes its text. */
  revision = 0;
  private items = new Map<string, MemoryItem>();
  private stamp = '';
  private lines = 0;
  private isUtf8 = true;

  constructor(folder: string) {
    this.path = join(folder, 'memory.jsonl');
  }

  /** As the file is now: an edit by hand or a restore is picked up. */
  read(): ReadonlyMap<string, MemoryItem> {
    const stamp = stampIfThere(this.path);
    if (stamp === this.stamp) return this.items;
    const bytes = stamp ? readFileSync(this.path) : Buffer.alloc(0);
    const isOurs = isOurEncoding(bytes);
    const text = isOurs ? bytes.toString().replace(/^\uFEFF/, '') : soundTextOf(bytes, this.path);
    const items = new Map<string, MemoryItem>();
    const stray: string[] = [];
    const lines = text.split(/[\r\n]/).filter((line) => line.trim());
    for (const line of lines) {
      const value = parseJson(line);
      const found = Line.safeParse(value).data;
      const header = found ? undefined : Header.safeParse(value).data;
      if (header && header.version > HEADER.version) throw newerFormat(this.path);
      if (found) {
        const id = found.id ?? sha256(found.text).slice(0, 16);
        items.set(id, { kind: 'fact', origin: 'typed', strength: 0.8, uses: 0, at: 0, ...found, id });
      } else if (!header) stray.push(line);
    }
    this.items = items;
    this.strayLines = stray;
    this.lines = lines.length;
    this.isUtf8 = isOurs;
    this.stamp = stamp;
    this.revision++;
    return items;
  }

  /** One change, all or nothing. Memory follows only once the disk has it. */
  change(put: MemoryItem[], remove: string[] = []): void {
    this.read();
    const reworded = put.filter((item) => this.items.get(item.id)?.text !== item.text);
    const losesText = remove.length > 0 || reworded.some((item) => this.items.has(item.id));
    const isTidy = this.stamp && this.isUtf8 && this.lines < this.items.size * 2 + SPARE_LINES;
    if (put.length === 0 && !losesText) return;
    if (isTidy && !losesText && (put.length === 1 || reworded.length === 0)) {
      for (const item of put) {
        appendLine(this.path, item, { durable: reworded.length > 0 });
        this.items.set(item.id, item);
        this.lines++;
      }
    } else {
      const next = new Map(this.items);
      for (const id of remove) next.delete(id);
      for (const item of put) next.set(item.id, item);
      const lines = [...[HEADER, ...next.values()].map((line) => JSON.stringify(line)), ...this.strayLines];
      writeAtomically(this.path, `${lines.join('\n')}\n`, 0o600);
      this.items = next;
      this.lines = lines.length;
      this.isUtf8 = true;
    }
    this.stamp = stampIfThere(this.path);
    if (losesText || reworded.length > 0) this.revision++;
  }
}
