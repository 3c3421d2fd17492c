// macOS's mktemp prefers the system's per-user folder to $TMPDIR, and the sandbox lets no command write there.
// Commands find this script first. Where they give no template, it gives one in $TMPDIR.
import { join } from 'node:path';
import { writeAtomically } from '@kohana/core';

const SCRIPT = `#!/bin/sh
flags= prefix= folder=
while getopts dqut:p: flag 2>/dev/null; do
  case $flag in
    t) prefix=$OPTARG ;;
    p) folder=$OPTARG ;;
    [dqu]) flags="$flags -$flag" ;;
    *) exec /usr/bin/mktemp "$@" ;;
  esac
done
[ "$OPTIND" -le $# ] && exec /usr/bin/mktemp "$@"
[ -n "$folder" ] || folder=$TMPDIR
[ -n "$prefix" ] || prefix=tmp
exec /usr/bin/mktemp $flags "$folder/$prefix.XXXXXXXXXX"
`;

/** Gives the folder to put at the front of PATH. No command may be able to write in `parent`. */
export function installMktemp(parent: string): string {
  const folder = join(parent, '.bin');
  writeAtomically(join(folder, 'mktemp'), SCRIPT, 0o700);
  return folder;
}
