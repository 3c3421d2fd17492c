import type { Attachment } from '@kohana/core/protocol';
import { FolderOpen } from 'lucide-react';
import { type ComponentProps, useRef, useState } from 'react';
import { upload } from '../engine/connection.ts';
import { useAction } from '../engine/hooks.ts';
import { Button } from './Button.tsx';
import { Field, TextInput } from './Field.tsx';
import { FormDialog } from './FormDialog.tsx';
import { pastedPath } from './format.ts';
import { t } from './language.ts';
import { shell } from './platform.ts';
import { attempt } from './toast.tsx';

type ButtonLook = Pick<ComponentProps<typeof Button>, 'variant' | 'small' | 'icon' | 'disabled' | 'children'>;

interface FileChooserProps extends ButtonLook {
  accept?: string;
  /** Called once the file is uploaded. What it throws is shown. */
  onChosen(attachment: Attachment): unknown;
}

/** A button that has the user choose a file, and uploads it as an attachment. */
export function FileChooser({ accept, onChosen, ...look }: FileChooserProps) {
  const input = useRef<HTMLInputElement>(null);
  const take = useAction((file: File) => attempt(upload(file).then(onChosen)));
  return (
    <>
      <Button {...look} busy={take.busy} onClick={() => input.current?.click()} />
      <input
        ref={input}
        type="file"
        hidden
        accept={accept}
        onChange={({ target }) => {
          if (target.files?.[0]) void take.start(target.files[0]);
          target.value = '';
        }}
      />
    </>
  );
}

interface PathChooserProps extends ButtonLook {
  kind: 'folder' | 'file';
  /** What it throws is shown. */
  onChosen(path: string): unknown;
}

/** A button that asks for a path: the system's picker in the app, a field in a browser, which never reveals paths. */
export function PathChooser({ kind, onChosen, ...look }: PathChooserProps) {
  const [typed, setTyped] = useState<string>();
  const pickNatively = useAction(async () =>
    attempt(shell?.pick(kind).then((path) => path && onChosen(path)) ?? Promise.resolve()),
  );
  return (
    <>
      <Button
        icon={FolderOpen}
        {...look}
        busy={pickNatively.busy}
        onClick={() => (shell ? pickNatively.start() : setTyped(''))}
      />
      {typed !== undefined && (
        <FormDialog
          title={kind === 'folder' ? t('选择文件夹', 'Choose a folder') : t('选择文件', 'Choose a file')}
          action={t('确定', 'Choose')}
          isComplete={typed.trim() !== ''}
          onSubmit={() => onChosen(pastedPath(typed))}
          onClose={() => setTyped(undefined)}
        >
          <Field
            label={t('完整路径', 'Full path')}
            help={t(
              '浏览器不会透露文件的位置，请输入或粘贴路径。',
              'A browser does not tell where files are, so type or paste the path.',
            )}
          >
            <TextInput value={typed} spellCheck={false} onChange={(event) => setTyped(event.target.value)} />
          </Field>
        </FormDialog>
      )}
    </>
  );
}
