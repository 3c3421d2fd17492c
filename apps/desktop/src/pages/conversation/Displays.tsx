import type { Todo, ToolDisplay } from '@kohana/core/protocol';
import { Circle, CircleCheck, CircleDot, Download, FileText, FolderOpen, ListChecks } from 'lucide-react';
import { Children } from 'react';
import { attempt, Card, formatBytes, IconButton, reveal, run, saveFile, shell, t } from '../kit/index.ts';
import { openFile } from './open-file.ts';

function todoItem({ content, status }: Todo) {
  const Icon = { pending: Circle, in_progress: CircleDot, completed: CircleCheck }[status];
  const words = {
    pending: t('待办', 'To do'),
    in_progress: t('进行中', 'In progress'),
    completed: t('已完成', 'Done'),
  };
  return (
    <li data-status={status}>
      <Icon role="img" aria-label={words[status]} />
      {content}
    </li>
  );
}

export function Todos({ todos }: { todos: Todo[] }) {
  const done = todos.filter(({ status }) => status === 'completed').length;
  return (
    <Card icon={ListChecks} title={`${t('待办', 'To do')} · ${done}/${todos.length}`}>
      <ul className="plain-list todos">{Children.toArray(todos.map(todoItem))}</ul>
    </Card>
  );
}

export function DeliveredFiles({ chatId, files }: { chatId: string; files: NonNullable<ToolDisplay['delivered']> }) {
  return (
    <ul className="plain-list delivered" aria-label={t('交付的文件', 'Delivered files')}>
      {files.map(({ path, name, size }) => (
        <li key={path}>
          <button type="button" title={path} onClick={() => openFile(path)}>
            <FileText />
            <span className="truncate">{name}</span>
            <span className="muted small">{formatBytes(size)}</span>
          </button>
          {shell ? (
            <IconButton
              icon={FolderOpen}
              label={t(`在文件夹中显示 ${name}`, `Show ${name} in its folder`)}
              onClick={() => attempt(reveal(path))}
            />
          ) : (
            <IconButton
              icon={Download}
              label={t(`下载 ${name}`, `Download ${name}`)}
              onClick={() => attempt(run('desk.link', { chatId, path }).then((link) => saveFile(name, link)))}
            />
          )}
        </li>
      ))}
    </ul>
  );
}
