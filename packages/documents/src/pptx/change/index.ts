// Changes a deck in place, by saying how its text should now read. Slides that it does not reach keep their bytes.
import { partnersOf } from '../../differences.ts';
import type { DocumentFile } from '../../document-file.ts';
import { Parts } from '../../ooxml/parts.ts';
import type { XmlNode } from '../../ooxml/xml.ts';
import { type Entry, type Slide, slidesIn, wordsOf } from '../content.ts';
import { addSlide, placeSlide, removeSlide, startOfBody } from './slides.ts';
import {
  cannot,
  paragraphLike,
  refuseMergedRows,
  removeParagraph,
  reword,
  rewordAll,
  rewordRow,
  rowLike,
} from './wording.ts';

/** A slide is known by what it says, so its mark may be left in, left out or wrong. */
const SAYS_NOTHING = /^\s*$|^\[Slide \d+(?:, hidden)?\]$|^\|(?: ?:?-{3,}:? ?\|)+$/;
const BULLET = /^\s*(?:[-*•] |\d{1,2}[.)] )/;
const MENTION = /^\[(?:Image|Chart|Diagram|Embedded object|Recording|Comment)\b/;

/** What a line of the old text became, and the lines that are new after it. */
interface Fate {
  slide: Slide;
  entry: Entry;
  old: string;
  fresh?: string;
  added: string[];
}

const linesOf = (text: string) => text.split('\n').filter((line) => !SAYS_NOTHING.test(line));
const isHeading = (line = '') => line.startsWith('# ');
const sortOf = (line = '') =>
  isHeading(line) ? 'title' : line.startsWith('|') ? 'row' : MENTION.test(line) ? line : '';
const pointOf = (line: string) => line.replace(BULLET, '').replace(/^#+ /, '').trim();

function fatesOf(slides: Slide[], text: string): { fates: Fate[]; atStart: string[] } {
  const fates = slides.flatMap((slide) =>
    slide.groups.flat().flatMap((entry) => linesOf(entry.text).map((old): Fate => ({ slide, entry, old, added: [] }))),
  );
  const [old, fresh] = [fates.map((fate) => fate.old), linesOf(text)];
  const [wasThere, isThere] = [new Set(old), new Set(fresh)];
  // A line that stands elsewhere in the other text has moved, and has not been reworded.
  const partners = partnersOf(old, fresh, (at, newAt, likeness) =>
    sortOf(old[at]) === sortOf(fresh[newAt]) && !(isThere.has(old[at] ?? '') && wasThere.has(fresh[newAt] ?? ''))
      ? 0.01 + likeness
      : 0,
  );
  const owners = new Map(partners.map((partner, at) => [partner, fates[at]]));
  const atStart: string[] = [];
  let added = atStart;
  for (const [at, line] of fresh.entries()) {
    const fate = owners.get(at);
    if (fate) [fate.fresh, added] = [line, fate.added];
    else added.push(line);
  }
  return { fates, atStart };
}

function change(entry: Entry, lines: string[]): void {
  const text = lines.join('\n');
  if (text === linesOf(entry.text).join('\n')) return;
  if (entry.kind === 'fixed')
    throw cannot({ zh: `${entry.text} 不能这样修改或删除`, en: `${entry.text} cannot be changed or removed this way` });
  if (entry.kind === 'title') rewordAll(entry.paragraphs, text.slice(2), ' ');
  else if (entry.kind === 'paragraph') {
    if (!text) removeParagraph(entry.paragraph);
    else reword(entry.paragraph, text.startsWith(entry.lead) ? text.slice(entry.lead.length) : pointOf(text));
  } else if (text) rewordRow(entry.row, text);
  else {
    refuseMergedRows(entry.row);
    (entry.row.parent?.all('tr').length === 1 ? entry.row.closest('graphicFrame') : entry.row)?.remove();
  }
}

function addLines(parts: Parts, { slide, entry }: Fate, lines: string[]): void {
  let [row, paragraph]: (XmlNode | undefined)[] = [];
  if (entry.kind === 'row') row = entry.row;
  if (entry.kind === 'paragraph') paragraph = entry.paragraph;
  for (const line of lines) {
    if (row && sortOf(line) === 'row') {
      const isHeader = row.parent?.all('tr')[0] === row;
      const added = rowLike((isHeader && row.parent?.all('tr')[1]) || row, line);
      row.addAfter([added]);
      row = added;
      continue;
    }
    refuseUnwritable(line);
    const neighbour = paragraph ?? startOfBody(parts, slide);
    const added = paragraphLike(neighbour, pointOf(line));
    if (paragraph) neighbour.addAfter([added]);
    else neighbour.addBefore([added]);
    if (!wordsOf(neighbour)) neighbour.remove();
    paragraph = added;
  }
}

function refuseUnwritable(line: string): void {
  if (sortOf(line) || line.startsWith('[Notes]'))
    throw cannot({
      zh: `不能在幻灯片里新建表格、图片或备注（${line}）`,
      en: `A table, a picture or notes cannot be added to a slide (${line})`,
    });
}

/** New lines as those that go on the slide before, and then each new slide's. */
function bySlide(lines: string[]): string[][] {
  const groups: string[][] = [[]];
  for (const line of lines) isHeading(line) ? groups.push([line]) : groups.at(-1)?.push(line);
  return groups;
}

/** A slide goes where all that it says does, and moves where all that it says stands elsewhere. */
export function revisedDeck(file: DocumentFile, text: string): Buffer {
  const parts = new Parts(file);
  const slides = slidesIn(parts);
  const { fates, atStart } = fatesOf(slides, text);
  const ownOf = (slide: Slide) => fates.filter((fate) => fate.slide === slide);
  const gone = new Set(slides.filter((slide) => ownOf(slide)[0] && ownOf(slide).every(({ fresh }) => !fresh)));
  if (gone.size === slides.length)
    throw cannot({ zh: '演示文稿至少要留下一页', en: 'At least one of the slides has to stay' });
  const kept = fates.filter(({ slide }) => !gone.has(slide));

  const addSlides = (groups: string[][], start?: string) => {
    let after = start;
    for (const lines of groups) {
      const [title = '', ...points] = lines;
      const moved = [...gone].find((slide) => ownOf(slide)[0]?.old === title);
      if (moved && String(ownOf(moved).map(({ old }) => old)) !== String(lines))
        throw cannot({ zh: '一页幻灯片不能同时移动和修改', en: 'A slide cannot be moved and changed at once' });
      const id = moved?.listing.attributes.id;
      if (moved && id) {
        placeSlide(parts, id, moved.listing.reference(), after);
        gone.delete(moved);
      } else points.forEach(refuseUnwritable);
      after = id ?? addSlide(parts, title.slice(2), points.map(pointOf), after);
    }
  };
  const [stray = [], ...first] = bySlide(atStart);
  if (stray.length > 0) throw cannot({ zh: '新的一页要以“# 标题”开头', en: 'A new slide has to start with "# Title"' });
  addSlides(first);
  for (const fate of kept) {
    const [lines = [], ...later] = bySlide(fate.added);
    addLines(parts, fate, lines);
    addSlides(later, fate.slide.listing.attributes.id);
  }
  for (const entry of new Set(kept.map((fate) => fate.entry)))
    change(
      entry,
      kept.flatMap((fate) => (fate.entry === entry && fate.fresh) || []),
    );
  for (const slide of gone) removeSlide(parts, slide);
  return parts.save();
}
