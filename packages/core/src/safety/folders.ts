// Checks a folder that the user wants to open to Kohana besides the workspace, and adds it to the settings.

import { isAbsolute } from 'node:path';
import { KohanaError } from '../base/errors.ts';
import { isFolder } from '../base/files/folders.ts';
import { isWithin, realPathOf } from '../base/files/real-path.ts';
import { expandHome, unquoted } from '../base/files/typed-path.ts';
import type { Host } from '../home/host.ts';
import type { AddedFolder } from '../protocol/index.ts';
import { privatePaths } from './policy.ts';

export function addFolder(host: Host, { path: typed, access }: AddedFolder): AddedFolder[] {
  const expanded = expandHome(unquoted(typed));
  const path = isAbsolute(expanded) ? realPathOf(expanded) : undefined;
  if (!path || !isFolder(path)) {
    throw new KohanaError('NOT_A_FOLDER', {
      zh: `找不到文件夹 ${typed}。请填写一个已有文件夹的完整路径。`,
      en: `There is no folder ${typed}. Give the full path of one that exists.`,
    });
  }
  if (privatePaths(host).some((secret) => isWithin(secret, path))) {
    throw new KohanaError('PATH_DENIED', {
      zh: `${typed} 存放着密钥或设置，不能添加。`,
      en: `${typed} holds keys or settings and cannot be added.`,
    });
  }
  const { folders } = host.settings.current.safety;
  const next = folders.some((folder) => folder.path === path)
    ? folders.map((folder) => (folder.path === path ? { ...folder, access } : folder))
    : [...folders, { path, access }];
  return host.settings.update({ safety: { folders: next } }).safety.folders;
}
