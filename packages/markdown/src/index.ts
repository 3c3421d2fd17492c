// Kohana's Markdown, with maths and Chinese punctuation. The pages and the documents share it, so that a saved reply
// reads as it did in the chat.
import markdownIt, { type MarkdownIt, type Token } from 'markdown-it';
import cjkFriendly from 'markdown-it-cjk-friendly';
import { literal } from './literal.ts';
import { math } from './math.ts';

export function createParser(): MarkdownIt {
  const parser = markdownIt({ html: false, linkify: true, breaks: true }).use(cjkFriendly).use(math).use(literal);
  // `poem.md` and `main.py` are file names here, not sites in Moldova and Paraguay.
  parser.linkify.set({ fuzzyLink: false, fuzzyEmail: false });
  return parser;
}

export interface Node {
  token: Token;
  children: Node[];
}

export function nest(tokens: Token[]): Node[] {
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
