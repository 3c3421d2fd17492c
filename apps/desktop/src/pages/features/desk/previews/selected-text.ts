import { useEffect, useState } from 'react';

function selectedIn(page: Document): string {
  const selection = page.getSelection();
  const isInPreview = (node?: Node | null) =>
    page !== document || (node instanceof Element ? node : node?.parentElement)?.closest('.desk-scroller');
  return isInPreview(selection?.anchorNode) && isInPreview(selection?.focusNode) ? String(selection).trim() : '';
}

/** What is selected in the desk's preview. A Word file is drawn in a frame, which has a selection of its own. */
export function useSelectedText(): string {
  const [text, setText] = useState('');
  useEffect(() => {
    const done = new AbortController();
    const follow = (page: Document | null) =>
      page?.addEventListener('selectionchange', () => setText(selectedIn(page)), { signal: done.signal });
    const followFrame = ({ target }: Event) => target instanceof HTMLIFrameElement && follow(target.contentDocument);
    follow(document);
    document.addEventListener('load', followFrame, { capture: true, signal: done.signal });
    return () => done.abort();
  }, []);
  return text;
}
