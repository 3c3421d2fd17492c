import { type RefObject, useCallback, useLayoutEffect, useRef, useState } from 'react';

const NEAR_END_PIXELS = 24;

/** Keeps a scroller at its end as its content grows, until the reader scrolls up. */
export function useFollowing(scroller: RefObject<HTMLElement | null>) {
  const following = useRef(true);
  const lastTop = useRef(0);
  const [away, setAway] = useState(false);

  const settle = useCallback(() => {
    const element = scroller.current;
    if (!element) return;
    if (following.current) element.scrollTop = element.scrollHeight;
    lastTop.current = element.scrollTop;
    setAway(element.scrollHeight - element.scrollTop - element.clientHeight > NEAR_END_PIXELS);
  }, [scroller]);

  useLayoutEffect(() => {
    const element = scroller.current;
    if (!element?.firstElementChild) return;
    const noteScroll = () => {
      const gap = element.scrollHeight - element.scrollTop - element.clientHeight;
      // Content that shrinks also moves the position up, but leaves no gap.
      if (element.scrollTop < lastTop.current && gap > 1) following.current = false;
      else if (element.scrollTop > lastTop.current && gap <= NEAR_END_PIXELS) following.current = true;
      settle();
    };
    const noteWheel = (event: WheelEvent) => {
      if (event.deltaY < 0 && element.scrollTop > 0) following.current = false;
    };
    const observer = new ResizeObserver(settle);
    observer.observe(element);
    observer.observe(element.firstElementChild);
    // Captured, to see where the reader went before any handler adds content and moves the position.
    element.addEventListener('scroll', noteScroll, { passive: true, capture: true });
    element.addEventListener('wheel', noteWheel, { passive: true });
    settle();
    return () => {
      observer.disconnect();
      element.removeEventListener('scroll', noteScroll, { capture: true });
      element.removeEventListener('wheel', noteWheel);
    };
  }, [scroller, settle]);

  const follow = useCallback(
    (on: boolean) => {
      following.current = on;
      settle();
    },
    [settle],
  );
  return { away, follow };
}
