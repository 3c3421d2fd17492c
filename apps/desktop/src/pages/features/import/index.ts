import { Import } from 'lucide-react';
import { lazy } from 'react';
import type { PageFeature } from '../feature.ts';

export default {
  settings: [
    {
      id: 'import',
      order: 70,
      title: { zh: '导入', en: 'Import' },
      icon: Import,
      page: lazy(() => import('./ImportPage.tsx')),
    },
  ],
  firstRun: lazy(() => import('./FirstRunOffer.tsx')),
} satisfies PageFeature;
