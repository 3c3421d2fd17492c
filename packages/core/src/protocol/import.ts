// The commands, events and report of an import from OpenHanako.

import { z } from 'zod';
import { command, event, Id, Localized, Nothing, Problem } from './define.ts';
import { FileSource } from './persona.ts';

export const ImportPart = z.enum(['personas', 'avatars', 'pins', 'memories', 'skills', 'chats', 'models', 'bridges']);
export type ImportPart = z.infer<typeof ImportPart>;

export const IMPORT_PART_NAMES: Record<ImportPart, Localized> = {
  personas: { zh: '角色', en: 'Personas' },
  avatars: { zh: '头像', en: 'Avatars' },
  pins: { zh: '置顶记忆', en: 'Pins' },
  memories: { zh: '记忆', en: 'Memories' },
  skills: { zh: '技能', en: 'Skills' },
  chats: { zh: '对话', en: 'Chats' },
  models: { zh: '模型服务', en: 'Model endpoints' },
  bridges: { zh: '微信、飞书的登录信息', en: 'WeChat and Feishu logins' },
};

export const ImportReport = z.object({
  kind: z.enum(['folder', 'card']),
  source: z.string(),
  personas: z.array(z.object({ id: Id, name: z.string() })),
  /** Only the parts that the source has. `known` ones came in earlier, or were here already. */
  counts: z.array(z.object({ part: ImportPart, added: z.number(), known: z.number() })),
  /** Whether anything comes in, settings included. */
  hasNews: z.boolean(),
  /** A card's memories, which come in only with `cardMemories`. */
  offeredMemories: z.number(),
  notes: z.array(Localized),
  /** What could not come in, by its path within the source. */
  problems: z.array(z.object({ file: z.string(), problem: Problem })),
});
export type ImportReport = z.infer<typeof ImportReport>;

export const RetiredFeature = z.enum([
  'computerUse',
  'telegram',
  'qq',
  'dingtalk',
  'channels',
  'multiAgent',
  'imageGeneration',
  'videoGeneration',
  'autoUpdate',
]);
export type RetiredFeature = z.infer<typeof RetiredFeature>;

export const RetiredSetting = z.object({
  /** `other` is the rest of a settings file. */
  feature: z.enum([...RetiredFeature.options, 'other']),
  file: z.string(),
  /** Dotted; empty for the rest of the file. */
  key: z.string(),
  value: z.unknown(),
});
export type RetiredSetting = z.infer<typeof RetiredSetting>;

const ImportWish = z.object({
  /** OpenHanako's data folder, a zip of it, or a character card. Left out, it is what `import.find` finds. */
  source: FileSource.optional(),
  cardMemories: z.boolean().default(false),
});

export const importCommands = {
  'import.find': command(
    "OpenHanako's data folder on this computer.",
    Nothing,
    z.object({ path: z.string().nullable() }),
  ),
  'import.preview': command('What `import.run` would bring in. Nothing changes.', ImportWish, ImportReport),
  'import.run': command(
    'Bring in what is not here yet. The source is only read; a bad file is reported, and the rest comes in.',
    ImportWish,
    ImportReport,
  ),
  'retired.get': command(
    'The imported settings of features that Kohana does not have, with secrets masked.',
    z.object({ feature: RetiredSetting.shape.feature.optional() }),
    z.object({ settings: z.array(RetiredSetting) }),
  ),
  'retired.update': command('Always fails with FEATURE_UNAVAILABLE (HTTP 410).', z.looseObject({}), Nothing),
};

export const importEvents = {
  'import.progress': event(
    'Chats read so far, in a preview or a run.',
    z.object({ done: z.number(), total: z.number() }),
  ),
};
