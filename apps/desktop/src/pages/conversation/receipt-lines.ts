import type { FileChange } from '@kohana/core/protocol';

export type ReceiptLine = FileChange | { kind: 'moved'; path: string };

const nameOf = (path: string) => path.slice(path.lastIndexOf('/') + 1);

/** A name that left one folder and appeared in one other is shown as moved: "deleted" would frighten for nothing. */
export function receiptLines(changes: FileChange[]): ReceiptLine[] {
  const kindsOf = new Map<string, string[]>();
  for (const { path, kind } of changes)
    kindsOf.set(nameOf(path), [...(kindsOf.get(nameOf(path)) ?? []).slice(0, 2), kind]);
  return changes.flatMap((change): ReceiptLine[] => {
    const name = nameOf(change.path);
    if (!name || kindsOf.get(name)?.toSorted().join() !== 'created,deleted') return [change];
    return change.kind === 'created' ? [{ kind: 'moved', path: change.path }] : [];
  });
}
