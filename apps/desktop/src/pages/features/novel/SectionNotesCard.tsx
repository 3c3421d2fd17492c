import { Fold, t } from '../../kit/index.ts';
import type { CardProps } from '../feature.ts';
import './novel.css';

export default function SectionNotesCard({ data }: CardProps<'sectionNotes'>) {
  return (
    <Fold summary={t('逐节笔记', 'Notes on each section')}>
      <p className="novel-excerpt">{data.notes}</p>
    </Fold>
  );
}
