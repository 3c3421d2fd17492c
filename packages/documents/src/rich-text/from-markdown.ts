// Reads Markdown as the chat shows it. Each line is a paragraph of its own, as people who write in Word expect.
import { createParser, type Node, nest } from '@kohana/markdown';
import type { Alignment, List, Picture, RichBlock, Span, TableBlock, TextBlock } from './blocks.ts';

/** By the address that the Markdown gives. One that is not here is written as its description. */
export type Pictures = ReadonlyMap<string, Picture>;

// Prose is often indented with spaces, which Markdown would take for code.
const parser = createParser().disable('code');
const LOOKS: Record<string, Partial<Span>> = { strong: { bold: true }, em: { italic: true }, s: { strike: true } };
const BREAK: Span = { text: '\n' };

function spansOf(nodes: Node[], pictures: Pictures, look: Partial<Span> = {}): Span[] {
  return nodes.flatMap(({ token, children }): Span | Span[] => {
    const { type, tag, content } = token;
    const inside = (more?: Partial<Span>) => spansOf(children, pictures, { ...look, ...more });
    if (type.endsWith('break')) return BREAK;
    if (type === 'code_inline') return { ...look, text: content, code: true };
    if (type.startsWith('math_')) {
      const equation = { latex: content.trim(), display: type === 'math_display' };
      return { ...look, text: equation.display ? `$$${equation.latex}$$` : `$${equation.latex}$`, equation };
    }
    if (type === 'image') {
      const address = parser.normalizeLinkText(String(token.attrGet('src')));
      return { text: `[Image: ${content || address}]`, picture: pictures.get(address) };
    }
    if (type === 'link_open') {
      const link = String(token.attrGet('href'));
      return /^(https?|mailto):/i.test(link)
        ? inside({ link })
        : [...inside(), { text: `(${parser.normalizeLinkText(link)})` }];
    }
    if (children.length > 0 || type === 'inline') return inside(LOOKS[tag]);
    return content ? { ...look, text: content.replace(/<br ?\/?>/gi, '\n') } : [];
  });
}

function tableOf({ children }: Node, pictures: Pictures): TableBlock {
  const cellOf = ({ token, children: inline }: Node) => ({
    spans: spansOf(inline, pictures),
    align: /center|right/.exec(String(token.attrGet('style')))?.[0] as Alignment | undefined,
  });
  const rows = children.flatMap((section) => section.children).map((row) => row.children.map(cellOf));
  return { kind: 'table', rows, hasHeader: true };
}

function linesOf(spans: Span[]): Span[][] {
  const lines: Span[][] = [[]];
  for (const span of spans) {
    if (span === BREAK || span.equation?.display) lines.push([]);
    if (span !== BREAK) lines.at(-1)?.push(span);
    if (span.equation?.display) lines.push([]);
  }
  return lines.filter((line) => line.some(({ text }) => text.trim()));
}

function blocksOf(nodes: Node[], pictures: Pictures, around: Partial<TextBlock>): RichBlock[] {
  return nodes.flatMap((node): RichBlock | RichBlock[] => {
    const { token, children } = node;
    const text = (spans: Span[], more?: Partial<TextBlock>): TextBlock => ({ ...around, kind: 'text', spans, ...more });
    switch (token.type) {
      case 'heading_open':
        return text(spansOf(children, pictures), { heading: Number(token.tag.slice(1)) });
      case 'fence':
        return text([{ text: token.content.replace(/\n$/, '') }], { style: 'code' });
      case 'hr':
        return { kind: 'rule' };
      case 'table_open':
        return tableOf(node, pictures);
      case 'blockquote_open':
        return blocksOf(children, pictures, { ...around, style: 'quote' });
      case 'bullet_list_open':
      case 'ordered_list_open': {
        const list: List = { ordered: token.tag === 'ol', start: Number(token.attrGet('start') ?? 1) };
        const depth = (around.depth ?? 0) + 1;
        return children.flatMap((item, at) => {
          const blocks = blocksOf(item.children, pictures, { ...around, depth });
          const [first] = blocks;
          const own = first?.kind === 'text' && !first.item ? first : undefined;
          const labelled = {
            ...(own ?? text([], { depth })),
            item: { list, label: list.ordered ? `${list.start + at}.` : '•' },
          };
          return [labelled, ...blocks.slice(own ? 1 : 0)];
        });
      }
      default:
        return linesOf(spansOf(token.type === 'paragraph_open' ? children : [node], pictures)).map((line) =>
          text(line),
        );
    }
  });
}

/** A small model leaves out the rule under a table's first row. Fenced code stays as it is. */
function withRules(markdown: string): string {
  return markdown.replace(
    /^```[\s\S]*?^```|^(\|.*\|) *\n((?:\|.*\| *(?:\n|$))+)/gm,
    (whole, header?: string, rows = '') =>
      !header || /^[-:| ]+(?:\n|$)/.test(rows)
        ? whole
        : `${header}\n${header.replace(/(?:\\\||[^|])+/g, '-')}\n${rows}`,
  );
}

export function readMarkdown(markdown: string, pictures: Pictures = new Map()): RichBlock[] {
  return blocksOf(nest(parser.parse(withRules(markdown), {})), pictures, {});
}

export function readInline(markdown: string): Span[] {
  return spansOf(nest(parser.parseInline(markdown, {})), new Map());
}

/** The addresses of the pictures that a text shows. */
export function picturesIn(markdown: string): string[] {
  const images = parser
    .parse(markdown, {})
    .flatMap(({ children }) => children?.filter(({ type }) => type === 'image') ?? []);
  return [...new Set(images.map((image) => parser.normalizeLinkText(String(image.attrGet('src')))))];
}
