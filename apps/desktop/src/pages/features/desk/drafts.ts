import { z } from 'zod';
import { keptWriting } from '../../state/kept.ts';

/** Typed text that is not in its file yet. `version` names the bytes that it started from; null is no file. */
const Draft = z.object({ text: z.string(), version: z.string().nullable() });
export type Draft = z.infer<typeof Draft>;

/** By the file's real path. */
export const [useDrafts, setDraft] = keptWriting('desk-draft-1:', Draft);
