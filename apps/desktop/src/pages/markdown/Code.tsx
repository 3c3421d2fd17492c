import { useMemo } from 'react';
import { CopyButton } from '../kit/Button.tsx';
import { t } from '../kit/language.ts';
import { useModule } from './lazy.ts';

const LONGEST_HIGHLIGHTED = 50_000;
const loadHighlighter = () => import('./highlight.ts');

/** `language` is a name or a file extension. */
export function Code({ code, language = '' }: { code: string; language?: string }) {
  const wanted = language !== '' && code.length <= LONGEST_HIGHLIGHTED;
  const highlighter = useModule(loadHighlighter, wanted);
  const html = useMemo(
    () => (wanted ? highlighter?.highlight(code, language) : undefined),
    [wanted, highlighter, code, language],
  );
  return (
    <div className="code">
      <div className="code-head">
        <span className="truncate">{language}</span>
        <CopyButton text={code} label={t('复制代码', 'Copy code')} />
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it */}
      <pre tabIndex={0}>
        {/* biome-ignore lint/security/noDangerouslySetInnerHtml: the highlighter escapes all of the code */}
        {html === undefined ? <code>{code}</code> : <code dangerouslySetInnerHTML={{ __html: html }} />}
      </pre>
    </div>
  );
}
