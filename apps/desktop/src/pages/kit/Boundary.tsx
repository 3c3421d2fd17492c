import { Component, type ReactNode, Suspense } from 'react';
import { Button, ProblemNotice, problemOf, t } from './index.ts';

/** Holds a part that loads on first use, and keeps its failure from blanking the window. */
export class Boundary extends Component<{ children: ReactNode; fallback?: ReactNode }, { error?: unknown }> {
  override state: { error?: unknown } = {};

  static getDerivedStateFromError(error: unknown) {
    return { error };
  }

  override componentDidCatch(error: unknown): void {
    reportError(error);
  }

  override render() {
    if (!this.state.error) return <Suspense>{this.props.children}</Suspense>;
    const reload = (
      <Button small onClick={() => location.reload()}>
        {t('重新载入', 'Reload')}
      </Button>
    );
    return this.props.fallback ?? <ProblemNotice problem={problemOf(this.state.error)} actions={reload} />;
  }
}
