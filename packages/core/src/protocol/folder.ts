// The cards and events of questions put to a whole folder.

import { z } from 'zod';
import { event } from './define.ts';

/** A place in a file, and the file's own words there. */
export const Citation = z.object({
  /** Relative to the workspace. */
  path: z.string(),
  /** A PDF's page or a deck's slide, from 1. */
  page: z.number().optional(),
  /** In a text that has no pages: which of its lines with words, from 1. */
  paragraph: z.number().optional(),
  quote: z.string(),
});
export type Citation = z.infer<typeof Citation>;

export function placeOf({ path, page, paragraph }: Citation): { zh: string; en: string } {
  if (page) return { zh: `${path} 第 ${page} 页`, en: `${path}, page ${page}` };
  return paragraph
    ? { zh: `${path} 第 ${paragraph} 段`, en: `${path}, paragraph ${paragraph}` }
    : { zh: path, en: path };
}

export const folderCards = {
  /** `source` is what the answer rests on, and is absent where none was found. `others` are the nearest other files. */
  citations: z.object({ source: Citation.optional(), others: z.array(Citation) }),
};

export const folderEvents = {
  'folder.indexing': event(
    "How far a workspace's index is, in files read or in passages given their meaning. It ends with `idle`.",
    z.object({
      workspace: z.string(),
      phase: z.enum(['reading', 'embedding', 'idle']),
      done: z.number(),
      total: z.number(),
    }),
  ),
};
