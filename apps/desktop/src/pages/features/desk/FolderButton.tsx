import { CornerLeftUp, Folder, FolderOpen } from 'lucide-react';
import { type ComponentProps, useState } from 'react';
import {
  attempt,
  Button,
  Dialog,
  IconButton,
  ProblemNotice,
  pastedPath,
  run,
  shell,
  TextInput,
  t,
  useAction,
  useQuery,
} from '../../kit/index.ts';
import './folder-browser.css';

interface Picking {
  initial?: string;
  /** What it throws is shown. */
  onPick(path: string): unknown;
}

/** A browser never tells a page where a folder is, so the engine lists them. */
function FolderBrowser({ initial, onPick, onClose }: Picking & { onClose(): void }) {
  const [path, setPath] = useState(initial);
  const [typed, setTyped] = useState<string>();
  const { data, problem } = useQuery('desk.folders', { path });
  const go = (next: string | undefined) => {
    setPath(next);
    setTyped(undefined);
  };
  const wanted = pastedPath(typed ?? '') || path;
  const choose = useAction(async () => {
    await onPick((await run('desk.folders', { path: wanted })).path);
    onClose();
  });
  return (
    <Dialog
      title={t('选择文件夹', 'Choose a folder')}
      onClose={onClose}
      onSubmit={() => go(wanted)}
      actions={
        <Button variant="primary" busy={choose.busy} onClick={choose.start}>
          {t('使用这个文件夹', 'Use this folder')}
        </Button>
      }
    >
      <div className="cluster">
        <TextInput
          className="grow"
          aria-label={t('文件夹的路径', 'Folder path')}
          spellCheck={false}
          value={typed ?? data?.path ?? path ?? ''}
          onChange={(event) => setTyped(event.target.value)}
        />
        <IconButton
          icon={CornerLeftUp}
          label={t('上一级', 'Up one level')}
          onClick={() => go(data ? (data.parent ?? path) : undefined)}
        />
      </div>
      <ProblemNotice problem={choose.problem ?? problem} />
      <ul className="plain-list folder-browser" tabIndex={-1} aria-label={t('里面的文件夹', 'Folders inside')}>
        {data?.folders.map((folder) => (
          <li key={folder.path}>
            <button
              type="button"
              onClick={({ currentTarget }) => {
                // This button is about to go, and would take the focus with it.
                currentTarget.closest('ul')?.focus();
                go(folder.path);
              }}
            >
              <Folder />
              <span className="truncate">{folder.name}</span>
            </button>
          </li>
        ))}
        {data?.folders.length === 0 && <li className="muted">{t('里面没有别的文件夹', 'No folders inside')}</li>}
      </ul>
    </Dialog>
  );
}

/** Asks for a folder: with the system's picker in the app, and a list of folders in a browser. */
export function FolderButton({ initial, onPick, ...look }: Picking & ComponentProps<typeof Button>) {
  const [browsing, setBrowsing] = useState(false);
  const ask = () => (shell ? attempt(shell.pick('folder').then((path) => path && onPick(path))) : setBrowsing(true));
  return (
    <>
      <Button icon={FolderOpen} {...look} onClick={ask} />
      {browsing && <FolderBrowser initial={initial} onPick={onPick} onClose={() => setBrowsing(false)} />}
    </>
  );
}
