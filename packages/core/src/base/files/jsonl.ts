// Appends to and parses files of one JSON value a line, whose last line a crash may have cut.

import { closeSync, fdatasyncSync, fstatSync, ftruncateSync, openSync, readSync, writeFileSync } from 'node:fs';
import { parseJson } from './json.ts';

const NEWLINE = 10;

/**
 * Adds one JSON line. A line torn by a crash is closed first, so that it cannot swallow this one, and a write that
 * fails (a full disk) is taken back. With `durable`, the line also survives a power cut.
 */
export function appendLine(path: string, value: unknown, { durable = false } = {}): void {
  const file = openSync(path, 'a+', 0o600);
  try {
    const { size } = fstatSync(file);
    const last = Buffer.of(NEWLINE);
    if (size > 0) readSync(file, last, 0, 1, size - 1);
    try {
      writeFileSync(file, `${last[0] === NEWLINE ? '' : '\n'}${JSON.stringify(value)}\n`);
    } catch (error) {
      ftruncateSync(file, size);
      throw error;
    }
    if (durable) fdatasyncSync(file);
  } finally {
    closeSync(file);
  }
}

/** Each line's value, or undefined for one that is not JSON. Blank lines are passed over. */
export function* parseLines(bytes: Buffer): Generator<unknown> {
  for (let start = 0; start < bytes.length; ) {
    const found = bytes.indexOf(NEWLINE, start);
    const end = found < 0 ? bytes.length : found;
    const line = bytes.toString('utf8', start, end).trim();
    start = end + 1;
    if (line) yield parseJson(line);
  }
}
