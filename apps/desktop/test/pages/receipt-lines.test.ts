import { expect, test } from 'vitest';
import { receiptLines } from '../../src/pages/conversation/receipt-lines.ts';

const created = (path) => ({ kind: 'created', path });
const deleted = (path) => ({ kind: 'deleted', path });

function linesOf(...calls) {
  const turn = { changes: calls.flat(), steps: calls.map((changes) => ({ type: 'result', changes })) };
  return receiptLines(turn).map(({ kind, path }) => `${kind} ${path}`);
}

test('a move is one line, and a real deletion is never hidden', () => {
  const changes = [...['new/a.md', 'new/b.md'].map(created), ...['a.md', 'b.md', 'old/b.md', 'c.md'].map(deleted)];
  expect(linesOf(changes)).toEqual([
    'moved new/a.md',
    'created new/b.md',
    'deleted b.md',
    'deleted old/b.md',
    'deleted c.md',
  ]);
});

test('a file that one call deleted was not moved to where another call wrote its name', () => {
  expect(linesOf([deleted('2024/notes.md')], [created('2025/notes.md')])).toEqual([
    'deleted 2024/notes.md',
    'created 2025/notes.md',
  ]);
});
