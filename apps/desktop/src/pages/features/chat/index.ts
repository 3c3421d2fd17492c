import type { PageFeature } from '../feature.ts';
import { ContextCard, NoticeCard, UnsavedCard } from './cards.tsx';

export default { cards: { notice: NoticeCard, unsaved: UnsavedCard, context: ContextCard } } satisfies PageFeature;
