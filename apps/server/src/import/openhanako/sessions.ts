// Lists an OpenHanako agent's sessions, with their titles, platforms and settings.

import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { type ChatMeta, GENERATION_LIMITS, type Host, NovelMode, type NovelState, namesIn } from '@kohana/core';
import { z } from 'zod';
import type { SourceChat } from '../source.ts';
import type { Tally } from '../tally.ts';
import { rowsOf } from './database.ts';
import { listOf, readSettings, section, text } from './files.ts';

const FOLDERS = ['', 'archived', 'bridge/owner', 'bridge/guests'];
const PLATFORMS: Record<string, string> = {
  wx: 'wechat',
  weixin: 'wechat',
  fs: 'feishu',
  tg: 'telegram',
  dt: 'dingtalk',
  dd: 'dingtalk',
};

function tuned(name: keyof typeof GENERATION_LIMITS, number = z.number()) {
  return number.min(GENERATION_LIMITS[name].min).max(GENERATION_LIMITS[name].max).optional().catch(undefined);
}

const NovelProfile = z
  .object({
    mode: NovelMode,
    activeContextTokens: tuned('context', z.number().int()),
    maxOutputTokens: tuned('maxOutput', z.number().int()),
    generation: section({
      temperature: tuned('temperature'),
      topP: tuned('topP'),
      topK: tuned('topK', z.number().int()),
      minP: tuned('minP'),
      repetitionPenalty: tuned('repetitionPenalty'),
    }),
  })
  .transform(({ mode, activeContextTokens: context, maxOutputTokens: maxOutput, generation }): NovelState => {
    return { mode, tuning: { [mode]: { context, maxOutput, ...generation } } };
  });

const SessionMeta = section({
  pinnedAt: text,
  permissionMode: text,
  novelWritingProfile: NovelProfile.nullable().catch(null),
});

const BridgeSession = z.preprocess(
  (value) => (typeof value === 'string' ? { file: value } : value),
  section({ file: text, platform: text }),
);

/** The keys are paths from whichever system the folder was made on. */
function fileNameOf(path: string): string {
  return path.split(/[\\/]/).at(-1) ?? '';
}

function metaOf(value: unknown): Partial<ChatMeta> {
  const { pinnedAt, permissionMode, novelWritingProfile: novel } = SessionMeta.parse(value);
  // Leave to act unasked was given to another program, and does not carry over.
  return { pinned: Boolean(pinnedAt), approvalMode: /^read.?only$/i.test(permissionMode) ? 'read-only' : 'ask', novel };
}

const Manifests = listOf(z.object({ session_id: text, current_locator_path: text }));

/** By file name, the ids under which newer versions keep a chat's title. */
export async function readSessionIds(host: Host, root: string, tally: Tally): Promise<Map<string, string>> {
  const path = join(root, 'session-manifest.db');
  const rows = existsSync(path) ? await tally.attempt(path, () => rowsOf(host, path, 'session_manifests')) : [];
  return new Map(Manifests.parse(rows).map((row) => [fileNameOf(row.current_locator_path), row.session_id]));
}

/** An agent's session files, with what the indexes beside them say of each. */
export async function listSessions(folder: string, ids: Map<string, string>, tally: Tally): Promise<SourceChat[]> {
  const index = async (name: string) => {
    const path = join(folder, name);
    return Object.entries((await tally.attempt(path, () => readSettings(path))) ?? {});
  };
  const titles = Object.fromEntries(
    (await index('session-titles.json')).map(([key, title]) => [fileNameOf(key), text.parse(title)]),
  );
  const metas = new Map((await index('session-meta.json')).map(([key, meta]) => [fileNameOf(key), meta]));
  const platforms = new Map(
    (await index('bridge/bridge-sessions.json')).map(([key, value]) => {
      const { file, platform } = BridgeSession.parse(value);
      const mark = (platform || /^[a-z]*/i.exec(key)?.[0] || '').toLowerCase();
      return [fileNameOf(file), Object.hasOwn(PLATFORMS, mark) ? PLATFORMS[mark] : mark];
    }),
  );
  const chats: SourceChat[] = [];
  for (const place of FOLDERS) {
    const names = (await tally.attempt(join(folder, place), () => namesIn(join(folder, place)))) ?? [];
    for (const name of names.filter((name) => /^[^.].*\.jsonl$/.test(name)).sort()) {
      const meta = {
        ...metaOf(metas.get(name)),
        title: titles[ids.get(name) ?? name] ?? titles[name] ?? '',
        archived: ['archived', 'guests'].includes(basename(place)),
        platform: platforms.get(name) || (place.startsWith('bridge') ? 'bridge' : null),
      };
      chats.push({ path: join(folder, place, name), meta, titles });
    }
  }
  return chats;
}
