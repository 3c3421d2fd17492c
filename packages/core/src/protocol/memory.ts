import { z } from 'zod';

export const MemorySettings = z.looseObject({});

export const memoryCommands = {};

export const memoryEvents = {};

export const memoryCards = {};
