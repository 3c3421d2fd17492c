// Takes a preview to the place that a citation names, and marks its words there, whatever drew them.

import type { Citation } from '@kohana/core/protocol';
import { type RefObject, useEffect } from 'react';
import { useDesk } from '../../../state/desk.ts';

/** A quotation may hold a list number or a link's address that the preview does not, so a part of it will do. */
const PART_LETTERS = 12;
const LETTER = /[\p{L}\p{N}]/gu;
const BLOCK = 'p, li, tr, h1, h2, h3, h4, h5, h6, div';

const folded = (letters: string) => letters.normalize('NFKC').toLowerCase();
const lettersOf = (text: string) => folded(text.replace(/[^\p{L}\p{N}]/gu, ''));
const linesIn = (text: string) => text.match(/\S.*\n(?=\s*\S)/g)?.length ?? 0;

/** The letters under an element, and for each run of them its node and about which paragraph it is in. */
function lettersUnder(root: Element) {
  const runs: { node: Node; start: number; paragraph: number }[] = [];
  const walker = root.ownerDocument.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  let [letters, paragraph] = ['', 0];
  let block: Element | null | undefined;
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    const own = lettersOf(node.textContent ?? '');
    if (!own || node.parentElement?.closest('style')) continue;
    const holder = node.parentElement?.closest(BLOCK);
    if (holder !== block) paragraph++;
    block = holder;
    runs.push({ node, start: letters.length, paragraph });
    paragraph += linesIn(node.textContent ?? '');
    letters += own;
  }
  return { letters, runs };
}

function rangeOf(root: Element, { quote, paragraph = 0 }: Citation): Range | undefined {
  const { letters, runs } = lettersUnder(root);
  const whole = lettersOf(quote);
  const parts = [whole, whole.slice(-PART_LETTERS), whole.slice(0, PART_LETTERS)];
  const sought = parts.find((part) => part && letters.includes(part));
  if (!sought) return undefined;
  const pointAt = (index: number) => {
    const { node = root, start = 0, paragraph: first = 0 } = runs.findLast((run) => run.start <= index) ?? {};
    const text = node.textContent ?? '';
    let at = start;
    const letter = [...text.matchAll(LETTER)].find(({ 0: found }) => {
      at += folded(found).length;
      return at > index;
    });
    const end = (letter?.index ?? 0) + (letter?.[0].length ?? 0);
    return { node, start: letter?.index ?? 0, end, paragraph: first + linesIn(text.slice(0, end)) };
  };
  // The same words may stand in several places.
  let best = letters.indexOf(sought);
  const distance = (index: number) => Math.abs(pointAt(index).paragraph - paragraph);
  for (let next = best; next >= 0 && distance(next) <= distance(best); next = letters.indexOf(sought, next + 1))
    if (distance(next) < distance(best)) best = next;
  const [first, last] = [pointAt(best), pointAt(best + sought.length - 1)];
  const range = root.ownerDocument.createRange();
  range.setStart(first.node, first.start);
  range.setEnd(last.node, last.end);
  return range;
}

/** Brings it to a third of the way down. `scrollIntoView` would move the window's own frame too. */
function scrollTo(target: Range | Element | null, root: HTMLElement): void {
  const scroller = root.ownerDocument === document ? root : root.ownerDocument.documentElement;
  const top = scroller === root ? root.getBoundingClientRect().top : 0;
  if (target) scroller.scrollBy(0, target.getBoundingClientRect().top - top - scroller.clientHeight / 3);
}

export const useCited = () => useDesk(({ file, cited }) => (cited?.path === file ? cited : undefined));

/** `pages` selects the element of each page, where the preview has pages. */
export function useCitedPlace(holder: RefObject<HTMLElement | null> | HTMLElement | undefined, pages: string): void {
  const cited = useCited();
  useEffect(() => {
    const root = holder && 'current' in holder ? holder.current : holder;
    const view = root?.ownerDocument.defaultView;
    if (!root || !view || !cited) return;
    let isAtPage = false;
    const look = () => {
      const page = cited.page ? root.querySelectorAll(pages)[cited.page - 1] : undefined;
      if (page?.clientHeight && !isAtPage) {
        scrollTo(page, root);
        isAtPage = true;
      }
      const range = rangeOf(page ?? root, cited);
      if (!range) return;
      drawing.disconnect();
      view.CSS.highlights?.set('cited', new view.Highlight(range));
      // A block of plain text is laid out only once it is in view.
      scrollTo(range.startContainer.parentElement, root);
      scrollTo(range, root);
    };
    // Pages and formulas are drawn later, and a PDF's words only once their page is in view.
    const drawing = new MutationObserver(look);
    drawing.observe(root, { childList: true, subtree: true });
    // A preview is fitted to its width in the first frame, which moves everything.
    let frame = requestAnimationFrame(() => {
      frame = requestAnimationFrame(look);
    });
    return () => {
      cancelAnimationFrame(frame);
      drawing.disconnect();
      view.CSS?.highlights?.delete('cited');
    };
  }, [holder, pages, cited]);
}
