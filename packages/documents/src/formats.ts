// The formats whose text has to be extracted. A new one is a folder and a line in FORMATS.
import type { DocumentText } from '@kohana/core';
import { compoundWith, type DocumentFile, type ReadBytes } from './document-file.ts';

interface Format {
  names: RegExp;
  /** The content decides, since a name may be wrong. */
  is(file: DocumentFile): boolean | Promise<boolean>;
  /** A format's code and libraries load with its first file. `readInner` is for the files that an archive holds. */
  load(): Promise<{ read(file: DocumentFile, readInner: ReadBytes): Promise<DocumentText> }>;
}

function isPdf({ name, bytes }: DocumentFile): boolean {
  const start = bytes.toString('latin1', 0, 1024);
  return /\.pdf$/i.test(name) ? start.includes('%PDF-') : /^%PDF-\d/.test(start);
}

function isPageNamedDoc({ name, bytes }: DocumentFile): boolean {
  return /\.doc$/i.test(name) && /^.{0,3}\s*(<[!?][^>]*>\s*)*<html/i.test(bytes.toString('latin1', 0, 1024));
}

/** Many systems export a web page or a csv under this name. */
function isTextNamedXls({ name, bytes }: DocumentFile): boolean {
  return /\.xls$/i.test(name) && !/^(504b0304|d0cf11e0)/.test(bytes.toString('hex', 0, 4));
}

function isArchive({ name, bytes }: DocumentFile): boolean {
  return /\.zip$/i.test(name) && bytes.toString('latin1', 0, 2) === 'PK';
}

function zipWith(part: RegExp): Format['is'] {
  return async ({ name, bytes }) =>
    bytes.toString('latin1', 0, 4) === 'PK\x03\x04' &&
    new (await import('./ooxml/parts.ts')).Parts({ name, bytes }).names(part).length > 0;
}

const FORMATS: Format[] = [
  { names: /\.pdf$/i, is: isPdf, load: () => import('./pdf/read.ts') },
  { names: /\.doc[xm]$/i, is: zipWith(/^word\/document\d*\.xml$/), load: () => import('./docx/read.ts') },
  { names: /\.(doc|wps)$/i, is: compoundWith('WordDocument'), load: () => import('./doc/read.ts') },
  { names: /\.doc$/i, is: isPageNamedDoc, load: () => import('./html/read.ts') },
  { names: /\.(ppt[xm]|ppsx)$/i, is: zipWith(/^ppt\/presentation\.xml$/), load: () => import('./pptx/read.ts') },
  { names: /\.epub$/i, is: zipWith(/^META-INF\/container\.xml$/), load: () => import('./epub/read.ts') },
  { names: /\.zip$/i, is: isArchive, load: () => import('./zip/read.ts') },
  { names: /\.xls[xm]$/i, is: zipWith(/^xl\/workbook\.xml$/), load: () => import('./xlsx/read.ts') },
  { names: /\.(xls|et)$/i, is: compoundWith('Workbook'), load: () => import('./xls/read.ts') },
  { names: /\.xls$/i, is: isTextNamedXls, load: () => import('./xls/read.ts') },
];

/** Documents that cannot be read, with the format to save each in. */
const FOREIGN: [RegExp, string][] = [
  [/\.(doc|wps|odt|pages|rtf)$/i, '.docx'],
  [/\.(xls|xlsb|et|ods|numbers)$/i, '.xlsx'],
  [/\.(ppt|dps|odp)$/i, '.pptx'],
];

/** One document can be embedded in another, so the format that the name promises is tried first. */
export async function formatOf(file: DocumentFile): Promise<Format | undefined> {
  const isNamed = ({ names }: Format) => Number(names.test(file.name));
  for (const format of FORMATS.toSorted((a, b) => isNamed(b) - isNamed(a))) if (await format.is(file)) return format;
  return undefined;
}

export function readableFormOf(name: string): string | undefined {
  return FOREIGN.find(([names]) => names.test(name))?.[1];
}

/** Whether the name is that of a format whose text has to be extracted. */
export function isPackedDocument(name: string): boolean {
  return FORMATS.some(({ names }) => names.test(name));
}

/** Whether the name is that of a document which has to be saved in another format before it can be read. */
export function isForeignDocument(name: string): boolean {
  return readableFormOf(name) !== undefined;
}
