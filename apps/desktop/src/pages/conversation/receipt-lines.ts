import type { FileChange, Turn } from '@kohana/core/protocol';

export type ReceiptLine = FileChange | { kind: 'moved'; path: string };

const nameOf = (path: string) => path.slice(path.lastIndexOf('/') + 1);

/** Where a name left one folder and appeared in one other, in a single call: its new path, and its old one. */
function movesIn(changes: FileChange[]): [to: string, from: string][] {
  const byName = new Map<string, FileChange[]>();
  for (const change of changes) {
    const name = nameOf(change.path);
    if (name) byName.set(name, [...(byName.get(name) ?? []).slice(0, 2), change]);
  }
  return [...byName.values()].flatMap((pair): [string, string][] => {
    const [to, from] = ['created', 'deleted'].map((kind) => pair.find((change) => change.kind === kind));
    return pair.length === 2 && to && from ? [[to.path, from.path]] : [];
  });
}

/** A move is one line, since "deleted" would frighten for nothing. A deletion and a new file of its name are two. */
export function receiptLines({ changes, steps }: Pick<Turn, 'changes' | 'steps'>): ReceiptLine[] {
  const kinds = new Map(changes.map(({ path, kind }) => [path, kind]));
  const moves = new Map(
    steps
      .flatMap((step) => (step.type === 'result' ? movesIn(step.changes ?? []) : []))
      .filter(([to, from]) => kinds.get(to) === 'created' && kinds.get(from) === 'deleted'),
  );
  const left = new Set(moves.values());
  return changes
    .filter(({ path }) => !left.has(path))
    .map((change) => (moves.has(change.path) ? { kind: 'moved', path: change.path } : change));
}
