import { useState } from 'react';
import { baseName, Field, FormDialog, run, TextInput, t } from '../../kit/index.ts';
import { announce } from './actions.ts';
import { useScope } from './scope.ts';

interface NameDialogProps {
  title: string;
  action: string;
  initial: string;
  onName(name: string): Promise<unknown>;
  onClose(): void;
}

export function NameDialog({ title, action, initial, onName, onClose }: NameDialogProps) {
  const [name, setName] = useState(initial);
  return (
    <FormDialog
      title={title}
      action={action}
      isComplete={name.trim() !== ''}
      onSubmit={() => onName(name.trim())}
      onClose={onClose}
    >
      <Field label={t('名字', 'Name')}>
        <TextInput
          value={name}
          spellCheck={false}
          onChange={(event) => setName(event.target.value)}
          onFocus={({ target }) => target.setSelectionRange(0, name.replace(/(?<=.)\.\w+$/, '').length)}
        />
      </Field>
    </FormDialog>
  );
}

export function RenameDialog({
  path,
  onRenamed,
  onClose,
}: {
  path: string;
  onRenamed(path: string): void;
  onClose(): void;
}) {
  const scope = useScope();
  return (
    <NameDialog
      title={t('重命名', 'Rename')}
      action={t('重命名', 'Rename')}
      initial={baseName(path)}
      onName={async (name) => {
        const { path: renamed, undoId } = await run('desk.rename', { ...scope, path, name });
        announce({ paths: [renamed], undoId }, '已改名为', 'Renamed to');
        onRenamed(renamed);
      }}
      onClose={onClose}
    />
  );
}
