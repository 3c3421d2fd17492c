import { Maximize, ZoomIn, ZoomOut } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton, t } from '../../../kit/index.ts';

export const ZOOM_STEP = 1.25;

interface ZoomBarProps {
  /** 1 fits the column. */
  scale: number;
  onZoom(factor: number): void;
  onFit(): void;
  children?: ReactNode;
}

export function ZoomBar({ scale, onZoom, onFit, children }: ZoomBarProps) {
  return (
    <div className="cluster desk-tools">
      <span className="grow muted small">{children}</span>
      <IconButton icon={ZoomOut} label={t('缩小', 'Zoom out')} onClick={() => onZoom(1 / ZOOM_STEP)} />
      <output className="muted small">{Math.round(scale * 100)}%</output>
      <IconButton icon={ZoomIn} label={t('放大', 'Zoom in')} onClick={() => onZoom(ZOOM_STEP)} />
      <IconButton icon={Maximize} label={t('适合窗口', 'Fit')} onClick={onFit} />
    </div>
  );
}
