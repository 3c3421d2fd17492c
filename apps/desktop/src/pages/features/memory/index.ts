import { Brain } from 'lucide-react';
import { lazy } from 'react';
import type { PageFeature } from '../feature.ts';

export default {
  settings: [
    {
      id: 'memory',
      order: 35,
      title: { zh: '记忆', en: 'Memory' },
      icon: Brain,
      page: lazy(() => import('./MemoryPage.tsx')),
    },
  ],
  cards: { memory: lazy(() => import('./Receipt.tsx')) },
} satisfies PageFeature;
