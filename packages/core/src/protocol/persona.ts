// The commands and events of personas and their backups.

import { z } from 'zod';
import { command, event, Id, Localized, Nothing, Problem } from './define.ts';

export const PERSONA_LIMITS = {
  name: 60,
  about: 300,
  short: 2000,
  personality: 100_000,
  avatarBytes: 10 * 1024 * 1024,
};

/** A file or folder on this machine, or a file that the page uploaded as an attachment. */
export const FileSource = z.union([
  z.object({ path: z.string().min(1) }),
  z.object({ attachment: z.object({ id: z.string().regex(/^[0-9a-f]{64}$/), name: z.string().min(1).max(255) }) }),
]);
export type FileSource = z.infer<typeof FileSource>;

export const PersonaSummary = z.object({
  id: Id,
  name: z.string(),
  /** One line, for a list. */
  about: Localized,
  /** An image's address, relative to the engine's. With none, draw the name's first letter. */
  avatar: z.string().nullable(),
  shipped: z.boolean(),
  /** Null for a shipped persona that has not been used yet. */
  folder: z.string().nullable(),
  /** Why its files could not be read. */
  problem: Problem.optional(),
});
export type PersonaSummary = z.infer<typeof PersonaSummary>;

export const PersonaText = z.object({
  name: z.string().trim().min(1).max(PERSONA_LIMITS.name),
  about: z.string().trim().max(PERSONA_LIMITS.about),
  personality: z.string().trim().max(PERSONA_LIMITS.personality),
  /** What a small model gets. Where it is empty, the start of `personality` stands in. */
  short: z.string().trim().max(PERSONA_LIMITS.short),
});
export type PersonaText = z.infer<typeof PersonaText>;

export const PersonaDetail = z.object({
  persona: PersonaSummary,
  text: PersonaText,
  /** Its part of a small model's prompt, and whether some of the text did not fit there. */
  smallPrompt: z.object({ text: z.string(), cut: z.boolean() }),
  /** The short form is the shipped one, which lapses when the personality is rewritten. */
  shortIsShipped: z.boolean(),
});
export type PersonaDetail = z.infer<typeof PersonaDetail>;

export const BackupPreview = z.object({
  id: Id,
  name: z.string(),
  /** Null for a plain folder or a zip of one, which has no manifest and so no checksums. */
  createdAt: z.number().nullable(),
  chats: z.number(),
  memories: z.number(),
  pins: z.number(),
  skills: z.number(),
  bytes: z.number(),
  /** A persona with this id has files here already. */
  exists: z.boolean(),
});
export type BackupPreview = z.infer<typeof BackupPreview>;

export const BackupReport = z.object({
  path: z.string(),
  /** Where a page can download it. */
  url: z.string(),
  files: z.number(),
  bytes: z.number(),
  /** Links, key files, and attachments that hold a key. */
  leftOut: z.array(z.string()),
  /** Files in which a key was replaced by `[secret]`. */
  masked: z.array(z.string()),
});
export type BackupReport = z.infer<typeof BackupReport>;

const ofPersona = z.object({ personaId: Id });

export const personaCommands = {
  'persona.list': command(
    'Every persona, the shipped ones first. The setting `personaId` chooses the one for new chats.',
    Nothing,
    z.object({ personas: z.array(PersonaSummary) }),
  ),
  'persona.get': command("A persona's text, in the app's language.", ofPersona, PersonaDetail),
  'persona.create': command(
    'Make a persona.',
    PersonaText.partial().required({ name: true }).extend({ avatar: FileSource.optional() }),
    PersonaSummary,
  ),
  'persona.update': command(
    'Change what is given. A null avatar removes it.',
    PersonaText.partial().extend({ personaId: Id, avatar: FileSource.nullable().optional() }),
    PersonaDetail,
  ),
  'persona.reset': command(
    "Put a shipped persona's text and avatar back. Its chats, memory and skills stay.",
    ofPersona,
    PersonaDetail,
  ),
  'persona.delete': command("Move a persona's whole folder to the trash.", ofPersona, z.object({ keptAt: z.string() })),
  'persona.purge': command(
    'Delete a folder that `persona.trash` lists for good, with the attachments that only its chats have.',
    z.object({ path: z.string() }),
    Nothing,
  ),
  'persona.trash': command(
    'The folders of deleted and replaced personas, the latest first. `persona.restore` takes their paths.',
    Nothing,
    z.object({ kept: z.array(z.object({ path: z.string(), name: z.string(), at: z.number() })) }),
  ),
  'persona.backup': command(
    'Write a persona as one zip, at `path` or else in the cache. Only an earlier backup is ever overwritten.',
    ofPersona.extend({ path: z.string().min(1).optional() }),
    BackupReport,
  ),
  'persona.preview': command(
    'Check a backup, a zipped folder or a folder, and say what it holds. Nothing changes.',
    z.object({ source: FileSource }),
    BackupPreview,
  ),
  'persona.restore': command(
    'Restore all or nothing. A persona with the same id goes to the trash, or with `asCopy` stays beside it.',
    z.object({ source: FileSource, asCopy: z.boolean().default(false) }),
    z.object({ persona: PersonaSummary, keptAt: z.string().optional() }),
  ),
};

export const personaEvents = {
  'persona.changed': event('A persona was made, changed, restored or deleted: list them again.', ofPersona),
};
