// One import from start to end: opens the folder or zip, reads it, imports each part, and gives the report.

import { existsSync, realpathSync } from 'node:fs';
import { dirname } from 'node:path';
import { type Host, type ImportReport, KohanaError } from '@kohana/core';
import { innermost, withUnpacked } from '@kohana/documents/archive';
import { journalIn } from './journal.ts';
import { descriptorIn, readCard } from './openhanako/card.ts';
import { within } from './openhanako/files.ts';
import { isDataFolder, readDataFolder } from './openhanako/folder.ts';
import type { Pass, Services } from './pass.ts';
import { importPersona } from './persona.ts';
import { importSettings } from './settings.ts';
import { Tally } from './tally.ts';

const PROGRESS_MILLISECONDS = 200;

interface Wish {
  path: string;
  cardMemories: boolean;
  isPreview: boolean;
  signal: AbortSignal;
}

function notASource(path: string): KohanaError {
  return new KohanaError('NOT_OPENHANAKO', {
    zh: `${path} 既不是 OpenHanako 的数据文件夹（里面应有 agents 文件夹，通常是 ~/.hanako），也不是角色卡。`,
    en: `${path} is neither OpenHanako's data folder (which holds an agents folder, and is usually ~/.hanako) nor a character card.`,
  });
}

/** Zipping wraps the files in a folder, and a data folder may hold nothing but `agents`. */
function rootIn(folder: string): string | undefined {
  let root: string | undefined;
  for (let at = innermost(folder); at.length >= folder.length; at = dirname(at)) {
    if (isDataFolder(at) || descriptorIn(at)) root = at;
    if (at === dirname(at)) break;
  }
  return root;
}

function chatCounter(host: Host, total: number, signal: AbortSignal): () => void {
  let done = 0;
  let toldAt = 0;
  return () => {
    if (signal.aborted) {
      const zh = 'Kohana 正在关闭，导入没有完成。再导入一次即可补上其余部分。';
      throw new KohanaError('STOPPED', { zh, en: 'Kohana is closing. Import again to bring in the rest.' });
    }
    if (++done < total && Date.now() - toldAt < PROGRESS_MILLISECONDS) return;
    toldAt = Date.now();
    host.emit({ type: 'import.progress', done, total });
  };
}

async function importFolder(host: Host, services: Services, folder: string, wish: Wish): Promise<ImportReport> {
  const { path, isPreview } = wish;
  const root = rootIn(realpathSync(folder));
  if (!root) throw notASource(path);
  if (within(root, host.home.root)) {
    throw new KohanaError('BAD_SOURCE', {
      zh: `Kohana 自己的数据文件夹就在 ${path} 里面，导入会改动它。请把 KOHANA_HOME 设到别处。`,
      en: `Kohana's own data folder is inside ${path}, so an import would change it. Point KOHANA_HOME elsewhere.`,
    });
  }
  const journal = journalIn(host.home);
  // Without its journal an import could add things twice, so a damaged one stops it here.
  journal.read();
  const tally = new Tally(host, root);
  const descriptor = isDataFolder(root) ? undefined : descriptorIn(root);
  const source = descriptor ? await readCard(root, descriptor, tally) : await readDataFolder(host, root, tally);
  if (source.personas.length === 0) throw notASource(path);

  const offeredMemories = descriptor ? new Set(source.personas[0]?.facts.map(({ text }) => text)).size : 0;
  const total = source.personas.reduce((sum, { chats }) => sum + chats.length, 0);
  const onChatRead = chatCounter(host, total, wish.signal);
  const pass: Pass = { ...services, host, source, tally, journal, isPreview, onChatRead };
  const ids: (string | undefined)[] = [];
  for (const persona of source.personas) {
    const wanted = descriptor && !wish.cardMemories ? { ...persona, facts: [] } : persona;
    ids.push(await tally.attempt(persona.file, () => importPersona(pass, wanted)));
  }
  if (!descriptor) await importSettings(pass, ids[0]);
  const { personas, counts, hasNews, notes, problems } = tally;
  return { kind: source.kind, source: path, personas, counts, hasNews, offeredMemories, notes, problems };
}

export function importFrom(host: Host, services: Services, wish: Wish): Promise<ImportReport> {
  if (!existsSync(wish.path)) {
    throw new KohanaError('NOT_FOUND', { zh: `找不到 ${wish.path}。`, en: `There is nothing at ${wish.path}.` });
  }
  return withUnpacked(host, wish.path, (folder) => importFolder(host, services, folder, wish));
}
