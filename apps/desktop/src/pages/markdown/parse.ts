import { createParser, type Node, nest } from '@kohana/markdown';

export type { Node };

const parser = createParser();

export const isWebAddress = (address: string) => /^(https?:\/\/|mailto:)/i.test(address);

/** A link that leads nowhere on the web may be no link at all, as in `a[i](x)`, so its address stays to be read. */
export const shownAddress = (address: string) => parser.normalizeLinkText(address);

export interface Block {
  node: Node;
  line: number;
  /** Equal sources draw alike, so a block that has not changed is not drawn again while a reply streams. */
  source: string;
}

export function parseBlocks(text: string): Block[] {
  const lines = text.split(/\r\n?|\n/);
  const environment: Parameters<typeof parser.parse>[1] = {};
  const nodes = nest(parser.parse(text, environment));
  const references = JSON.stringify(environment.references ?? '');
  return nodes.map((node) => {
    const [line, end] = node.token.map ?? [0, lines.length];
    return { node, line, source: lines.slice(line, end).join('\n') + references };
  });
}
