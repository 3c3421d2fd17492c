import { Smartphone } from 'lucide-react';
import { lazy } from 'react';
import type { PageFeature } from '../feature.ts';

export default {
  settings: [
    {
      id: 'bridges',
      order: 60,
      title: { zh: '微信和飞书', en: 'WeChat and Feishu' },
      icon: Smartphone,
      page: lazy(() => import('./BridgesPage.tsx')),
    },
  ],
} satisfies PageFeature;
