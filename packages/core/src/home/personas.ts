// Which personas exist, and where the skills of each are kept. Chats, safety and several features need to know.

import { join } from 'node:path';
import { KohanaError } from '../base/errors.ts';
import { isFolder } from '../base/files/folders.ts';
import type { Host } from './host.ts';

export const SHIPPED_PERSONAS = ['hanako', 'butter', 'ming'];

/** For commands that would otherwise make a folder for a persona that does not exist. */
export function requirePersona(host: Host, id: string): void {
  if (SHIPPED_PERSONAS.includes(id) || isFolder(host.home.persona(id))) return;
  throw new KohanaError('NOT_FOUND', { zh: `没有叫 ${id} 的角色。`, en: `There is no persona called ${id}.` });
}

/** Where a persona's skills are looked for: its own, those for every persona, the shipped. The first of a name wins. */
export function skillRoots(host: Host, personaId: string): [own: string, shared: string, shipped: string] {
  return [join(host.home.persona(personaId), 'skills'), join(host.home.root, 'skills'), join(host.appRoot, 'skills')];
}
