// What a picture, chart, diagram or embedded object says, in Word and in PowerPoint alike.
import { posix } from 'node:path';
import type { Parts } from './parts.ts';
import type { XmlNode } from './xml.ts';

const oneLine = (text: string) => text.replace(/\s+/g, ' ').trim();
const wordsIn = (node?: XmlNode) => (node?.find('t', 'v') ?? []).map(({ text }) => text).join('');

/** A chart keeps a copy of the cells that it draws. */
function pointsOf(data?: XmlNode): Map<string | undefined, string> {
  const points = (data?.find('lvl')[0] ?? data)?.find('pt') ?? [];
  return new Map(points.map((point) => [point.attribute('idx'), wordsIn(point)]));
}

function chartText(chart?: XmlNode): string {
  const series = (chart?.find('ser') ?? []).map((one) => {
    const labels = pointsOf(one.child('cat') ?? one.child('xVal'));
    const values = [...pointsOf(one.child('val') ?? one.child('yVal'))];
    return `${wordsIn(one.child('tx'))}: ${values.map(([at, value]) => `${labels.get(at) ?? ''} ${value}`).join(', ')}`;
  });
  if (series.length === 0) return '[Chart: not read]';
  return `[Chart: ${oneLine([wordsIn(chart?.child('chart', 'title')), ...series].filter(Boolean).join('; '))}]`;
}

/** The part that holds a drawing's picture. */
export function pictureOf(drawing: XmlNode, parts: Parts, part: string): string | undefined {
  const [image] = drawing.find('blip', 'imagedata');
  return image && parts.target(part, image.reference('embed') || image.reference());
}

/** Empty for a shape that only decorates, or whose words are in a text box. */
export function describeDrawing(drawing: XmlNode, parts: Parts, part: string): string {
  const [object] = drawing.find('chart', 'relIds', 'OLEObject', 'oleObj', 'videoFile', 'audioFile', 'textpath');
  const related = (name: string) => parts.xml(parts.target(part, object?.reference(name) ?? ''));
  switch (object?.name) {
    case 'chart':
      return chartText(related('id'));
    case 'relIds':
      return `[Diagram: ${oneLine((related('dm')?.find('p') ?? []).map(wordsIn).filter(Boolean).join('; '))}]`;
    case 'OLEObject':
    case 'oleObj':
      return `[Embedded object, not read: ${object.attribute('ProgID') ?? object.attribute('progId') ?? 'unknown'}]`;
    case 'videoFile':
    case 'audioFile':
      return '[Recording: not read]';
  }
  const art = drawing.find('textpath').find((path) => path.attribute('string'));
  if (art) return oneLine(art.attribute('string') ?? '');
  if (drawing.find('blip', 'imagedata').length === 0) return '';
  const description = oneLine(drawing.find('docPr', 'cNvPr')[0]?.attribute('descr') ?? '');
  // Its name tells one picture from the next, so that an edit removes the right one.
  return `[Image: ${description || posix.basename(pictureOf(drawing, parts, part) ?? 'linked')}]`;
}
