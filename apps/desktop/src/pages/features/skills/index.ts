import { BookOpen } from 'lucide-react';
import { lazy } from 'react';
import type { PageFeature } from '../feature.ts';

export default {
  settings: [
    {
      id: 'skills',
      order: 40,
      title: { zh: '技能', en: 'Skills' },
      icon: BookOpen,
      page: lazy(() => import('./SkillsPage.tsx')),
    },
  ],
} satisfies PageFeature;
