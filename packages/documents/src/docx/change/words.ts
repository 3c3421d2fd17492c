// Turns a paragraph's new wording into the smallest replacements that give it.
import { KohanaError } from '@kohana/core';
import { differencesOf, WORD } from '../../differences.ts';
import type { Span } from '../../rich-text/blocks.ts';
import { readInline } from '../../rich-text/from-markdown.ts';
import { contentOf, type Paragraph } from '../content.ts';
import type { Replacement } from './runs.ts';

const STRUCK = /~~(?:(?!~~).)+~~/;
const BOLD = /(?<![\w*])\*\*[^*\n]+\*\*/;
const EQUATION = /\$\$[^$]+\$\$|\$(?=\S)[^$\n]*[\\^_=][^$\n]*\$(?!\d)|\$[a-z]\$/;
const SCRIPT = /[\^_]\{[^{}]+\}/;
const BARE_SCRIPT = /\^[-−+]?[A-Za-z\d]+/;
const OBJECT = /\[(?:Image|Chart|Diagram|Embedded object, not read): [^\]]*\]/;

/** What a mention of a picture stands for cannot be made from its words. */
export function refuseMentions(text: string, documentText: string): void {
  const mention = OBJECT.exec(text)?.[0];
  if (!mention || !documentText.includes(mention)) return;
  throw new KohanaError('CANNOT_CHANGE', {
    zh: `${mention} 只能连同它所在的整段一起移动，没有改动。`,
    en: `${mention} can be moved only with its whole paragraph unchanged. Nothing was changed. Leave it where it is.`,
  });
}

/** Notation that is changed as a whole. Where the paragraph has such signs as plain text, they are plain text. */
function notationIn({ pieces }: Paragraph): RegExp[] {
  const typed = pieces.reduce((all, { kind, text }) => all + (kind === 'text' ? text : ' '), '');
  const hasScripts = pieces.some(({ script }) => script);
  return [STRUCK, BOLD, EQUATION, SCRIPT, ...(hasScripts ? [BARE_SCRIPT] : [])].filter((signs) => !signs.test(typed));
}

function spansOf(words: string[], notation: RegExp[]): Span[] {
  const spans: Span[] = [];
  for (const word of words) {
    const signs = notation.find((pattern) => pattern.exec(word)?.[0] === word);
    const last = spans.at(-1);
    if (signs === SCRIPT || signs === BARE_SCRIPT)
      spans.push({ text: word.replace(/^.\{?|\}$/g, ''), script: word.startsWith('^') ? 'super' : 'sub' });
    else if (signs === STRUCK) spans.push({ text: word.slice(2, -2), strike: true });
    else if (signs) spans.push(...readInline(word));
    else if (last && Object.keys(last).length === 1) last.text += word;
    else spans.push({ text: word });
  }
  return spans;
}

/** The spaces around a paragraph's text are not read, so they are kept. */
export function replacementsFor(paragraph: Paragraph, wording: string): Replacement[] {
  const content = contentOf(paragraph);
  const notation = notationIn(paragraph);
  const objects = paragraph.pieces
    .filter(({ kind, text }) => (kind === 'object' || kind === 'end') && text.length > 1)
    .map(({ text }) => text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&'));
  const pattern = new RegExp([...objects, ...[...notation, WORD].map(({ source }) => source)].join('|'), 'gu');
  const [old = [], fresh = []] = [content, wording].map((text) => text.trim().match(pattern) ?? []);
  const offsets = [content.trim() ? content.length - content.trimStart().length : content.length];
  for (const word of old) offsets.push((offsets.at(-1) ?? 0) + word.length);
  return differencesOf(old, fresh).map(({ from, to, newFrom, newTo }) => ({
    from: offsets[from] ?? 0,
    to: offsets[to] ?? 0,
    spans: spansOf(fresh.slice(newFrom, newTo), notation),
  }));
}
