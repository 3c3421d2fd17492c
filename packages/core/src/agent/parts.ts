import type { Host } from '../host.ts';
import type { ModelSource } from '../model/contract.ts';
import type { Feature } from './feature.ts';
import type { GuardName } from './guards/names.ts';
import type { ReadDocument, Safety, Tool } from './tool.ts';

/** All that an engine is made of. */
export interface EngineParts {
  host: Host;
  models: ModelSource;
  safety: Safety;
  tools: Tool[];
  features: Feature[];
  readDocument: ReadDocument;
  /** All of them, unless the eval is measuring what some are worth. Safety is not among them, and is always on. */
  guards: ReadonlySet<GuardName>;
}
