// Shows a Word file or a deck as it looks. It is drawn into a frame that runs no script and loads nothing from
// outside, so that a file can neither restyle the window nor tell a server that it was opened.

import { type ReactNode, useEffect, useState } from 'react';
import { t } from '../../../kit/index.ts';
import { useCitedPlace } from './cited-place.ts';
import { ZoomBar } from './ZoomBar.tsx';

const POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src blob: data:; font-src blob: data:";
const STYLE = `html { scrollbar-gutter: stable; color-scheme: light } body { margin: 12px }
  main { width: max-content; color: black } main > section, main > div { margin-bottom: 16px; background: white }
  ::highlight(cited) { background: #ffe58a }`;
const BLANK_PAGE = `<!doctype html><meta http-equiv="Content-Security-Policy" content="${POLICY}"><style>${STYLE}</style><main></main>`;

/** Each draws into `holder`, and may return what frees its memory. */
const DRAWERS = {
  docx: () => import('./draw-word.ts'),
  pptx: () => import('./draw-slides.ts'),
};

interface OfficeViewProps {
  url: string;
  format: keyof typeof DRAWERS;
  /** Shown where the file cannot be drawn. */
  fallback: ReactNode;
}

export default function OfficeView({ url, format, fallback }: OfficeViewProps) {
  const [frame, setFrame] = useState<HTMLIFrameElement>();
  const [drawn, setDrawn] = useState<{ holder: HTMLElement; width: number }>();
  const [hasFailed, setFailed] = useState(false);
  const [scale, setScale] = useState(1);

  useEffect(() => {
    const holder = frame?.contentDocument?.querySelector('main');
    if (!holder) return;
    // A link would take the frame to its address.
    holder.addEventListener('click', (event) => event.preventDefault());
    const bytes = fetch(url).then((response) => response.arrayBuffer());
    const drawing = Promise.all([DRAWERS[format](), bytes]).then(([{ draw }, file]) => draw(file, holder));
    drawing.then(
      () => setDrawn({ holder, width: holder.offsetWidth }),
      () => setFailed(true),
    );
    return () => void drawing.then((free) => free?.()).catch(() => {});
  }, [frame, url, format]);

  useEffect(() => {
    if (!frame || !drawn) return;
    const { holder, width } = drawn;
    const observer = new ResizeObserver(() => {
      holder.style.zoom = String((holder.ownerDocument.body.clientWidth / width) * scale);
    });
    observer.observe(frame);
    return () => observer.disconnect();
  }, [frame, drawn, scale]);

  useCitedPlace(drawn?.holder, ':scope > *');

  if (hasFailed) return fallback;
  return (
    <>
      <iframe
        className="desk-office"
        title={t('预览', 'Preview')}
        // Without allow-scripts a chart's canvas stays blank. The policy is what bars scripts.
        sandbox="allow-same-origin allow-scripts"
        srcDoc={BLANK_PAGE}
        aria-busy={!drawn}
        onLoad={(event) => setFrame(event.currentTarget)}
      />
      <ZoomBar
        scale={scale}
        onZoom={(factor) => setScale(Math.min(5, Math.max(0.5, scale * factor)))}
        onFit={() => setScale(1)}
      />
    </>
  );
}
