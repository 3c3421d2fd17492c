// Draws a chart, and keeps the copy of its cells that every chart carries up to date.

import type { Chart } from '../editable-book.ts';
import { quotedSheet, referencesIn } from '../formulas/references.ts';
import { type Parts, RELATIONSHIPS } from '../ooxml/parts.ts';
import { element, escapeXml, type XmlNode } from '../ooxml/xml.ts';
import { type Area, rangeOf } from '../tables/addresses.ts';
import { formatted } from '../tables/grid.ts';
import { cellAt, type Sheet, textOfValue, type Workbook } from '../tables/workbook.ts';
import { elementLike } from './styles.ts';
import type { Worksheet } from './worksheet.ts';

const DRAWING = 'http://schemas.openxmlformats.org/drawingml/2006';
const TYPE = 'application/vnd.openxmlformats-officedocument';
const COLOURS = ['4472C4', 'ED7D31', '70AD47', 'FFC000', '7E57C2', '26A69A', 'A5A5A5', 'D0587E'];
const SIZE = { columns: 8, rows: 16 };
const MOST_POINTS = 32_000;
/** What follows the drawing in a worksheet, whose elements have a fixed order. */
const AFTER_DRAWING = /^(legacyDrawing(HF)?|drawingHF|picture|oleObjects|controls|webPublishItems|tableParts|extLst)$/;

export function freePart(parts: Parts, stem: string): string {
  let number = 1;
  while (parts.has(`${stem}${number}.xml`)) number++;
  return `${stem}${number}.xml`;
}

function chartXml({ type, title, labels, series }: Chart, sheet: Sheet): string {
  const cells = (kind: 'str' | 'num', area: Area) =>
    `<${kind}Ref><f>${escapeXml(quotedSheet(sheet.name))}!${rangeOf(area).replace(/[A-Z]+|\d+/g, '$$$&')}</f><${kind}Cache/></${kind}Ref>`;
  const fill = (at: number) => `<a:solidFill><a:srgbClr val="${COLOURS[at % COLOURS.length]}"/></a:solidFill>`;
  const slices = Array.from(
    { length: Math.min(60, labels.bottom - labels.top + 1) },
    (_, at) => `<dPt><idx val="${at}"/><spPr>${fill(at)}</spPr></dPt>`,
  );
  const plotted = series.map(({ name, heading, values }, at) => {
    const look = {
      bar: `<spPr>${fill(at)}</spPr>`,
      line: `<spPr><a:ln w="28575">${fill(at)}</a:ln></spPr>`,
      pie: slices.join(''),
    };
    return `<ser><idx val="${at}"/><order val="${at}"/><tx>${heading ? cells('str', heading) : `<v>${escapeXml(name)}</v>`}</tx>${look[type]}<cat>${cells('str', labels)}</cat><val>${cells('num', values)}</val>${type === 'line' ? '<smooth val="0"/>' : ''}</ser>`;
  });
  const axis = (name: string, id: number, side: string, more: string) =>
    `<${name}><axId val="${id}"/><scaling><orientation val="minMax"/></scaling><delete val="0"/><axPos val="${side}"/>${more}<tickLblPos val="nextTo"/><crossAx val="${3 - id}"/><crosses val="autoZero"/></${name}>`;
  const [ids, axes] = [
    '<axId val="1"/><axId val="2"/>',
    axis('catAx', 1, 'b', '') + axis('valAx', 2, 'l', '<majorGridlines/>'),
  ];
  const plot = {
    bar: `<barChart><barDir val="col"/><grouping val="clustered"/><varyColors val="0"/>${plotted.join('')}${ids}</barChart>${axes}`,
    line: `<lineChart><grouping val="standard"/><varyColors val="0"/>${plotted.join('')}<marker val="1"/>${ids}</lineChart>${axes}`,
    pie: `<pieChart><varyColors val="1"/>${plotted.join('')}</pieChart>`,
  }[type];
  const heading = `<title><tx><rich><a:bodyPr/><a:p><a:r><a:t>${escapeXml(title)}</a:t></a:r></a:p></rich></tx><overlay val="0"/></title>`;
  const legend = type === 'pie' || series.length > 1 ? '<legend><legendPos val="r"/><overlay val="0"/></legend>' : '';
  return `<chartSpace xmlns="${DRAWING}/chart" xmlns:a="${DRAWING}/main"><roundedCorners val="0"/><chart>${heading}<autoTitleDeleted val="0"/><plotArea><layout/>${plot}</plotArea>${legend}<plotVisOnly val="1"/></chart></chartSpace>`;
}

