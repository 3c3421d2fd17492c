import { Fold, pick } from '../../kit/index.ts';
import type { CardProps } from '../feature.ts';
import './novel.css';

export default function ContextCard({ text, data }: CardProps<'novelContext'>) {
  return (
    <Fold summary={pick(text)}>
      <div className="stack">
        {data.parts.map(({ label, text: words }) => (
          <div key={label.en}>
            <strong className="small">{pick(label)}</strong>
            <p className="novel-excerpt">{words}</p>
          </div>
        ))}
      </div>
    </Fold>
  );
}
