// Lists, creates, changes and deletes personas, over the shipped ones and those in the home.

import { existsSync, mkdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import {
  describeIssues,
  type Host,
  Id,
  isFolder,
  JsonFile,
  KohanaError,
  type Language,
  moveToTrash,
  namesIn,
  type PersonaSummary,
  PersonaText,
  problemOf,
  requirePersona,
  SHIPPED_PERSONAS,
  sha256,
  swapIn,
  verbatim,
  writeAtomically,
} from '@kohana/core';
import { newScratchPath } from '@kohana/documents/archive';
import { z } from 'zod';
import { stampIfThere } from '../hand-edited/file.ts';
import { avatarsIn, setAvatar } from './avatar.ts';
import { CHARACTER_FILE, type Character, readCharacter, writeCharacter } from './character.ts';

const Removed = z.looseObject({ removed: z.array(z.string()).default([]) });

type PersonaChanges = Partial<PersonaText> & { avatar?: Uint8Array | null };

function checked(changes: Partial<PersonaText>): Partial<PersonaText> {
  const parsed = PersonaText.partial().safeParse(changes);
  if (parsed.success) return Object.fromEntries(Object.entries(parsed.data).filter(([, text]) => text !== undefined));
  const reason = describeIssues(parsed.error);
  throw new KohanaError('INVALID_INPUT', { zh: `角色没有保存：${reason}`, en: `The persona was not saved: ${reason}` });
}

export function hasCharacter(folder: string): boolean {
  return namesIn(folder).some((name) => CHARACTER_FILE.test(name));
}

function personalityFilesIn(folder: string): string[] {
  const texts = namesIn(folder).filter((name) => CHARACTER_FILE.test(name));
  return [...texts.map((name) => join(folder, name)), ...avatarsIn(folder)];
}

/** The personas: each folder in the home, and each shipped one that has not been deleted. */
export class PersonaStore {
  private readonly removed: JsonFile<typeof Removed>;

  constructor(private readonly host: Host) {
    this.removed = new JsonFile(join(host.home.personas, 'removed.json'), Removed);
  }

  ids(): string[] {
    const own = namesIn(this.host.home.personas).filter((name) => Id.safeParse(name).success);
    return [...new Set([...SHIPPED_PERSONAS, ...own.sort()])].filter((id) => this.exists(id));
  }

  exists(id: string): boolean {
    if (!Id.safeParse(id).success) return false;
    return isFolder(this.host.home.persona(id)) || (SHIPPED_PERSONAS.includes(id) && !this.removedIds().includes(id));
  }

  /** Whether its folder has a text or an avatar that is not as shipped. */
  isEdited(id: string): boolean {
    const shipped = this.shippedFolder(id);
    return personalityFilesIn(this.host.home.persona(id)).some((path) => {
      const original = shipped && join(shipped, basename(path));
      return !original || !existsSync(original) || !readFileSync(original).equals(readFileSync(path));
    });
  }

  freeId(wish: string): string {
    // Two Chinese names must not share an id, or a backup of one would replace the other on a second computer.
    const words = wish.toLowerCase().match(/[a-z0-9_]+/g) ?? ['persona', sha256(wish).slice(0, 4)];
    const stem = words.join('-').slice(0, 60);
    for (let number = 1; ; number++) {
      const id = number === 1 ? stem : `${stem}-${number}`;
      if (!SHIPPED_PERSONAS.includes(id) && !existsSync(this.host.home.persona(id))) return id;
    }
  }

  shippedText(id: string, language: Language): PersonaText | undefined {
    const shipped = this.shippedFolder(id);
    return shipped ? readCharacter(shipped, language) : undefined;
  }

  /** Throws where its files cannot be read. */
  read(id: string, language: Language): Character {
    return readCharacter(this.host.home.persona(id), language, this.shippedFolder(id));
  }

  /** A damaged file must not stop a chat; the list and the status report it. */
  character(id: string, language: Language): Character {
    try {
      return this.read(id, language);
    } catch {
      const shipped = this.shippedFolder(id);
      if (shipped) return readCharacter(shipped, language);
      return { name: id, about: '', personality: '', short: '', replies: {} };
    }
  }

  summary(id: string): PersonaSummary {
    const folder = this.host.home.persona(id);
    const base = { id, shipped: SHIPPED_PERSONAS.includes(id), folder: isFolder(folder) ? folder : null };
    try {
      const text = { zh: this.read(id, 'zh'), en: this.read(id, 'en') };
      const about = { zh: text.zh.about, en: text.en.about };
      return { ...base, name: text[this.host.language].name, about, avatar: this.avatarAddress(id) };
    } catch (error) {
      return { ...base, name: id, about: verbatim(''), avatar: null, problem: problemOf(error) };
    }
  }

  create({ id: given, avatar, ...text }: PersonaChanges & { id?: string; name: string }): PersonaSummary {
    const id = given === undefined ? this.freeId(text.name) : Id.parse(given);
    if (this.exists(id))
      throw new KohanaError('EXISTS', { zh: `角色 ${id} 已存在。`, en: `Persona ${id} exists already.` });
    const draft = newScratchPath(this.host);
    try {
      writeCharacter(draft, checked(text));
      if (avatar) setAvatar(draft, avatar);
      swapIn(this.host.home, 'personas', draft, this.host.home.persona(id));
    } finally {
      rmSync(draft, { recursive: true, force: true });
    }
    this.announce(id);
    return this.summary(id);
  }

  /** Only what differs is written, so that a renamed Hanako still speaks both languages. */
  update(id: string, { avatar, ...text }: PersonaChanges): void {
    requirePersona(this.host, id);
    const current = this.read(id, this.host.language);
    const changed = Object.entries(checked(text)).filter(([key, value]) => value !== current[key as keyof PersonaText]);
    this.unfold(id);
    if (avatar !== undefined) setAvatar(this.host.home.persona(id), avatar);
    if (changed.length > 0) writeCharacter(this.host.home.persona(id), Object.fromEntries(changed));
    this.announce(id);
  }

  /** What the user had written is kept in the trash. */
  reset(id: string): void {
    if (!SHIPPED_PERSONAS.includes(id))
      throw new KohanaError('NOT_SHIPPED', {
        zh: '只有自带的角色可以恢复原样。',
        en: 'Only a shipped persona can be put back as it was.',
      });
    const draft = join(newScratchPath(this.host), id);
    const files = personalityFilesIn(this.host.home.persona(id));
    for (const path of files) writeAtomically(join(draft, basename(path)), readFileSync(path), 0o600);
    if (files.length > 0) moveToTrash(this.host.home, 'personalities', draft);
    for (const path of files) rmSync(path);
    this.unfold(id);
    this.announce(id);
  }

  delete(id: string): string {
    requirePersona(this.host, id);
    this.refuseBusy(id);
    const [heir] = this.ids().filter((other) => other !== id);
    if (!heir)
      throw new KohanaError('LAST_PERSONA', {
        zh: '这是最后一个角色。请先新建一个，再删除它。',
        en: 'This is the last persona. Make another before you delete it.',
      });
    this.makeWhole(id);
    if (SHIPPED_PERSONAS.includes(id))
      this.removed.update((stored) => ({ ...stored, removed: [...new Set([...stored.removed, id])] }));
    if (this.host.settings.current.personaId === id) this.host.settings.update({ personaId: heir });
    const kept = moveToTrash(this.host.home, 'personas', this.host.home.persona(id));
    this.host.chats.forget(id);
    this.announce(id);
    return kept;
  }

  refuseBusy(id: string): void {
    if (!this.host.chats.isBusy(id)) return;
    throw new KohanaError('BUSY', {
      zh: '这个角色正在回复。请等它结束，或先停止。',
      en: 'This persona is in the middle of a reply. Wait for it, or stop it first.',
    });
  }

  /** Copies a shipped persona's files into its folder in the home, once, so that the folder is the whole persona. */
  unfold(id: string): void {
    const shipped = this.shippedFolder(id);
    const folder = this.host.home.persona(id);
    if (!shipped || this.isUnfolded(id)) return;
    mkdirSync(folder, { recursive: true });
    // In name order the avatar comes first, so the folder counts as unfolded only once that is there.
    for (const name of namesIn(shipped).sort()) {
      const isThere = CHARACTER_FILE.test(name) ? existsSync(join(folder, name)) : avatarsIn(folder).length > 0;
      if (!isThere) writeAtomically(join(folder, name), readFileSync(join(shipped, name)), 0o600);
    }
  }

  /** Before a folder is backed up or trashed: only one with a character can be brought back. */
  makeWhole(id: string): void {
    this.unfold(id);
    if (!hasCharacter(this.host.home.persona(id))) writeCharacter(this.host.home.persona(id), { name: id });
  }

  /** A folder copied in by hand may be called `hanako copy` or `小花`; it gets a name that can be an id. */
  adoptFolders(): void {
    for (const name of namesIn(this.host.home.personas)) {
      const folder = join(this.host.home.personas, name);
      if (Id.safeParse(name).success || name.startsWith('.') || !hasCharacter(folder)) continue;
      const id = this.freeId(name);
      try {
        if (readCharacter(folder, this.host.language).name === name) writeCharacter(folder, { name });
      } catch {
        // Once adopted, it is listed with its problem.
      }
      renameSync(folder, this.host.home.persona(id));
      this.host.chats.forget(id);
    }
  }

  announce(personaId: string): void {
    this.host.emit({ type: 'persona.changed', personaId });
  }

  private isUnfolded(id: string): boolean {
    return existsSync(join(this.host.home.persona(id), 'persona.zh.md'));
  }

  private removedIds(): string[] {
    try {
      return this.removed.read().removed;
    } catch {
      // The worst that follows is that a deleted persona is offered again; deleting it reports the damage.
      return [];
    }
  }

  private shippedFolder(id: string): string | undefined {
    return SHIPPED_PERSONAS.includes(id) ? join(this.host.appRoot, 'personas', id) : undefined;
  }

  private avatarAddress(id: string): string | null {
    const shipped = this.isUnfolded(id) ? undefined : this.shippedFolder(id);
    const [path] = [...avatarsIn(this.host.home.persona(id)), ...(shipped ? avatarsIn(shipped) : [])];
    const stamp = path && stampIfThere(path);
    return path && stamp ? `${this.host.links.offer(path)}?v=${encodeURIComponent(stamp)}` : null;
  }
}