function drawingOf(worksheet: Worksheet, parts: Parts): string {
  const [existing] = worksheet.relatedParts('drawing');
  if (existing) return existing;
  const part = freePart(parts, 'xl/drawings/drawing');
  parts.add(part, `${TYPE}.drawing+xml`, `<wsDr xmlns="${DRAWING}/spreadsheetDrawing"/>`);
  const { frame } = worksheet;
  const link = elementLike(
    frame,
    `<drawing xmlns:r="${RELATIONSHIPS}" r:id="${parts.relate(worksheet.part, 'drawing', part)}"/>`,
  );
  const at = frame.children.findIndex(({ name }) => AFTER_DRAWING.test(name));
  frame.insert(at < 0 ? frame.children.length : at, [link]);
  return part;
}

/** It goes below whatever is drawn in its place already. */
export function addChart(worksheet: Worksheet, parts: Parts, chart: Chart): void {
  const [part, drawingPart] = [freePart(parts, 'xl/charts/chart'), drawingOf(worksheet, parts)];
  parts.add(part, `${TYPE}.drawingml.chart+xml`, chartXml(chart, worksheet.sheet));
  const drawing = parts.xml(drawingPart);
  if (!drawing) return;
  const bottoms = drawing.children.map(
    (anchor) =>
      Number(anchor.child('to', 'row')?.text ?? Number(anchor.child('from', 'row')?.text ?? 0) + SIZE.rows) + 1,
  );
  const row = Math.max(chart.row, ...bottoms);
  const id = Math.max(1, ...drawing.find('cNvPr').map(({ attributes }) => Number(attributes.id))) + 1;
  const corner = (name: string, column: number, at: number) =>
    `<${name}><col>${column}</col><colOff>0</colOff><row>${at}</row><rowOff>0</rowOff></${name}>`;
  const link = `<c:chart xmlns:c="${DRAWING}/chart" xmlns:r="${RELATIONSHIPS}" r:id="${parts.relate(drawingPart, 'chart', part)}"/>`;
  const frame = `<graphicFrame macro=""><nvGraphicFramePr><cNvPr id="${id}" name="Chart ${id}"/><cNvGraphicFramePr/></nvGraphicFramePr><xfrm><a:off x="0" y="0"/><a:ext cx="0" cy="0"/></xfrm><a:graphic><a:graphicData uri="${DRAWING}/chart">${link}</a:graphicData></a:graphic></graphicFrame>`;
  const corners = corner('from', chart.column, row) + corner('to', chart.column + SIZE.columns, row + SIZE.rows);
  drawing.append([
    element(
      `<twoCellAnchor xmlns="${DRAWING}/spreadsheetDrawing" xmlns:a="${DRAWING}/main">${corners}${frame}<clientData/></twoCellAnchor>`,
    ),
  ]);
}

export function refreshChart(chart: XmlNode, book: Workbook, changed: Set<Sheet>): void {
  for (const source of chart.find('numRef', 'strRef')) {
    const cache = source.child('numCache') ?? source.child('strCache');
    const [reference, ...more] = referencesIn(source.child('f')?.text ?? '');
    const sheet = [...changed].find(({ name }) => name === reference?.sheet);
    if (!cache || !reference || !sheet || more.length > 0) continue;
    const { top, left, bottom, right } = reference.area;
    const count = Math.min(MOST_POINTS, Math.max(bottom - top, right - left) + 1);
    const points = Array.from({ length: count }, (_, at) => {
      const { value, style = 0 } =
        (top === bottom ? cellAt(sheet, top, left + at) : cellAt(sheet, top + at, left)) ?? {};
      if (cache.name === 'numCache') return typeof value === 'number' ? `${value}` : '';
      return typeof value === 'number' ? formatted(book.styles[style]?.format ?? 'General', value) : textOfValue(value);
    });
    const old = cache.all('pt').map((point) => point.child('v')?.text);
    if (cache.value('ptCount') === `${count}` && old.join('\0') === points.filter(Boolean).join('\0')) continue;
    const xml = points.map((text, at) => text && `<pt idx="${at}"><v>${escapeXml(text)}</v></pt>`).join('');
    const fresh = elementLike(cache, `<${cache.name}><ptCount val="${count}"/>${xml}</${cache.name}>`);
    fresh.insert(0, cache.all('formatCode'));
    cache.addAfter([fresh]);
    cache.remove();
  }
}
