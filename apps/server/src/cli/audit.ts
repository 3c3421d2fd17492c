// `kohana audit`: prints the audit log.

import { type AuditRecord, clip, MOST_AUDIT_RECORDS } from '@kohana/core';
import { type Command, InvalidArgumentError } from 'commander';
import { withEngine } from './connect.ts';
import { terminal } from './terminal.ts';

function parseLimit(text: string): number {
  if (/^[1-9]\d*$/.test(text) && Number(text) <= MOST_AUDIT_RECORDS) return Number(text);
  throw new InvalidArgumentError(`Give a whole number from 1 to ${MOST_AUDIT_RECORDS}.`);
}

function lineOf({ at, action, stage, verdict, arguments: values, detail, changes = [] }: AuditRecord): string {
  const call = Object.entries(values).map(([name, value]) => `${name}=${JSON.stringify(clip(value, 80))}`);
  const result = [detail, ...changes.map(({ kind, path }) => `${kind} ${path}`)].filter(Boolean).join(', ');
  const what = [action, ...call, ...(result ? ['→', clip(result, 160)] : [])].join(' ').replace(/\s+/g, ' ');
  return `${new Date(at).toLocaleString('sv')}  ${stage.padEnd(8)}  ${verdict.padEnd(8)}  ${what}`;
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
