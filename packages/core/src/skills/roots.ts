import { join } from 'node:path';
import type { Host } from '../host.ts';

/** Where a persona's skills are looked for: its own, those for every persona, the shipped. The first of a name wins. */
export function skillRoots(host: Host, personaId: string): [own: string, shared: string, shipped: string] {
  return [join(host.home.persona(personaId), 'skills'), join(host.home.root, 'skills'), join(host.appRoot, 'skills')];
}
