// Reads an OpenHanako character card as a source with one persona.

import { isAbsolute, join } from 'node:path';
import { KohanaError, newerFormat, sha256 } from '@kohana/core';
import { z } from 'zod';
import type { Source, SourcePersona } from '../source.ts';
import type { Tally } from '../tally.ts';
import { Facts, linesOf } from './facts.ts';
import { damaged, firstThere, listOf, readSettings, section, text, within } from './files.ts';

const CARD_VERSION = 1;
const DESCRIPTORS = ['manifest', 'character-card', 'card'].flatMap((name) =>
  ['json', 'yaml', 'yml'].map((extension) => `${name}.${extension}`),
);

const Agent = section({ name: text, id: text, yuan: text, description: text });
const SkillPaths = listOf(z.union([z.string(), z.object({ path: z.string() }).transform(({ path }) => path)]));
const Bundles = listOf(z.object({ skills: SkillPaths })).transform((bundles) =>
  bundles.flatMap(({ skills }) => skills),
);
const Skills = section({ bundles: Bundles, items: SkillPaths });

const Card = z.object({
  schemaVersion: z.number().catch(CARD_VERSION),
  agent: Agent,
  character: Agent,
  identity: z.preprocess(
    (value) => (typeof value === 'string' ? { content: value } : value),
    section({ summary: text, content: text, prompt: text }),
  ),
  prompts: section({ identity: text, agents: text, ishiki: text, yuan: text }),
  agents: text,
  ishiki: text,
  assets: section({ avatar: text, portrait: text }),
  skills: z.unknown().optional(),
  skillBundles: Bundles,
  memory: section({ facts: Facts, compiled: section({ facts: text, longterm: text, week: text, today: text }) }),
});

export function descriptorIn(folder: string): string | undefined {
  return firstThere(folder, DESCRIPTORS);
}

/** A card comes from a stranger: it may name only its own files. */
function inCard(root: string, path: string): string {
  const found = isAbsolute(path) ? undefined : within(root, path.replaceAll('\\', '/'));
  if (found) return found;
  throw new KohanaError('NOT_IN_CARD', { zh: `角色卡里没有 ${path}。`, en: `${path} is not inside the card.` });
}

export async function readCard(root: string, descriptor: string, tally: Tally): Promise<Source> {
  const first = await readSettings(inCard(root, tally.nameOf(descriptor)));
  const fields = typeof first.card === 'string' ? await readSettings(inCard(root, first.card)) : first;
  const card = Card.parse(fields);
  if (card.schemaVersion > CARD_VERSION) throw newerFormat(tally.nameOf(descriptor));
  const agent = card.agent.name ? card.agent : card.character;
  if (!agent.name)
    throw damaged('角色卡里没有角色的名字（agent.name）', 'the card does not name its character (agent.name)');
  const file = (path: string) => tally.attempt(join(root, path), () => inCard(root, path));

  const { prompts, identity, assets, memory } = card;
  const { bundles, items } = Skills.parse(card.skills);
  const skills: SourcePersona['skills'] = [];
  for (const path of new Set([...bundles, ...items, ...SkillPaths.parse(card.skills), ...card.skillBundles])) {
    const folder = await file(path);
    if (folder) skills.push({ folder, enabled: true });
  }
  const words = {
    name: agent.name,
    identity: prompts.identity || identity.content || identity.prompt,
    personality: prompts.agents || prompts.ishiki || prompts.yuan || card.agents || card.ishiki,
  };
  const avatar = assets.avatar || assets.portrait;
  const compiled = Object.values(memory.compiled).flatMap(linesOf);
  const persona: SourcePersona = {
    ...words,
    key: `card ${sha256(JSON.stringify(words))}`,
    id: agent.id || agent.name,
    file: descriptor,
    yuan: agent.yuan,
    about: agent.description || identity.summary,
    avatar: avatar ? await file(avatar) : undefined,
    pins: [],
    facts: [...memory.facts, ...compiled.map((line) => ({ text: line }))],
    skills,
    chats: [],
  };
  return { kind: 'card', root, personas: [persona], endpoints: [], retired: [] };
}
