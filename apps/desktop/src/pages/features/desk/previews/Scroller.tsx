import type { ComponentProps } from 'react';
import { t } from '../../../kit/index.ts';

export function Scroller({ className = '', ...rest }: ComponentProps<'section'>) {
  // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
  return <section className={`desk-scroller ${className}`} tabIndex={0} aria-label={t('预览', 'Preview')} {...rest} />;
}
