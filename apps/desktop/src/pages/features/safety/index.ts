import { ShieldCheck } from 'lucide-react';
import { lazy } from 'react';
import type { PageFeature } from '../feature.ts';

export default {
  settings: [
    {
      id: 'safety',
      order: 50,
      title: { zh: '安全', en: 'Safety' },
      icon: ShieldCheck,
      page: lazy(() => import('./SafetyPage.tsx')),
    },
  ],
} satisfies PageFeature;
