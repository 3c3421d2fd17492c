import { ArrowLeft, Cpu, Info, Palette, SlidersHorizontal } from 'lucide-react';
import { useEffect, useRef } from 'react';
import type { SettingsPage } from '../features/feature.ts';
import { features } from '../features/registry.ts';
import { Boundary } from '../kit/Boundary.tsx';
import { Button, ProblemNotice, pick, t } from '../kit/index.ts';
import { openSettings, uncoverChat } from '../state/layout.ts';
import { useSettingsState } from '../state/settings.ts';
import { AboutPage } from './AboutPage.tsx';
import { AppearancePage } from './AppearancePage.tsx';
import { ContextPage } from './ContextPage.tsx';
import { ModelPage } from './ModelPage.tsx';

const MODEL: SettingsPage = { id: 'model', order: 10, title: { zh: '模型', en: 'Model' }, icon: Cpu, page: ModelPage };

const pages: SettingsPage[] = [
  MODEL,
  {
    id: 'context',
    order: 20,
    title: { zh: '上下文与采样', en: 'Context and sampling' },
    icon: SlidersHorizontal,
    page: ContextPage,
  },
  { id: 'appearance', order: 80, title: { zh: '外观', en: 'Appearance' }, icon: Palette, page: AppearancePage },
  { id: 'about', order: 90, title: { zh: '关于', en: 'About' }, icon: Info, page: AboutPage },
  ...features.flatMap((feature) => feature.settings ?? []),
].toSorted((a, b) => a.order - b.order);

/** Escape in a field, menu or dialog belongs to that: leaving the page could lose what was typed. */
function leaveOnEscape(event: KeyboardEvent): void {
  if (event.key !== 'Escape' || event.defaultPrevented || document.querySelector('dialog[open]')) return;
  if (!(event.target as Element).closest('.input')) uncoverChat();
}

export default function Settings({ pageId }: { pageId: string }) {
  const current = pages.find(({ id }) => id === pageId) ?? MODEL;
  const problem = useSettingsState((state) => state.problem);
  const nav = useRef<HTMLElement>(null);
  useEffect(() => {
    nav.current?.querySelector<HTMLElement>('[aria-current]')?.focus();
    window.addEventListener('keydown', leaveOnEscape);
    return () => window.removeEventListener('keydown', leaveOnEscape);
  }, []);

  return (
    <div className="settings">
      <nav ref={nav} aria-label={t('设置', 'Settings')}>
        <div className="bar">
          <Button variant="quiet" icon={ArrowLeft} onClick={uncoverChat}>
            {t('返回', 'Back')}
          </Button>
        </div>
        <ul className="plain-list">
          {pages.map(({ id, title, icon: Icon }) => (
            <li key={id}>
              <button
                type="button"
                aria-current={id === current.id ? 'page' : undefined}
                onClick={() => openSettings(id)}
              >
                <Icon />
                {pick(title)}
              </button>
            </li>
          ))}
        </ul>
      </nav>
      <main key={current.id}>
        <div className="bar" />
        <div className="settings-page">
          <h1>{pick(current.title)}</h1>
          <ProblemNotice problem={problem} />
          <Boundary>
            <current.page />
          </Boundary>
        </div>
      </main>
    </div>
  );
}
