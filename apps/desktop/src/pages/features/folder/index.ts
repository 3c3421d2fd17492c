import { lazy } from 'react';
import type { PageFeature } from '../feature.ts';

export default {
  composerBadge: lazy(() => import('./IndexingBadge.tsx')),
  cards: { citations: lazy(() => import('./CitationsCard.tsx')) },
} satisfies PageFeature;
