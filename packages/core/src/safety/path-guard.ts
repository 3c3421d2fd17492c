// Turns a path that a model or a user typed into a real path that the policy allows, or refuses it with the reason.
// Every tool gets its paths from here.

import { readdirSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { KohanaError } from '../base/errors.ts';
import { isLink, isPresent, isWithin, realPathOf } from '../base/files/real-path.ts';
import { expandHome } from '../base/files/typed-path.ts';
import { foldName } from '../base/text/fold.ts';
import type { Access, GuardedPath, PathGuard } from '../contracts/tool.ts';
import { checkWorkspace, type Policy, permits, tierOf } from './policy.ts';

const LONGEST_PATH = 4096;

const denied = (zh: string, en: string) => new KohanaError('PATH_DENIED', { zh, en });

/** What a person or a model types for a name: spaces, width, letter case and the kind of quote or dash do not count. */
const looseName = (name: string) =>
  foldName(name)
    .replaceAll('\u200B', '')
    .replace(/[‘’ʼ′]/g, "'")
    .replace(/[“”]/g, '"')
    .replace(/\p{Pd}/gu, '-');

/** `é` in one code point or in two is the same name, which nobody can type apart. */
const sameName = (name: string) => name.normalize('NFC');

/** Puts in place of each missing name on the way the only entry that has the same `key`. */
function spelledAsOnDisk(path: string, key: (name: string) => string): string {
  if (isPresent(path) || dirname(path) === path) return path;
  const folder = spelledAsOnDisk(dirname(path), key);
  const name = basename(path);
  try {
    const wanted = key(name);
    const [only, ...others] = readdirSync(folder).filter((entry) => key(entry) === wanted);
    return join(folder, only && others.length === 0 ? only : name);
  } catch {
    return join(folder, name);
  }
}

/** The prompt gives a skill's place as `skills/NAME/…`, which is short enough for a small model to copy. */
function skillPath(policy: Policy, inWorkspace: string): string | undefined {
  const [first, name, ...rest] = relative(policy.workspace, inWorkspace).split(sep);
  if (first !== 'skills' || !name || isPresent(inWorkspace)) return undefined;
  const folder = policy.skillFolders.map((skills) => join(skills, name)).find(isPresent);
  return folder && join(folder, ...rest);
}

export function displayPath(workspace: string, path: string): string {
  return isWithin(workspace, path) ? relative(workspace, path).split(sep).join('/') || '.' : path;
}

export function refusalFor(policy: Policy, path: string, shown: string): KohanaError {
  const tier = tierOf(policy, path);
  if (tier === 'read-only')
    return denied(`${shown} 是只读的，不能改动。`, `${shown} is read-only and cannot be changed.`);
  if (tier !== 'blocked') {
    return denied(
      `${shown} 在工作区之外，不能删除或移走。`,
      `${shown} is outside the workspace, where nothing may be deleted or moved away.`,
    );
  }
  if (policy.rules.some((rule) => isWithin(rule.path, path))) {
    return denied(`${shown} 是受保护的位置，不能访问。`, `${shown} is a protected location and cannot be used.`);
  }
  return denied(
    `${shown} 在工作区之外。可以在“设置 › 安全”里添加它所在的文件夹。`,
    `${shown} is outside the workspace. Use a relative path inside it; other folders can be added in Settings > Safety.`,
  );
}

/** Moving a folder away, or into a place that is still free, would carry the protected paths under it along. */
function checkContents(policy: Policy, path: string, access: Access, shown: string): void {
  if (access === 'read') return;
  if (access === 'delete' && path === policy.workspace) {
    throw denied('不能删除或移动工作区本身。', 'The workspace itself cannot be deleted or moved.');
  }
  const inside = policy.rules.filter((rule) => rule.path !== path && isWithin(path, rule.path));
  if (access === 'delete' ? inside.some((rule) => isPresent(rule.path)) : inside.length > 0 && !isPresent(path)) {
    throw denied(
      `${shown} 里有受保护的位置，不能整个改动。`,
      `${shown} holds a protected location and cannot be changed whole.`,
    );
  }
}

export function createPathGuard(policy: Policy): PathGuard {
  const { workspace } = policy;
  return {
    workspace,
    allows: (path, access) => permits(policy, path, access),
    display(path) {
      const skills = policy.skillFolders.find((folder) => isWithin(folder, path) && !isWithin(workspace, path));
      return skills ? `skills/${displayPath(skills, path)}` : displayPath(workspace, path);
    },
    async resolve(typed: string, access: Access, { exact = false } = {}) {
      if (typed.includes('\0') || typed.length > LONGEST_PATH)
        throw denied('这不是有效的路径。', 'That is not a valid path.');
      const expanded = expandHome(typed);
      const absolute = resolve(workspace, expanded);
      const skill = access === 'read' && !isAbsolute(expanded) ? skillPath(policy, absolute) : undefined;
      if (!skill && isWithin(workspace, absolute)) checkWorkspace(workspace);
      const found = skill ?? (exact ? absolute : spelledAsOnDisk(absolute, access === 'read' ? looseName : sameName));
      // Deleting or moving a link acts on the link, not on what it points to.
      const keepsLink = access === 'delete' && isLink(found);
      const path = keepsLink ? join(realPathOf(dirname(found)), basename(found)) : realPathOf(found);
      if (!permits(policy, path, access)) throw refusalFor(policy, path, typed);
      checkContents(policy, path, access, typed);
      return path as GuardedPath;
    },
  };
}
