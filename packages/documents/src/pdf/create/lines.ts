// Breaks formatted text into lines of a given width.
import { type Alignment, fitted, type Span } from '../../rich-text/blocks.ts';
import { mathmlOf } from '../../rich-text/mathml.ts';
import { type Box, type Canvas, gap, sideBySide, textBox } from './boxes.ts';
import { equationBox } from './equation.ts';

const TALLEST_PICTURE = 620;
/** Chinese breaks between any two characters, except after an opening mark and before a closing one. */
const UNBREAKABLE =
  /\n|[“‘（《【「(]*(?:[\u2e80-\u{3ffff}]|[^\s\u2e80-\u{3ffff}]+|[^\S\n])[，。、；：！？”’）》】」…]* ?/gu;

export interface Setting {
  width: number;
  size: number;
  align?: Alignment;
  /** Of the first line, in points. */
  indent?: number;
  bold?: boolean;
}

function wholeBox(canvas: Canvas, { equation, picture }: Span, { width, size }: Setting): Box | undefined {
  if (picture) {
    const fit = fitted(picture, width, TALLEST_PICTURE);
    const draw = (x: number, y: number) => canvas.pdf.image(Buffer.from(picture.bytes), x, y - fit.height, fit);
    return { width: fit.width, above: fit.height, below: 0, draw };
  }
  const mathml = equation && mathmlOf(equation);
  if (!mathml) return undefined;
  const box = equationBox(canvas, mathml, size);
  return box.width > width ? equationBox(canvas, mathml, (size * width) / box.width) : box;
}

export function linesOf(canvas: Canvas, spans: Span[], setting: Setting): Box[] {
  const { width, size, align, indent = 0, bold } = setting;
  const lines: Box[][] = [[gap(indent)]];
  let used = indent;
  const newLine = () => {
    lines.push([]);
    used = 0;
  };
  for (const span of spans) {
    const whole = wholeBox(canvas, span, setting);
    const boxOf = (text: string) => textBox(canvas, text, { ...span, bold: bold || span.bold }, span.size ?? size);
    // A line's words are drawn as one text, so that it can be searched and copied.
    let pending = '';
    const flush = () => {
      if (pending) lines.at(-1)?.push(boxOf(pending));
      pending = '';
    };
    const words = whole ? [] : (span.text.replaceAll('\t', '    ').match(UNBREAKABLE) ?? []);
    for (const word of words.flatMap((one) => (one.length > 3 && boxOf(one).width > width ? [...one] : one))) {
      const needed = boxOf(word).width;
      if (word === '\n' || (used + needed > width && used > 0)) {
        flush();
        newLine();
      }
      pending += word;
      used += needed;
    }
    flush();
    if (!whole) continue;
    if (used + whole.width > width && used > 0) newLine();
    lines.at(-1)?.push(whole);
    used += whole.width;
  }
  return lines.map((boxes) => {
    const row = sideBySide(boxes);
    const shift = Math.max(0, width - row.width) * { left: 0, center: 0.5, right: 1 }[align ?? 'left'];
    const [above, below] = [
      Math.max(row.above, size * 0.85) + size * 0.25,
      Math.max(row.below, size * 0.22) + size * 0.25,
    ];
    return { ...sideBySide([gap(shift), row]), above, below };
  });
}
