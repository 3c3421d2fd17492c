// Comments and tracked changes, each as a line that says who made it and where.
import type { XmlNode } from '../ooxml/xml.ts';
import { type Piece, wordsIn } from './pieces.ts';

const CONTEXT_CHARACTERS = 12;
const ANCHOR_CHARACTERS = 60;

interface Change {
  author: string;
  before: string;
  removed: string;
  added: string;
  last: XmlNode;
}

const textOf = (pieces: Piece[]) => pieces.reduce((all, { text }) => all + text, '').replace(/\s+/g, ' ');
const by = (author = '') => author && ` by ${author}`;

export class Remarks {
  private readonly changes: Change[] = [];
  private readonly anchors = new Map<string | undefined, { pieces: Piece[]; from: number; to?: number }>();

  /** `pieces` is the list that the paragraph's reader goes on filling. */
  add(node: XmlNode, pieces: Piece[]): void {
    const [id, author = ''] = [node.attribute('id'), node.attribute('author')];
    const anchor = this.anchors.get(id);
    if (node.name === 'commentRangeStart') this.anchors.set(id, { pieces, from: pieces.length });
    else if (node.name !== 'commentRangeEnd') {
      let change = this.changes.at(-1);
      const siblings = node.parent?.children ?? [];
      if (change?.author !== author || change.last !== siblings[siblings.indexOf(node) - 1]) {
        const before = [...textOf(pieces)].slice(-CONTEXT_CHARACTERS).join('').trim();
        change = { author, before, removed: '', added: '', last: node };
        this.changes.push(change);
      }
      change[/^(del|moveFrom)$/.test(node.name) ? 'removed' : 'added'] += wordsIn(node);
      change.last = node;
    } else if (anchor?.pieces === pieces) anchor.to = pieces.length;
  }

  commentLines(comments?: XmlNode): string[] {
    return (comments?.all('comment') ?? []).map((comment) => {
      const { pieces = [], from, to } = this.anchors.get(comment.attribute('id')) ?? {};
      const about = [...textOf(pieces.slice(from, to))].slice(0, ANCHOR_CHARACTERS).join('');
      const text = comment.find('p').map(wordsIn).join(' ');
      return `[Comment${by(comment.attribute('author'))}${about && ` on “${about}”`}] ${text}`;
    });
  }

  changeLines(): string[] {
    return this.changes
      .filter(({ removed, added }) => removed || added)
      .map(({ author, before, removed, added }) => {
        const what = !added ? `deleted “${removed}”` : removed ? `“${removed}” → “${added}”` : `added “${added}”`;
        return `[Tracked change${by(author)}${before && `, after “${before}”`}] ${what}`;
      });
  }
}
