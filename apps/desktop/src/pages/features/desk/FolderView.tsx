import { FOLDER_NOTE } from '@kohana/core/protocol';
import { ChevronLeft, FilePlus, FolderPlus, Inbox, Plus, Search, Trash2, Upload } from 'lucide-react';
import { useRef, useState } from 'react';
import {
  Button,
  baseName,
  Empty,
  formatNumber,
  IconButton,
  Menu,
  Notice,
  ProblemNotice,
  run,
  TextInput,
  t,
  useQuery,
} from '../../kit/index.ts';
import { updateChat } from '../../state/chat.ts';
import { showOnDesk, useDesk } from '../../state/desk.ts';
import { updateSettings } from '../../state/settings.ts';
import { dropsInto } from './actions.ts';
import { addFiles } from './add-files.ts';
import { useDrafts } from './drafts.ts';
import { FolderButton } from './FolderButton.tsx';
import { FolderNote } from './FolderNote.tsx';
import { NameDialog } from './NameDialog.tsx';
import { Rows } from './Rows.tsx';
import { folderOf, useScope, useWatch, within } from './scope.ts';
import { TrashDialog } from './TrashDialog.tsx';

const PAGE = 200;

function AddMenu({ folder }: { folder: string }) {
  const scope = useScope();
  const input = useRef<HTMLInputElement>(null);
  const [making, setMaking] = useState<'document' | 'folder'>();
  const titles = { document: t('新建文档', 'New document'), folder: t('新建文件夹', 'New folder') };
  async function make(typed: string) {
    if (making === 'folder') return run('desk.create', { ...scope, folder, name: typed });
    const name = /\.[a-z]\w*$/i.test(typed) ? typed : `${typed}.md`;
    useDesk.setState({ file: (await run('desk.create', { ...scope, folder, name, text: '' })).path, edit: true });
  }
  return (
    <>
      <Menu
        trigger={<IconButton icon={Plus} label={t('添加到书桌', 'Add to the desk')} />}
        items={[
          { label: titles.document, icon: FilePlus, onSelect: () => setMaking('document') },
          { label: titles.folder, icon: FolderPlus, onSelect: () => setMaking('folder') },
          { label: t('添加文件…', 'Add files…'), icon: Upload, onSelect: () => input.current?.click() },
        ]}
      />
      <input
        ref={input}
        type="file"
        hidden
        multiple
        onChange={({ target }) => {
          void addFiles([...(target.files ?? [])], folder, scope);
          target.value = '';
        }}
      />
      {making && (
        <NameDialog
          title={titles[making]}
          action={t('新建', 'Create')}
          initial={t('未命名', 'Untitled') + (making === 'document' ? '.md' : '')}
          onName={make}
          onClose={() => setMaking(undefined)}
        />
      )}
    </>
  );
}

function UnsavedDrafts() {
  const paths = Object.entries(useDrafts()).flatMap(([path, draft]) => (draft ? [path] : []));
  if (paths.length === 0) return null;
  const buttons = paths.map((path) => (
    <Button key={path} small title={path} onClick={() => showOnDesk(path)}>
      {baseName(path)}
    </Button>
  ));
  return (
    <Notice tone="warning" actions={buttons}>
      {t('有改动还没保存：', 'Edits not saved yet:')}
    </Notice>
  );
}

function Matches({ query }: { query: string }) {
  const { data, problem, reload } = useQuery('desk.find', { ...useScope(), query, limit: 100 }, ['desk.changed']);
  if (!data) return <ProblemNotice problem={problem} />;
  if (data.files.length === 0) return <Empty icon={Search}>{t('没有这个名字的文件', 'No file has that name')}</Empty>;
  return <Rows withFolders entries={data.files.map((file) => ({ ...file, kind: 'file' }))} onChange={reload} />;
}

export function FolderView({ folder }: { folder: string }) {
  const scope = useScope();
  const [limit, setLimit] = useState(PAGE);
  const [inTrash, setInTrash] = useState(false);
  const [query, setQuery] = useState('');
  const listing = useQuery('desk.list', { ...scope, path: folder, limit });
  // The rows stay while more are fetched, so that the list keeps its place.
  const [data, setData] = useState(listing.data);
  if ((listing.data || listing.problem) && listing.data !== data) setData(listing.data);
  useWatch(folder, listing.reload);

  async function chooseWorkspace(workspace: string) {
    await updateChat({ workspace });
    await updateSettings({ workspace });
  }
  const entries = (data?.entries ?? [])
    .filter(({ name }) => name !== FOLDER_NOTE)
    .map((entry) => ({ ...entry, path: within(folder, entry.name) }));
  const more = data ? data.total - data.entries.length : 0;

  return (
    <>
      <div className="bar desk-bar">
        {folder && (
          <IconButton
            icon={ChevronLeft}
            label={t('上一级', 'Up one level')}
            onClick={() => useDesk.setState({ folder: folderOf(folder), returnTo: folder })}
            {...dropsInto(scope, folderOf(folder))}
          />
        )}
        <h2 className="grow truncate">{folder ? baseName(folder) : t('书桌', 'Desk')}</h2>
        <IconButton icon={Trash2} label={t('已删除的文件', 'Deleted files')} onClick={() => setInTrash(true)} />
        <AddMenu folder={folder} />
        {inTrash && <TrashDialog onClose={() => setInTrash(false)} />}
      </div>
      <div className="desk-head">
        <FolderButton
          variant="quiet"
          small
          title={scope.workspace}
          aria-label={t(
            `更换工作文件夹：${baseName(scope.workspace)}`,
            `Change the workspace: ${baseName(scope.workspace)}`,
          )}
          initial={listing.problem ? undefined : scope.workspace}
          onPick={chooseWorkspace}
        >
          <span className="truncate">
            {[baseName(scope.workspace), ...folder.split('/')].filter(Boolean).join(' / ')}
          </span>
        </FolderButton>
        <TextInput
          type="search"
          maxLength={200}
          aria-label={t('按名字查找文件', 'Find a file by name')}
          placeholder={t('查找文件', 'Find a file')}
          value={query}
          onChange={(event) => setQuery(event.target.value)}
        />
      </div>
      <div className="desk-list">
        <UnsavedDrafts />
        <ProblemNotice problem={listing.problem} />
        {query.trim() ? <Matches query={query} /> : <Rows entries={entries} onChange={listing.reload} />}
        {data && entries.length === 0 && !query.trim() && (
          <Empty icon={Inbox}>{t('这里还是空的。把文件拖进来吧。', 'Nothing here yet. Drop files in.')}</Empty>
        )}
        {more > 0 && !query.trim() && (
          <Button variant="quiet" small onClick={() => setLimit(Math.min(limit * 2, 200_000))}>
            {t(`显示更多（还有 ${formatNumber(more)} 项）`, `Show more (${formatNumber(more)} left)`)}
          </Button>
        )}
      </div>
      {data && <FolderNote folder={folder} realFolder={data.realPath} exists={data.hasNote} />}
    </>
  );
}
