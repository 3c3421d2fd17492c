/** What a line that the model has rewritten shows of the operation that it should have named. */
import { figuresIn, foldName, overlap } from '@kohana/core';
import { termsBeside } from './line-fit.ts';
import { isNewEntry } from './new-line.ts';
import { holdsWordOf } from './passages.ts';
import { groupNamesIn } from './place.ts';
import { isIdleChange, likenessOf } from './support.ts';

/** `old`, a line of the file's `text`, is to become `line`. */
interface LineChange {
  old: string;
  line: string;
  text: string;
  path: string;
  request: string;
}

/** A line of which the request says nothing only gains a remark of the model's own, or is only trimmed though a figure is given. */
export function isStrayChange({ old, line, path, request }: LineChange): boolean {
  const remark = line.startsWith(old) ? line.slice(old.length) : '';
  const isRemark = /^ ?[(（]/.test(remark) && !foldName(request).includes(foldName(remark.slice(2, -1)));
  const isTrimmed =
    line.length < old.length &&
    figuresIn(request).length > 0 &&
    isIdleChange(old, line, request) &&
    overlap(line, old) === 1 &&
    figuresIn(line).length === figuresIn(old).length;
  return (isRemark || isTrimmed) && !holdsWordOf(termsBeside(path, request), old);
}

/** `mayAdd`: the model gave adding some chance. `isReadSo`: so did the reading, above all else. */
export function isAddition(
  { old, line, text, path, request }: LineChange,
  mayAdd: boolean,
  isReadSo: boolean,
): boolean {
  const isLonger = line.startsWith(old);
  // A member joins the lines under a heading or a group's name, and not the name.
  const isName = groupNamesIn(text).includes(old) || (mayAdd && /^##+ /.test(old));
  if (isLonger && isName && /^(?:[,，、:：]| - )/.test(line.slice(old.length))) return true;
  // A new entry that is dictated whole does not take the place of a like one, of whose own words the request has none.
  if ((mayAdd || isLonger) && isNewEntry(old, line, text, request)) return true;
  // Nor do dictated words wipe out a line that they are nothing like, and of which the rest of the request says nothing.
  const isUnspoken = !holdsWordOf(termsBeside(path, request.replace(line, ' ')), old);
  // Where a line is to be added, the one that is spoken of is its neighbour.
  return mayAdd && (isUnspoken || isReadSo) && request.includes(line) && likenessOf(old, line) < 0.5;
}
