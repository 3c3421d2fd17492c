import type { DeskEntry } from '@kohana/core/protocol';
import {
  Copy,
  Ellipsis,
  File,
  FileCode,
  FileImage,
  FileSpreadsheet,
  FileText,
  Folder,
  FolderInput,
  type LucideIcon,
  Pencil,
  SquareCheck,
  Trash2,
  X,
} from 'lucide-react';
import { type KeyboardEvent, type MouseEvent, useEffect, useRef, useState } from 'react';
import { attempt, IconButton, Menu, t } from '../../kit/index.ts';
import { showOnDesk, useDesk } from '../../state/desk.ts';
import { dropsInto, launchItem, remove, revealItem, startDrag, undoLatest } from './actions.ts';
import { manuscriptItem } from './manuscript-item.ts';
import { RenameDialog } from './NameDialog.tsx';
import { folderOf, useScope } from './scope.ts';
import { type Transfer, TransferDialog } from './TransferDialog.tsx';

export type RowEntry = DeskEntry & { path: string };

const ICONS: [RegExp, LucideIcon][] = [
  [/\.(md|markdown|txt|docx?|pdf|rtf)$/i, FileText],
  [/\.(xls[xm]?|[ct]sv)$/i, FileSpreadsheet],
  [/\.(png|jpe?g|webp|gif|avif|heic|bmp|svg)$/i, FileImage],
  [/\.([jt]sx?|py|json|html?|css|sh|ya?ml|xml|java|c|cpp|go|rs)$/i, FileCode],
];

function open({ kind, path }: RowEntry): void {
  useDesk.setState(kind === 'folder' ? { folder: path, returnTo: '' } : { returnTo: undefined });
  if (kind === 'file') showOnDesk(path);
}

const select = (selected: string[]) => useDesk.setState({ selected });

