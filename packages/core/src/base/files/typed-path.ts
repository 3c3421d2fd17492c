// Tidies a path as a person types or pastes it.

import { homedir } from 'node:os';

export function expandHome(path: string): string {
  return path.replace(/^~(?=$|[\\/])/, () => homedir());
}

/** A path copied from a file manager, like a value in front matter, often comes in quotes. */
export function unquoted(typed: string): string {
  return typed.trim().replace(/^(["'])(.*)\1$/, '$2');
}
