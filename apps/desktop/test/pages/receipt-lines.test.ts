import { expect, test } from 'vitest';
import { receiptLines } from '../../src/pages/conversation/receipt-lines.ts';

test('a move is one line, and a real deletion is never hidden', () => {
  const change = (kind) => (path) => ({ kind, path });
  const lines = receiptLines([
    ...['new/a.md', 'new/b.md'].map(change('created')),
    ...['a.md', 'b.md', 'old/b.md', 'c.md'].map(change('deleted')),
  ]);
  expect(lines.map(({ kind, path }) => `${kind} ${path}`)).toEqual([
    'moved new/a.md',
    'created new/b.md',
    'deleted b.md',
    'deleted old/b.md',
    'deleted c.md',
  ]);
});
