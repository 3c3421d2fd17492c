// What the parts of one connected bridge share: its transport, its stored state and the engine.

import type { EngineClient, Host, Localized, ModelSource, Platform } from '@kohana/core';
import type { Ledger } from './ledger.ts';
import type { Transport } from './transport.ts';

/** What the parts of one link share while it is on. */
export interface LinkContext {
  platform: Platform;
  host: Host;
  engine: EngineClient;
  models: ModelSource;
  transport: Transport;
  ledger: Ledger;
  signal: AbortSignal;
  /** In the language that the owner last wrote in. */
  localize(text: Localized): string;
  /** Shows it in the settings as the link's last error. */
  report(error: unknown): void;
}
