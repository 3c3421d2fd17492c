import { FOLDER_NOTE } from '@kohana/core/protocol';
import { ChevronLeft, Download, Ellipsis, Image, Pencil, SquarePen, Trash2 } from 'lucide-react';
import { useEffect, useRef, useState } from 'react';
import {
  attempt,
  Button,
  baseName,
  formatBytes,
  formatDate,
  IconButton,
  Menu,
  ProblemNotice,
  Spinner,
  saveFile,
  t,
  useQuery,
} from '../../kit/index.ts';
import { showOnDesk, useDesk } from '../../state/desk.ts';
import { launchItem, remove, revealItem } from './actions.ts';
import { CoverDialog } from './CoverDialog.tsx';
import { useDrafts } from './drafts.ts';
import { Editor } from './Editor.tsx';
import { ManuscriptButton } from './ManuscriptButton.tsx';
import { RenameDialog } from './NameDialog.tsx';
import { Preview } from './previews/Preview.tsx';
import { folderOf, useScope, useWatch } from './scope.ts';

export function FileView({ path }: { path: string }) {
  const scope = useScope();
  const { data, problem, reload } = useQuery('desk.open', { ...scope, path });
  // The last good answer outlasts a lost connection or a deleted file, so that an edit keeps its place.
  const [known, setKnown] = useState(data);
  if (data && data !== known) setKnown(data);
  const file = problem ? undefined : known;
  const realPath = known?.realPath ?? path;
  const hasDraft = useDrafts((drafts) => drafts[realPath] !== undefined);
  const wantsEditor = useDesk((desk) => desk.edit);
  const [dialog, setDialog] = useState<'rename' | 'cover'>();
  const back = useRef<HTMLButtonElement>(null);
  useWatch(folderOf(realPath), reload);

  const text = file?.preview.kind === 'text' && !file.preview.partial ? file.preview : undefined;
  const isMissing = problem?.code === 'NOT_FOUND';
  const editable = text !== undefined && file?.writable;
  const editing = hasDraft || (wantsEditor && (editable || isMissing));
  useEffect(() => {
    // A draft that was reopened goes on being edited once it is saved.
    if (hasDraft) useDesk.setState({ edit: true });
  }, [hasDraft]);
  useEffect(() => {
    if (!editing && document.activeElement === document.body) back.current?.focus();
  }, [editing]);

  const close = () => useDesk.setState({ file: undefined, edit: false, returnTo: known?.path });
  const closeDialog = () => {
    setDialog(undefined);
    reload();
  };
  return (
    <>
      <div className="bar desk-bar">
        <IconButton ref={back} icon={ChevronLeft} label={t('回到文件列表', 'Back to the files')} onClick={close} />
        <div className="grow desk-title">
          <h2 className="truncate">{baseName(realPath)}</h2>
          {file && (
            <div className="muted small truncate">
              {formatBytes(file.size)} · {formatDate(file.modifiedAt)}
              {text && text.encoding !== 'utf-8' && ` · ${text.encoding.toUpperCase()}`}
            </div>
          )}
        </div>
        {file && !editing && <ManuscriptButton key={file.realPath} path={file.realPath} />}
        {editable && !editing && (
          <Button small variant="quiet" icon={SquarePen} onClick={() => useDesk.setState({ edit: true })}>
            {t('编辑', 'Edit')}
          </Button>
        )}
        {file && (
          <Menu
            trigger={<IconButton icon={Ellipsis} label={t('这个文件的更多操作', 'More for this file')} />}
            items={[
              launchItem(scope, file.realPath),
              editable &&
                text.markdown && {
                  label: t('封面…', 'Cover…'),
                  icon: Image,
                  disabled: editing,
                  onSelect: () => setDialog('cover'),
                },
              file.writable && {
                label: t('重命名', 'Rename'),
                icon: Pencil,
                disabled: editing,
                onSelect: () => setDialog('rename'),
              },
              revealItem(file.realPath),
              { label: t('下载', 'Download'), icon: Download, onSelect: () => saveFile(file.name, file) },
              file.writable && {
                label: t('删除', 'Delete'),
                icon: Trash2,
                danger: true,
                disabled: editing,
                onSelect: () => attempt(remove(scope, [file.realPath]).then(close)),
              },
            ]}
          />
        )}
      </div>
      {editing ? (
        <Editor
          realPath={realPath}
          onDisk={isMissing ? { text: '', version: null } : text}
          caret={text?.markdown?.bodyStart ?? 0}
          onSaved={reload}
          // A folder note is opened straight from the list, and goes back there.
          onClose={() => (baseName(realPath) === FOLDER_NOTE ? close() : useDesk.setState({ edit: false }))}
        />
      ) : file ? (
        <Preview file={file} />
      ) : (
        <div className="desk-page">{problem ? <ProblemNotice problem={problem} /> : <Spinner />}</div>
      )}
      {dialog === 'rename' && <RenameDialog path={realPath} onRenamed={showOnDesk} onClose={closeDialog} />}
      {dialog === 'cover' && <CoverDialog path={realPath} current={text?.markdown?.cover} onClose={closeDialog} />}
    </>
  );
}
