// Reads a PDF page by page. A page whose words are only a picture is recognised by OCR, or else named as unread.
import type { DocumentText } from '@kohana/core';
import { getDocumentProxy } from 'unpdf';
import type { DocumentFile } from '../document-file.ts';
import { checkSize, LIMITS, locked, tooLarge } from '../refusals.ts';
import { CharacterMaps } from './characters.ts';
import { textOf } from './layout.ts';
import { contentOf, type Pdf } from './page.ts';

/** A scan may still carry a page number, a header or the scanning app's stamp as text. */
const STAMP_CHARACTERS = 80;
/** A blank page may still have a background or a frame. */
const DECORATION_SIZE = 300;

// Node 20 lacks this. Without it pdf.js stops listing a page's drawing at the first font, and says nothing.
if (!('transferToFixedLength' in ArrayBuffer.prototype))
  Object.defineProperty(ArrayBuffer.prototype, 'transferToFixedLength', {
    value(this: ArrayBuffer, length: number) {
      return this.slice(0, length);
    },
  });

function open({ name, bytes }: DocumentFile): Promise<Pdf> {
  const options = {
    verbosity: 0,
    CMapReaderFactory: CharacterMaps,
    useWorkerFetch: false,
    isEvalSupported: false,
    fontExtraProperties: true,
    maxImageSize: 0,
  };
  return getDocumentProxy(new Uint8Array(bytes), options).catch((error) => {
    throw error?.name === 'PasswordException' ? locked(name) : error;
  });
}

async function readPage(pdf: Pdf, number: number): Promise<{ text: string; isUnread: boolean }> {
  const page = await pdf.getPage(number);
  const content = await contentOf(page);
  page.cleanup();
  const text = textOf(content).replace(/\ufffd(\s*\ufffd)*/g, '[unreadable]');
  const isDrawn = !text && (content.pictured > 0 || content.pathSize > DECORATION_SIZE);
  const isScan = isDrawn || (content.pictured > 0.5 && text.length < STAMP_CHARACTERS);
  const why = content.isGarbled ? 'its font does not say which characters it draws' : isScan && 'it is a picture';
  const note = why ? `(This page was not read: ${why}.)` : content.pictured > 0.1 && '[Image]';
  return { text: [text, note].filter(Boolean).join('\n') || '(blank)', isUnread: Boolean(why) };
}

async function unreadParts(pdf: Pdf): Promise<string[]> {
  const attachments = Object.values<{ filename: string }>((await pdf.getAttachments()) ?? {});
  const { info } = await pdf.getMetadata();
  const isXfa = 'IsXFAPresent' in info && info.IsXFAPresent && !('IsAcroFormPresent' in info && info.IsAcroFormPresent);
  return [
    ...attachments.map(({ filename }) => `[Attachment, not read: ${filename}]`),
    ...(isXfa ? ['[XFA form, not read: only Adobe Reader shows it]'] : []),
  ];
}

export async function pagesIn(file: DocumentFile): Promise<number> {
  const { numPages, loadingTask } = await open(file);
  await loadingTask.destroy();
  return numPages;
}

export async function read(file: DocumentFile): Promise<DocumentText> {
  const pdf = await open(file);
  try {
    if (pdf.numPages > LIMITS.pdfPages)
      throw tooLarge(file.name, { zh: `${LIMITS.pdfPages} 页`, en: `${LIMITS.pdfPages} pages` });
    const pages: string[] = [];
    const unreadPages: number[] = [];
    let length = 0;
    for (let number = 1; number <= pdf.numPages; number++) {
      const { text, isUnread } = await readPage(pdf, number);
      pages.push(`[Page ${number}]\n${text}`);
      if (isUnread) unreadPages.push(number);
      length += text.length;
      checkSize(file.name, length, LIMITS.textBytes, { unpacked: true });
      await new Promise(setImmediate);
    }
    const text = [...pages, ...(await unreadParts(pdf))].join('\n\n');
    return { format: 'pdf', text, ...(unreadPages.length > 0 && { unreadPages }) };
  } finally {
    await pdf.loadingTask.destroy();
  }
}
