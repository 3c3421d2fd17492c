import markdownIt, { type Env, type Token } from 'markdown-it';
import cjkFriendly from 'markdown-it-cjk-friendly';
import { literal } from './literal.ts';
import { math } from './math.ts';

const parser = markdownIt({ html: false, linkify: true, breaks: true }).use(cjkFriendly).use(math).use(literal);
// `poem.md` and `main.py` are file names here, not sites in Moldova and Paraguay.
parser.linkify.set({ fuzzyLink: false, fuzzyEmail: false });

export interface Node {
  token: Token;
  children: Node[];
}

function nest(tokens: Token[]): Node[] {
  const top: Node[] = [];
  const open = [top];
  for (const token of tokens) {
    if (token.nesting < 0) {
      open.pop();
      continue;
    }
    const node = { token, children: nest(token.children ?? []) };
    open.at(-1)?.push(node);
    if (token.nesting > 0) open.push(node.children);
  }
  return top;
}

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
  const environment: Env = {};
  const nodes = nest(parser.parse(text, environment));
  const references = JSON.stringify(environment.references ?? '');
  return nodes.map((node) => {
    const [line, end] = node.token.map ?? [0, lines.length];
    return { node, line, source: lines.slice(line, end).join('\n') + references };
  });
}
