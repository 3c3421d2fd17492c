import { MAX_MEMORY_CHARACTERS } from '@kohana/core/protocol';
import { Pencil, Plus, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { attempt, Button, IconButton, ProblemNotice, TextArea, TextInput, t, useAction } from '../../kit/index.ts';

interface EntryProps {
  text: string;
  /** A line under the text. */
  detail?: ReactNode;
  /** The button that pins or unpins it. */
  move: ReactNode;
  onSave(text: string): Promise<unknown>;
  onDelete(): Promise<unknown>;
}

/** A pin or a memory, edited where it stands. */
export function Entry({ text, detail, move, onSave, onDelete }: EntryProps) {
  const [draft, setDraft] = useState<string>();
  const save = useAction(async (changed: string) => {
    await onSave(changed);
    setDraft(undefined);
  });
  if (draft !== undefined)
    return (
      <div className="stack">
        <TextArea
          autoFocus
          rows={2}
          aria-label={t('内容', 'Text')}
          maxLength={MAX_MEMORY_CHARACTERS}
          value={draft}
          onChange={({ target }) => setDraft(target.value)}
        />
        <ProblemNotice problem={save.problem} />
        <div className="cluster">
          <Button small variant="primary" busy={save.busy} disabled={!draft.trim()} onClick={() => save.start(draft)}>
            {t('保存', 'Save')}
          </Button>
          <Button small onClick={() => setDraft(undefined)}>
            {t('取消', 'Cancel')}
          </Button>
        </div>
      </div>
    );
  return (
    <fieldset className="memory-entry" aria-label={text}>
      <div className="grow">
        <div className="memory-text">{text}</div>
        {detail && <div className="cluster muted small">{detail}</div>}
      </div>
      {move}
      <IconButton icon={Pencil} label={t('编辑', 'Edit')} onClick={() => setDraft(text)} />
      <IconButton icon={Trash2} label={t('删除', 'Delete')} onClick={() => attempt(onDelete())} />
    </fieldset>
  );
}

export function NewEntry({ label, onAdd }: { label: string; onAdd(text: string): Promise<unknown> }) {
  const [text, setText] = useState('');
  const add = useAction(async () => {
    await onAdd(text);
    setText((now) => (now === text ? '' : now));
  });
  return (
    <form
      className="stack"
      onSubmit={(event) => {
        event.preventDefault();
        if (text.trim()) void add.start();
      }}
    >
      <div className="memory-entry">
        <TextInput
          className="grow"
          aria-label={label}
          placeholder={label}
          maxLength={MAX_MEMORY_CHARACTERS}
          value={text}
          onChange={({ target }) => setText(target.value)}
        />
        <Button type="submit" icon={Plus} busy={add.busy} disabled={!text.trim()}>
          {t('添加', 'Add')}
        </Button>
      </div>
      <ProblemNotice problem={add.problem} />
    </form>
  );
}
