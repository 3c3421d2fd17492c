// `kohana persona`: the subcommands that handle personas and their backups.

import { resolve } from 'node:path';
import { type BackupPreview, type EngineClient, KohanaError, type Localized } from '@kohana/core';
import type { Command } from 'commander';
import { withEngine } from './connect.ts';
import { terminal } from './terminal.ts';

const print = (text: Localized) => terminal.print(`${terminal.pick(text)}\n`);

async function idOf(engine: EngineClient, wanted: string): Promise<string> {
  const { personas } = await engine.handle('persona.list', {});
  const named = personas.filter(({ id, name }) =>
    [id, name].some((known) => known.toLowerCase() === wanted.toLowerCase()),
  );
  const found = personas.find(({ id }) => id === wanted) ?? (named.length === 1 ? named[0] : undefined);
  if (found) return found.id;
  const known = personas.map(({ id, name }) => `${id} (${name})`).join(', ');
  throw new KohanaError('NOT_FOUND', {
    zh: `${named.length > 0 ? '不止一个' : '没有'}角色叫 ${wanted}。请用其中一个：${known}`,
    en: `${named.length > 0 ? 'More than one' : 'No'} persona is called ${wanted}. Use one of: ${known}`,
  });
}

async function list(engine: EngineClient): Promise<void> {
  const { settings } = await engine.handle('settings.get', {});
  for (const { id, name, about, problem } of (await engine.handle('persona.list', {})).personas) {
    const mark = id === settings.personaId ? '*' : ' ';
    terminal.print(`${`${mark} ${id.padEnd(12)} ${name}  ${terminal.pick(problem?.message ?? about)}`.trimEnd()}\n`);
  }
}

async function backUp(engine: EngineClient, name: string, file: string): Promise<void> {
  const personaId = await idOf(engine, name);
  const { path, files, masked, leftOut } = await engine.handle('persona.backup', { personaId, path: resolve(file) });
  print({
    zh: `已把 ${personaId} 备份到 ${path}（${files} 个文件）。`,
    en: `Backed up ${personaId} to ${path} (${files} files).`,
  });
  for (const entry of masked)
    terminal.tell({ zh: `备份里隐去了 ${entry} 中的密钥。`, en: `A key in ${entry} is masked in the backup.` });
  for (const entry of leftOut)
    terminal.tell({
      zh: `没有备份 ${entry}：它是链接，或含有密钥。`,
      en: `Left out ${entry}: it is a link or holds a key.`,
    });
}

function describe({ id, name, createdAt, chats, memories, pins, skills }: BackupPreview): Localized {
  const made = createdAt === null ? undefined : new Date(createdAt).toLocaleString('sv').slice(0, -3);
  return {
    zh: `${name}（${id}），${made ? `备份于 ${made}` : '文件夹，没有校验和'}：${chats} 个对话，${memories} 条记忆，${pins} 条置顶，${skills} 个技能。`,
    en: `${name} (${id}), ${made ? `backed up ${made}` : 'a folder with no checksums'}. Chats: ${chats}, memories: ${memories}, pins: ${pins}, skills: ${skills}.`,
  };
}

interface RestoreFlags {
  yes?: boolean;
  preview?: boolean;
  asCopy?: boolean;
}

async function restore(engine: EngineClient, file: string, { yes, preview, asCopy }: RestoreFlags): Promise<void> {
  const source = { path: resolve(file) };
  const found = await engine.handle('persona.preview', { source });
  print(describe(found));
  if (found.exists && !asCopy)
    print({
      zh: `它会替换现在的 ${found.id}，原来的整个留在回收站里。想两个都保留，请加 --as-copy。`,
      en: `It replaces the present ${found.id}, which is kept whole in the trash. To have both, add --as-copy.`,
    });
  if (preview) return;
  // With no terminal to ask in, the command itself is the answer: a restore loses nothing.
  if (!yes && terminal.isInteractive && !(await terminal.confirm({ zh: '恢复吗？', en: 'Restore it?' }))) {
    process.exitCode = 1;
    return terminal.tell({ zh: '没有改动。', en: 'Nothing was changed.' });
  }
  const { persona, keptAt } = await engine.handle('persona.restore', { source, asCopy });
  print({ zh: `已恢复 ${persona.name}（${persona.id}）。`, en: `Restored ${persona.name} (${persona.id}).` });
  if (keptAt) print({ zh: `原来的保存在 ${keptAt}`, en: `The earlier one is kept at ${keptAt}` });
}

export function registerPersona(program: Command): void {
  const persona = program.command('persona').description('list, back up and restore personas');
  persona
    .command('list', { isDefault: true })
    .description('list the personas; * marks the one that new chats get')
    .action(() => withEngine(list));
  persona
    .command('backup')
    .description("write a persona's personality, memory, skills and chats as one zip")
    .argument('<name>', 'its id or name, such as hanako')
    .argument('<file.zip>', 'the zip to write, or a folder to put it in')
    .action((name: string, file: string) => withEngine((engine) => backUp(engine, name, file)));
  persona
    .command('restore')
    .description('restore a persona; one that it replaces is kept in the trash')
    .argument('<file.zip>', "a backup, a persona's folder, or a zip of one")
    .option('--preview', 'only check it and say what it holds')
    .option('--as-copy', 'keep an existing persona, and restore beside it')
    .option('-y, --yes', 'do not ask')
    .action((file: string, flags: RestoreFlags) => withEngine((engine) => restore(engine, file, flags)));
}
