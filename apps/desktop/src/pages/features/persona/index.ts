import { Smile } from 'lucide-react';
import { lazy } from 'react';
import type { PageFeature } from '../feature.ts';

export default {
  settings: [
    {
      id: 'persona',
      order: 30,
      title: { zh: '角色', en: 'Personas' },
      icon: Smile,
      page: lazy(() => import('./PersonaPage.tsx')),
    },
  ],
} satisfies PageFeature;
