// Clipboard items in both plain and rich form. Their content is promised, so that the click still counts while it loads.
import type { Node } from './parse.ts';

type RichText = typeof import('./rich-text.ts');

function itemOf(plain: (module: RichText) => string, html: (module: RichText) => string): ClipboardItem {
  const blob = async (type: string, make: typeof plain) => new Blob([make(await import('./rich-text.ts'))], { type });
  return new ClipboardItem({ 'text/plain': blob('text/plain', plain), 'text/html': blob('text/html', html) });
}

export const richReply = (markdown: string) =>
  itemOf(
    () => markdown,
    ({ htmlOfMarkdown }) => htmlOfMarkdown(markdown),
  );

export const richTable = (table: Node) =>
  itemOf(
    ({ cellsOf }) => cellsOf(table),
    ({ htmlOf }) => htmlOf(table),
  );
