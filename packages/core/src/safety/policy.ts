// Decides which paths a chat may read, change or delete: its workspace and the added folders, less what is always
// private.

import { statSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { KohanaError } from '../base/errors.ts';
import { isWithin, realPathOf } from '../base/files/real-path.ts';
import { expandHome } from '../base/files/typed-path.ts';
import type { Access, Effect } from '../contracts/tool.ts';
import type { Chat } from '../home/chats/chat.ts';
import type { Host } from '../home/host.ts';
import { skillRoots } from '../home/personas.ts';
import type { ApprovalMode } from '../protocol/index.ts';

/** `read-write` may change and add files, and only `full` may delete them. */
type Tier = 'blocked' | 'read-only' | 'read-write' | 'full';

interface Rule {
  path: string;
  tier: Tier;
}

/** All that one chat may reach. PathGuard, the sandbox and the checkpoints read this same value. */
export interface Policy {
  workspace: string;
  mode: ApprovalMode;
  network: boolean;
  /** Real paths, the most specific first. The first that holds a path decides; a path in none is blocked. */
  rules: Rule[];
  /** Where `skills/NAME` is looked for, in order. */
  skillFolders: string[];
  ignoresCase: boolean;
}

/** Under the user's home: credentials, private stores, and files that the system runs at login. */
const PRIVATE_PATHS = [
  ...['.ssh', '.gnupg', '.aws', '.azure', '.kube', '.docker', '.password-store', '.pki', '.kohana', '.hanako'],
  ...['.netrc', '.npmrc', '.pypirc', '.pgpass', '.git-credentials', '.gitconfig', '.cargo/credentials.toml'],
  ...['.config', '.local/share/keyrings', '.cache/huggingface/token', '.mozilla', '.thunderbird'],
  ...['.profile', '.bashrc', '.bash_profile', '.bash_login', '.zshrc', '.zshenv', '.zprofile', '.zlogin'],
  ...['.bash_history', '.zsh_history', '.zsh_sessions'],
  ...['Keychains', 'Cookies', 'Mail', 'Messages', 'Safari', 'LaunchAgents'].map((name) => `Library/${name}`),
  ...['Google', 'Firefox', 'Microsoft Edge', 'Kohana'].map((name) => `Library/Application Support/${name}`),
  'AppData/Roaming',
];

/** What git would run or obey. `.git` itself is here so that another folder cannot be put in its place. */
const GIT_CONTROL = /[\\/]\.git(?:$|[\\/](?:config$|hooks(?:$|[\\/])))/i;

const ACCESS: Record<Tier, Access[]> = {
  blocked: [],
  'read-only': ['read'],
  'read-write': ['read', 'write'],
  full: ['read', 'write', 'delete'],
};

function realRoot(path: string): string {
  const absolute = resolve(expandHome(path));
  try {
    return realPathOf(absolute);
  } catch {
    return absolute;
  }
}

/** What stays blocked whatever workspace or folder the user picks. */
export function privatePaths(host: Host): string[] {
  return [host.home.root, ...PRIVATE_PATHS.map((name) => join(homedir(), name))].map(realRoot);
}

export function policyFor(host: Host, chat: Pick<Chat, 'personaId' | 'meta'>): Policy {
  const { home, appRoot } = host;
  const { folders, network } = host.settings.current.safety;
  const rulesOf = (tier: Tier, ...paths: string[]) => paths.map((path) => ({ path: realRoot(path), tier }));
  const workspace = realRoot(chat.meta.workspace);
  const persona = home.persona(chat.personaId);
  const skillFolders = skillRoots(host, chat.personaId).map(realRoot);
  const blocked = privatePaths(host);
  const granted = [
    ...rulesOf('full', workspace),
    ...folders.flatMap(({ path, access }) => rulesOf(access, path)),
  ].filter(({ path, tier }) => {
    if (tier === 'read-write' && isWithin(workspace, path)) return false;
    return !blocked.some((secret) => isWithin(secret, path));
  });
  // An agent that could rewrite Kohana could lift every other rule.
  const holdsApp = granted.some(({ path }) => path !== realRoot(appRoot) && isWithin(path, realRoot(appRoot)));
  const rules = [
    ...blocked.map((path): Rule => ({ path, tier: 'blocked' })),
    ...rulesOf('blocked', home.chats(chat.personaId), join(persona, 'memory.jsonl')),
    ...rulesOf('read-only', persona, home.attachments, ...skillFolders),
    ...granted,
    ...(holdsApp ? rulesOf('read-only', appRoot) : []),
  ];
  return {
    workspace,
    mode: chat.meta.approvalMode,
    network: network && chat.meta.approvalMode !== 'read-only',
    rules: rules
      .filter(({ path }, index) => rules.findIndex((other) => other.path === path) === index)
      .sort((a, b) => b.path.length - a.path.length),
    skillFolders,
    ignoresCase: process.platform !== 'linux',
  };
}

const fold = (path: string) => path.normalize('NFC').toLowerCase();

export function tierOf({ rules, ignoresCase }: Policy, path: string): Tier {
  // A name that does not exist yet has no case on disk to be corrected to, so a restriction holds for every spelling.
  const folded = ignoresCase ? fold(path) : undefined;
  const rule = rules.find(
    (rule) => isWithin(rule.path, path) || (folded && rule.tier === 'blocked' && isWithin(fold(rule.path), folded)),
  );
  if (!rule || rule.tier === 'blocked') return 'blocked';
  return GIT_CONTROL.test(path) ? 'read-only' : rule.tier;
}

export function permits(policy: Policy, path: string, access: Access): boolean {
  return ACCESS[tierOf(policy, path)].includes(access);
}

/** Whether `policy` lets a command do less than `earlier` did. */
export function isNarrower(policy: Policy, earlier: Policy): boolean {
  return (
    policy.workspace !== earlier.workspace ||
    (earlier.network && !policy.network) ||
    (policy.mode === 'read-only' && earlier.mode !== 'read-only') ||
    earlier.rules.some(({ path, tier }) => tier !== 'blocked' && tierOf(policy, path) === 'blocked')
  );
}

export function decide(policy: Policy, effect: Effect, isSandboxed: boolean): 'allow' | 'ask' | 'deny' {
  // In read-only mode the sandbox lets a command write nothing, so there is nothing to ask about.
  if (effect.kind === 'command') return !isSandboxed || policy.mode === 'ask' ? 'ask' : 'allow';
  if (!permits(policy, effect.path, effect.kind)) return 'deny';
  if (effect.kind === 'read') return 'allow';
  if (policy.mode === 'read-only') return 'deny';
  return policy.mode === 'auto' && tierOf(policy, effect.path) === 'full' ? 'allow' : 'ask';
}

/** A workspace that is gone may be an unplugged drive, so it is never made again in passing. */
export function checkWorkspace(workspace: string): void {
  if (statSync(workspace, { throwIfNoEntry: false })?.isDirectory()) return;
  throw new KohanaError('WORKSPACE_MISSING', {
    zh: `找不到工作区 ${workspace}，它可能被移走或删除了。请把它放回原处，或另选一个文件夹。`,
    en: `The workspace ${workspace} is gone; it may have been moved or deleted. Put it back, or choose another folder.`,
  });
}
