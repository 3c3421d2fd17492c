import { type CardKind, cards, type EntryOf } from '@kohana/core/protocol';
import { type ComponentType, useMemo } from 'react';
import type { CardProps } from '../features/feature.ts';
import { features } from '../features/registry.ts';
import { Boundary } from '../kit/Boundary.tsx';
import { Card, pick } from '../kit/index.ts';

const components = new Map(features.flatMap((feature) => Object.entries(feature.cards ?? {})));

export function CardStep({ chatId, card }: { chatId: string; card: EntryOf<'card'> }) {
  const Component = components.get(card.kind) as ComponentType<CardProps<CardKind>> | undefined;
  const parsed = useMemo(() => Component && cards[card.kind as CardKind].safeParse(card.data), [Component, card]);
  const plain = (
    <Card>
      <p className="card-text">{pick(card.text)}</p>
    </Card>
  );
  if (!Component || !parsed?.success) return plain;
  return (
    <Boundary fallback={plain}>
      <Component chatId={chatId} turnId={card.turnId} cardId={card.id} text={card.text} data={parsed.data} />
    </Boundary>
  );
}
