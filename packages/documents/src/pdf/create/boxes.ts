// The unit of PDF layout: something of a known size that can be drawn on a baseline. Words, equations and pictures
// are all boxes, so that any of them can stand in a line.
import type { Font } from 'fontkit';
import type { Span } from '../../rich-text/blocks.ts';
import type { Fonts } from './fonts.ts';

export interface Box {
  width: number;
  /** How far it reaches above and below the baseline. */
  above: number;
  below: number;
  draw(x: number, y: number): void;
}

export interface Canvas {
  pdf: PDFKit.PDFDocument;
  fonts: Fonts;
}

export const gap = (width: number): Box => ({ width, above: 0, below: 0, draw() {} });

export function sideBySide(boxes: Box[]): Box {
  return {
    width: boxes.reduce((sum, { width }) => sum + width, 0),
    above: boxes.reduce((most, { above }) => Math.max(most, above), 0),
    below: boxes.reduce((most, { below }) => Math.max(most, below), 0),
    draw(x, y) {
      let left = x;
      for (const box of boxes) {
        box.draw(left, y);
        left += box.width;
      }
    },
  };
}

export function raised(box: Box, by: number): Box {
  return { width: box.width, above: box.above + by, below: box.below - by, draw: (x, y) => box.draw(x, y - by) };
}

/** One over the other, each centred. */
export function overlaid(boxes: Box[]): Box {
  const width = Math.max(...boxes.map((box) => box.width));
  const draw = (x: number, y: number) => {
    for (const box of boxes) box.draw(x + (width - box.width) / 2, y);
  };
  return { ...sideBySide(boxes), width, draw };
}

export function line({ pdf }: Canvas, points: [x: number, y: number][], colour = 'black', thickness = 0.6): void {
  for (const [at, [x, y]] of points.entries()) pdf[at === 0 ? 'moveTo' : 'lineTo'](x, y);
  pdf.lineWidth(thickness).stroke(colour);
}

function inOneFont(canvas: Canvas, text: string, font: Font, look: Partial<Span>, size: number): Box {
  const { pdf } = canvas;
  // pdfkit takes a font that is already open, though its types do not say so.
  const select = () => pdf.font(font as unknown as string).fontSize(size);
  const width = select().widthOfString(text);
  const colour = look.link ? '#0563c1' : 'black';
  return {
    width,
    above: size * 0.85,
    below: size * 0.22,
    draw(x, y) {
      // Few Chinese fonts have a bold or an italic face, so both are drawn from the regular one.
      const weight = { fill: true, stroke: look.bold, oblique: look.italic };
      select()
        .fillColor(colour)
        .strokeColor(colour)
        .lineWidth(size / 35);
      pdf.text(text, x, y, { ...weight, lineBreak: false, baseline: 'alphabetic' });
      for (const height of [look.strike && size * 0.3, look.underline && size * -0.15])
        if (height)
          line(canvas, [
            [x, y - height],
            [x + width, y - height],
          ]);
      if (look.link) pdf.link(x, y - size, width, size * 1.2, look.link);
    },
  };
}

/** A character that no font has is drawn as a square. */
export function textBox(canvas: Canvas, text: string, look: Partial<Span>, size: number): Box {
  const stretches: { text: string; font: Font }[] = [];
  for (const typed of text.replace(/[\p{Cc}\p{Cf}\p{Variation_Selector}]/gu, '')) {
    const character = canvas.fonts.for(typed) ? typed : '□';
    const [font, last] = [canvas.fonts.for(character), stretches.at(-1)];
    if (last && last.font === font) last.text += character;
    else if (font) stretches.push({ text: character, font });
  }
  const box = sideBySide(
    stretches.map((one) => inOneFont(canvas, one.text, one.font, look, look.script ? size * 0.7 : size)),
  );
  return look.script ? raised(box, size * (look.script === 'super' ? 0.35 : -0.15)) : box;
}
