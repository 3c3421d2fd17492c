import { z } from 'zod';

/** The command line's model flags. */
export const ModelOverride = z.object({
  model: z.string().optional(),
  runtime: z.enum(['mlx', 'llama']).optional(),
  baseUrl: z.url().optional(),
  apiKey: z.string().optional(),
  dialect: z.enum(['minicpm', 'json', 'native']).optional(),
});
export type ModelOverride = z.infer<typeof ModelOverride>;

export const ModelSettings = z.looseObject({});

export const modelCommands = {};

export const modelEvents = {};
