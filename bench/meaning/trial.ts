import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { z } from 'zod';
import type { Session } from './session.ts';

/** A blind set stays so only while nobody has looked at why its cases fail. */
export type Split = 'tuning' | 'blind';

export interface Trial {
  group: string;
  message: string;
  /** Gives `right`, or a few words for what happened instead. */
  run(session: Session): Promise<string>;
}

export function casesOf<Cases>(name: string, split: Split, schema: z.ZodType<Cases>): Cases {
  return schema.parse(JSON.parse(readFileSync(join(import.meta.dirname, 'cases', `${name}-${split}.json`), 'utf8')));
}
