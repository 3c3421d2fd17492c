// Tells the user's own saves from what a command did. A checkpoint sees only that a file changed, so:
// what Kohana saved for the user is known to be theirs, and what the command does not account for is left in doubt.
import { relative, resolve, sep } from 'node:path';
import { ancestorsOf, isWithin, realPathOf } from '../../base/files/real-path.ts';
import { hasWildcard, matchesWildcard } from '../../base/text/wildcard.ts';
import { repositoryOf } from './receipt.ts';
import { type Scope, sight, stampOf, surveyAll } from './survey.ts';
import type { Delta } from './tree.ts';

/** Commands often make files that they do not name. In less time than this, a person has not made one beside them. */
const QUICK_MILLISECONDS = 1000;
const MOST_WORDS = 200;
const WORD_BREAKS = /[\s"'`;|&<>()=,]+/;

/** The user's changes through Kohana itself, each kept until the next look at its place. */
export class UserChanges {
  /** How each path was left; undefined where it was removed. */
  private readonly stamps = new Map<string, string | undefined>();

  async note(paths: string[]): Promise<void> {
    for (const path of paths) if (!sight(path)) this.stamps.set(path, undefined);
    for (const [path, seen] of (await surveyAll({ roots: paths, skip: [] })).found)
      this.stamps.set(path, stampOf(seen));
  }

  /** Whether the user was the last to change this. */
  made({ path }: Delta): boolean {
    if (this.stamps.size === 0) return false;
    const seen = sight(path);
    if (seen) return seen.kind === 'folder' ? Boolean(this.stamps.get(path)) : this.stamps.get(path) === stampOf(seen);
    return [path, ...ancestorsOf(path)].some((gone) => this.stamps.has(gone) && !this.stamps.get(gone));
  }

  forget({ roots }: Scope): void {
    for (const path of this.stamps.keys()) if (roots.some((root) => isWithin(root, path))) this.stamps.delete(path);
  }
}

function placesNamedBy(words: string[], workspace: string): string[] {
  return words.slice(0, MOST_WORDS).flatMap((word) => {
    try {
      return [realPathOf(resolve(workspace, word))].filter((path) => !isWithin(path, workspace));
    } catch {
      return [];
    }
  });
}

/** A test for changes that may be the user's: files saved during the command that it names in no way. */
export function doubtsAbout(command: string, workspace: string, milliseconds: number): (delta: Delta) => boolean {
  const words = [...new Set(command.split(WORD_BREAKS).filter(Boolean))];
  const places = placesNamedBy(words, workspace);
  const names = new Set(words.map((word) => word.replace(/[\\/]+$/, '').replace(/^.*[\\/]/, '')));
  // A star by itself is as often a product or a `SELECT *`.
  const patterns = [...names].filter((name) => hasWildcard(name) && /[^*?]/.test(name));
  const isNamed = (name: string) =>
    names.has(name) ||
    (WORD_BREAKS.test(name) && command.includes(name)) ||
    patterns.some((pattern) => matchesWildcard(pattern, name));
  return ({ path, before, after }) => {
    // Undoing anything else takes no writing away.
    if (after?.kind !== 'file' || (before?.kind === 'file' && before.hash === after.hash)) return false;
    if (repositoryOf(path) || after.inode !== undefined || (!before && milliseconds < QUICK_MILLISECONDS)) return false;
    return !places.some((place) => isWithin(place, path)) && !relative(workspace, path).split(sep).some(isNamed);
  };
}
