// Matches file names against the pattern of a `find` or a `grep`.

import { sep } from 'node:path';
import { foldName } from '@kohana/core';

/** Tests a path below the searched folder against a glob or, where the pattern has no wildcard, a part of a name. */
export async function nameTest(pattern: string): Promise<(relativePath: string) => boolean> {
  const wanted = foldName(pattern).replace(/^\.\//, '').replace(/\/$/, '');
  const part = (path: string) => {
    const whole = foldName(path).replaceAll(sep, '/');
    return wanted.includes('/') ? whole : whole.slice(whole.lastIndexOf('/') + 1);
  };
  if (!/[*?]|\{.*,.*\}/.test(wanted)) return (path) => part(path).includes(wanted);
  const { default: picomatch } = await import('picomatch');
  // Brackets are far more often part of a name, as in "scan (1).pdf", than of a pattern. Braces may be either.
  const escaped = wanted.replace(/[()[\]|+@!]/g, '\\$&');
  const matches = picomatch([escaped, escaped.replace(/[{}]/g, '\\$&')], { dot: true, nonegate: true });
  return (path) => matches(part(path));
}
