// Draws a MathML tree with the text's own fonts: fractions, roots, scripts, limits, brackets and matrices.
import type { XmlNode } from '../../ooxml/xml.ts';
import { isFence, isLargeOperator, scriptsOf, signsOf } from '../../rich-text/mathml.ts';
import { type Box, type Canvas, gap, line, overlaid, raised, sideBySide, textBox } from './boxes.ts';

/** As shares of the type's size: the height of a fraction's bar, and the size of a script. */
const [AXIS, SCRIPT] = [0.28, 0.7];
const heightOf = ({ above, below }: Box) => above + below;

function bar(canvas: Canvas, width: number): Box {
  return {
    ...gap(width),
    draw: (x, y) =>
      line(canvas, [
        [x, y],
        [x + width, y],
      ]),
  };
}

function root(canvas: Canvas, inside: Box, size: number): Box {
  const [hook, above, { below, width }] = [size * 0.6, inside.above + size * 0.1, inside];
  return {
    width: hook + width + 1,
    above,
    below,
    draw(x, y) {
      const tick: [number, number][] = [
        [x, y - size * 0.25],
        [x + hook * 0.2, y - size * 0.35],
        [x + hook * 0.5, y + below],
      ];
      line(canvas, [...tick, [x + hook * 0.9, y - above], [x + hook + width, y - above]]);
      inside.draw(x + hook, y);
    },
  };
}

function stretched({ pdf }: Canvas, sign: Box, { above, below }: Box): Box {
  const scale = Math.max(1, (above + below) / heightOf(sign));
  const draw = (x: number, y: number) => {
    pdf
      .save()
      .translate(x, y + below - sign.below * scale)
      .scale(1, scale);
    sign.draw(0, 0);
    pdf.restore();
  };
  return { width: sign.width, above, below, draw };
}

function matrix(cells: Box[][], alignments: string[], size: number): Box {
  const widths: number[] = [];
  for (const row of cells) for (const [at, { width }] of row.entries()) widths[at] = Math.max(widths[at] ?? 0, width);
  const padded = (cell: Box, at: number) => {
    const spare = (widths[at] ?? 0) - cell.width;
    const before = spare * ({ left: 0, right: 1 }[alignments[at] ?? ''] ?? 0.5);
    return [gap(before + size * 0.25), cell, gap(spare - before + size * 0.25)];
  };
  const rows = cells.map((row) => sideBySide(widths.flatMap((_, at) => padded(row[at] ?? gap(0), at))));
  let top = rows.reduce((sum, row) => sum + heightOf(row) + size * 0.2, 0) / 2 + size * AXIS;
  return overlaid(
    rows.map((row) => {
      top -= heightOf(row) + size * 0.2;
      return raised(row, top + row.below + size * 0.1);
    }),
  );
}

export function equationBox(canvas: Canvas, node: XmlNode | undefined, size: number): Box {
  if (!node) return gap(0);
  const { name, children } = node;
  const box = (child?: XmlNode, scale = 1) => equationBox(canvas, child, size * scale);
  const row = () => sideBySide(children.map((child) => box(child)));
  const scripts = scriptsOf(node);
  if (scripts) {
    const isAccent = node.attribute('accent') === 'true';
    const [base, below, above] = [box(scripts.base), box(scripts.below, SCRIPT), box(scripts.above, SCRIPT)];
    if (isAccent && /[‾ˉ¯]/.test(scripts.above?.text ?? ''))
      return overlaid([base, raised(bar(canvas, base.width), base.above)]);
    if (isAccent) return overlaid([base, raised(above, base.above - size * 0.5)]);
    if (scripts.isStacked)
      return overlaid([base, raised(below, -base.below - below.above), raised(above, base.above + above.below)]);
    const [down, up] = [raised(below, -base.below), raised(above, base.above - size * 0.45)];
    return sideBySide([base, { ...down, width: 0 }, { ...up, width: Math.max(up.width, down.width) }]);
  }
  if (name === 'mspace') return gap(size * (Number.parseFloat(node.attribute('width') ?? '') || 0));
  if (name === 'mphantom') return gap(row().width);
  if (name === 'msqrt') return root(canvas, row(), size);
  if (name === 'mroot')
    return sideBySide([raised(box(children[1], 0.55), size * 0.45), root(canvas, box(children[0]), size)]);
  if (name === 'mtable') {
    const cells = children.map((cellsOfRow) => cellsOfRow.children.map((cell) => box(cell)));
    return matrix(cells, node.attribute('columnalign')?.split(' ') ?? [], size);
  }
  if (name === 'mfrac') {
    const [top, bottom] = [box(children[0], 0.9), box(children[1], 0.9)];
    const width = Math.max(top.width, bottom.width) + 2;
    const rule = /^0/.test(node.attribute('linethickness') ?? '') ? gap(width) : bar(canvas, width);
    return raised(
      overlaid([gap(width + 2), raised(top, top.below + 1), rule, raised(bottom, -bottom.above - 1)]),
      size * AXIS,
    );
  }
  if (children.length > 0) {
    const inside = sideBySide(children.filter((child) => !isFence(child)).map((child) => box(child)));
    return sideBySide(children.map((child) => (isFence(child) ? stretched(canvas, box(child), inside) : box(child))));
  }
  const text = signsOf(node).replace('\u20d7', '→');
  const italic = name === 'mi' && /^\p{L}$/u.test(text) && !node.attribute('mathvariant');
  const sign = textBox(canvas, text, { italic }, isLargeOperator(node) ? size * 1.3 : size);
  const space = gap(name === 'mo' && /^[+−×÷±=<>≤≥≠≈→⇒∈⋅]?$/.test(text) ? size * (text ? 0.2 : 0.08) : 0);
  return sideBySide([space, sign, space]);
}
