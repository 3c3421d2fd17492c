// Makes a slide deck from an outline, with real title and text placeholders, tables and speaker notes.
import PptxGenJS from 'pptxgenjs';
import { Parts } from '../ooxml/parts.ts';
import { columnShares, fitted, type RichBlock, type Span, type TextBlock } from '../rich-text/blocks.ts';
import { linesOn, slidesOf } from './outline.ts';

/** In inches, on a 16:9 slide. */
const BODY = { x: 0.8, y: 1.55, w: 11.7, h: 5.4 };
const [INK, ACCENT, FONT] = ['262626', '2F5D7C', 'Microsoft YaHei'];

const legal = (text: string) => text.replace(/[^\P{Cc}\t\n]|[\p{Cs}\ufffe\uffff]/gu, '');

function runOf({ text, bold, italic, strike, link }: Span): PptxGenJS.TextProps {
  const hyperlink = link ? { url: link } : undefined;
  return { text: legal(text), options: { bold, italic, strike: strike && 'sngStrike', hyperlink } };
}

function paragraphOf({ spans, item, depth = 1, heading }: TextBlock): PptxGenJS.TextProps[] {
  const numbered = { type: 'number', numberStartAt: item?.list.start } as const;
  const layout = {
    bullet: item ? (item.list.ordered ? numbered : true) : false,
    indentLevel: Math.min(8, depth - 1),
    paraSpaceAfter: 6,
  };
  return spans.map(runOf).map(({ text, options }, at) => ({
    text,
    options: {
      ...options,
      ...(heading && { bold: true }),
      ...(at === 0 && layout),
      breakLine: at === spans.length - 1,
    },
  }));
}

function defineLayouts(deck: PptxGenJS): void {
  const place = (type: 'title' | 'body', options: Omit<PptxGenJS.PlaceholderProps, 'name' | 'type'>) => ({
    placeholder: { options: { name: type, type, color: INK, align: 'left' as const, ...options }, text: '' },
  });
  const band = (y: number) => ({ rect: { x: 0.9, y, w: 1.2, h: 0.06, fill: { color: ACCENT } } });
  const title = place('title', { ...BODY, y: 0.4, h: 0.9, fontSize: 30, bold: true, valign: 'middle' });
  const slideNumber = { x: 12.3, y: 7, fontSize: 11, color: '808080' };
  const cover = [
    band(4),
    place('title', { ...BODY, y: 1.8, h: 2, fontSize: 44, bold: true, valign: 'bottom' }),
    place('body', { ...BODY, y: 4.3, h: 1.8, fontSize: 22, valign: 'top' }),
  ];
  const body = place('body', { ...BODY, fontSize: 22, valign: 'top' });
  deck.defineSlideMaster({ title: 'Cover', objects: cover });
  deck.defineSlideMaster({ title: 'Title and text', objects: [band(1.32), title, body], slideNumber });
  deck.defineSlideMaster({ title: 'Title only', objects: [band(1.32), title], slideNumber });
}

/**
 * pptxgenjs repeats a paragraph's properties before each of its runs, which PowerPoint offers to repair, and gives a
 * title an index other than 0, by which programs find it.
 */
function repaired(name: string, bytes: Buffer, count: number): Buffer {
  const parts = new Parts({ name, bytes });
  const slides = Array.from({ length: count }, (_, at) => `ppt/slides/slide${at + 1}.xml`);
  for (const part of [...slides, ...slides.map((slide) => parts.target(slide, 'slideLayout'))]) {
    for (const paragraph of parts.xml(part)?.find('p') ?? [])
      for (const repeated of paragraph.all('pPr').slice(1)) repeated.remove();
    for (const place of parts.xml(part)?.find('ph') ?? [])
      if (place.attribute('type') === 'title') place.setAttribute('idx', '0');
  }
  return parts.save();
}

export async function createPptx(name: string, blocks: RichBlock[]): Promise<Buffer> {
  const deck = new PptxGenJS();
  Object.assign(deck, { layout: 'LAYOUT_WIDE', author: 'Kohana', company: '', subject: '', title: '' });
  deck.theme = { headFontFace: FONT, bodyFontFace: FONT };
  defineLayouts(deck);
  const slides = slidesOf(blocks);
  for (const planned of slides) {
    const { title, isCover, text, table, picture, notes } = planned;
    const slide = deck.addSlide({ masterName: isCover ? 'Cover' : text.length > 0 ? 'Title and text' : 'Title only' });
    slide.addText(legal(title), { placeholder: 'title' });
    if (text.length > 0) slide.addText(text.flatMap(paragraphOf), { placeholder: 'body' });
    const y = BODY.y + 0.15 + linesOn(planned) * 0.48;
    if (table) {
      const header = { bold: true, color: 'FFFFFF', fill: { color: ACCENT } };
      const rows = table.rows.map((row, at) =>
        row.map(({ spans, align }) => ({
          text: legal(spans.map((span) => span.text).join('')),
          options: { align, color: INK, ...(at === 0 && header) },
        })),
      );
      const colW = columnShares(table).map((share) => share * BODY.w);
      slide.addTable(rows, {
        x: BODY.x,
        y,
        w: BODY.w,
        colW,
        rowH: 0.42,
        fontSize: 16,
        border: { pt: 0.5, color: 'BFBFBF' },
      });
    }
    if (picture) {
      const { width, height } = fitted(picture, BODY.w * 72, (BODY.y + BODY.h - y) * 72);
      const data = `image/${picture.type};base64,${Buffer.from(picture.bytes).toString('base64')}`;
      slide.addImage({ data, x: BODY.x + (BODY.w - width / 72) / 2, y, w: width / 72, h: height / 72 });
    }
    if (notes.length > 0) slide.addNotes(legal(notes.join('\n')));
  }
  const bytes = (await deck.write({ outputType: 'nodebuffer' })) as Buffer;
  return repaired(name, bytes, slides.length);
}
