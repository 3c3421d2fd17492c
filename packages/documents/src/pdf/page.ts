// What one PDF page holds, by position: its words, what was filled in or noted on it, its lines and its pictures.
// Positions are in points from the top left of the page as it is shown.
import { type getDocumentProxy, getResolvedPDFJS } from 'unpdf';
import { z } from 'zod';
import type { Look } from '../notation.ts';
import { withPlainCharacters } from './characters.ts';

export type Pdf = Awaited<ReturnType<typeof getDocumentProxy>>;
type Page = Awaited<ReturnType<Pdf['getPage']>>;
type Matrix = [number, number, number, number, number, number];

export interface Words extends Look {
  text: string;
  left: number;
  right: number;
  /** The baseline. */
  y: number;
  size: number;
  /** For what was filled in: what to call it where no label stands beside it. */
  field?: string;
}

/** A straight line at `at` on one axis, which runs along the other. */
export interface Rule {
  at: number;
  from: number;
  to: number;
}

export interface PageContent {
  words: Words[];
  comments: string[];
  across: Rule[];
  down: Rule[];
  /** The share of the page that pictures cover. */
  pictured: number;
  /** How many numbers its lines and curves take. Words that were turned into shapes take thousands. */
  pathSize: number;
  /** Some text is in a font that does not say which characters it draws. */
  isGarbled: boolean;
}

const MOST_RULES = 3000;
const SHORTEST_RULE = 4;
/** How many numbers follow each of pdf.js's path codes: move, line, curve, close. They differ between its versions. */
const PATH_ARGUMENTS = [2, 2, 6, 0];
const [MOVE, CURVE, CLOSE] = [0, 2, 3];

const Annotation = z.object({
  subtype: z.string(),
  rect: z.tuple([z.number(), z.number(), z.number(), z.number()]),
  hidden: z.boolean().optional(),
  fieldName: z.string().optional(),
  alternativeText: z.string().optional(),
  fieldValue: z.union([z.string(), z.array(z.string())]).nullish(),
  checkBox: z.boolean().optional(),
  radioButton: z.boolean().optional(),
  exportValue: z.string().nullish(),
  buttonValue: z.string().nullish(),
  options: z.array(z.object({ exportValue: z.string().nullish(), displayValue: z.string().nullish() })).optional(),
  contentsObj: z.object({ str: z.string() }).optional(),
  titleObj: z.object({ str: z.string() }).optional(),
});

const point = ([a, b, c, d, e, f]: Matrix, x = 0, y = 0) => ({ x: a * x + c * y + e, y: b * x + d * y + f });

function times(outer: Matrix, [a, b, c, d, e, f]: Matrix): Matrix {
  const [p, q, r, s] = outer;
  const { x, y } = point(outer, e, f);
  return [p * a + r * b, q * a + s * b, p * c + r * d, q * c + s * d, x, y];
}

function addRules(path: ArrayLike<number>, matrix: Matrix, { across, down }: Pick<PageContent, 'across' | 'down'>) {
  let [start, last] = [point(matrix), point(matrix)];
  for (let at = 0; at < path.length && across.length + down.length < MOST_RULES; ) {
    const code = path[at] ?? 0;
    at += 1 + (PATH_ARGUMENTS[code] ?? 0);
    const next = code === CLOSE ? start : point(matrix, path[at - 2], path[at - 1]);
    const [width, height] = [Math.abs(next.x - last.x), Math.abs(next.y - last.y)];
    if (code === MOVE) start = next;
    else if (code !== CURVE && Math.max(width, height) > SHORTEST_RULE) {
      if (height < 1) across.push({ at: next.y, from: Math.min(next.x, last.x), to: Math.max(next.x, last.x) });
      if (width < 1) down.push({ at: next.x, from: Math.min(next.y, last.y), to: Math.max(next.y, last.y) });
    }
    last = next;
  }
}

