import { FOLDER_NOTE, MAX_EDITABLE_BYTES } from '@kohana/core/protocol';
import { useEffect, useRef, useState } from 'react';
import {
  Button,
  baseName,
  confirm,
  Fold,
  Notice,
  ProblemError,
  ProblemNotice,
  run,
  t,
  toast,
  useAction,
} from '../../kit/index.ts';
import { showOnDesk } from '../../state/desk.ts';
import { type Draft, setDraft, useDrafts } from './drafts.ts';
import { folderOf, useScope } from './scope.ts';

interface EditorProps {
  realPath: string;
  /** The file as last loaded; absent while that is not known. */
  onDisk: Draft | undefined;
  /** Where typing starts: past a document's front matter. */
  caret: number;
  onSaved(): void;
  onClose(): void;
}

export function Editor({ realPath, onDisk, caret, onSaved, onClose }: EditorProps) {
  const scope = useScope();
  const name = baseName(realPath);
  const area = useRef<HTMLTextAreaElement>(null);
  const draft = useDrafts((drafts) => drafts[realPath]);
  // What a save has just written stands in for the file until that is loaded again.
  const [written, setWritten] = useState<{ file: Draft; over: Draft['version'] | undefined }>();
  if (written && onDisk && onDisk.version !== written.over) setWritten(undefined);
  const file = written?.file ?? onDisk;
  const base = draft ?? file ?? { text: '', version: null };
  const [start] = useState(caret);
  useEffect(() => {
    area.current?.setSelectionRange(start, start);
    area.current?.focus();
  }, [start]);

  const save = useAction(async (version: Draft['version'], thenClose: boolean) => {
    const { text } = base;
    if (!draft) return thenClose && onClose();
    const result = await run('desk.save', { ...scope, path: realPath, text, version }).finally(onSaved);
    // With the other version at hand, the notice below offers the choice.
    if (!result.saved && onDisk) return;
    if (!result.saved)
      throw new ProblemError({
        code: 'CHANGED',
        message: {
          zh: '这个文件在别处被改过，所以没有保存。',
          en: 'This file was changed elsewhere, so nothing was saved.',
        },
      });
    if (result.upgraded)
      toast(t('原来的编码存不下新字符，已改存为 UTF-8。', 'Saved as UTF-8: the old encoding lacks a new character.'));
    if (result.version !== onDisk?.version)
      setWritten({ file: { text, version: result.version }, over: onDisk?.version });
    const typedSince = useDrafts.getState()[realPath]?.text ?? text;
    setDraft(realPath, typedSince === text ? undefined : { text: typedSince, version: result.version });
    if (thenClose && typedSince === text) onClose();
  });

  const saveCopy = useAction(async () => {
    const create = (folder: string) => run('desk.create', { ...scope, folder, name, text: base.text });
    // The file's own folder may be out of this chat's reach by now.
    const { path } = await create(folderOf(realPath)).catch(() => create(''));
    toast(t(`已另存为 ${baseName(path)}`, `Saved as ${baseName(path)}`));
    if (useDrafts.getState()[realPath]?.text !== base.text) return;
    setDraft(realPath, undefined);
    showOnDesk(path);
  });

  async function discard() {
    const question = {
      title: t('放弃没保存的改动？', 'Discard your unsaved edits?'),
      action: t('放弃', 'Discard'),
      danger: true,
    };
    if (draft && !(await confirm(question))) return;
    setDraft(realPath, undefined);
    onClose();
  }

  async function replace(theirs: Draft) {
    const body = t('别处做的改动会丢失。', 'The change made elsewhere will be lost.');
    const question = {
      title: t(`覆盖 ${name}？`, `Replace ${name}?`),
      body,
      action: t('覆盖', 'Replace'),
      danger: true,
    };
    if (theirs.version === null || (await confirm(question))) await save.start(theirs.version, true);
  }

  const theirs =
    draft && file && file.version !== draft.version && file.text !== draft.text && !save.busy ? file : undefined;
  const tooLong = base.text.length > MAX_EDITABLE_BYTES;
  const copyButton = (
    <Button small variant="primary" busy={saveCopy.busy} onClick={saveCopy.start}>
      {t('另存一份', 'Save mine as a copy')}
    </Button>
  );
  return (
    <div className="desk-editor">
      {theirs && (
        <div role="alert">
          <Notice
            tone="warning"
            actions={
              <>
                {copyButton}
                <Button small onClick={() => replace(theirs)}>
                  {theirs.version === null ? t('存回原处', 'Save it here again') : t('用我的覆盖', 'Replace with mine')}
                </Button>
              </>
            }
          >
            {theirs.version === null
              ? t(
                  '这个文件被移走或删除了。你写的内容还在。',
                  'This file was moved or deleted. What you typed is still here.',
                )
              : t(
                  '这个文件在别处被改过，所以你的改动还没保存。',
                  'This file was changed elsewhere, so your edits are not saved yet.',
                )}
            {theirs.version !== null && (
              <Fold summary={t('查看现在的文件', 'See the file as it is now')}>
                <textarea
                  className="input"
                  readOnly
                  rows={6}
                  aria-label={t('现在的文件', 'The file as it is now')}
                  value={theirs.text}
                />
              </Fold>
            )}
          </Notice>
        </div>
      )}
      <ProblemNotice problem={saveCopy.problem ?? save.problem} actions={draft && copyButton} />
      {tooLong && (
        <Notice tone="error">
          {t(
            '文字超过了 2 MB，无法保存。请剪下一部分。',
            'The text is over 2 MB and cannot be saved. Cut a part of it out.',
          )}
        </Notice>
      )}
      <textarea
        ref={area}
        className={/\.(md|markdown|txt)$/i.test(name) ? 'desk-text' : 'desk-text mono'}
        aria-label={t(`编辑 ${name}`, `Edit ${name}`)}
        placeholder={
          name === FOLDER_NOTE
            ? t(
                '在这个文件夹里做事时要遵守的要求。例如：周报用中文写，分“本周”和“下周”两节。',
                'What to keep to when working in this folder. For example: write reports in plain English, under one page.',
              )
            : undefined
        }
        spellCheck={false}
        value={base.text}
        onChange={({ target: { value: text } }) =>
          setDraft(realPath, text === file?.text && !save.busy ? undefined : { text, version: base.version })
        }
        onKeyDown={(event) => {
          if (event.key !== 's' || !(event.metaKey || event.ctrlKey)) return;
          event.preventDefault();
          if (!save.busy && !tooLong) void save.start(base.version, false);
        }}
      />
      <div className="cluster">
        <span className="grow muted small" role="status">
          {draft ? t('未保存', 'Not saved') : file?.version && t('已保存', 'Saved')}
        </span>
        <Button small onClick={discard}>
          {draft ? t('放弃改动', 'Discard') : t('关闭', 'Close')}
        </Button>
        <Button
          small
          variant="primary"
          busy={save.busy}
          disabled={tooLong}
          onClick={() => save.start(base.version, true)}
        >
          {t('保存', 'Save')}
        </Button>
      </div>
    </div>
  );
}
