// What every step of one import shares: the source, the features to import into, and the report.

import type { EngineClient, Host } from '@kohana/core';
import type { Memory } from '@kohana/features/memory';
import type { Personas } from '@kohana/features/personas';
import type { Skills } from '@kohana/features/skills';
import type { JournalFile } from './journal.ts';
import type { Source } from './source.ts';
import type { Tally } from './tally.ts';

export interface Services {
  personas: Personas;
  memory: Memory;
  skills: Skills;
  client(): EngineClient;
}

/** One preview or run. Both go the same way, so that the preview says what the run will do. */
export interface Pass extends Services {
  host: Host;
  source: Source;
  tally: Tally;
  journal: JournalFile;
  isPreview: boolean;
  /** Called after each chat. It throws once the engine is closing. */
  onChatRead(): void;
}
