import type { Attachment } from '@kohana/core/protocol';
import { FolderOpen } from 'lucide-react';
import { type ComponentProps, useRef, useState } from 'react';
import { upload } from '../engine/connection.ts';
import { useAction } from '../engine/hooks.ts';
import { Button } from './Button.tsx';
import { Dialog } from './Dialog.tsx';
import { ProblemNotice } from './Feedback.tsx';
import { Field, TextInput } from './Field.tsx';
import { t } from './language.ts';
import { shell } from './platform.ts';
import { attempt } from './toast.tsx';

type ButtonLook = Pick<ComponentProps<typeof Button>, 'variant' | 'small' | 'icon' | 'disabled' | 'children'>;

interface FileChooserProps extends ButtonLook {
  accept?: string;
  multiple?: boolean;
  /** Called for each file once it is uploaded. What it throws is shown. */
  onChosen(attachment: Attachment): unknown;
}

/** A button that has the user choose files, and uploads them as attachments. */
export function FileChooser({ accept, multiple, onChosen, ...look }: FileChooserProps) {
  const input = useRef<HTMLInputElement>(null);
  const take = useAction(async (files: File[]) => {
    for (const file of files) await attempt(upload(file).then(onChosen));
  });
  return (
    <>
      <Button {...look} busy={take.busy} onClick={() => input.current?.click()} />
      <input
        ref={input}
        type="file"
        hidden
        accept={accept}
        multiple={multiple}
        onChange={({ target }) => {
          void take.start([...(target.files ?? [])]);
          target.value = '';
        }}
      />
    </>
  );
}

interface PathChooserProps extends ButtonLook {
  kind: 'folder' | 'file';
  initial?: string;
  /** What it throws is shown. */
  onChosen(path: string): unknown;
}

/** A button that asks for a path: the system's picker in the app, a field in a browser, which never reveals paths. */
export function PathChooser({ kind, initial = '', onChosen, ...look }: PathChooserProps) {
  const [typed, setTyped] = useState<string>();
  const submit = useAction(async (path: string) => {
    await onChosen(path);
    setTyped(undefined);
  });
  const pickNatively = useAction(async () =>
    attempt(shell?.pick(kind).then((path) => path && onChosen(path)) ?? Promise.resolve()),
  );
  return (
    <>
      <Button
        icon={FolderOpen}
        {...look}
        busy={pickNatively.busy}
        onClick={() => (shell ? pickNatively.start() : setTyped(initial))}
      />
      {typed !== undefined && (
        <Dialog
          title={kind === 'folder' ? t('选择文件夹', 'Choose a folder') : t('选择文件', 'Choose a file')}
          onClose={() => setTyped(undefined)}
          onSubmit={() => submit.start(typed.trim().replace(/^(["'])(.*)\1$/, '$2'))}
          actions={
            <Button type="submit" variant="primary" busy={submit.busy} disabled={!typed.trim()}>
              {t('确定', 'Choose')}
            </Button>
          }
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
          <ProblemNotice problem={submit.problem} />
        </Dialog>
      )}
    </>
  );
}
