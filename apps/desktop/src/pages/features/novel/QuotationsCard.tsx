import { Quote } from 'lucide-react';
import { Badge, Card, t } from '../../kit/index.ts';
import type { CardProps } from '../feature.ts';
import './novel.css';

export default function QuotationsCard({ data }: CardProps<'quotations'>) {
  return (
    <Card icon={Quote} title={t('引文已与书稿核对', 'Quotations checked against the manuscript')}>
      <ul className="novel-quotations">
        {data.quotations.map(({ text, chapter }) => (
          <li key={text}>
            <q>{text}</q>
            <Badge tone={chapter ? 'ok' : 'warning'}>{chapter ?? t('书稿里没有这句', 'Not in the manuscript')}</Badge>
          </li>
        ))}
      </ul>
    </Card>
  );
}
