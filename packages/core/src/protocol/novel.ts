import { z } from 'zod';

/** A chat's `/novel` state, kept in its metadata. */
export const NovelState = z.looseObject({});
export type NovelState = z.infer<typeof NovelState>;

export const novelCommands = {};

export const novelEvents = {};

export const novelCards = {};
