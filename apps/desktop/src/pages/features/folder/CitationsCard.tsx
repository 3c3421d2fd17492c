import { type Citation, placeOf } from '@kohana/core/protocol';
import { Quote } from 'lucide-react';
import { Card, pick, t } from '../../kit/index.ts';
import { showOnDesk } from '../../state/desk.ts';
import { showColumn } from '../../state/layout.ts';
import type { CardProps } from '../feature.ts';
import './folder.css';

function Cited({ citation }: { citation: Citation }) {
  const open = () => {
    // A copy, so that a second click goes back to the place.
    showOnDesk(citation.path, { ...citation });
    showColumn('desk', true);
  };
  return (
    <button type="button" className="citation" onClick={open}>
      <span className="citation-place">{pick(placeOf(citation))}</span>
      <q>{citation.quote}</q>
    </button>
  );
}

export default function CitationsCard({ data: { source, others } }: CardProps<'citations'>) {
  const near = t('相近的段落', 'Near passages');
  return (
    <Card icon={Quote} title={source ? t('出处（原文）', "Source, in the file's own words") : near}>
      {source && <Cited citation={source} />}
      {source && others.length > 0 && <span className="muted small">{near}</span>}
      {others.map((citation) => (
        <Cited key={citation.path} citation={citation} />
      ))}
    </Card>
  );
}