async function drawingOf(page: Page, view: Matrix) {
  const { OPS, AnnotationMode } = await getResolvedPDFJS();
  const { fnArray, argsArray } = await page.getOperatorList({ annotationMode: AnnotationMode.DISABLE });
  const drawing = { across: [] as Rule[], down: [] as Rule[], area: 0, pathSize: 0 };
  const saved: Matrix[] = [];
  let matrix = view;
  for (const [at, operator] of fnArray.entries()) {
    const given = argsArray[at];
    if (operator === OPS.save || operator === OPS.paintFormXObjectBegin) saved.push(matrix);
    if (operator === OPS.restore || operator === OPS.paintFormXObjectEnd) matrix = saved.pop() ?? view;
    if (operator === OPS.paintFormXObjectBegin && given[0]) matrix = times(matrix, given[0]);
    if (operator === OPS.constructPath && given[0] !== OPS.endPath) addRules(given[1][0] ?? [], matrix, drawing);
    if (operator === OPS.constructPath) drawing.pathSize += given[1][0]?.length ?? 0;
    if (operator !== OPS.transform) continue;
    matrix = times(matrix, given);
    // Pictures are left undecoded, for speed. What remains of one is the move to its place, with nothing drawn there.
    if (fnArray[at + 1] === OPS.restore) drawing.area += Math.abs(matrix[0] * matrix[3] - matrix[1] * matrix[2]);
  }
  return drawing;
}

/** With no table from its glyphs to characters, pdf.js gives glyph numbers, which look like random characters. */
function lacksCharacters(page: Page, fontName: string): boolean {
  const font = page.commonObjs.has(fontName) ? page.commonObjs.get(fontName) : undefined;
  return Boolean(font?.composite && font.toUnicode && 'firstChar' in font.toUnicode);
}

function filledIn(annotation: z.infer<typeof Annotation>): string {
  const { subtype, fieldValue, checkBox, radioButton, exportValue, buttonValue, options, contentsObj } = annotation;
  if (subtype === 'FreeText') return contentsObj?.str ?? '';
  if (checkBox || radioButton) return fieldValue !== 'Off' && fieldValue === (exportValue ?? buttonValue) ? '☑' : '☐';
  const shown = (value: string) => options?.find((option) => option.exportValue === value)?.displayValue ?? value;
  return [fieldValue ?? []].flat().map(shown).join(', ');
}

async function addAnnotations(page: Page, view: Matrix, { words, comments }: PageContent): Promise<void> {
  for (const given of await page.getAnnotations()) {
    const annotation = Annotation.safeParse(given).data;
    if (!annotation || annotation.hidden || /^(Link|Popup)$/.test(annotation.subtype)) continue;
    const { subtype, rect, contentsObj, titleObj, alternativeText, fieldName } = annotation;
    const [one, other] = [point(view, rect[0], rect[1]), point(view, rect[2], rect[3])];
    const text = filledIn(annotation).replace(/\s+/g, ' ').trim();
    if (text) {
      const [left, right, y] = [Math.min(one.x, other.x), Math.max(one.x, other.x), (one.y + other.y) / 2 + 3];
      words.push({ text, left, right, y, size: 10, field: alternativeText || fieldName || 'Text box' });
    } else if (subtype !== 'Widget' && contentsObj?.str)
      comments.push(`[Comment${titleObj?.str ? ` by ${titleObj.str}` : ''}] ${contentsObj.str.replace(/\s+/g, ' ')}`);
  }
}

export async function contentOf(page: Page): Promise<PageContent> {
  const { transform, width, height } = page.getViewport({ scale: 1 });
  const view = transform as Matrix;
  const { across, down, area, pathSize } = await drawingOf(page, view);
  const pictured = area / (width * height);
  const content: PageContent = { words: [], comments: [], across, down, pictured, pathSize, isGarbled: false };
  for (const item of (await page.getTextContent()).items) {
    if (!('str' in item) || !item.str.trim()) continue;
    const [, , c, d, left, y] = times(view, item.transform as Matrix);
    const strange = item.str.match(/[\p{Cc}\p{Co}\ufffd]/gu)?.length ?? 0;
    // A lone private character is a bullet or an icon.
    const isGarbled = lacksCharacters(page, item.fontName) || (strange > 2 && strange * 3 > item.str.length);
    content.isGarbled ||= isGarbled && item.str.length > 1;
    const text = isGarbled ? '\ufffd' : withPlainCharacters(item.str).replace(/^\p{Co}$/u, '•');
    content.words.push({ text, left, right: left + item.width, y, size: Math.hypot(c, d) });
  }
  await addAnnotations(page, view, content);
  return content;
}
