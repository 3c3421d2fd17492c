// Confines a command on Linux, by building the arguments for bubblewrap.

import { existsSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { ancestorsOf, isLink, isWithin, realPathOf } from '@kohana/core';
import type { Confine, Confinement } from './confinement.ts';

/** Nothing else of the machine is mounted: no home, no other drive, and none of the sockets in /run and /tmp. */
const SYSTEM = [
  ...['/usr', '/bin', '/sbin', '/lib', '/lib32', '/lib64', '/etc', '/opt', '/nix/store', '/sys/devices/system/cpu'],
  ...['/var/cache/fontconfig', '/var/lib/texmf', '/home/linuxbrew/.linuxbrew'],
];
/** Readable by a Kohana that runs as root. */
const SYSTEM_SECRETS = ['/etc/shadow', '/etc/gshadow', '/etc/ssh', '/etc/ssl/private'];

type Mount = 'hidden' | 'readable' | 'writable';

function mountsFor({ policy, scratch, programs, repositories }: Confinement): Map<string, Mount> {
  const mounts = new Map<string, Mount>();
  const add = (mount: Mount, paths: string[]) => {
    for (const path of paths.filter(existsSync)) mounts.set(path, mount);
  };
  const isSystem = (path: string) => SYSTEM.some((folder) => isWithin(folder, path));
  add('readable', [...SYSTEM, ...programs.filter((folder) => !isSystem(folder))]);
  if (policy.network)
    add(
      'readable',
      [realPathOf('/etc/resolv.conf')].filter((path) => !isSystem(path)),
    );
  add('hidden', [...SYSTEM_SECRETS, ...[realPathOf(homedir())].filter(isSystem)]);
  const canWrite = policy.mode !== 'read-only';
  for (const { path, tier } of policy.rules.toReversed()) {
    const isShown = ancestorsOf(path).some((folder) => mounts.has(folder));
    if (tier !== 'blocked') add(tier === 'full' && canWrite ? 'writable' : 'readable', [path]);
    else if (isShown) add('hidden', [path]);
  }
  for (const git of canWrite ? [join(policy.workspace, '.git'), ...repositories] : []) {
    const controls = [join(git, 'hooks'), join(git, 'config')];
    // Only what is there can be mounted over; where one is missing, all of `.git` stands in for it.
    const isWhole = controls.every((path) => existsSync(path) && !isLink(path));
    if (realPathOf(git) === git) add('readable', isWhole ? controls : [git]);
  }
  // A folder that is itself a mount cannot be renamed, which would carry the protected path under it out of its rule.
  const mountAbove = (path: string) => mounts.get(ancestorsOf(path).find((folder) => mounts.has(folder)) ?? '');
  for (const path of [...mounts.keys()].filter((path) => mountAbove(path) === 'writable')) {
    const above = ancestorsOf(path).filter((folder) => isWithin(policy.workspace, folder) && !mounts.has(folder));
    const isGit = repositories.some((git) => isWithin(git, path));
    add('writable', isGit ? above.filter((folder) => repositories.includes(folder)) : above);
  }
  add('writable', [scratch]);
  return mounts;
}

function bubblewrapProgram(): string {
  return process.env.KOHANA_BWRAP || (existsSync('/usr/bin/bwrap') ? '/usr/bin/bwrap' : 'bwrap');
}

export const confineWithBubblewrap: Confine = async (argv, confinement) => {
  const { workspace, network } = confinement.policy;
  const mounts = [...mountsFor(confinement)].sort(([a], [b]) => a.length - b.length);
  const emptied = mounts.flatMap(([path, mount]) => (mount === 'hidden' && statSync(path).isDirectory() ? [path] : []));
  return [
    bubblewrapProgram(),
    ...['--unshare-all', ...(network ? ['--share-net'] : []), '--cap-drop', 'ALL', '--die-with-parent'],
    ...mounts.flatMap(([path, mount]) => {
      if (mount !== 'hidden') return [mount === 'writable' ? '--bind' : '--ro-bind', path, path];
      return emptied.includes(path) ? ['--tmpfs', path] : ['--ro-bind', '/dev/null', path];
    }),
    ...['--proc', '/proc', '--dev', '/dev'],
    // A write to these made-up folders must fail. If it went through, `mv notes.txt ..` would report success and lose the file.
    ...[...emptied, ...(workspace === '/' ? [] : ['/'])].flatMap((path) => ['--remount-ro', path]),
    ...['--chdir', workspace, '--', ...argv],
  ];
};
