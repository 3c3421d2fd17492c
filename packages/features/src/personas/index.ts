// The personas feature: the commands that make, edit, back up and restore personas, and their part of the system
// prompt.

import { basename } from 'node:path';
import {
  type ComponentStatus,
  type Feature,
  type FileSource,
  finishSwaps,
  type Host,
  KohanaError,
  listTrash,
  type PersonaDetail,
  purge,
  requirePersona,
} from '@kohana/core';
import { pathOfSource } from '@kohana/documents/archive';
import { readAvatar } from './avatar.ts';
import { backUp } from './backup.ts';
import { readCharacter } from './character.ts';
import { personaPrompt, userPrompt } from './prompt.ts';
import { type MemoryCounts, previewBackup, restoreBackup } from './restore.ts';
import { PersonaStore } from './store.ts';

export type Personas = Feature &
  Pick<PersonaStore, 'exists' | 'isEdited' | 'freeId' | 'create' | 'update' | 'shippedText' | 'character'>;

/** For housekeeping that a read-only or full disk may refuse: personas work without it, and it is tried again. */
function ifPossible(work: () => unknown): void {
  try {
    work();
  } catch {}
}

function nameIn(folder: string, host: Host): string {
  try {
    return readCharacter(folder, host.language).name;
  } catch {
    return basename(folder);
  }
}

export function createPersonas(host: Host, { memory }: { memory: MemoryCounts }): Personas {
  const store = new PersonaStore(host);
  ifPossible(() => finishSwaps(host.home, 'personas', host.home.personas));

  const list = () => {
    ifPossible(() => store.adoptFolders());
    return store.ids().map((id) => store.summary(id));
  };
  const avatarFrom = (source: FileSource | null | undefined) => source && readAvatar(pathOfSource(host, source));
  const detail = (id: string): PersonaDetail => {
    requirePersona(host, id);
    const { replies: _, ...text } = store.read(id, host.language);
    const persona = store.summary(id);
    const smallPrompt = personaPrompt(text, host.language, 'small');
    return { persona, text, smallPrompt, shortIsShipped: text.short === store.shippedText(id, host.language)?.short };
  };

  return {
    exists: (id) => store.exists(id),
    isEdited: (id) => store.isEdited(id),
    freeId: (wish) => store.freeId(wish),
    create: (persona) => store.create(persona),
    update: (id, changes) => store.update(id, changes),
    shippedText: (id, language) => store.shippedText(id, language),
    character: (id, language) => store.character(id, language),

    commands: {
      'persona.list': () => ({ personas: list() }),
      'persona.get': ({ personaId }) => detail(personaId),
      'persona.create': ({ avatar, ...text }) => store.create({ ...text, avatar: avatarFrom(avatar) }),
      'persona.update': ({ personaId, avatar, ...text }) => {
        store.update(personaId, { ...text, avatar: avatarFrom(avatar) });
        return detail(personaId);
      },
      'persona.reset': ({ personaId }) => {
        store.reset(personaId);
        return detail(personaId);
      },
      'persona.delete': ({ personaId }) => ({ keptAt: store.delete(personaId) }),
      'persona.trash': () => ({
        kept: listTrash(host.home, 'personas').map((kept) => ({ ...kept, name: nameIn(kept.path, host) })),
      }),
      'persona.purge': async ({ path }) => {
        if (!listTrash(host.home, 'personas').some((kept) => kept.path === path))
          throw new KohanaError('NOT_FOUND', { zh: '回收站里没有这个角色。', en: 'That persona is not in the trash.' });
        await purge(host, [path]);
        host.emit({ type: 'persona.changed', personaId: basename(path) });
        return {};
      },
      'persona.backup': ({ personaId, path }) => {
        requirePersona(host, personaId);
        store.makeWhole(personaId);
        return backUp(host, personaId, store.summary(personaId).name, path && pathOfSource(host, { path }));
      },
      'persona.preview': ({ source }) => previewBackup(host, store, memory, pathOfSource(host, source)),
      'persona.restore': ({ source, asCopy }) => restoreBackup(host, store, memory, pathOfSource(host, source), asCopy),
    },

    promptSections(personaId, language, model) {
      const size = model.profile === 'cloud' ? 'cloud' : 'small';
      const persona = personaPrompt(store.character(personaId, language), language, size).text;
      return [
        { label: { zh: '角色', en: 'Persona' }, text: host.secrets.mask(persona) },
        { label: { zh: '你的名字', en: 'Your name' }, text: userPrompt(host.settings.current.userName, language) },
      ].filter(({ text }) => text);
    },

    checkSettings({ personaId }) {
      if (typeof personaId === 'string') requirePersona(host, personaId);
    },

    afterTurn: (turn) => ifPossible(() => store.unfold(turn.chat.personaId)),

    status(): ComponentStatus[] {
      const personas = list();
      const problem = personas.find((persona) => persona.problem)?.problem;
      const { name } = store.summary(host.settings.current.personaId);
      const detail = { zh: `${name}（共 ${personas.length} 个）`, en: `${name} (${personas.length} in all)` };
      const state = problem ? 'warning' : 'ok';
      return [{ id: 'personas', name: { zh: '角色', en: 'Personas' }, state, detail: problem?.message ?? detail }];
    },
  };
}
