import { useState } from 'react';
import { Button } from './Button.tsx';
import { t } from './language.ts';

const FIRST_LINES = 400;
const KINDS: Record<string, string> = { '+': 'added', '-': 'removed', '@': 'gap' };

/** A unified diff without its file headers and line arithmetic, which mean nothing to most readers. */
export function Diff({ diff }: { diff: string }) {
  const [whole, setWhole] = useState(false);
  const all = diff.replace(/\r?\n$/, '').split(/\r?\n/);
  const lines = all
    .map((text, number) => ({ text, number }))
    .slice(all.findIndex((line) => line.startsWith('@@')) + 1)
    .filter(({ text }) => !text.startsWith('\\ '));
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
    <div className="diff" tabIndex={0}>
      {lines.slice(0, whole ? undefined : FIRST_LINES).map(({ text, number }) => {
        const kind = KINDS[text.charAt(0)];
        return (
          <div key={number} className="diff-line" data-kind={kind}>
            <span className="diff-sign">{kind === 'gap' ? '⋯' : kind && text.charAt(0)}</span>
            <span>{kind === 'gap' ? '' : text.replace(/^[ +-]/, '')}</span>
          </div>
        );
      })}
      {!whole && lines.length > FIRST_LINES && (
        <Button small variant="quiet" onClick={() => setWhole(true)}>
          {t(`显示全部 ${lines.length} 行`, `Show all ${lines.length} lines`)}
        </Button>
      )}
    </div>
  );
}
