import { ImageOff } from 'lucide-react';
import { type KeyboardEvent, useEffect, useEffectEvent, useRef, useState } from 'react';
import { Empty, t } from '../../../kit/index.ts';
import { Scroller } from './Scroller.tsx';
import { ZOOM_STEP, ZoomBar } from './ZoomBar.tsx';

const FITTED = { scale: 1, x: 0, y: 0 };
const ARROW_PIXELS = 40;

const clamp = (value: number, low: number, high: number) => Math.min(high, Math.max(low, value));

/** The wheel or a pinch zooms about the pointer and dragging pans; so do +, -, 0 and the arrows. */
export function ImageView({ url, name }: { url: string; name: string }) {
  const frame = useRef<HTMLElement>(null);
  const image = useRef<HTMLImageElement>(null);
  const [view, setView] = useState(FITTED);
  const [size, setSize] = useState<string | null>('');

  /** The picture's edge can go as far as the frame's middle, so it is never lost. */
  function bounded({ scale, x, y }: typeof FITTED) {
    const reach = (length = 0) => (length * scale) / 2;
    const [across, down] = [reach(image.current?.offsetWidth), reach(image.current?.offsetHeight)];
    return { scale, x: clamp(x, -across, across), y: clamp(y, -down, down) };
  }
  const pan = (x: number, y: number) => setView((old) => bounded({ ...old, x: old.x + x, y: old.y + y }));
  const zoom = (factor: number, x = 0, y = 0) =>
    setView((old) => {
      const scale = clamp(old.scale * factor, 0.25, 32);
      const growth = scale / old.scale;
      return bounded({ scale, x: x - (x - old.x) * growth, y: y - (y - old.y) * growth });
    });

  const onWheel = useEffectEvent((event: WheelEvent) => {
    event.preventDefault();
    const box = (event.currentTarget as HTMLElement).getBoundingClientRect();
    const factor = Math.exp(-event.deltaY / (event.ctrlKey ? 100 : 400));
    zoom(factor, event.clientX - box.left - box.width / 2, event.clientY - box.top - box.height / 2);
  });
  useEffect(() => {
    // React's own wheel listener is passive, and could not keep a pinch from zooming the whole window.
    const element = frame.current;
    const listener = (event: WheelEvent) => onWheel(event);
    element?.addEventListener('wheel', listener, { passive: false });
    return () => element?.removeEventListener('wheel', listener);
  }, []);

  function onKeyDown(event: KeyboardEvent) {
    const action = {
      '+': () => zoom(ZOOM_STEP),
      '=': () => zoom(ZOOM_STEP),
      '-': () => zoom(1 / ZOOM_STEP),
      '0': () => setView(FITTED),
      ArrowLeft: () => pan(ARROW_PIXELS, 0),
      ArrowRight: () => pan(-ARROW_PIXELS, 0),
      ArrowUp: () => pan(0, ARROW_PIXELS),
      ArrowDown: () => pan(0, -ARROW_PIXELS),
    }[event.key];
    if (!action || event.metaKey || event.ctrlKey) return;
    event.preventDefault();
    action();
  }

  if (size === null)
    return (
      <Empty icon={ImageOff}>{t('这张图片已损坏，无法显示。', 'This picture is damaged and cannot be shown.')}</Empty>
    );
  return (
    <>
      <Scroller
        ref={frame}
        className="desk-image"
        onKeyDown={onKeyDown}
        onDoubleClick={() => (view.scale === 1 ? zoom(2) : setView(FITTED))}
        onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
        onPointerMove={(event) =>
          event.currentTarget.hasPointerCapture(event.pointerId) && pan(event.movementX, event.movementY)
        }
      >
        <img
          ref={image}
          src={url}
          alt={name}
          draggable={false}
          style={{ transform: `translate(${view.x}px, ${view.y}px) scale(${view.scale})` }}
          onLoad={({ currentTarget }) => setSize(`${currentTarget.naturalWidth} × ${currentTarget.naturalHeight}`)}
          onError={() => setSize(null)}
        />
      </Scroller>
      <ZoomBar scale={view.scale} onZoom={zoom} onFit={() => setView(FITTED)}>
        {size}
      </ZoomBar>
    </>
  );
}
