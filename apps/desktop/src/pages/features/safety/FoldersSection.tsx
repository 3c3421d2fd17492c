import type { AddedFolder } from '@kohana/core/protocol';
import { FolderPlus, X } from 'lucide-react';
import { attempt, baseName, IconButton, PathChooser, Row, run, Section, Select, t } from '../../kit/index.ts';
import { updateSettings, useSettings } from '../../state/settings.ts';

export function FoldersSection() {
  const { folders } = useSettings().safety;
  const save = (next: AddedFolder[]) => attempt(updateSettings({ safety: { folders: next } }));
  return (
    <Section
      title={t('其他文件夹', 'Other folders')}
      help={t(
        '默认只能用工作区。这些文件夹里的文件不会被删除，命令也只能读。密钥和设置始终不可访问。',
        'By default the agent has only the workspace. In these folders it can delete nothing, and commands can only read. Keys, settings, ~/.ssh and the like are always out of reach.',
      )}
      actions={
        <PathChooser
          kind="folder"
          small
          icon={FolderPlus}
          onChosen={(path) => run('safety.addFolder', { path, access: 'read-only' })}
        >
          {t('添加文件夹', 'Add a folder')}
        </PathChooser>
      }
    >
      {folders.length === 0 && <p className="muted">{t('还没有添加。', 'None added.')}</p>}
      {folders.map((folder) => (
        <Row key={folder.path} label={baseName(folder.path)} help={<span className="safety-path">{folder.path}</span>}>
          <Select<AddedFolder['access']>
            value={folder.access}
            onChange={(access) => save(folders.map((other) => (other === folder ? { ...folder, access } : other)))}
            options={[
              { value: 'read-only', label: t('只读', 'Read only') },
              { value: 'read-write', label: t('可读写', 'Read and write') },
            ]}
          />
          <IconButton
            icon={X}
            label={t(`移除 ${baseName(folder.path)}`, `Remove ${baseName(folder.path)}`)}
            onClick={() => save(folders.filter((other) => other !== folder))}
          />
        </Row>
      ))}
    </Section>
  );
}
