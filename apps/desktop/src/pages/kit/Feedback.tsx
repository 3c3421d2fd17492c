import type { Problem } from '@kohana/core/protocol';
import { CircleAlert, CircleCheck, Info, LoaderCircle, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { pick } from './language.ts';
import type { Tone } from './Surface.tsx';

export const Spinner = () => <LoaderCircle className="spinner" />;

/** Without a total, it shows only that something is under way. */
export function Progress({ label, done = 0, total }: { label: string; done?: number; total?: number }) {
  const percent = total ? Math.min(100, Math.floor((100 * done) / total)) : undefined;
  return (
    <div className="progress" role="progressbar" aria-label={label} aria-valuenow={percent}>
      <div style={percent === undefined ? undefined : { width: `${percent}%` }} />
    </div>
  );
}

const ICONS = { plain: Info, info: Info, ok: CircleCheck, warning: TriangleAlert, error: CircleAlert };

export function Notice({
  tone = 'info',
  actions,
  children,
}: {
  tone?: Tone;
  actions?: ReactNode;
  children: ReactNode;
}) {
  const Icon = ICONS[tone];
  return (
    <div className={`notice tone-${tone}`} role={tone === 'error' ? 'alert' : undefined}>
      <Icon />
      <div className="notice-body">
        <div className="notice-text">{children}</div>
        {actions && <div className="cluster">{actions}</div>}
      </div>
    </div>
  );
}

/** Draws nothing when there is no problem. */
export function ProblemNotice({ problem, actions }: { problem: Problem | null | undefined; actions?: ReactNode }) {
  if (!problem) return null;
  return (
    <Notice tone="error" actions={actions}>
      {pick(problem.message)}
    </Notice>
  );
}
