import type { PageFeature } from '../feature.ts';
import { ChoiceCard, ContextCard, DeclinedCard, NoticeCard, UnsavedCard } from './cards.tsx';

export default {
  cards: { choice: ChoiceCard, declined: DeclinedCard, notice: NoticeCard, unsaved: UnsavedCard, context: ContextCard },
} satisfies PageFeature;
