// Random ids and hashes.

import { createHash, randomBytes } from 'node:crypto';

export function newId(): string {
  return randomBytes(8).toString('hex');
}

export function sha256(data: string | Uint8Array): string {
  return createHash('sha256').update(data).digest('hex');
}
