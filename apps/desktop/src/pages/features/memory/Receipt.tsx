import { Brain } from 'lucide-react';
import { Button, ProblemNotice, pick, run, t, useAction } from '../../kit/index.ts';
import type { CardProps } from '../feature.ts';
import './memory.css';

export default function Receipt({ chatId, turnId, cardId, text, data }: CardProps<'memory'>) {
  const undo = useAction(() => run('memory.undo', { chatId, turnId, cardId }));
  return (
    <div className="stack">
      <div className="memory-receipt">
        <Brain />
        <span className="memory-text">{pick(text)}</span>
        {!data.undone && (
          <Button small variant="quiet" busy={undo.busy} onClick={() => undo.start()}>
            {t('撤销', 'Undo')}
          </Button>
        )}
      </div>
      <ProblemNotice problem={undo.problem} />
    </div>
  );
}
