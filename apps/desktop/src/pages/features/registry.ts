import type { PageFeature } from './feature.ts';

const found = import.meta.glob<PageFeature>('./*/index.ts', { eager: true, import: 'default' });

export const features = Object.entries(found).map(([path, feature]) => ({ ...feature, path }));
