import { z } from 'zod';

export const VisionSettings = z.looseObject({});

export const visionCommands = {};

export const visionEvents = {};

export const visionCards = {};
