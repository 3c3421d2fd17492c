// All the settings with their defaults and limits, and the commands that change them.

import { z } from 'zod';
import { BridgeSettings } from './bridges.ts';
import { command, event, Id, Localized, Nothing, Problem } from './define.ts';
import { MemorySettings } from './memory.ts';
import { ModelSettings } from './models.ts';
import { SafetySettings } from './safety.ts';
import { VisionSettings } from './vision.ts';

export const MAX_LOCAL_CONTEXT = 32_768;

export const GENERATION_LIMITS = {
  context: { min: 4096, max: 1_048_576, initial: 16_384 },
  maxOutput: { min: 64, max: 32_768, initial: 1024 },
  temperature: { min: 0, max: 2, initial: 0.2 },
  topP: { min: 0.01, max: 1, initial: 0.9 },
  topK: { min: 0, max: 200, initial: 40 },
  minP: { min: 0, max: 1, initial: 0.05 },
  repetitionPenalty: { min: 1, max: 2, initial: 1.05 },
} as const;

function ranged(base: z.ZodNumber, name: keyof typeof GENERATION_LIMITS) {
  const { min, max, initial } = GENERATION_LIMITS[name];
  return base.min(min).max(max).default(initial);
}

export const GenerationSettings = z.looseObject({
  context: ranged(z.number().int(), 'context'),
  maxOutput: ranged(z.number().int(), 'maxOutput'),
  temperature: ranged(z.number(), 'temperature'),
  topP: ranged(z.number(), 'topP'),
  topK: ranged(z.number().int(), 'topK'),
  minP: ranged(z.number(), 'minP'),
  repetitionPenalty: ranged(z.number(), 'repetitionPenalty'),
});

/** How a message is handled: by one reading and its steps, or by the model's own tool calls. */
export const Way = z.enum(['reader', 'loop']);
export type Way = z.infer<typeof Way>;

/** Every object here is loose, so that saving keeps the keys that this version does not know. */
export const Settings = z.looseObject({
  language: z.enum(['system', 'zh', 'en']).default('system'),
  /** What `system` came to in the page that was last opened. The engine follows it, so that all is in one language. */
  pageLanguage: z.enum(['zh', 'en']).optional(),
  userName: z.string().max(60).default(''),
  /** The persona and workspace of a new chat. A null workspace is `~/Kohana`. */
  personaId: Id.default('hanako'),
  workspace: z.string().nullable().default(null),
  firstRunDone: z.boolean().default(false),
  reflexes: z.boolean().default(true),
  appearance: z
    .looseObject({
      theme: z.enum(['system', 'light', 'dark']).default('system'),
      textSize: z.enum(['small', 'medium', 'large']).default('medium'),
    })
    .prefault({}),
  generation: GenerationSettings.prefault({}),
  model: ModelSettings.prefault({}),
  /** By a model's name, the way that it takes in place of its profile's. */
  ways: z.record(z.string(), Way).default({}),
  safety: SafetySettings.prefault({}),
  memory: MemorySettings.prefault({}),
  vision: VisionSettings.prefault({}),
  bridges: BridgeSettings.prefault({}),
});
export type Settings = z.infer<typeof Settings>;

export const ComponentStatus = z.object({
  id: z.string(),
  name: Localized,
  state: z.enum(['ok', 'off', 'warning', 'error']),
  detail: Localized,
});
export type ComponentStatus = z.infer<typeof ComponentStatus>;

export const settingsCommands = {
  'settings.get': command(
    'The settings, with the workspace that a new chat would get. `problem` says why the file could not be loaded.',
    Nothing,
    z.object({ settings: Settings, workspace: z.string(), problem: Problem.optional() }),
  ),
  'settings.update': command(
    'Merge a patch into the settings. Arrays are replaced whole.',
    z.object({ patch: z.record(z.string(), z.unknown()) }),
    z.object({ settings: Settings }),
  ),
  'engine.status': command(
    "Each component's state.",
    Nothing,
    z.object({ version: z.string(), home: z.string(), components: z.array(ComponentStatus) }),
  ),
};

export const settingsEvents = {
  'settings.changed': event('The settings were saved.', z.object({ settings: Settings })),
};
