// Reads and writes `persona.md`, which holds a persona's name and personality.

import { basename, join } from 'node:path';
import { describeIssues, type Language, newerFormat, type PersonaText, writeAtomically } from '@kohana/core';
import { z } from 'zod';
import { HandFiles, unreadable } from '../hand-edited/file.ts';
import { parseFrontMatter, withFrontMatter } from '../hand-edited/front-matter.ts';

const FORMAT_VERSION = 1;

/** What the user wrote. It holds in both languages, over the shipped `persona.zh.md` and `persona.en.md`. */
const OWN_FILE = 'persona.md';
export const CHARACTER_FILE = /^persona(\.(zh|en))?\.md$/;

const Fields = z.looseObject({
  name: z.string().trim().optional(),
  about: z.string().trim().optional(),
  short: z.string().trim().optional(),
  replies: z.record(z.string(), z.union([z.string(), z.array(z.string())])).optional(),
});

export interface Character extends PersonaText {
  /** Its own wording for reflexes, by kind. */
  replies: Record<string, string | string[]>;
}

const files = new HandFiles((text, path) => {
  const { fields, body } = parseFrontMatter(text, path);
  if (Number(Object(fields).version) > FORMAT_VERSION) throw newerFormat(path);
  const parsed = Fields.safeParse(fields);
  if (!parsed.success) throw unreadable(path, describeIssues(parsed.error));
  return { fields: parsed.data, body };
});

function translatedIn(folder: string, language: Language) {
  const other = language === 'zh' ? 'en' : 'zh';
  return files.read(join(folder, `persona.${language}.md`)) ?? files.read(join(folder, `persona.${other}.md`));
}

/** `shipped` is read where the folder has no translated files yet. */
export function readCharacter(folder: string, language: Language, shipped?: string): Character {
  const own = files.read(join(folder, OWN_FILE));
  const base = translatedIn(folder, language) ?? (shipped ? translatedIn(shipped, language) : undefined);
  return {
    name: own?.fields.name || base?.fields.name || basename(folder),
    about: own?.fields.about ?? base?.fields.about ?? '',
    personality: own?.body || base?.body || '',
    // The shipped short form would hide a rewritten personality from a small model.
    short: own?.fields.short ?? (own?.body ? '' : (base?.fields.short ?? '')),
    replies: { ...base?.fields.replies, ...own?.fields.replies },
  };
}

/** Fields that this version does not know are kept. */
export function writeCharacter(folder: string, { personality, ...changes }: Partial<PersonaText>): void {
  const path = join(folder, OWN_FILE);
  const own = files.read(path);
  const fields = { ...own?.fields, version: FORMAT_VERSION, ...changes };
  writeAtomically(path, withFrontMatter(fields, personality ?? own?.body ?? ''), 0o600);
}
