// Makes a Word file, a PDF or a slide deck, from Markdown or from another document. The new name says which.
import type { DocumentText, Localized, Sheet } from '@kohana/core';
import type { DocumentFile } from './document-file.ts';
import { tooLarge } from './refusals.ts';
import type { RichBlock, TableCell } from './rich-text/blocks.ts';
import type { Pictures } from './rich-text/from-markdown.ts';
import { hasTables } from './tables/index.ts';

export interface Created {
  bytes: Buffer;
  /** What the user should know before agreeing. */
  caveats: Localized[];
}

const MOST_NAMED = 10;

/** By extension. */
const WRITERS: Record<string, (name: string, blocks: RichBlock[]) => Promise<Created>> = {
  '.docx': async (name, blocks) => ({
    bytes: (await import('./docx/create.ts')).createDocx(name, blocks),
    caveats: [],
  }),
  '.pptx': async (name, blocks) => ({
    bytes: await (await import('./pptx/create.ts')).createPptx(name, blocks),
    caveats: [],
  }),
  async '.pdf'(_name, blocks) {
    const { bytes, missing } = await (await import('./pdf/create/index.ts')).createPdf(blocks);
    const named = missing.slice(0, MOST_NAMED).join(' ');
    const caveat = { zh: `字体里没有 ${named}，会显示为 □`, en: `no font has ${named}, shown as □` };
    return { bytes, caveats: named ? [caveat] : [] };
  },
};

const writerOf = (name: string) => Object.entries(WRITERS).find(([ending]) => name.toLowerCase().endsWith(ending))?.[1];

export const isCreatable = (name: string) => writerOf(name) !== undefined;

function fromBlocks(name: string, blocks: RichBlock[]): Promise<Created> {
  const write = writerOf(name);
  if (!write) throw new Error(`No format is written under the name ${name}.`);
  return write(name, blocks);
}

export async function createDocument(name: string, markdown: string, pictures?: Pictures): Promise<Created> {
  return fromBlocks(name, (await import('./rich-text/from-markdown.ts')).readMarkdown(markdown, pictures));
}

/** What to save under a name: the text itself or, for a name such as a.docx, a document made from it. */
export async function contentFor(name: string, markdown: string): Promise<string | Uint8Array> {
  return isCreatable(name) ? (await createDocument(name, markdown)).bytes : markdown;
}

/** A PDF has lines and no paragraphs. A line that fills the page's width and ends no sentence goes on in the next. */
function unwrapped(page: string): string {
  const lines = page.split('\n');
  const widthOf = (line: string) => (line.startsWith('|') ? 0 : line.replace(/[\u2e80-\uffff]/g, '..').length);
  const full = lines.reduce((widest, line) => Math.max(widest, widthOf(line)), 60) * 0.85;
  const joint = (line: string, next = '') => {
    if (line.startsWith('|') && next.startsWith('|')) return '\n';
    if (widthOf(line) < full || /[。！？：.!?:]$/.test(line) || next.startsWith('|')) return '\n\n';
    return /[!-~]$/.test(line) ? ' ' : '';
  };
  return lines.map((line, at) => line + joint(line, lines[at + 1])).join('');
}

function blocksOfSheet(
  file: DocumentFile,
  { name, titles, header, rows, totalRows }: Sheet,
  isNamed: boolean,
): RichBlock[] {
  if (totalRows > rows.length)
    throw tooLarge(file.name, { zh: `转换 ${rows.length} 行`, en: `${rows.length} rows for converting` });
  const cellOf = (value: string | number | null): TableCell => ({
    spans: [{ text: String(value ?? '') }],
    align: typeof value === 'number' ? 'right' : undefined,
  });
  const headings = [...(isNamed ? [name] : []), ...titles].map(
    (text): RichBlock => ({ kind: 'text', heading: 2, spans: [{ text }] }),
  );
  const hasHeader = header.some(Boolean);
  return [
    ...headings,
    { kind: 'table', hasHeader, rows: [...(hasHeader ? [header] : []), ...rows].map((row) => row.map(cellOf)) },
  ];
}

/** The text is set anew, so its look is Kohana's and not the original's. */
export async function convertDocument(
  file: DocumentFile,
  document: DocumentText,
  name: string,
  pictures?: Pictures,
): Promise<Created> {
  const { format, text } = document;
  const noting = async (made: Promise<Created>, caveat: Localized) => {
    const { bytes, caveats } = await made;
    return { bytes, caveats: [caveat, ...caveats] };
  };
  if (hasTables(document))
    return noting(
      fromBlocks(
        name,
        document.shown.flatMap((sheet, _, all) => blocksOfSheet(file, sheet, all.length > 1)),
      ),
      {
        zh: '只保留单元格里的文字和数字',
        en: 'only the text and figures in its cells are kept',
      },
    );
  if (format === 'docx')
    return noting(fromBlocks(name, (await import('./docx/rich-text.ts')).readRichText(file)), {
      zh: '重新排版，不保留字体、页眉页脚和批注',
      en: 'laid out anew, without its fonts, headers, footers and comments',
    });
  if (format === 'text' && /\.(md|markdown)$/i.test(file.name)) return createDocument(name, text, pictures);
  if (format === 'text' && !/\.pptx$/i.test(name))
    return fromBlocks(
      name,
      text
        .trimEnd()
        .split(/\n+/)
        .map((line) => ({ kind: 'text', spans: [{ text: line }] })),
    );
  const markdown =
    format === 'pdf'
      ? text
          .split(/^\[Page \d+\]\n/m)
          .map(unwrapped)
          .join('')
      : text;
  return noting(createDocument(name, markdown), { zh: '只保留文字和表格', en: 'only its text and tables are kept' });
}

/** A PDF or a deck is written anew, which would lose the design of one that was made or saved by another program. */
export async function isOwnWork(file: DocumentFile): Promise<boolean> {
  if (/\.pdf$/i.test(file.name))
    return /\(PDFKit\)\s+endobj\s+\d+ 0 obj\s+\(Kohana\)/.test(file.bytes.toString('latin1'));
  const { Parts } = await import('./ooxml/parts.ts');
  const saved = new Parts(file).xml('docProps/core.xml');
  return saved?.child('lastModifiedBy')?.text === 'Kohana';
}
