// The protocol between the engine and its clients. It needs nothing but zod, so the pages can import it.

export * from './bridges.ts';
export * from './chat.ts';
export * from './define.ts';
export * from './desk.ts';
export * from './entries.ts';
export * from './folder.ts';
export * from './import.ts';
export * from './memory.ts';
export * from './models.ts';
export * from './novel.ts';
export * from './persona.ts';
export * from './reminders.ts';
export * from './safety.ts';
export * from './settings.ts';
export * from './shell.ts';
export * from './skills.ts';
export * from './tables.ts';
export * from './view.ts';
export * from './vision.ts';
export * from './wire.ts';
