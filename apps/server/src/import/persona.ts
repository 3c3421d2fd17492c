// Imports one persona: its text and avatar, then its pins, memories, skills and chats.

import { basename } from 'node:path';
import { clip, KohanaError, PERSONA_LIMITS, type PersonaText } from '@kohana/core';
import { importChats } from './chats.ts';
import { markOf, type PersonaRecord } from './journal.ts';
import { readBytes } from './openhanako/files.ts';
import type { Pass } from './pass.ts';
import type { Fact, SourcePersona } from './source.ts';

/** The template that says nothing. */
const BLANK_YUAN = 'kong';

function textFor({ host, source, personas, tally }: Pass, persona: SourcePersona, id: string) {
  const { language } = host;
  const name = clip(persona.name || personas.shippedText(id, language)?.name || persona.id, PERSONA_LIMITS.name / 2);
  const userName = host.settings.current.userName || source.userName || { zh: '用户', en: 'the user' }[language];
  const values: Record<string, string> = { userName, agentName: name, agentId: id };
  const fill = (text: string) =>
    text.replace(/\{\{\s*(userName|agentName|agentId)\s*\}\}/g, (_, key: string) => values[key] ?? '').trim();
  const yuan = persona.yuan || persona.id;
  const template =
    yuan === BLANK_YUAN
      ? undefined
      : (personas.shippedText(yuan, language) ?? personas.shippedText('hanako', language));
  const [identity, own] = [fill(persona.identity), fill(persona.personality)];
  const personality = [identity, own || template?.personality].filter(Boolean).join('\n\n');
  if (personality.length > PERSONA_LIMITS.personality) {
    const zh = `性格描述超过了 ${PERSONA_LIMITS.personality} 字，只导入了开头。`;
    const en = `The personality is over ${PERSONA_LIMITS.personality} characters; only its start comes in.`;
    tally.problem(persona.file, new KohanaError('TOO_LARGE', { zh, en }));
  }
  const about = fill(persona.about) || identity.replace(/^#.*$/gm, '').trim() || (own ? '' : template?.about);
  return {
    name,
    about: clip(about ?? '', PERSONA_LIMITS.about / 2),
    personality: personality.slice(0, PERSONA_LIMITS.personality),
    short: identity || own ? '' : (template?.short ?? ''),
  } satisfies PersonaText;
}

/** An agent takes the place of the shipped persona of its id while that is untouched. Nothing the user wrote is replaced. */
function idFor({ host, source, personas, journal }: Pass, { id }: SourcePersona): string {
  const isClaimed = Object.values(journal.read().personas).some((record) => record.id === id);
  const isUntouched = personas.shippedText(id, host.language) && personas.exists(id) && !personas.isEdited(id);
  return source.kind === 'folder' && isUntouched && !isClaimed ? id : personas.freeId(id);
}

function save({ journal, isPreview }: Pass, key: string, record: PersonaRecord): void {
  if (!isPreview) journal.update((stored) => ({ ...stored, personas: { ...stored.personas, [key]: record } }));
}

/** One that the user deleted after an import comes in anew. */
function makePersona(pass: Pass, persona: SourcePersona): PersonaRecord {
  const { host, personas, tally } = pass;
  const known = pass.journal.read().personas[persona.key];
  const isThere = known && personas.exists(known.id);
  const record = isThere ? known : { id: idFor(pass, persona), isMade: false, marks: [] };
  const { id, isMade } = record;
  const text = isMade ? personas.character(id, host.language) : textFor(pass, persona, id);
  if (!isMade && !pass.isPreview) {
    save(pass, persona.key, record);
    if (personas.exists(id)) personas.update(id, text);
    else personas.create({ id, ...text });
    save(pass, persona.key, { ...record, isMade: true });
  }
  tally.personas.push({ id, name: text.name });
  tally.count('personas', isMade ? 'known' : 'added');
  return { ...record, isMade: true };
}

function bringTexts(pass: Pass, id: string, part: 'pins' | 'memories', all: Fact[], marks: Set<string>): void {
  const { memory, tally } = pass;
  const byMark = new Map(all.toReversed().map((fact) => [markOf(part, fact.text), fact]));
  const fresh = [...byMark].flatMap(([mark, fact]) => (marks.has(mark) ? [] : [fact])).reverse();
  const texts = fresh.map(({ text }) => text);
  const add = () => (part === 'pins' ? memory.addPins(id, texts) : memory.addMany(id, fresh));
  const { added, known, secret } =
    pass.isPreview || fresh.length === 0 ? { added: fresh.length, known: 0, secret: 0 } : add();
  for (const mark of byMark.keys()) marks.add(mark);
  tally.count(part, 'added', added);
  tally.count(part, 'known', known + byMark.size - fresh.length);
  if (secret === 0) return;
  tally.notes.push({
    zh: `有 ${secret} 条记忆像是密钥或密码，没有导入。`,
    en: `Memories that look like a key or a password were left out (${secret}).`,
  });
}

async function notePinsLeftOut({ client, tally }: Pass, personaId: string): Promise<void> {
  const { pins } = await client().handle('pin.list', { personaId });
  const count = pins.filter(({ inPrompt }) => !inPrompt).length;
  const name = tally.personas.at(-1)?.name;
  if (count === 0) return;
  tally.notes.push({
    zh: `${name} 的置顶都已导入，但有 ${count} 条放不进小模型的提示词。可以在「记忆」设置里取舍。`,
    en: `All of ${name}'s pins came in, but some (${count}) do not fit a small model's prompt. Choose among them in the memory settings.`,
  });
}

/** Returns its id in Kohana. Each step can be repeated, so a run that was killed is finished by the next. */
export async function importPersona(pass: Pass, persona: SourcePersona): Promise<string> {
  const { personas, skills, tally, isPreview } = pass;
  const record = makePersona(pass, persona);
  const { id } = record;
  const marks = new Set(record.marks);
  const once = (part: 'avatars' | 'skills', path: string, name: string, bring: () => Promise<boolean>) =>
    tally.attempt(path, async () => {
      const isNew = !marks.has(markOf(part, name)) && (isPreview || (await bring()));
      marks.add(markOf(part, name));
      tally.count(part, isNew ? 'added' : 'known');
    });

  const { avatar } = persona;
  if (avatar) {
    await once('avatars', avatar, '', async () => {
      personas.update(id, { avatar: await readBytes(avatar, PERSONA_LIMITS.avatarBytes) });
      return true;
    });
  }
  const pins = persona.pins.map((text) => ({ text }));
  await tally.attempt(persona.file, async () => {
    const before = marks.size;
    bringTexts(pass, id, 'pins', pins, marks);
    if (marks.size > before && !isPreview) await notePinsLeftOut(pass, id);
  });
  await tally.attempt(persona.file, () => bringTexts(pass, id, 'memories', persona.facts, marks));
  for (const { folder, enabled } of persona.skills) {
    await once('skills', folder, basename(folder), async () => {
      const { name, outcome } = await skills.install(folder, { personaId: id });
      if (outcome !== 'kept') skills.setEnabled(id, name, enabled);
      return outcome === 'installed';
    });
  }
  await importChats(pass, id, persona.chats, marks);
  save(pass, persona.key, { ...record, marks: [...marks] });
  return id;
}
