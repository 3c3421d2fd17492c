// A Word document that is open for changing. It is changed by saying how its text should now read.
import type { DocumentFile } from '../../document-file.ts';
import { Parts } from '../../ooxml/parts.ts';
import { parseXml } from '../../ooxml/xml.ts';
import type { Pictures } from '../../rich-text/from-markdown.ts';
import { type Block, contentOf, markdownOf, type Paragraph, WordContent } from '../content.ts';
import { isOn } from '../styles.ts';
import { withPrefix } from './definitions.ts';
import { Revision } from './lines.ts';
import type { Editor } from './paragraphs.ts';
import { replaceIn } from './runs.ts';
import { Tracker } from './tracking.ts';
import { Writer } from './writer.ts';

interface Options {
  /** Changes are also tracked where the document has tracking turned on. */
  track?: boolean;
  pictures?: Pictures;
}

const REMARK = /^\[(?:Comment|Tracked change|Embedded document)\b.*\].*$/gm;

const paragraphsIn = (blocks: Block[]): Paragraph[] =>
  blocks.flatMap((block) => (block.kind === 'row' ? block.cells.flatMap((cell) => paragraphsIn(cell.blocks)) : block));

/** It takes one change. For another, open the saved file. */
export class WordDocument {
  /** As `read` gives it. */
  readonly text: string;
  /** The start of `text`, less footnotes, headers and remarks. */
  readonly body: string;
  readonly isTracked: boolean;
  private readonly content: WordContent;
  private readonly editor: Editor;

  constructor(file: DocumentFile, { track = false, pictures }: Options = {}) {
    const parts = new Parts(file);
    const content = new WordContent(parts);
    const { main, body, margins } = content;
    const roots = [...new Set([main, ...margins.map(({ part }) => part)])].flatMap((part) => parts.xml(part) ?? []);
    const ids = roots.flatMap((root) => String(withPrefix(root)).match(/(?<=:id=")\d+/g) ?? []);
    this.content = content;
    this.text = content.text();
    this.body = markdownOf(body);
    this.isTracked = track || isOn(parts.xml(parts.target(main, 'settings'))?.child('trackRevisions'));
    const tracker = this.isTracked ? new Tracker(ids.reduce((most, id) => Math.max(most, Number(id)), 0)) : undefined;
    this.editor = { content, before: this.text, writer: new Writer(parts, main), tracker, pictures };
  }

  /**
   * Comments and tracked changes are not changed through their lines. With `keepsMargins`, a header, a footer or a
   * footnote that the text does not mention stays as it is.
   */
  revise(text: string, { keepsMargins = false } = {}): void {
    const { body, margins, comments, changes, unread } = this.content;
    const own = new Set(this.body.match(REMARK));
    const hasRemarks = comments.length + changes.length + unread.length > 0;
    const wording = hasRemarks ? text.replace(REMARK, (line) => (own.has(line) ? line : '')) : text;
    const mentioned = margins.filter(({ place }) => !keepsMargins || text.includes(place));
    new Revision([...body, ...mentioned], wording, this.editor).apply();
  }

  /** Puts plain text in place of each match of a global pattern, wherever `valueFor` gives one. It is never tracked. */
  replaceAll(pattern: RegExp, valueFor: (match: RegExpExecArray) => string | undefined): void {
    for (const paragraph of paragraphsIn([...this.content.body, ...this.content.margins])) {
      const replacements = [...contentOf(paragraph).matchAll(pattern)].flatMap((match) => {
        const text = valueFor(match);
        return text === undefined
          ? []
          : { from: match.index, to: match.index + match[0].length, spans: text ? [{ text }] : [] };
      });
      replaceIn(paragraph, replacements, { writer: this.editor.writer });
    }
  }

  save(): Buffer {
    // A text box is stored twice, the second time for older programs.
    for (const drawing of this.content.textBoxes.filter(({ source }) => source === undefined)) {
      const [current, older] = ['Choice', 'Fallback'].map((name) => drawing.child(name)?.find('txbxContent') ?? []);
      for (const [at, box] of older?.entries() ?? []) {
        box.addAfter(parseXml(String(current?.[at] ?? box)));
        box.remove();
      }
    }
    return this.content.parts.save();
  }
}
