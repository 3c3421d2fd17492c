import { FileQuestionMark } from 'lucide-react';
import { type PDFDocumentProxy, TextLayer } from 'pdfjs-dist/legacy/build/pdf.mjs';
import { useEffect, useRef, useState } from 'react';
import { Empty, t } from '../../../kit/index.ts';
import { openPdf } from './pdf.ts';
import { Scroller } from './Scroller.tsx';
import { ZoomBar } from './ZoomBar.tsx';

const A4 = 1 / Math.SQRT2;
const MOST_PIXELS = 16_000_000;

/** Drawn only while it is near the view, so that a long document costs no more than a short one. */
function Page({ pdf, number, width }: { pdf: PDFDocumentProxy; number: number; width: number }) {
  const sheet = useRef<HTMLDivElement>(null);
  const [isNear, setNear] = useState(false);
  const [shape, setShape] = useState(A4);

  useEffect(() => {
    const root = sheet.current?.parentElement;
    const observer = new IntersectionObserver((seen) => setNear(seen.at(-1)?.isIntersecting ?? false), {
      root,
      rootMargin: '100% 0px',
    });
    if (sheet.current) observer.observe(sheet.current);
    return () => observer.disconnect();
  }, []);

  useEffect(() => {
    const holder = sheet.current;
    if (!isNear) holder?.replaceChildren();
    if (!isNear || !holder || width <= 0) return;
    let wanted = true;
    let drawing: { cancel(): void } | undefined;
    const draw = async () => {
      const page = await pdf.getPage(number);
      if (!wanted) return;
      const natural = page.getViewport({ scale: 1 });
      const viewport = page.getViewport({ scale: width / natural.width });
      setShape(natural.width / natural.height);
      const density = Math.min(devicePixelRatio, Math.sqrt(MOST_PIXELS / (viewport.width * viewport.height)));
      const [canvas, container] = [document.createElement('canvas'), document.createElement('div')];
      [canvas.width, canvas.height] = [viewport.width * density, viewport.height * density];
      const task = page.render({ canvas, viewport, transform: [density, 0, 0, density, 0, 0] });
      drawing = task;
      await task.promise;
      if (!wanted) return;
      container.className = 'desk-pdf-text';
      container.style.setProperty('--total-scale-factor', String(viewport.scale));
      holder.replaceChildren(canvas, container);
      await new TextLayer({ textContentSource: page.streamTextContent(), container, viewport }).render();
      page.cleanup();
    };
    draw().catch(() => wanted && holder.replaceChildren(t('这一页无法显示。', 'This page cannot be shown.')));
    return () => {
      wanted = false;
      drawing?.cancel();
    };
  }, [pdf, number, width, isNear]);

  return <div ref={sheet} className="desk-pdf-page" style={{ width, aspectRatio: shape }} />;
}

export default function PdfView({ url }: { url: string }) {
  const frame = useRef<HTMLElement>(null);
  const [pdf, setPdf] = useState<PDFDocumentProxy>();
  const [failure, setFailure] = useState<Error>();
  const [room, setRoom] = useState(0);
  const [scale, setScale] = useState(1);

  useEffect(() => {
    const task = openPdf(url);
    task.promise.then(setPdf, (error) => task.destroyed || setFailure(error));
    return () => void task.destroy();
  }, [url]);
  useEffect(() => {
    const observer = new ResizeObserver(([seen]) => setRoom(Math.floor(seen?.contentRect.width ?? 0)));
    if (frame.current) observer.observe(frame.current);
    return () => observer.disconnect();
  }, []);

  if (failure)
    return (
      <Empty icon={FileQuestionMark}>
        {failure.name === 'PasswordException'
          ? t('这个 PDF 有密码保护，请用别的软件打开。', 'This PDF has a password. Open it in another program.')
          : t('这个 PDF 已损坏或不完整，无法显示。', 'This PDF is damaged or incomplete and cannot be shown.')}
      </Empty>
    );
  const numbers = Array.from({ length: pdf?.numPages ?? 0 }, (_, at) => at + 1);
  return (
    <>
      <Scroller ref={frame} className="desk-pdf">
        {pdf &&
          numbers.map((number) => <Page key={number} pdf={pdf} number={number} width={Math.round(room * scale)} />)}
      </Scroller>
      <ZoomBar
        scale={scale}
        onZoom={(factor) => setScale(Math.min(4, Math.max(0.4, scale * factor)))}
        onFit={() => setScale(1)}
      >
        {pdf && t(`共 ${pdf.numPages} 页`, `Pages: ${pdf.numPages}`)}
      </ZoomBar>
    </>
  );
}
