// Divides an outline into slides. A heading or a rule starts one, and what does not fit goes on to the next.
import { plainTextOf, type RichBlock, type Span, type TableBlock, type TextBlock } from '../rich-text/blocks.ts';

/** What a slide holds: lines of text, rows of a table, and Latin characters across either. */
const [LINES, ROWS, CHARACTERS] = [11, 11, 76];
const NOTES = /^(?:\[Notes\]|(?:Speaker )?notes[:：]|(?:演讲者?)?备注[:：]) */i;

export interface Slide {
  title: string;
  isCover: boolean;
  text: TextBlock[];
  table?: TableBlock;
  picture?: Span['picture'];
  notes: string[];
}

function linesIn(spans: Span[], across = CHARACTERS): number {
  const lines = plainTextOf(spans)
    .replace(/[\u2e80-\uffff]/g, '..')
    .split('\n');
  return lines.reduce((sum, { length }) => sum + Math.max(1, Math.ceil(length / across)), 0);
}

export const linesOn = ({ text }: Slide) => text.reduce((sum, { spans }) => sum + linesIn(spans), 0);

export function slidesOf(blocks: RichBlock[]): Slide[] {
  const levels = blocks.flatMap((block) => (block.kind === 'text' && block.heading) || []);
  const [first = 0, ...rest] = levels;
  const hasCover = rest.length > 0 && rest.every((level) => level > first);
  // Headings below the second level in use are lines on a slide.
  const deepest = hasCover ? Math.min(...rest) : Math.min(...levels) + 1;
  const slides: Slide[] = [];
  const start = (title = slides.at(-1)?.title ?? '') => {
    const slide: Slide = { title, isCover: hasCover && slides.length === 0, text: [], notes: [] };
    slides.push(slide);
    return slide;
  };
  let current: Slide | undefined;
  for (const block of blocks) {
    if (block.kind === 'table') {
      const [header = [], ...rows] = block.rows;
      let room = current && !current.isCover && !current.table && !current.picture ? ROWS - linesOn(current) * 1.3 : 0;
      for (const row of rows.length > 0 ? rows : [undefined]) {
        const height = Math.max(
          1,
          ...(row ?? []).map(({ spans }) => linesIn(spans, (CHARACTERS * 1.3) / header.length) * 0.8),
        );
        if (!current || room < height + 1) [current, room] = [start(), ROWS];
        current.table ??= { ...block, rows: [header] };
        if (row) current.table.rows.push(row);
        room -= height;
      }
    } else if (block.kind !== 'text') current = undefined;
    else {
      const text = plainTextOf(block.spans);
      const spans = block.spans.filter(({ picture }) => !picture);
      if (/^\[Slide \d+\]$/.test(text)) continue;
      if (block.heading && block.heading <= deepest) {
        current = start(text);
        continue;
      }
      current ??= start('');
      if (NOTES.test(text)) current.notes.push(text.replace(NOTES, ''));
      else if (spans.length > 0) {
        const room = current.isCover ? 3 : current.picture ? LINES / 2 : LINES;
        if (current.table || (current.text.length > 0 && linesOn(current) + linesIn(spans) > room)) current = start();
        current.text.push({ ...block, spans });
      }
      for (const { picture } of block.spans.filter((span) => span.picture)) {
        if (current.table || current.picture || current.isCover || linesOn(current) > LINES / 2) current = start();
        current.picture = picture;
      }
    }
  }
  return slides.length > 0 ? slides : [start()];
}
