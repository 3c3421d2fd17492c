// What `assemble.ts` hands to the engine: the home, the models, the tools, safety and the features.

import type { Host } from '../home/host.ts';
import type { Embedder } from './embedder.ts';
import type { Feature } from './feature.ts';
import type { ModelSource } from './model.ts';
import type { ReadDocument, Safety, Tool } from './tool.ts';

/** All that an engine is made of. */
export interface EngineParts {
  host: Host;
  models: ModelSource;
  embedder: Embedder;
  safety: Safety;
  tools: Tool[];
  features: Feature[];
  readDocument: ReadDocument;
  /** Whether a file can be read for a search, without holding up a message. */
  isQuickToRead(path: string): Promise<boolean>;
  /** What to save under a name: the text itself or, for a name such as a.docx, a document made from it. */
  contentFor(name: string, markdown: string): Promise<string | Uint8Array>;
}
