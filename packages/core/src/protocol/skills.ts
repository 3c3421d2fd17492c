// The commands and events of skills.

import { z } from 'zod';
import { command, event, Id, Nothing, Problem } from './define.ts';
import { FileSource } from './persona.ts';

export const SkillSummary = z.object({
  /** What it calls itself in the app's language. Commands take `name`. */
  title: z.string(),
  /** Its folder's name. */
  name: z.string(),
  description: z.string(),
  /** `shared` skills are installed for every persona. */
  origin: z.enum(['shipped', 'shared', 'persona']),
  folder: z.string(),
  enabled: z.boolean(),
  /** False for one that is on but past the index's budget. `/skill` still loads it. */
  listed: z.boolean(),
  /** Its line in every prompt, and its whole text when it is read. */
  tokens: z.object({ index: z.number(), body: z.number() }),
  problem: Problem.optional(),
});
export type SkillSummary = z.infer<typeof SkillSummary>;

const ofPersona = z.object({ personaId: Id });
const ofSkill = ofPersona.extend({ name: z.string().min(1).max(255) });

export const skillCommands = {
  'skill.list': command(
    "A persona's skills, broken ones too. Tokens are `estimated` where no model is at hand.",
    ofPersona,
    z.object({ skills: z.array(SkillSummary), estimated: z.boolean(), problem: Problem.optional() }),
  ),
  'skill.read': command("A skill's instructions.", ofSkill, z.object({ text: z.string() })),
  'skill.switch': command('Turn a skill on or off for a persona.', ofSkill.extend({ enabled: z.boolean() }), Nothing),
  'skill.install': command(
    'Install each skill in a folder, zip or SKILL.md. One that is replaced goes to the trash.',
    ofPersona.extend({ source: FileSource, shared: z.boolean().default(false) }),
    z.object({
      installed: z.array(z.object({ name: z.string(), replaced: z.boolean() })),
      problems: z.array(Problem),
    }),
  ),
  'skill.remove': command('Move an installed skill to the trash.', ofSkill, z.object({ keptAt: z.string() })),
};

export const skillEvents = {
  'skill.changed': event('Skills were installed, removed or switched.', z.object({ name: z.string().optional() })),
};
