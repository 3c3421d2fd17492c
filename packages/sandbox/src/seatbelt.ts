// Confines a command on macOS, by turning the policy into a Seatbelt profile through sandbox-runtime.

import { homedir, tmpdir } from 'node:os';
import { join } from 'node:path';
import { isWithin, realPathOf } from '@kohana/core';
import type { Confine } from './confinement.ts';

/** The system can be read; these hold what is the user's. */
const USER_DATA = ['/Users', '/Volumes', '/private/tmp'];
const DEVICES = ['/dev/null', '/dev/zero', '/dev/stdout', '/dev/stderr', '/dev/fd', '/dev/dtracehelper'];

/** The library reads `[`, `]` and `*` in a path as a pattern and has no escape, so each becomes "any one character". */
function patternsFor(path: string): string[] {
  const pattern = path.replace(/[[\]*]/g, '?');
  return pattern.includes('?') ? [pattern, `${pattern}/**`] : [path];
}

const quoted = (word: string) => `'${word.replaceAll("'", `'\\''`)}'`;

export const confineWithSeatbelt: Confine = async (argv, { policy, scratch, programs, repositories }) => {
  // Only the profile writer is used: the library's own front end would start proxies that nothing here needs.
  const { wrapCommandWithSandboxMacOS } = await import(
    '@anthropic-ai/sandbox-runtime/dist/sandbox/macos-sandbox-utils.js'
  );
  const { workspace, rules } = policy;
  const blocked = rules.filter(({ tier }) => tier === 'blocked').map(({ path }) => path);
  const readable = rules.filter(({ tier }) => tier !== 'blocked').map(({ path }) => path);
  const kept = rules.filter(({ path, tier }) => tier !== 'full' && isWithin(workspace, path)).map(({ path }) => path);
  const gitControls = ['hooks', 'config'].flatMap((name) => [
    ...[join(workspace, '.git'), ...repositories].flatMap((git) => patternsFor(join(git, name))),
    `${patternsFor(workspace)[0]}/**/.git/${name}`,
  ]);
  const line = wrapCommandWithSandboxMacOS({
    command: `export TMPDIR=${quoted(scratch)}; exec ${argv.map(quoted).join(' ')}`,
    commandId: 'kohana',
    binShell: '/bin/sh',
    needsNetworkRestriction: !policy.network,
    // With the network on, names must resolve and certificates be checked.
    enableWeakerNetworkIsolation: policy.network,
    allowMachLookup: policy.network ? ['com.apple.SystemConfiguration.*', 'com.apple.networkd', 'com.apple.ocspd'] : [],
    readConfig: {
      denyOnly: [...USER_DATA, realPathOf(homedir()), realPathOf(tmpdir()), ...blocked].flatMap(patternsFor),
      allowWithinDeny: [...readable, ...programs, scratch].flatMap(patternsFor),
    },
    writeConfig: {
      allowOnly: [...DEVICES, scratch, ...(policy.mode === 'read-only' ? [] : [workspace])].flatMap(patternsFor),
      denyWithinAllow: [...kept.flatMap(patternsFor), ...gitControls],
    },
  });
  return ['/bin/sh', '-c', `exec ${line}`];
};
