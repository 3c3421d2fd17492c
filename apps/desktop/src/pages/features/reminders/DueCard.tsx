import { AlarmClock } from 'lucide-react';
import { Card, pick } from '../../kit/index.ts';
import type { CardProps } from '../feature.ts';

export default function DueCard({ text }: CardProps<'reminder.due'>) {
  return <Card icon={AlarmClock} title={pick(text)} />;
}
