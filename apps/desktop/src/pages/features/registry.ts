import type { PageFeature } from './feature.ts';

export const features = Object.values(
  import.meta.glob<PageFeature>('./*/index.ts', { eager: true, import: 'default' }),
);
