import type { ToolCall } from '@kohana/core/protocol';
import {
  FilePen,
  FilePlus2,
  FileText,
  FolderOpen,
  ListChecks,
  type LucideIcon,
  PackageOpen,
  Search,
  SquareTerminal,
  Wrench,
} from 'lucide-react';
import { t } from './index.ts';

interface ToolWords {
  icon: LucideIcon;
  /** Never in the past tense: only the result says whether it happened. */
  verb: string;
  object?: string;
}

function fileVerb(action: string): string {
  const verbs = new Map([
    ['copy', t('复制', 'Copy')],
    ['move', t('移动', 'Move')],
    ['delete', t('删除', 'Delete')],
    ['mkdir', t('新建文件夹', 'Make the folder')],
    ['convert', t('转换', 'Convert')],
    ['compare', t('比较', 'Compare')],
    ['merge', t('合并', 'Merge')],
    ['split', t('拆分', 'Split')],
    ['fill', t('填写模板', 'Fill the template')],
    ['stat', t('查看', 'Look at')],
  ]);
  return verbs.get(action) ?? t('整理文件', 'Handle files');
}

export function toolWords({ name, arguments: given }: Pick<ToolCall, 'name' | 'arguments'>): ToolWords {
  const text = (key: string) => (typeof given[key] === 'string' ? given[key].slice(0, 300) : '');
  const path = text('path');
  switch (name) {
    case 'read':
      return { icon: FileText, verb: t('阅读', 'Read'), object: path };
    case 'write':
      return { icon: FilePlus2, verb: given.append ? t('追加到', 'Add to') : t('写入', 'Write'), object: path };
    case 'edit':
      return { icon: FilePen, verb: t('修改', 'Edit'), object: path };
    case 'grep':
      return { icon: Search, verb: t('搜索内容', 'Search for'), object: text('pattern') };
    case 'find':
      return { icon: Search, verb: t('查找文件', 'Find files'), object: text('pattern') };
    case 'ls':
      return {
        icon: FolderOpen,
        verb: t('查看', 'Look in'),
        object: /^\.?\/?$/.test(path) ? t('工作区', 'the workspace') : path,
      };
    case 'exec_command':
      return { icon: SquareTerminal, verb: t('运行', 'Run'), object: text('cmd') };
    case 'write_stdin':
      return { icon: SquareTerminal, verb: t('跟进运行中的命令', 'Follow up on the running command') };
    case 'file':
      return {
        icon: FolderOpen,
        verb: fileVerb(text('action')),
        object: [path, text('target')].filter(Boolean).join(' → '),
      };
    case 'todo_write':
      return { icon: ListChecks, verb: t('更新待办', 'Update the to-do list') };
    case 'stage_files':
      return { icon: PackageOpen, verb: t('交付文件', 'Hand over files') };
    default:
      return { icon: Wrench, verb: t('使用工具', 'Use a tool'), object: name };
  }
}
