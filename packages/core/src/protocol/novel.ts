// The modes, state, commands and cards of `/novel`.

import { z } from 'zod';
import { command, Id, Localized, Nothing } from './define.ts';

export const NovelMode = z.enum(['continue', 'detailed', 'review', 'recall']);
export type NovelMode = z.infer<typeof NovelMode>;

/** How the model is asked in a mode. The names are those of the generation settings. */
export const NovelTuning = z.object({
  context: z.number().int().positive(),
  maxOutput: z.number().int().positive(),
  temperature: z.number(),
  topP: z.number(),
  topK: z.number().int(),
  minP: z.number(),
  repetitionPenalty: z.number(),
});
export type NovelTuning = z.infer<typeof NovelTuning>;

export const NOVEL_MODES: Record<NovelMode, { name: Localized; job: Localized; tuning: NovelTuning }> = {
  continue: {
    name: { zh: '续写', en: 'Continue' },
    job: { zh: '用同样的笔调往下写，不复述前文', en: 'carry on in the same voice, with no recap' },
    tuning: {
      context: 16_384,
      maxOutput: 1024,
      temperature: 0.65,
      topP: 0.9,
      topK: 40,
      minP: 0.05,
      repetitionPenalty: 1.08,
    },
  },
  detailed: {
    name: { zh: '扩写', en: 'Expand' },
    job: { zh: '补上环境、动作和感官细节', en: 'expand with setting, action and the senses' },
    tuning: {
      context: 16_384,
      maxOutput: 2048,
      temperature: 0.75,
      topP: 0.92,
      topK: 40,
      minP: 0.05,
      repetitionPenalty: 1.06,
    },
  },
  review: {
    name: { zh: '审稿', en: 'Review' },
    job: { zh: '检查人物、时间线、设定和未收的线索', en: 'check people, timeline, rules and loose threads' },
    tuning: {
      context: 32_768,
      maxOutput: 1024,
      temperature: 0.2,
      topP: 0.8,
      topK: 20,
      minP: 0,
      repetitionPenalty: 1.03,
    },
  },
  recall: {
    name: { zh: '回顾', en: 'Recall' },
    job: { zh: '梳理人物线和伏笔', en: 'restore character lines and foreshadowing' },
    tuning: {
      context: 32_768,
      maxOutput: 2048,
      temperature: 0.3,
      topP: 0.85,
      topK: 30,
      minP: 0.02,
      repetitionPenalty: 1.04,
    },
  },
};

/** A chat's `/novel` state, kept in its metadata. */
export const NovelState = z.looseObject({
  /** Null after `/novel off`, which keeps the rest for the next time. */
  mode: NovelMode.nullable(),
  /** The open file or folder, relative to the workspace where it is inside. */
  manuscript: z.string().optional(),
  /** How to know the manuscript again after a rename: its inode, and the length and hash of a file's first bytes. */
  identity: z.object({ inode: z.string(), bytes: z.number(), hash: z.string() }).optional(),
  /** Where it was before it was renamed or moved. */
  formerPaths: z.array(z.string()).optional(),
  /** The writer's corrections: by a line's text, whether it is a chapter heading. */
  headings: z.record(z.string(), z.boolean()).optional(),
  /** What `/novel set` changed, for each mode. */
  tuning: z.partialRecord(NovelMode, NovelTuning.partial()).optional(),
});
export type NovelState = z.infer<typeof NovelState>;

export const Quotation = z.object({
  text: z.string(),
  /** The chapter that holds it, or null where the manuscript has no such words. */
  chapter: z.string().nullable(),
});
export type Quotation = z.infer<typeof Quotation>;

const ofTurn = z.object({ chatId: Id, turnId: Id });
const DraftText = z.string().trim().min(1).max(200_000);

export const novelCommands = {
  'novel.accept': command(
    "Add a turn's draft to the end of the manuscript, or with `replace` put it in place of the passage it expands. `text` is the draft as the author edited it.",
    ofTurn.extend({ text: DraftText.optional(), replace: z.boolean().default(false) }),
    z.object({ path: z.string() }),
  ),
  'novel.edit': command(
    "Save the author's changes to a draft. Accepting, continuing and revising it then start from this text.",
    ofTurn.extend({ text: DraftText }),
    Nothing,
  ),
  'novel.discard': command('Set a draft aside. Its text stays in the chat.', ofTurn, Nothing),
};

export const novelCards = {
  draft: z.object({
    text: z.string(),
    status: z.enum(['open', 'accepted', 'discarded']),
    /** The author has changed `text`, so it is no longer the turn's reply. */
    edited: z.boolean().optional(),
    mode: NovelMode,
    /** The words that asked for it, for Retry. */
    request: z.string(),
    /** The file that Accept writes to. */
    target: z.string(),
    /** With no manuscript open, `target` is made if it is missing. */
    mayCreate: z.boolean(),
    /** The passage that the draft expands, where it can take its place. */
    original: z.object({ path: z.string(), text: z.string() }).optional(),
    length: z.number(),
    wanted: z.number().optional(),
    unit: z.enum(['characters', 'words']),
    loopCut: z.boolean(),
  }),
  /** What was put into a request from the manuscript and its bible. */
  novelContext: z.object({ parts: z.array(z.object({ label: Localized, text: z.string() })) }),
  /** What the model noted on each section of a long document, with its pages. */
  sectionNotes: z.object({ notes: z.string() }),
  /** A reply's quotations, checked against the manuscript. */
  quotations: z.object({ quotations: z.array(Quotation) }),
};
