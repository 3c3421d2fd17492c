/** A task's files are written as text. Office files are built from that text, and read back into the same form. */
import { readdirSync, readFileSync } from 'node:fs';
import { extname, join, relative, sep } from 'node:path';
import { writeAtomically } from '@kohana/core';
import { createDocument, readDocument } from '@kohana/documents';
import type { Tree } from './expectation.ts';

/** Tasks that only move a PDF give it a few letters for its content. */
const STAND_IN_LENGTH = 10;

/** By number, since a backslash before a bracket starts a formula. */
const escaped = (text: string) => text.replace(/[!-/:-@[-`{}~]/g, (sign) => `&#${sign.charCodeAt(0)};`);
const isRow = (line = '') => line.startsWith('|');

/** A line is a paragraph or a slide's point, `# ` starts a heading, and `|` a table's row. */
function markdownOf(text: string, bullet = ''): string {
  const lines = text.trim().split('\n');
  const marked = lines.map((line, at) => {
    if (!isRow(line))
      return line.startsWith('# ') ? `\n# ${escaped(line.slice(2))}\n` : `\n${bullet}${escaped(line)}\n`;
    return isRow(lines[at - 1]) ? escaped(line) : `${escaped(line)}\n${line.replace(/[^|]+/g, '-')}`;
  });
  return marked.join('\n');
}

async function pdfOf(name: string, text: string): Promise<Uint8Array> {
  const { assemblePdf, openPdf } = await import('@kohana/documents/pdf/pages');
  const pages = text.split(/^---$/m).map(async (page) => {
    const { bytes } = await createDocument(name, markdownOf(page));
    return { pdf: await openPdf({ name, bytes }) };
  });
  return assemblePdf(await Promise.all(pages));
}

async function workbookOf(name: string, text: string): Promise<Uint8Array> {
  const { createWorkbook, sheetsIn } = await import('@kohana/documents/sheets');
  const sheets = sheetsIn(text.replace(/^# (.*)/gm, '[Sheet: $1]'));
  return createWorkbook(
    name,
    sheets.map(({ name = 'Sheet1', rows }) => ({ do: 'add_sheet', name, rows })),
  ).bytes;
}

async function contentOf(name: string, text: string): Promise<string | Uint8Array> {
  const type = extname(name);
  if (type === '.xlsx') return workbookOf(name, text);
  if (type === '.pdf' && (text.length > STAND_IN_LENGTH || /^[^%].*\n./.test(text))) return pdfOf(name, text);
  if (type !== '.docx' && type !== '.pptx') return text;
  return (await createDocument(name, markdownOf(text, type === '.pptx' ? '- ' : ''))).bytes;
}

async function textAt(path: string): Promise<string> {
  const bytes = readFileSync(path);
  if (!/\.(?:xlsx|docx|pptx|pdf)$/.test(path) || !/^(?:PK|%P)/.test(bytes.toString('latin1', 0, 2)))
    return bytes.toString();
  const { text, body = text, format } = await readDocument(path);
  const lines = body
    .replace(/^\[Sheet: (.*)\]$/gm, '# $1')
    .replace(/^\[Page \d+\]$/gm, (_, at) => (at > 0 ? '---' : ''))
    .replace(/^\[Slide \d+\]$|^\|(?: ?-+ ?\|)+$/gm, '')
    .replace(/^#+ /gm, '# ')
    .split('\n')
    .map((line) => (format === 'pptx' ? line.replace(/^\s*- /, '') : line))
    .filter(Boolean);
  return `${[...lines, ...(format === 'xlsx' && bytes.includes('xl/charts/chart') ? ['[chart]'] : [])].join('\n')}\n`;
}

export async function layOut(folder: string, files: Tree): Promise<void> {
  for (const [path, text] of Object.entries(files)) writeAtomically(join(folder, path), await contentOf(path, text));
}

export async function treeOf(folder: string): Promise<Tree> {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const tree: Tree = {};
  for (const path of files.map((file) => join(file.parentPath, file.name)).sort())
    tree[relative(folder, path).replaceAll(sep, '/')] = await textAt(path);
  return tree;
}
