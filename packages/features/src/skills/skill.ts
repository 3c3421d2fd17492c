// Reads one skill's `SKILL.md`.

import { basename, join } from 'node:path';
import { type Language, namesIn } from '@kohana/core';
import { z } from 'zod';
import { HandFiles, unreadable } from '../hand-edited/file.ts';
import { parseFrontMatter } from '../hand-edited/front-matter.ts';

export const SKILL_FILE = 'SKILL.md';

const Line = z.string().transform((text) => text.replace(/\s+/g, ' ').trim());
const Fields = z.object({ name: Line.optional(), description: Line.pipe(z.string().min(1)) });

export interface SkillText {
  /** The name in its front matter. */
  title: string | undefined;
  description: string;
  body: string;
  file: string;
}

const files = new HandFiles((text, path): SkillText => {
  const { fields, body } = parseFrontMatter(text, path);
  const parsed = Fields.safeParse(fields).data;
  if (!parsed)
    throw unreadable(
      path,
      '开头两行 --- 之间需要有 name 和 description',
      'it must start with a name and a description between two lines of ---',
    );
  if (!body) throw unreadable(path, '里面没有说明正文', 'it has no instructions');
  return { title: parsed.name, description: parsed.description, body, file: basename(path) };
});

export function skillFileIn(folder: string): string | undefined {
  return namesIn(folder).find((name) => name.toLowerCase() === SKILL_FILE.toLowerCase());
}

/** `SKILL.zh.md` beside `SKILL.md` is its translation. Throws where the skill is broken. */
export function readSkill(folder: string, language: Language = 'en'): SkillText {
  const translated = language === 'zh' ? files.read(join(folder, 'SKILL.zh.md')) : undefined;
  const text =
    translated ?? files.read(join(folder, SKILL_FILE)) ?? files.read(join(folder, skillFileIn(folder) ?? SKILL_FILE));
  if (text) return text;
  throw unreadable(folder, `里面没有 ${SKILL_FILE}`, `it has no ${SKILL_FILE}`);
}
