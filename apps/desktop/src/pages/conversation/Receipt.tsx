import type { Turn, UndoResult } from '@kohana/core/protocol';
import { Redo2, Undo2 } from 'lucide-react';
import { useState } from 'react';
import { Badge, Button, Dialog, ProblemNotice, run, t, useAction } from '../kit/index.ts';
import { openFile } from './open-file.ts';
import { receiptLines } from './receipt-lines.ts';

const FIRST_FILES = 5;
const TONES = { created: 'ok', modified: 'info', moved: 'info', deleted: 'error' } as const;

interface ConflictsProps {
  result: UndoResult;
  redo: boolean;
  onChoose(choice: { keep: true } | { force: true }): void;
  onClose(): void;
}

function Conflicts({ result: { conflicts, planned = [] }, redo, onChoose, onClose }: ConflictsProps) {
  const others = planned.map(({ path }) => path).filter((path) => !conflicts.includes(path));
  const list = (paths: string[]) => (
    <ul>
      {paths.slice(0, 200).map((path) => (
        <li key={path}>{path}</li>
      ))}
    </ul>
  );
  const reverse = redo ? t('撤销', 'Undo') : t('重做', 'Redo');
  return (
    <Dialog
      title={t('这些文件里可能有你自己的改动', 'These files may hold changes of your own')}
      onClose={onClose}
      actions={
        <>
          <Button onClick={onClose}>{t('取消', 'Cancel')}</Button>
          <Button variant="danger" onClick={() => onChoose({ force: true })}>
            {t('仍然覆盖', 'Overwrite')}
          </Button>
          {others.length > 0 && (
            <Button variant="primary" onClick={() => onChoose({ keep: true })}>
              {t('保留它们，还原其余', 'Keep them, put back the rest')}
            </Button>
          )}
        </>
      }
    >
      {list(conflicts)}
      <p>
        {t(
          `如果覆盖，它们现在的内容会先存起来，点「${reverse}」就能找回。`,
          `If you overwrite them, what they hold now is saved first, and ${reverse} brings it back.`,
        )}
      </p>
      {others.length > 0 && <p>{t('其余要还原的：', 'Also to be put back:')}</p>}
      {others.length > 0 && list(others)}
    </Dialog>
  );
}

/** What the checkpoints say was changed on disk, whatever the model says. */
export function Receipt({ chatId, turn }: { chatId: string; turn: Turn }) {
  const [whole, setWhole] = useState(false);
  const { undone } = turn;
  const changes = receiptLines(turn);
  const [held, setHeld] = useState<UndoResult>();
  const undo = useAction(async (choice: { keep?: boolean; force?: boolean }) => {
    setHeld(undefined);
    const result = await run('turn.undo', { chatId, turnId: turn.id, redo: undone, ...choice });
    if (!result.done) setHeld(result);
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
          onClick={() => undo.start({})}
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
      {held && <Conflicts result={held} redo={undone} onChoose={undo.start} onClose={() => setHeld(undefined)} />}
    </section>
  );
}
