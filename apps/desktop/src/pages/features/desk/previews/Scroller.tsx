import { type ComponentProps, useImperativeHandle, useRef } from 'react';
import { t } from '../../../kit/index.ts';
import { useCitedPlace } from './cited-place.ts';

export function Scroller({ className = '', ref, ...rest }: ComponentProps<'section'>) {
  const section = useRef<HTMLElement>(null);
  useImperativeHandle(ref, () => section.current as HTMLElement, []);
  useCitedPlace(section, '.desk-pdf-page');
  return (
    <section
      ref={section}
      className={`desk-scroller ${className}`}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
      tabIndex={0}
      aria-label={t('预览', 'Preview')}
      {...rest}
    />
  );
}
