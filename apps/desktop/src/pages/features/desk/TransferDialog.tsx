// Chooses the folder of the workspace that files are moved or copied to.
import { ChevronLeft, Folder } from 'lucide-react';
import { useState } from 'react';
import { baseName, FormDialog, IconButton, ProblemNotice, t, useQuery } from '../../kit/index.ts';
import { useDesk } from '../../state/desk.ts';
import { transfer } from './actions.ts';
import { folderOf, useScope, within } from './scope.ts';

export interface Transfer {
  how: 'move' | 'copy';
  paths: string[];
}

export function TransferDialog({ how, paths, onClose }: Transfer & { onClose(): void }) {
  const scope = useScope();
  const [folder, setFolder] = useState(useDesk.getState().folder);
  const { data, problem } = useQuery('desk.list', { ...scope, path: folder });
  const folders = (data?.entries ?? [])
    .flatMap(({ kind, name }) => (kind === 'folder' ? [within(folder, name)] : []))
    .filter((path) => !paths.includes(path));
  return (
    <FormDialog
      title={how === 'move' ? t('移动到', 'Move to') : t('复制到', 'Copy to')}
      action={how === 'move' ? t('移到这里', 'Move here') : t('复制到这里', 'Copy here')}
      isComplete={how === 'copy' || paths.some((path) => folderOf(path) !== folder)}
      onSubmit={() => transfer(how, scope, paths, folder)}
      onClose={onClose}
    >
      <div className="cluster">
        <IconButton
          icon={ChevronLeft}
          label={t('上一级', 'Up one level')}
          disabled={!folder}
          onClick={() => setFolder(folderOf(folder))}
        />
        <strong className="truncate">{within(baseName(scope.workspace), folder).replace(/\/$/, '')}</strong>
      </div>
      <ProblemNotice problem={problem} />
      <ul className="plain-list desk-rows desk-choices">
        {folders.map((path) => (
          <li key={path}>
            <button type="button" className="desk-entry" data-kind="folder" onClick={() => setFolder(path)}>
              <Folder />
              <span className="truncate">{baseName(path)}</span>
            </button>
          </li>
        ))}
      </ul>
    </FormDialog>
  );
}
