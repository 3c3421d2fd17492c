// `kohana audit`: prints the audit log.

import { AUDIT_VERDICTS, type AuditRecord, clip, MOST_AUDIT_RECORDS } from '@kohana/core';
import { type Command, InvalidArgumentError } from 'commander';
import { withEngine } from './connect.ts';
import { terminal } from './terminal.ts';

function parseLimit(text: string): number {
  if (/^[1-9]\d*$/.test(text) && Number(text) <= MOST_AUDIT_RECORDS) return Number(text);
  throw new InvalidArgumentError(`Give a whole number from 1 to ${MOST_AUDIT_RECORDS}.`);
}

const STAGES = { decision: '决定', outcome: '结果' };
const CHANGES = { created: '新建', modified: '修改', deleted: '删除' };
const ACTIONS = new Map(
  Object.entries({
    read: '阅读',
    write: '写入',
    edit: '修改',
    grep: '搜索内容',
    find: '查找文件',
    ls: '查看',
    exec_command: '运行',
    write_stdin: '跟进命令',
    file: '整理文件',
    todo_write: '更新待办',
    stage_files: '交付文件',
    undo: '撤销',
    redo: '重做',
    save: '保存',
  }),
);

/** The stored words are English, and are shown as they are in that language. */
function wordsOf({ stage, verdict, action, detail, detailZh, changes = [] }: AuditRecord) {
  if (terminal.language === 'en')
    return {
      columns: [stage.padEnd(8), verdict.padEnd(8)],
      action,
      results: [detail, ...changes.map(({ kind, path }) => `${kind} ${path}`)],
    };
  return {
    columns: [STAGES[stage], (AUDIT_VERDICTS[verdict]?.zh ?? verdict).padEnd(5, '\u3000')],
    action: ACTIONS.get(action) ?? action,
    results: [detailZh ?? detail, ...changes.map(({ kind, path }) => `${CHANGES[kind]} ${path}`)],
  };
}

function lineOf(record: AuditRecord): string {
  const { columns, action, results } = wordsOf(record);
  const call = Object.entries(record.arguments).map(([name, value]) => `${name}=${JSON.stringify(clip(value, 80))}`);
  const result = results.filter(Boolean).join(', ');
  const what = [action, ...call, ...(result ? ['→', clip(result, 160)] : [])].join(' ').replace(/\s+/g, ' ');
  return [new Date(record.at).toLocaleString('sv'), ...columns, what].join('  ');
}

async function audit({ limit, chat, json }: { limit: number; chat?: string; json?: boolean }): Promise<void> {
  const { path, records } = await withEngine((engine) => engine.handle('audit.list', { limit, chatId: chat }));
  for (const record of records.toReversed()) terminal.print(`${json ? JSON.stringify(record) : lineOf(record)}\n`);
  if (records.length === 0) terminal.tell({ zh: `${path} 里还没有记录。`, en: `Nothing is recorded in ${path} yet.` });
}

export function registerAudit(program: Command): void {
  program
    .command('audit')
    .description('show the latest tool calls, with each decision and outcome')
    .option('-n, --limit <n>', 'how many lines', parseLimit, 50)
    .option('--chat <id>', 'only one chat')
    .option('--json', 'one JSON object a line')
    .action(audit);
}
