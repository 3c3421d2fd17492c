// Records what earlier imports brought in.

import { join } from 'node:path';
import { type Home, Id, JsonFile, sha256 } from '@kohana/core';
import { z } from 'zod';

const PersonaRecord = z.object({
  id: Id,
  /** False from the moment its id is chosen until it is written, so that a crash between makes no second one. */
  isMade: z.boolean().default(false),
  /** The `markOf` each avatar, pin, memory, skill and chat file that came in. */
  marks: z.array(z.string()).default([]),
});
export type PersonaRecord = z.infer<typeof PersonaRecord>;

const Journal = z.looseObject({
  personas: z.record(z.string(), PersonaRecord).default({}),
  /** Endpoints, logins and preferences. */
  marks: z.array(z.string()).default([]),
});
export type JournalFile = JsonFile<typeof Journal>;

/** What has come in already. It keeps a second run from bringing back what the user has since edited or deleted. */
export function journalIn(home: Home): JournalFile {
  return new JsonFile(join(home.root, 'imports', 'journal.json'), Journal);
}

export function markOf(...parts: (string | number)[]): string {
  return sha256(parts.join('\n')).slice(0, 16);
}
