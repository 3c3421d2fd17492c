// The settings, commands and cards for reading pictures.

import { z } from 'zod';
import { command, Id, Nothing } from './define.ts';

/** A Kimi key works at one of these only. */
export const KIMI_ADDRESSES = { china: 'https://api.moonshot.cn/v1', global: 'https://api.moonshot.ai/v1' } as const;
export const DEFAULT_VISION_MODEL = 'kimi-k2.6';

export const VisionSettings = z.looseObject({
  baseUrl: z.string().default(KIMI_ADDRESSES.china),
  model: z.string().default(DEFAULT_VISION_MODEL),
  /** The address that the user agreed to send pictures to. Any other asks again. */
  agreedTo: z.string().nullable().default(null),
});

export const VisionState = z.object({
  baseUrl: z.string(),
  model: z.string(),
  hasKey: z.boolean(),
  isSetUp: z.boolean(),
  isAgreed: z.boolean(),
  /** The `KOHANA_VISION_*` variables are set, and stand in for the settings. */
  fromEnvironment: z.boolean(),
});
export type VisionState = z.infer<typeof VisionState>;

export const visionCommands = {
  'vision.state': command('Where pictures would go, and whether the user has agreed.', Nothing, VisionState),
  'vision.configure': command(
    'Choose the vision model. A key belongs to its address; leave it out to keep it, or send an empty one to remove it.',
    z.object({
      baseUrl: z.string().trim().max(2000),
      model: z.string().trim().min(1).max(200),
      apiKey: z.string().trim().max(2000).optional(),
    }),
    VisionState,
  ),
  'vision.agree': command(
    'Agree that pictures go to this address, which must be the one in use, or take the agreement back.',
    z.object({ baseUrl: z.string(), agreed: z.boolean().default(true) }),
    VisionState,
  ),
  'vision.models': command(
    'Check the connection and list the models that the key can use. No picture is sent.',
    Nothing,
    z.object({ models: z.array(z.string()) }),
  ),
  'vision.correct': command(
    "Correct a picture's transcript. The model sees the correction from the next message on.",
    z.object({ chatId: Id, turnId: Id, cardId: Id, text: z.string().trim().min(1).max(50_000) }),
    Nothing,
  ),
};

export const visionCards = {
  transcript: z.object({
    /** The SHA-256 of the picture. */
    imageId: z.string(),
    name: z.string(),
    text: z.string(),
    model: z.string(),
    isMaths: z.boolean(),
    corrected: z.boolean(),
  }),
  /** A picture was held back: no vision model is set up, or the user has not agreed to `baseUrl` yet. */
  pictureHeld: z.object({ needs: z.enum(['setup', 'agreement']), baseUrl: z.string(), model: z.string() }),
};

const kimiVersion = (name: string) => Number(/^kimi-k(\d+(?:\.\d+)?)/i.exec(name)?.[1]);

/** For a Kimi model that its server no longer offers: the next version that it does, under its plainest name. */
export async function successorOf(model: string, listModels: () => Promise<string[]>): Promise<string | undefined> {
  const offered = kimiVersion(model) ? await listModels().catch(() => [model]) : [model];
  if (offered.includes(model)) return undefined;
  const later = offered.filter((name) => kimiVersion(name) > kimiVersion(model));
  return later.sort((a, b) => kimiVersion(a) - kimiVersion(b) || a.length - b.length)[0];
}

export function retiredNotice(model: string, successor: string) {
  return {
    zh: `服务商已不再提供 ${model}，现在改用它的后继 ${successor}。两者的价格可能不同。`,
    en: `The provider no longer offers ${model}, so its successor ${successor} is used now. Its price may differ.`,
  };
}
