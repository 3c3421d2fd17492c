import { lazy } from 'react';
import type { PageFeature } from '../feature.ts';

export default {
  composerBadge: lazy(() => import('./ModeBadge.tsx')),
  cards: {
    draft: lazy(() => import('./DraftCard.tsx')),
    novelContext: lazy(() => import('./ContextCard.tsx')),
    quotations: lazy(() => import('./QuotationsCard.tsx')),
    sectionNotes: lazy(() => import('./SectionNotesCard.tsx')),
  },
} satisfies PageFeature;
