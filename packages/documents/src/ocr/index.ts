// Reads the words in pictures and in a PDF's scanned pages, on this computer. Each page is recognised only once.
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import {
  type DocumentText,
  type Host,
  KohanaError,
  type ReadDocument,
  type RecognisePicture,
  sha256,
  type Watcher,
  writeAtomically,
} from '@kohana/core';
import type { DocumentFile } from '../document-file.ts';
import { loadFile, readBytes, refuseIfUnread } from '../read.ts';

/** A page takes seconds. Those past this many are named as unread, and the next reading goes on with them. */
const PAGES_AT_A_TIME = 50;
const OCR_NOTE = '(Read by OCR, so a character may be wrong.)';

const folderOf = (host: Host, fileHash: string) => join(host.home.cache, 'ocr', fileHash);
const isOff = () => process.env.KOHANA_OCR === 'off';

async function withScannedPages(host: Host, file: DocumentFile, document: DocumentText, watcher?: Watcher) {
  const { unreadPages = [] } = document;
  const id = sha256(file.bytes);
  const pathOf = (page: number) => join(folderOf(host, id), `${page}.txt`);
  const pages = unreadPages.filter((page) => !existsSync(pathOf(page))).slice(0, PAGES_AT_A_TIME);
  if (watcher && pages.length > 0 && !isOff()) {
    const progress = (done: number) =>
      watcher.onProgress({
        zh: `正在识别 ${file.name} 的扫描页：${done} / ${pages.length}`,
        en: `Reading the scanned pages of ${file.name}: ${done} of ${pages.length}`,
      });
    progress(0);
    const { recognise } = await import('./process.ts');
    await recognise(host, { bytes: file.bytes, pages }, watcher, ({ page, text }) => {
      writeAtomically(pathOf(page), text, 0o600);
      progress(pages.indexOf(page) + 1);
    }).catch((error) => {
      if (!(error instanceof KohanaError)) throw error;
      watcher.chat.showCard(watcher.turnId, 'notice', error.localized, { tone: 'warning' });
    });
  }
  const read = new Map(
    unreadPages.flatMap((page) => {
      const text = existsSync(pathOf(page)) && readFileSync(pathOf(page), 'utf8');
      return text ? [[page, text] as const] : [];
    }),
  );
  const text = document.text.replace(/^\[Page (\d+)\]\n(?:.+\n?)+/gm, (whole, page) =>
    read.has(Number(page)) ? `[Page ${page}]\n${read.get(Number(page))}\n${OCR_NOTE}\n` : whole,
  );
  const left = unreadPages.filter((page) => !read.has(page));
  return { ...document, text: text.trimEnd(), unreadPages: left.length > 0 ? left : undefined };
}

export function createOcr(host: Host): { readDocument: ReadDocument; recognisePicture: RecognisePicture } {
  host.subscribe((event) => {
    if (event.type === 'chat.purged')
      for (const id of event.attachmentIds) rmSync(folderOf(host, id), { recursive: true, force: true });
  });
  return {
    async readDocument(path, watcher) {
      const file = await loadFile(path);
      const document = await readBytes(file);
      return document.unreadPages
        ? refuseIfUnread(file, await withScannedPages(host, file, document, watcher))
        : document;
    },

    async recognisePicture(bytes, watcher) {
      let found = '';
      if (isOff()) return found;
      await (await import('./process.ts')).recognise(host, { bytes }, watcher, ({ text }) => {
        found = text;
      });
      return found;
    },
  };
}
