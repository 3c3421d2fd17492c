import { Image } from 'lucide-react';
import { lazy } from 'react';
import type { PageFeature } from '../feature.ts';

export default {
  settings: [
    {
      id: 'vision',
      order: 45,
      title: { zh: '图片', en: 'Pictures' },
      icon: Image,
      page: lazy(() => import('./VisionPage.tsx')),
    },
  ],
  cards: {
    transcript: lazy(() => import('./TranscriptCard.tsx')),
    pictureHeld: lazy(() => import('./HeldCard.tsx')),
  },
} satisfies PageFeature;
