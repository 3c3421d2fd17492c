import type { DeskEntry } from '@kohana/core/protocol';
import {
  Ellipsis,
  File,
  FileCode,
  FileImage,
  FileSpreadsheet,
  FileText,
  Folder,
  FolderSearch,
  type LucideIcon,
  Pencil,
} from 'lucide-react';
import { type KeyboardEvent, useEffect, useRef, useState } from 'react';
import { attempt, IconButton, Menu, reveal, shell, t } from '../../kit/index.ts';
import { RenameDialog } from './NameDialog.tsx';
import { folderOf, useScope } from './scope.ts';
import { showOnDesk, useDesk } from './state.ts';

export type RowEntry = DeskEntry & { path: string };

const ICONS: [RegExp, LucideIcon][] = [
  [/\.(md|markdown|txt|docx?|pdf|rtf)$/i, FileText],
  [/\.(xls[xm]?|[ct]sv)$/i, FileSpreadsheet],
  [/\.(png|jpe?g|webp|gif|avif|heic|bmp|svg)$/i, FileImage],
  [/\.([jt]sx?|py|json|html?|css|sh|ya?ml|xml|java|c|cpp|go|rs)$/i, FileCode],
];

export function revealItem(realPath: string) {
  const label = shell ? t('在文件夹中显示', 'Show in its folder') : t('复制路径', 'Copy the path');
  return { label, icon: FolderSearch, onSelect: () => attempt(reveal(realPath)) };
}

function open({ kind, path }: RowEntry): void {
  useDesk.setState(kind === 'folder' ? { folder: path, returnTo: '' } : { returnTo: undefined });
  if (kind === 'file') showOnDesk(path);
}

/** One tab stop: the arrows, Home and End move through the rows, and F2 renames. Only the current row has a menu. */
export function Rows({
  entries,
  withFolders,
  onChange,
}: {
  entries: RowEntry[];
  withFolders?: boolean;
  onChange(): void;
}) {
  const { workspace } = useScope();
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

  function onKeyDown(event: KeyboardEvent, at: number) {
    const target = { ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: entries.length - 1 }[event.key];
    if (event.key === 'F2') setRenaming(entries[at]?.path);
    else if (target === undefined) return;
    else list.current?.querySelectorAll<HTMLElement>('.desk-entry')[target]?.focus();
    event.preventDefault();
  }

  return (
    <>
      <ul ref={list} className="plain-list desk-rows" aria-label={t('文件', 'Files')}>
        {entries.map((entry, at) => {
          const { path, name, kind } = entry;
          const Icon = kind === 'folder' ? Folder : (ICONS.find(([pattern]) => pattern.test(name))?.[1] ?? File);
          const point = () => !list.current?.querySelector('[data-state="open"]') && setChosen(path);
          return (
            <li key={path} onPointerMove={point}>
              <button
                type="button"
                className="desk-entry"
                data-kind={kind}
                title={name}
                tabIndex={at === current ? 0 : -1}
                onFocus={() => setChosen(path)}
                onKeyDown={(event) => onKeyDown(event, at)}
                onClick={() => open(entry)}
              >
                <Icon />
                <span className="truncate">{name}</span>
                {withFolders && <span className="truncate muted small grow">{folderOf(path)}</span>}
              </button>
              {at === current && (
                <Menu
                  trigger={<IconButton icon={Ellipsis} label={t(`${name} 的更多操作`, `More for ${name}`)} />}
                  items={[
                    { label: t('重命名', 'Rename'), icon: Pencil, onSelect: () => setRenaming(path) },
                    revealItem(`${workspace}/${path}`),
                  ]}
                />
              )}
            </li>
          );
        })}
      </ul>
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
