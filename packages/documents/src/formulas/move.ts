// Rows or columns that are inserted, removed or put in another order, and what that does to a range or a formula.
import { KohanaError } from '@kohana/core';
import { type Area, LAST_COLUMN, LAST_ROW, runsOf } from '../tables/addresses.ts';
import { mapReferences } from './references.ts';

export type Axis = 'row' | 'column';
type Span = [first: number, last: number];

export interface Move {
  axis: Axis;
  reorders: boolean;
  /** Nothing for what is removed. */
  to(index: number): number | undefined;
  /** The pieces that a span comes to be. One that `grows` takes in rows that are added at its table's edge. */
  spans(span: Span, grows: boolean): Span[];
}

/** `block` is the table's data, for ranges that cover all of it. */
export function insertion(axis: Axis, at: number, count: number, block?: Span): Move {
  const to = (index: number) => (index >= at ? index + count : index);
  const spans: Move['spans'] = ([first, last], grows) => {
    const covers = grows && block && first <= block[0] && last >= block[1];
    return [[covers && first === at ? first : to(first), covers && last === at - 1 ? last + count : to(last)]];
  };
  return { axis, reorders: false, to, spans };
}

export function removal(axis: Axis, indexes: number[]): Move {
  const [gone, sorted] = [new Set(indexes), [...new Set(indexes)].sort((a, b) => a - b)];
  const goneBefore = (index: number) => {
    let [low, high] = [0, sorted.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((sorted[middle] ?? 0) < index) low = middle + 1;
      else high = middle;
    }
    return low;
  };
  return {
    axis,
    reorders: false,
    to: (index) => (gone.has(index) ? undefined : index - goneBefore(index)),
    spans([first, last]) {
      const span: Span = [first - goneBefore(first), last - goneBefore(last + 1)];
      return span[0] > span[1] ? [] : [span];
    },
  };
}

/** From each old place to its new one. */
export function reordering(axis: Axis, places: Map<number, number>): Move {
  const moved = [...places]
    .filter(([from, to]) => from !== to)
    .map(([from]) => from)
    .sort((a, b) => a - b);
  const [low = 0, high = -1] = [moved[0], moved.at(-1)];
  const to = (index: number) => places.get(index) ?? index;
  const spans: Move['spans'] = ([first, last]) => {
    if (last < low || first > high || (first <= low && last >= high)) return [[first, last]];
    const [from, until] = [Math.max(first, low), Math.min(last, high)];
    const inside = Array.from({ length: until - from + 1 }, (_, at) => to(from + at));
    const runs = runsOf([...inside, ...(first < low ? [low - 1] : []), ...(last > high ? [high + 1] : [])]);
    return runs.map(([start, end]) => [start < low ? first : start, end > high ? last : end]);
  };
  return { axis, reorders: true, to, spans };
}

export function spanOf(area: Area, axis: Axis): Span {
  return axis === 'row' ? [area.top, area.bottom] : [area.left, area.right];
}

export function movedAreas(area: Area, move: Move, grows = true): Area[] {
  const [span, end] = [spanOf(area, move.axis), move.axis === 'row' ? LAST_ROW : LAST_COLUMN];
  if (span[0] === 0 && span[1] === end) return [area];
  return move.spans(span, grows).map(([first, last]) => {
    const until = span[1] === end && !move.reorders ? end : Math.min(last, end);
    return move.axis === 'row' ? { ...area, top: first, bottom: until } : { ...area, left: first, right: until };
  });
}

export function cannotKeep(what: { zh: string; en: string }): KohanaError {
  return new KohanaError('CANNOT_KEEP', {
    zh: `这样改会弄坏${what.zh}，所以没有改动。`,
    en: `This change would break ${what.en}, so nothing was changed.`,
  });
}

/** The function whose brackets are open at the end of `text`. */
function enclosingFunction(text: string): string {
  let rest = text.replace(/"[^"]*"/g, '');
  while (/\([^()]*\)/.test(rest)) rest = rest.replace(/\([^()]*\)/g, '');
  return /([A-Z]+)\([^(]*$/i.exec(rest)?.[1]?.toUpperCase() ?? '';
}

interface Following {
  /** Whether a reference with this sheet name, or with none, is to the sheet that changes. */
  isMoved(sheet: string | undefined): boolean;
  /** Named in the refusal. */
  owner(): { zh: string; en: string };
  /** The formula is in one of the table's rows, where an open range is a running sum and stays as it is. */
  isInRow?: boolean;
}

/** `isStale` where its value may now differ. Throws where a cell that it needs is gone, or a range is torn apart. */
export function followingFormula(formula: string, move: Move, { isMoved, owner, isInRow }: Following) {
  let isStale = false;
  const positions: (number | undefined)[] = [];
  const moved = mapReferences(formula, ({ sheet, area, fixed, isRange, before, after }) => {
    if (!isMoved(sheet)) return undefined;
    const [first, last] = spanOf(area, move.axis);
    const [next, ...more] = movedAreas(area, move, isRange && (!isInRow || fixed.bottom));
    if (!next || more.length > 0) throw cannotKeep(owner());
    const [start, end] = spanOf(next, move.axis);
    if (sheet?.includes(':') && (start !== first || end !== last)) throw cannotKeep(owner());
    isStale ||= end - start !== last - first || (last > first && (move.reorders || end > LAST_COLUMN));
    // A lookup counts its way across the range, so its count has to follow too.
    if (isRange && enclosingFunction(before) === (move.axis === 'column' ? 'VLOOKUP' : 'HLOOKUP')) {
      const position = Number(/^\s*,\s*(\d+)\s*[,)]/.exec(after)?.[1]);
      const target = move.to(position ? first + position - 1 : last);
      if (move.to(first) !== start || target === undefined || (!position && isStale)) throw cannotKeep(owner());
      positions.push(position ? target - start + 1 : undefined);
    } else positions.push(undefined);
    return next;
  });
  if (positions.every((position) => position === undefined)) return { formula: moved, isStale };
  const ends: number[] = [];
  mapReferences(moved, ({ sheet, after }) => void (isMoved(sheet) && ends.push(moved.length - after.length)));
  const recounted = ends.reduceRight(
    (text, end, at) => (positions[at] ? text.slice(0, end) + text.slice(end).replace(/\d+/, `${positions[at]}`) : text),
    moved,
  );
  return { formula: recounted, isStale };
}
