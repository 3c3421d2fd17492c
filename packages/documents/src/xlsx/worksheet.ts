// One worksheet part: its rows as a Sheet, and all around them as an XML tree, which is the frame that they go back into.
import type { Parts } from '../ooxml/parts.ts';
import { element, type XmlNode } from '../ooxml/xml.ts';
import { areaOf, rangeOf } from '../tables/addresses.ts';
import { emptySheet, type Sheet } from '../tables/workbook.ts';
import { readRows, rowsXml } from './cells.ts';
import { elementLike, setPlain } from './styles.ts';

export class Worksheet {
  readonly sheet: Sheet;
  readonly frame: XmlNode;
  readonly cellCount: number;

  constructor(
    private readonly parts: Parts,
    readonly part: string,
    name: string,
    strings: string[],
  ) {
    const xml = parts.text(part);
    const start = /<((?:\w+:)?sheetData)\s*>/.exec(xml);
    const end = start ? xml.lastIndexOf(`</${start[1]}>`) : 0;
    const from = start ? start.index + start[0].length : 0;
    if (end < from) throw new Error(`${part} is cut short.`);
    this.frame = element(xml.slice(0, from) + xml.slice(end));
    this.sheet = emptySheet(name);
    this.cellCount = readRows(xml.slice(from, end), this.sheet, strings);
    this.sheet.merges = this.frame.find('mergeCell').map(({ attributes }) => areaOf(attributes.ref ?? ''));
    this.sheet.pivots = this.related('pivotTable').map((pivot) =>
      areaOf(pivot.child('location')?.attributes.ref ?? ''),
    );
    for (const { attributes } of this.frame.child('cols')?.children ?? [])
      if (/^(1|true)$/.test(attributes.hidden ?? ''))
        for (let at = Number(attributes.min); at <= Math.min(1000, Number(attributes.max)); at++)
          this.sheet.hiddenColumns.add(at - 1);
  }

  relatedParts(type: string): string[] {
    return this.parts.relationships(this.part).flatMap((related) => (related.type === type ? [related.target] : []));
  }

  related(type: string): XmlNode[] {
    return this.relatedParts(type).flatMap((part) => this.parts.xml(part) ?? []);
  }

  widen(column: number, width: number): void {
    const list = this.frame.child('cols') ?? elementLike(this.frame, '<cols/>');
    if (!list.parent) this.frame.child('sheetData')?.addBefore([list]);
    const at = list.children.findIndex(({ attributes }) => Number(attributes.max) > column);
    // A width that the sheet's author gave stays.
    if (Number(list.children[at]?.attributes.min) <= column + 1) return;
    const added = elementLike(list, `<col min="${column + 1}" max="${column + 1}" width="${width}" customWidth="1"/>`);
    list.insert(at < 0 ? list.children.length : at, [added]);
  }

  save(): void {
    const { frame, sheet } = this;
    const merges = frame.child('mergeCells');
    if (merges && sheet.merges.length > 0) {
      const cells = sheet.merges.map((area) => `<mergeCell ref="${rangeOf(area)}"/>`);
      merges.addAfter([elementLike(frame, `<mergeCells count="${cells.length}">${cells.join('')}</mergeCells>`)]);
    }
    merges?.remove();
    const used = { top: 0, left: 0, bottom: 0, right: 0 };
    for (const [row, { cells }] of sheet.rows)
      if (cells.length > 0)
        [used.bottom, used.right] = [Math.max(used.bottom, row), Math.max(used.right, cells.length - 1)];
    for (const dimension of frame.all('dimension')) setPlain(dimension, 'ref', rangeOf(used));
    const prefix = frame.tag.slice(0, -frame.name.length);
    const rows = () => `<${prefix}sheetData>${rowsXml(sheet, prefix)}</${prefix}sheetData>`;
    const xml = `${frame}`.replace(/<((?:\w+:)?sheetData)\s*(?:\/>|><\/\1>)/, rows);
    this.parts.setText(this.part, `<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n${xml}`);
  }
}