/** One tab stop: the arrows, Home and End move through the rows, F2 renames and Delete deletes. Only the current row has a menu. */
export function Rows({
  entries,
  withFolders,
  onChange,
}: {
  entries: RowEntry[];
  withFolders?: boolean;
  onChange(): void;
}) {
  const scope = useScope();
  const selected = useDesk((desk) => desk.selected).filter((path) => entries.some((entry) => entry.path === path));
  const [transfer, setTransfer] = useState<Transfer>();
  const list = useRef<HTMLUListElement>(null);
  const returnTo = useDesk((desk) => desk.returnTo);
  const [chosen, setChosen] = useState<string>();
  const [renaming, setRenaming] = useState<string>();
  const current = Math.max(
    0,
    entries.findIndex(({ path }) => path === chosen),
  );

  useEffect(() => {
    if (returnTo === undefined || renaming) return;
    const rows = [...(list.current?.querySelectorAll<HTMLElement>('.desk-entry') ?? [])];
    const row = rows[returnTo ? entries.findIndex(({ path }) => path === returnTo) : 0];
    if (!row) return;
    if (document.activeElement === document.body || list.current?.contains(document.activeElement)) row.focus();
    useDesk.setState({ returnTo: undefined });
  }, [returnTo, renaming, entries]);

  useEffect(() => () => select([]), []);

  /** An action on a selected row is on all of them. */
  const groupOf = (path: string) => (selected.includes(path) ? selected : [path]);
  const toggle = (path: string) =>
    select(selected.includes(path) ? selected.filter((one) => one !== path) : [...selected, path]);
  const actionsOn = (paths: string[]) => [
    { label: t('移动到…', 'Move to…'), icon: FolderInput, onSelect: () => setTransfer({ how: 'move', paths }) },
    { label: t('复制到…', 'Copy to…'), icon: Copy, onSelect: () => setTransfer({ how: 'copy', paths }) },
    {
      label: t('删除', 'Delete'),
      icon: Trash2,
      danger: true,
      onSelect: () => attempt(remove(scope, paths).then(onChange)),
    },
  ];

  function onClick({ shiftKey, metaKey, ctrlKey }: MouseEvent, entry: RowEntry, at: number) {
    const from = entries.findIndex(({ path }) => path === selected[0]);
    if (shiftKey && from >= 0)
      select([
        ...new Set([...selected, ...entries.slice(Math.min(from, at), Math.max(from, at) + 1).map(({ path }) => path)]),
      ]);
    else if (shiftKey || metaKey || ctrlKey || selected.length > 0) toggle(entry.path);
    else open(entry);
  }

  function onKeyDown(event: KeyboardEvent, at: number) {
    const target = { ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: entries.length - 1 }[event.key];
    const path = entries[at]?.path ?? '';
    const withCommand = event.metaKey || event.ctrlKey ? event.key.toLowerCase() : '';
    if (event.key === 'F2') setRenaming(path);
    else if (event.key === 'Delete' || withCommand === 'backspace') {
      const gone = groupOf(path);
      const next = [...entries.slice(at), ...entries.toReversed()].find((entry) => !gone.includes(entry.path));
      void attempt(remove(scope, gone).then(() => useDesk.setState({ returnTo: next?.path })));
    } else if (withCommand === 'a') select(entries.map((entry) => entry.path));
    else if (withCommand === 'z') void attempt(undoLatest());
    else if (event.key === 'Escape' && selected.length > 0) select([]);
    else if (target === undefined) return;
    else list.current?.querySelectorAll<HTMLElement>('.desk-entry')[target]?.focus();
    event.preventDefault();
  }

  return (
    <>
      <ul ref={list} className="plain-list desk-rows" aria-label={t('文件', 'Files')}>
        {entries.map((entry, at) => {
          const { path, name, kind } = entry;
          const isSelected = selected.includes(path);
          const OwnIcon = kind === 'folder' ? Folder : (ICONS.find(([pattern]) => pattern.test(name))?.[1] ?? File);
          const Icon = isSelected ? SquareCheck : OwnIcon;
          const point = () => !list.current?.querySelector('[data-state="open"]') && setChosen(path);
          return (
            <li key={path} onPointerMove={point} {...(kind === 'folder' && dropsInto(scope, path))}>
              <button
                type="button"
                className="desk-entry"
                data-kind={kind}
                title={name}
                tabIndex={at === current ? 0 : -1}
                onFocus={() => setChosen(path)}
                onKeyDown={(event) => onKeyDown(event, at)}
                aria-pressed={selected.length > 0 ? isSelected : undefined}
                draggable
                onDragStart={(event) => startDrag(event, groupOf(path))}
                onClick={(event) => onClick(event, entry, at)}
              >
                <Icon />
                <span className="truncate">{name}</span>
                {withFolders && <span className="truncate muted small grow">{folderOf(path)}</span>}
              </button>
              {at === current && (
                <Menu
                  trigger={<IconButton icon={Ellipsis} label={t(`${name} 的更多操作`, `More for ${name}`)} />}
                  items={[
                    kind === 'file' && launchItem(scope, path),
                    manuscriptItem(path, kind === 'folder'),
                    revealItem(`${scope.workspace}/${path}`),
                    'separator',
                    { label: t('多选', 'Select'), icon: SquareCheck, onSelect: () => toggle(path) },
                    { label: t('重命名', 'Rename'), icon: Pencil, onSelect: () => setRenaming(path) },
                    ...actionsOn(groupOf(path)),
                  ]}
                />
              )}
            </li>
          );
        })}
      </ul>
      {selected.length > 0 && (
        <div className="desk-selection">
          <span className="grow">{t(`已选 ${selected.length} 项`, `${selected.length} selected`)}</span>
          {actionsOn(selected).map(({ label, icon, onSelect }) => (
            <IconButton key={label} icon={icon} label={label} onClick={onSelect} />
          ))}
          <IconButton icon={X} label={t('取消选择', 'Clear the selection')} onClick={() => select([])} />
        </div>
      )}
      {transfer && <TransferDialog {...transfer} onClose={() => setTransfer(undefined)} />}
      {renaming && (
        <RenameDialog
          path={renaming}
          onRenamed={(path) => {
            useDesk.setState({ returnTo: path });
            onChange();
          }}
          onClose={() => setRenaming(undefined)}
        />
      )}
    </>
  );
}
