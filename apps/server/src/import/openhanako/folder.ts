// Reads OpenHanako's data folder: its preferences, each agent, the shared skills and the providers.

import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { type Host, isFolder, isRecord } from '@kohana/core';
import { z } from 'zod';
import { retiredFeatureOf, sortSettings } from '../retired.ts';
import type { Source, SourcePersona } from '../source.ts';
import type { Tally } from '../tally.ts';
import { factsInMarkdown, linesOf, readFacts } from './facts.ts';
import { firstThere, foldersIn, listOf, readSettings, readText, section, text } from './files.ts';
import { ModelChoice, readProviders } from './providers.ts';
import { listSessions, readSessionIds } from './sessions.ts';

const AVATARS = ['png', 'jpg', 'jpeg', 'webp'].map((extension) => `avatars/agent.${extension}`);
const TOMBSTONES = ['.deleted-agent.json', '.deleted', '.tombstone'];

const Preferences = section({ primaryAgent: text, userName: text });
const Logins = section({ feishu: section({ appId: text, appSecret: text }), wechat: section({ botToken: text }) });
const Config = section({
  agent: section({ name: text, yuan: text }),
  user: section({ name: text }),
  api: section({ provider: text }),
  models: section({ chat: ModelChoice }),
  skills: section({ enabled: z.array(text).optional().catch(undefined) }),
});
const PinnedItems = section({ items: listOf(z.object({ content: z.string() })) });

export function isDataFolder(folder: string): boolean {
  return isFolder(join(folder, 'agents'));
}

function skillsIn(folder: string): string[] {
  return foldersIn(folder).filter((skill) => existsSync(join(skill, 'SKILL.md')));
}

/** The logins that Kohana can use go to its secrets, and are not kept a second time. */
function withoutLogins(settings: Record<string, unknown>): Record<string, unknown> {
  if (!isRecord(settings.bridge)) return settings;
  const { wechat: _wechat, feishu: _feishu, ...bridge } = settings.bridge;
  return { ...settings, bridge };
}

async function readPins(folder: string): Promise<string[]> {
  if (existsSync(join(folder, 'pinned.md'))) return linesOf(await readText(join(folder, 'pinned.md')));
  return PinnedItems.parse(await readSettings(join(folder, 'pinned-memory.json'))).items.map(({ content }) => content);
}

async function readAgent(
  host: Host,
  folder: string,
  config: z.infer<typeof Config>,
  sessionIds: Map<string, string>,
  tally: Tally,
): Promise<SourcePersona> {
  const id = basename(folder);
  const prose = async (...names: string[]) => {
    const path = firstThere(folder, names);
    return (path && (await tally.attempt(path, () => readText(path)))) || '';
  };
  const { enabled } = config.skills;
  const learned = (await tally.attempt(folder, () => skillsIn(join(folder, 'learned-skills')))) ?? [];
  return {
    key: `agent ${id}`,
    id,
    name: config.agent.name,
    file: folder,
    yuan: config.agent.yuan,
    about: (await prose('description.md')).replace(/^\s*<!--.*$/gm, ''),
    identity: await prose('identity.md'),
    personality: await prose('AGENTS.md', 'ishiki.md'),
    avatar: firstThere(folder, AVATARS),
    pins: (await tally.attempt(join(folder, 'pinned.md'), () => readPins(folder))) ?? [],
    facts: await readFacts(host, join(folder, 'memory'), tally),
    skills: learned.map((skill) => ({ folder: skill, enabled: enabled?.includes(basename(skill)) ?? true })),
    chats: await listSessions(join(folder, 'sessions'), sessionIds, tally),
  };
}

/** Each persona gets the shared skills that it had on. Those that none had on go to the first, switched off. */
function shareSkills(shared: string[], agents: { persona: SourcePersona; enabled: string[] }[]): void {
  for (const folder of shared) {
    const users = agents.filter(({ enabled }) => enabled.includes(basename(folder)));
    // A guide to a feature that Kohana does not have would only mislead the model.
    const enabled = users.length > 0 && !retiredFeatureOf(basename(folder));
    for (const { persona } of users.length > 0 ? users : agents.slice(0, 1)) persona.skills.push({ folder, enabled });
  }
}

/** OpenHanako's data folder, of either generation. */
export async function readDataFolder(host: Host, root: string, tally: Tally): Promise<Source> {
  const source: Source = { kind: 'folder', root, personas: [], endpoints: [], retired: [] };
  async function keptSettings(path: string) {
    const settings = (await tally.attempt(path, () => readSettings(path))) ?? {};
    const { feishu, wechat } = Logins.parse(settings.bridge);
    if (feishu.appId && feishu.appSecret) source.feishu ??= feishu;
    if (wechat.botToken) source.wechat ??= { token: wechat.botToken };
    source.retired.push(...sortSettings(tally.nameOf(path), withoutLogins(settings)));
    return settings;
  }

  const preferences = Preferences.parse(await keptSettings(join(root, 'user', 'preferences.json')));
  source.userName = preferences.userName;
  const profile = join(root, 'user', 'user.md');
  const aboutUser = (await tally.attempt(profile, () => factsInMarkdown(profile))) ?? [];
  const rank = (folder: string) => (basename(folder) === (preferences.primaryAgent || 'hanako') ? 0 : 1);
  const folders = foldersIn(join(root, 'agents')).sort((a, b) => rank(a) - rank(b));
  const sessionIds = await readSessionIds(host, root, tally);
  const agents = [];
  let jobCount = 0;
  for (const folder of folders.filter(
    (folder) => firstThere(folder, ['config.yaml', 'sessions']) && !firstThere(folder, TOMBSTONES),
  )) {
    const config = Config.parse(await keptSettings(join(folder, 'config.yaml')));
    const { jobs } = await keptSettings(join(folder, 'desk', 'cron-jobs.json'));
    const persona = await readAgent(host, folder, config, sessionIds, tally);
    persona.facts = [...aboutUser, ...persona.facts];
    source.userName ||= config.user.name;
    jobCount += Array.isArray(jobs) ? jobs.length : 0;
    const model = { ...config.models.chat, provider: config.models.chat.provider || config.api.provider };
    agents.push({ persona, model, enabled: config.skills.enabled ?? [] });
  }
  shareSkills((await tally.attempt(join(root, 'skills'), () => skillsIn(join(root, 'skills')))) ?? [], agents);
  if (jobCount > 0) {
    tally.notes.push({
      zh: `${jobCount} 个定时任务不会在 Kohana 里运行。需要提醒的话，直接说「每周一 9 点提醒我……」。`,
      en: `Scheduled tasks (${jobCount}) do not run in Kohana. For a reminder, say “remind me every Monday at 9 to…”.`,
    });
  }
  const { endpoints, unused } = await readProviders(
    root,
    agents.map(({ model }) => model),
    tally,
  );
  return {
    ...source,
    personas: agents.map(({ persona }) => persona),
    endpoints,
    retired: [...source.retired, ...unused],
  };
}
