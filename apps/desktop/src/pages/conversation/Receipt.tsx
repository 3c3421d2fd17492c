import type { Turn } from '@kohana/core/protocol';
import { Redo2, Undo2 } from 'lucide-react';
import { useState } from 'react';
import { Badge, Button, confirm, ProblemNotice, run, t, useAction } from '../kit/index.ts';
import { openFile } from './open-file.ts';
import { receiptLines } from './receipt-lines.ts';

const FIRST_FILES = 5;
const TONES = { created: 'ok', modified: 'info', moved: 'info', deleted: 'error' } as const;

function confirmOverwrite(conflicts: string[]): Promise<boolean> {
  return confirm({
    title: t('这些文件后来又改过', 'These files have changed since'),
    body: (
      <>
        <ul>
          {conflicts.slice(0, 200).map((path) => (
            <li key={path}>{path}</li>
          ))}
        </ul>
        <p>{t('继续的话，后来的改动会被覆盖。', 'Going on overwrites those later changes.')}</p>
      </>
    ),
    action: t('仍然覆盖', 'Overwrite'),
    danger: true,
  });
}

/** What the checkpoints say was changed on disk, whatever the model says. */
export function Receipt({ chatId, turn }: { chatId: string; turn: Turn }) {
  const [whole, setWhole] = useState(false);
  const { undone } = turn;
  const changes = receiptLines(turn);
  const undo = useAction(async () => {
    const which = { chatId, turnId: turn.id, redo: undone };
    const { done, conflicts } = await run('turn.undo', which);
    if (!done && conflicts.length > 0 && (await confirmOverwrite(conflicts)))
      await run('turn.undo', { ...which, force: true });
  });
  const kinds = {
    created: t('新建', 'New'),
    modified: t('修改', 'Edited'),
    moved: t('移到', 'Moved to'),
    deleted: t('删除', 'Deleted'),
  };
  const count = changes.length === 1 ? '1 change' : `${changes.length} changes`;

  return (
    <section className="receipt" data-undone={undone} aria-label={t('本轮的改动', 'What this turn changed')}>
      <div className="receipt-head">
        <span className="grow">
          {undone
            ? t(`已撤销 ${changes.length} 项改动`, `${count} undone`)
            : t(`本轮有 ${changes.length} 项改动`, `${count} on disk`)}
        </span>
        <Button
          small
          variant="quiet"
          icon={undone ? Redo2 : Undo2}
          busy={undo.busy}
          disabled={!turn.outcome}
          onClick={undo.start}
        >
          {undone ? t('重做', 'Redo') : t('撤销', 'Undo')}
        </Button>
      </div>
      <ul className="plain-list">
        {changes.slice(0, whole ? undefined : FIRST_FILES).map(({ path, kind }) => (
          <li key={path}>
            <Badge tone={undone ? 'plain' : TONES[kind]}>{kinds[kind]}</Badge>
            {undone || kind === 'deleted' || path.endsWith('/') ? (
              <span className="truncate">{path}</span>
            ) : (
              <button type="button" className="truncate" title={path} onClick={() => openFile(path)}>
                {path}
              </button>
            )}
          </li>
        ))}
      </ul>
      {changes.length > FIRST_FILES && (
        <button type="button" className="fold-summary" aria-expanded={whole} onClick={() => setWhole(!whole)}>
          {whole
            ? t('收起', 'Show fewer')
            : t(`还有 ${changes.length - FIRST_FILES} 项`, `${changes.length - FIRST_FILES} more`)}
        </button>
      )}
      <ProblemNotice problem={undo.problem} />
    </section>
  );
}
