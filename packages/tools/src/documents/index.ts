import { readFile, stat } from 'node:fs/promises';
import { basename, extname } from 'node:path';
import { type DocumentText, KohanaError, notAFile, type ReadDocument, sha256 } from '@kohana/core';
import { decodeText } from '@kohana/core/encoding';
import { binary, checkSize, damaged, LIMITS, locked, needsConverting } from './refusals.ts';

const READABLE_FORM: [RegExp, string][] = [
  [/\.(doc|wps|odt|pages|rtf)$/i, '.docx'],
  [/\.(xls|xlsb|et|ods|numbers)$/i, '.xlsx'],
  [/\.(pptx?|dps|odp)$/i, 'PDF'],
];
const KEEP_MILLISECONDS = 120_000;

/** Whether the name is that of a format whose text has to be extracted. */
export function isPackedDocument(name: string): boolean {
  return /\.(pdf|docx|docm|xlsx|xlsm)$/i.test(name);
}

/** Whether the name is that of a document which has to be saved in another format before it can be read. */
export function isForeignDocument(name: string): boolean {
  return READABLE_FORM.some(([pattern]) => pattern.test(name));
}

/** A long PDF is read page by page, so the last extraction is kept for a while. */
let last: { hash: string; document: DocumentText; timer: NodeJS.Timeout } | undefined;

async function extract(name: string, bytes: Buffer, work: () => Promise<DocumentText>): Promise<DocumentText> {
  const hash = sha256(bytes);
  const document =
    last?.hash === hash
      ? last.document
      : await work().catch((error) => {
          throw error instanceof KohanaError ? error : damaged(name, error);
        });
  clearTimeout(last?.timer);
  const forget = () => {
    last = undefined;
  };
  last = { hash, document, timer: setTimeout(forget, KEEP_MILLISECONDS).unref() };
  return document;
}

function unreadable(name: string, bytes: Buffer): KohanaError {
  const isCompoundFile = bytes.toString('hex', 0, 4) === 'd0cf11e0';
  if (isCompoundFile && bytes.includes('EncryptedPackage', 0, 'utf16le')) return locked(name);
  const form = READABLE_FORM.find(([pattern]) => pattern.test(name))?.[1];
  if (form || isCompoundFile) return needsConverting(name, form ?? '.docx / .xlsx');
  return isPackedDocument(name) ? damaged(name) : binary(name);
}

async function readOffice(name: string, bytes: Buffer): Promise<DocumentText> {
  const { OfficePackage } = await import('./office-package.ts');
  const office = new OfficePackage(name, bytes);
  if (office.has(/^word\/document\d*\.xml$/)) return (await import('./docx.ts')).readDocx(office);
  if (office.has(/^xl\/workbook\.xml$/)) return (await import('./xlsx.ts')).readXlsx(office);
  throw unreadable(name, bytes);
}

/** The content decides the format, since a name may be wrong. */
export const readDocument: ReadDocument = async (path) => {
  const name = basename(path);
  const found = await stat(path);
  if (!found.isFile()) throw notAFile(name);
  checkSize(name, found.size, isPackedDocument(name) ? LIMITS.documentBytes : LIMITS.textBytes);
  const bytes = await readFile(path);
  const start = bytes.toString('latin1', 0, 1024);
  if (/\.pdf$/i.test(name) ? start.includes('%PDF-') : /^%PDF-\d/.test(start))
    return extract(name, bytes, async () => (await import('./pdf.ts')).readPdf(name, bytes));
  if (start.startsWith('PK\x03\x04')) return extract(name, bytes, () => readOffice(name, bytes));
  checkSize(name, bytes.length, LIMITS.textBytes);
  const saved = start.startsWith('{\\rtf') ? undefined : await decodeText(bytes);
  if (!saved || isPackedDocument(name)) throw unreadable(name, bytes);
  if (!/^\.(csv|tsv)$/i.test(extname(name))) return { format: 'text', text: saved.text };
  return (await import('./csv.ts')).readCsv(name, saved.text);
};
