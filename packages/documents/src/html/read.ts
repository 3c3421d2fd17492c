// Reads HTML as Markdown: an e-book's chapters, and the web pages that many office systems save under the name .doc.
import type { DocumentText } from '@kohana/core';
import { decodeText } from '@kohana/core/encoding';
import { Parser } from 'htmlparser2';
import type { DocumentFile } from '../document-file.ts';
import { type Look, markedText, tableText } from '../notation.ts';
import { binary } from '../refusals.ts';

const BLOCK = /^(p|div|h[1-6]|li|[uo]l|d[td]|pre|blockquote|section|caption|figcaption|table|body)$/;
const UNSEEN = /^(head|script|style|xml|rp|annotation)$/;

export function htmlText(html: string): string {
  const blocks: string[] = [];
  const open: string[] = [];
  /** For each open list, its last number, or nothing where it has bullets. */
  const lists: (number | undefined)[] = [];
  const tables: string[][][] = [];
  let pieces: (Look & { text: string })[] = [];
  let prefix = '';
  const within = (tags: RegExp) => open.some((tag) => tags.test(tag));
  const add = (text: string) => {
    const script = within(/^sup$/) ? 'super' : within(/^sub$/) ? 'sub' : undefined;
    if (!within(UNSEEN)) pieces.push({ text, script, strike: within(/^(s|del|strike)$/) });
  };
  const emit = (text: string) => {
    const row = tables.at(-1)?.at(-1);
    if (row?.length) row.push([row.pop(), text].filter(Boolean).join('\n'));
    else blocks.push(text);
  };
  const flush = () => {
    const text = markedText(pieces).trim();
    pieces = [];
    if (!text) return;
    emit(prefix + text);
    prefix = '';
  };
  const handlers = {
    onopentag(tag: string, attributes: Record<string, string | undefined>) {
      if (BLOCK.test(tag)) flush();
      open.push(tag);
      if (/^h\d$/.test(tag)) prefix = `${'#'.repeat(Number(tag[1]))} `;
      else if (/^[uo]l$/.test(tag)) lists.push(tag === 'ol' ? (Number(attributes.start) || 1) - 1 : undefined);
      else if (tag === 'li') {
        const last = lists.pop();
        prefix = '   '.repeat(lists.length) + (last === undefined ? '- ' : `${last + 1}. `);
        lists.push(last === undefined ? undefined : last + 1);
      } else if (tag === 'table') tables.push([]);
      else if (tag === 'tr') tables.at(-1)?.push([]);
      else if (/^t[dh]$/.test(tag)) tables.at(-1)?.at(-1)?.push('');
      else if (/^(img|image)$/.test(tag)) add(attributes.alt ? `[Image: ${attributes.alt}]` : '[Image]');
      else if (tag === 'br' || tag === 'rt') add(tag === 'br' ? '\n' : '(');
    },
    ontext: (text: string) => add(within(/^pre$/) ? text : text.replace(/[ \t\r\n]+/g, ' ')),
    onclosetag(tag: string) {
      if (tag === 'rt') add(')');
      if (BLOCK.test(tag) || /^t[dh]$/.test(tag)) flush();
      open.pop();
      if (/^[uo]l$/.test(tag)) lists.pop();
      const rows = tag === 'table' ? tables.pop() : undefined;
      if (rows?.length) emit(tableText(rows));
    },
  };
  new Parser(handlers, { recognizeSelfClosing: true }).end(html);
  flush();
  return blocks.join('\n\n');
}

export async function read({ name, bytes }: DocumentFile): Promise<DocumentText> {
  const saved = await decodeText(bytes);
  if (!saved) throw binary(name);
  return { format: 'doc', text: htmlText(saved.text) };
}
