// Joins every part's commands, events and cards into the three tables from which each client is typed.

import type { z } from 'zod';
import { bridgeCommands, bridgeEvents } from './bridges.ts';
import { chatCards, chatCommands, chatEvents } from './chat.ts';
import { deskCommands, deskEvents } from './desk.ts';
import { folderCards, folderEvents } from './folder.ts';
import { importCommands, importEvents } from './import.ts';
import { memoryCards, memoryCommands, memoryEvents } from './memory.ts';
import { modelCommands, modelEvents } from './models.ts';
import { novelCards, novelCommands } from './novel.ts';
import { officeCommands } from './office.ts';
import { personaCommands, personaEvents } from './persona.ts';
import { reminderCards, reminderCommands, reminderEvents } from './reminders.ts';
import { safetyCommands, safetyEvents } from './safety.ts';
import { settingsCommands, settingsEvents } from './settings.ts';
import { skillCommands, skillEvents } from './skills.ts';
import { visionCards, visionCommands } from './vision.ts';

export const commands = {
  ...chatCommands,
  ...settingsCommands,
  ...modelCommands,
  ...safetyCommands,
  ...deskCommands,
  ...personaCommands,
  ...memoryCommands,
  ...skillCommands,
  ...novelCommands,
  ...officeCommands,
  ...visionCommands,
  ...bridgeCommands,
  ...reminderCommands,
  ...importCommands,
};

export const events = {
  ...chatEvents,
  ...settingsEvents,
  ...modelEvents,
  ...safetyEvents,
  ...deskEvents,
  ...folderEvents,
  ...personaEvents,
  ...memoryEvents,
  ...skillEvents,
  ...bridgeEvents,
  ...reminderEvents,
  ...importEvents,
};

/** The `data` of each kind of card. */
export const cards = { ...chatCards, ...memoryCards, ...novelCards, ...visionCards, ...reminderCards, ...folderCards };

export type CommandName = keyof typeof commands;
/** As a client writes it. */
export type CommandInput<Name extends CommandName> = z.input<(typeof commands)[Name]['input']>;
/** As a handler gets it: checked, with defaults filled in. */
export type CommandArguments<Name extends CommandName> = z.output<(typeof commands)[Name]['input']>;
export type CommandOutput<Name extends CommandName> = z.output<(typeof commands)[Name]['output']>;

export type EventName = keyof typeof events;
type Fields<Payload> = Payload extends Record<string, never> ? unknown : Payload;
export type EventOf<Name extends EventName> = { type: Name } & Fields<z.output<(typeof events)[Name]['payload']>>;
export type EngineEvent = { [Name in EventName]: EventOf<Name> }[EventName];

export type CardKind = keyof typeof cards;
export type CardData<Kind extends CardKind> = z.output<(typeof cards)[Kind]>;

/** The engine as the pages, the terminal and the bridges see it, in the same process or over the wire. */
export interface EngineClient {
  handle<Name extends CommandName>(name: Name, input: CommandInput<Name>): Promise<CommandOutput<Name>>;
  subscribe(listener: (event: EngineEvent) => void): () => void;
}
