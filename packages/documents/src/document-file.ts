// A file in memory, as every reader and writer takes it.
import type { DocumentText } from '@kohana/core';

export interface DocumentFile {
  /** Without its folder, for messages. */
  name: string;
  bytes: Buffer;
}

export type ReadBytes = (file: DocumentFile) => Promise<DocumentText>;

/** Office's container before 2007, which it still uses for a file with a password. */
export function compoundWith(stream: string): (file: DocumentFile) => boolean {
  return ({ bytes }) => bytes.toString('hex', 0, 4) === 'd0cf11e0' && bytes.includes(stream, 0, 'utf16le');
}
