// Takes pages out of PDFs and puts them into new ones. The pages are copied as they are, and the originals stay.
import { EncryptedPDFError, PDFDict, PDFDocument, PDFName } from '@cantoo/pdf-lib';
import { KohanaError } from '@kohana/core';
import type { DocumentFile } from '../../document-file.ts';
import { damaged, locked } from '../../refusals.ts';

export interface PdfPages {
  name: string;
  document: PDFDocument;
  count: number;
}

export async function openPdf({ name, bytes }: DocumentFile): Promise<PdfPages> {
  const load = (password?: string) => PDFDocument.load(bytes, { password, updateMetadata: false });
  // Many PDFs are encrypted with an empty password, which every viewer tries.
  const unlock = () => load('').catch(() => Promise.reject(locked(name)));
  try {
    const document = await load().catch((error) =>
      error instanceof EncryptedPDFError ? unlock() : Promise.reject(error),
    );
    return { name, document, count: document.getPageCount() };
  } catch (error) {
    throw error instanceof KohanaError ? error : damaged(name, error);
  }
}

/** `1-3, 5, 8-` as a list of page numbers for each part between commas. */
export function rangesIn(typed: string, { name, count }: PdfPages): number[][] {
  const parts = typed
    .normalize('NFKC')
    .replace(/\s*[-–—~]\s*/g, '-')
    .split(/[,;、\s]+/);
  return parts.filter(Boolean).map((part) => {
    const [, first, dash, last] = /^(\d+)(?:(-)(\d*))?$/.exec(part) ?? [];
    const [from, to] = [Number(first), Number(dash ? last || count : first)];
    if (!(Math.min(from, to) >= 1 && Math.max(from, to) <= count))
      throw new KohanaError('INVALID_INPUT', {
        zh: `${name} 共 ${count} 页，“${part}”不是其中的页码。`,
        en: `${name} has pages 1 to ${count}, and "${part}" is not among them. Give pages like 1-3,5.`,
      });
    return Array.from({ length: Math.abs(to - from) + 1 }, (_, at) => from + at * Math.sign(to - from));
  });
}

/** Whatever a page refers to is copied with it, so a link or a form would bring along, unseen, pages that were left out. */
function cutTiesBetweenPages(document: PDFDocument): void {
  const key = PDFName.of;
  for (const page of document.getPages()) {
    page.node.delete(key('B'));
    for (const entry of page.node.Annots()?.asArray() ?? []) {
      const annotation = document.context.lookup(entry);
      if (!(annotation instanceof PDFDict)) continue;
      const field = annotation.lookup(key('Parent'));
      if (field instanceof PDFDict && annotation.get(key('Subtype')) === key('Widget')) {
        for (const name of ['FT', 'T', 'V', 'Ff', 'DA', 'Opt'].map(key)) {
          const inherited = field.get(name);
          if (inherited && !annotation.has(name)) annotation.set(name, inherited);
        }
        annotation.delete(key('Parent'));
      }
      const action = annotation.lookup(key('A'));
      if (action instanceof PDFDict && action.get(key('S')) !== key('URI')) annotation.delete(key('A'));
      for (const name of ['P', 'Dest']) annotation.delete(key(name));
    }
  }
}

/** With no `pages`, all of that file. */
export async function assemblePdf(sources: { pdf: PdfPages; pages?: number[] }[]): Promise<Buffer> {
  const result = await PDFDocument.create({ updateMetadata: false });
  for (const { pdf, pages } of sources) {
    const places = pages?.map((page) => page - 1) ?? pdf.document.getPageIndices();
    cutTiesBetweenPages(pdf.document);
    for (const page of await result.copyPages(pdf.document, places)) result.addPage(page);
  }
  return Buffer.from(await result.save());
}
