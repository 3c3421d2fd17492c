import { ChevronRight, type LucideIcon } from 'lucide-react';
import { type ReactNode, useId, useState } from 'react';

interface SectionProps {
  title: string;
  help?: ReactNode;
  actions?: ReactNode;
  children: ReactNode;
}

/** A titled sheet on a settings page. Each child is padded and ruled off from the next. */
export function Section({ title, help, actions, children }: SectionProps) {
  const id = useId();
  return (
    <section className="section" aria-labelledby={id}>
      <div className="section-head">
        <div className="grow">
          <h2 id={id}>{title}</h2>
          {help && <p className="muted small">{help}</p>}
        </div>
        {actions}
      </div>
      <div className="section-sheet">{children}</div>
    </section>
  );
}

interface CardProps {
  title?: ReactNode;
  icon?: LucideIcon;
  actions?: ReactNode;
  children?: ReactNode;
}

/** A sheet in the conversation. */
export function Card({ title, icon: Icon, actions, children }: CardProps) {
  return (
    <div className="card">
      {title && (
        <div className="card-title">
          {Icon && <Icon />}
          {title}
        </div>
      )}
      {children}
      {actions && <div className="cluster">{actions}</div>}
    </div>
  );
}

export type Tone = 'plain' | 'info' | 'ok' | 'warning' | 'error';

export function Badge({ tone = 'plain', children }: { tone?: Tone; children: ReactNode }) {
  return <span className={`badge tone-${tone}`}>{children}</span>;
}

export function Empty({ icon: Icon, children }: { icon?: LucideIcon; children: ReactNode }) {
  return (
    <div className="empty">
      {Icon && <Icon />}
      <div>{children}</div>
    </div>
  );
}

/** What is folded away is not drawn until it is opened. */
export function Fold({ summary, children }: { summary: ReactNode; children: ReactNode }) {
  const [open, setOpen] = useState(false);
  return (
    <div className="fold">
      <button type="button" className="fold-summary" aria-expanded={open} onClick={() => setOpen(!open)}>
        <ChevronRight className="chevron" />
        {summary}
      </button>
      {open && <div className="fold-body">{children}</div>}
    </div>
  );
}
