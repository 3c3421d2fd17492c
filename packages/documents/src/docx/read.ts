import type { DocumentText } from '@kohana/core';
import { zipSync } from 'fflate';
import mammoth from 'mammoth';
import type { DocumentFile } from '../formats.ts';
import { OfficePackage, walkXml, type XmlVisitor } from '../office-package.ts';
import { LIMITS } from '../refusals.ts';

const STYLE_MAP = [
  "p[style-name='Title'] => h1:fresh",
  "p[style-name='标题'] => h1:fresh",
  ...[1, 2, 3, 4, 5, 6].map((level) => `p[style-name='标题 ${level}'] => h${level}:fresh`),
];

function tableLines(rows: string[][]): string {
  const width = rows.reduce((widest, row) => Math.max(widest, row.length), 0);
  const line = (cells: string[]) => `| ${Array.from({ length: width }, (_, at) => cells[at] ?? '').join(' | ')} |`;
  const [first = [], ...rest] = rows;
  return [first, Array(width).fill('---'), ...rest].map(line).join('\n');
}

/** Turns the few tags that mammoth writes into Markdown. Emphasis is dropped: it costs tokens and says little. */
class MarkdownWriter implements XmlVisitor {
  markdown = '';
  private line = '';
  private prefix = '';
  private inList = false;
  private href: string | undefined;
  /** For each open list, its last number, or null where it has bullets. */
  private readonly lists: (number | null)[] = [];
  private tableDepth = 0;
  private rows: string[][] = [];
  private span = { columns: 1, rows: 1 };
  /** For each column, how many more rows a merged cell covers. */
  private covered: number[] = [];

  open(tag: string, attributes: Record<string, string | undefined>): void {
    if (tag === 'img') this.line += attributes.alt ? `[Image: ${attributes.alt}]` : '[Image]';
    else if (tag === 'input') this.line += attributes.checked ? '☑' : '☐';
    else if (tag === 'a') this.href = /^https?:/.test(attributes.href ?? '') ? attributes.href : undefined;
    else if (tag === 'br') this.line += '\n';
    else if (tag === 'table' && this.tableDepth++ === 0) {
      this.flush();
      [this.rows, this.covered] = [[], []];
    } else if (this.tableDepth > 0) this.openInTable(tag, attributes);
    else this.openBlock(tag);
  }

  text(text: string): void {
    this.line += text;
  }

  close(tag: string): void {
    if (tag === 'a' && this.href && !this.line.endsWith(this.href)) this.line += ` (${this.href})`;
    else if (tag === 'table' && --this.tableDepth === 0) {
      this.line = tableLines(this.rows);
      this.flush();
    } else if (this.tableDepth === 1 && /^t[dh]$/.test(tag)) this.closeCell();
    else if (/^(p|li|h\d|[uo]l)$/.test(tag)) {
      if (this.tableDepth > 0) this.line += '\n';
      else this.flush();
      if (this.tableDepth === 0 && /^[uo]l$/.test(tag)) this.lists.pop();
    }
  }

  private openBlock(tag: string): void {
    if (/^h\d$/.test(tag)) this.prefix = `${'#'.repeat(Number(tag[1]))} `;
    else if (tag === 'ul' || tag === 'ol') {
      this.flush();
      this.lists.push(tag === 'ol' ? 0 : null);
    } else if (tag === 'li') {
      const previous = this.lists.pop() ?? null;
      this.prefix = '   '.repeat(this.lists.length) + (previous === null ? '- ' : `${previous + 1}. `);
      this.lists.push(previous === null ? null : previous + 1);
    }
  }

  private openInTable(tag: string, { colspan, rowspan }: Record<string, string | undefined>): void {
    if (this.tableDepth > 1) return;
    if (tag === 'tr') {
      this.rows.push([]);
      this.covered = this.covered.map((rows) => rows - 1);
    } else if (/^t[dh]$/.test(tag)) {
      this.span = { columns: Math.min(64, Number(colspan ?? 1)), rows: Number(rowspan ?? 1) };
    }
  }

  private closeCell(): void {
    const row = this.rows.at(-1) ?? [];
    while ((this.covered[row.length] ?? 0) > 0) row.push('');
    const text = this.line.trim().replace(/\s*\n\s*/g, ' / ');
    for (let column = 0; column < this.span.columns; column++) {
      this.covered[row.length] = this.span.rows;
      row.push(column === 0 ? text.replaceAll('|', '\\|') : '');
    }
    this.line = '';
  }

  private flush(): void {
    const isItem = this.lists.length > 0;
    if (this.line.trim()) {
      const gap = isItem && this.inList ? '\n' : '\n\n';
      this.markdown += (this.markdown && gap) + this.prefix + this.line.trim();
      this.inList = isItem;
    }
    [this.line, this.prefix] = ['', ''];
  }
}

export async function read({ name, bytes }: DocumentFile): Promise<DocumentText> {
  const office = new OfficePackage(name, bytes);
  // Packed again from the checked parts, so that mammoth has nothing to inflate.
  const buffer = Buffer.from(zipSync(office.unpack(LIMITS.wordBodyBytes), { level: 0 }));
  const { value: html } = await mammoth.convertToHtml(
    { buffer },
    {
      styleMap: STYLE_MAP,
      includeEmbeddedStyleMap: false,
      convertImage: mammoth.images.imgElement(async () => ({ src: '' })),
    },
  );
  const writer = new MarkdownWriter();
  const body = html.replace(/ <a href="#(?:foot|end)note-ref-\d+">↑<\/a>/g, '').replace(/[^\P{Cc}\t\n]/gu, '');
  await walkXml(Buffer.from(`<body>${body}</body>`), writer);
  return { format: 'docx', text: writer.markdown };
}
