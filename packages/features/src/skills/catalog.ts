// Lists a persona's skills, and makes the index of them that goes into the prompt.

import { join } from 'node:path';
import {
  estimateTokens,
  type Host,
  isFolder,
  JsonFile,
  KohanaError,
  type Language,
  type ModelInfo,
  namesIn,
  type Problem,
  problemOf,
  type SkillSummary,
  skillRoots,
  startWithin,
} from '@kohana/core';
import { isLitter } from '@kohana/documents/archive';
import { z } from 'zod';
import { readSkill, type SkillText } from './skill.ts';

/** In estimated tokens: the whole index, and one description in it. */
const BUDGET = { small: { index: 700, description: 60 }, cloud: { index: 4000, description: 260 } };

const Switches = z.looseObject({ off: z.array(z.string()).default([]) });

export interface Skill extends Pick<SkillSummary, 'name' | 'origin' | 'folder' | 'enabled' | 'problem'> {
  /** Absent in a broken skill. */
  text?: SkillText;
}

export function switchesOf(host: Host, personaId: string) {
  return new JsonFile(join(host.home.persona(personaId), 'skills.json'), Switches);
}

/** The shipped first, then by name. `problem` is that of the switches, which then all count as on. */
export function skillsOf(host: Host, personaId: string, language: Language): { skills: Skill[]; problem?: Problem } {
  let off: string[] = [];
  let problem: Problem | undefined;
  try {
    off = switchesOf(host, personaId).read().off;
  } catch (error) {
    problem = problemOf(error);
  }
  const [persona, shared, shipped] = skillRoots(host, personaId);
  const skills = new Map<string, Skill>();
  for (const [origin, root] of [
    ['shipped', shipped],
    ['shared', shared],
    ['persona', persona],
  ] as const) {
    for (const name of namesIn(root).sort()) {
      const folder = join(root, name);
      if (name.startsWith('.') || isLitter(name) || !isFolder(folder)) continue;
      const skill = { name, origin, folder, enabled: !off.includes(name) };
      try {
        skills.set(name, { ...skill, text: readSkill(folder, language) });
      } catch (error) {
        skills.set(name, { ...skill, problem: problemOf(error) });
      }
    }
  }
  return { skills: [...skills.values()], problem };
}

export function findSkill(skills: Skill[], name: string): Skill {
  const found = skills.find((skill) => skill.name === name);
  if (found) return found;
  throw new KohanaError('NOT_FOUND', { zh: `没有叫 ${name} 的技能。`, en: `There is no skill called ${name}.` });
}

/** Each working skill's line, and whether it is in the prompt. The location spells the name, so it is said once. */
export function indexOf(
  skills: Skill[],
  profile: ModelInfo['profile'],
): Map<string, { line: string; listed: boolean }> {
  const budget = BUDGET[profile === 'cloud' ? 'cloud' : 'small'];
  let room = budget.index;
  const lines = new Map<string, { line: string; listed: boolean }>();
  for (const { name, text, enabled } of skills) {
    if (!text) continue;
    const line = `- skills/${name}/${text.file}: ${startWithin(text.description, budget.description)}`;
    const listed = enabled && estimateTokens(line) <= room;
    if (listed) room -= estimateTokens(line);
    lines.set(name, { line, listed });
  }
  return lines;
}
