import { useLayoutEffect, useRef } from 'react';
import { useModule } from './lazy.ts';

const loadTypesetter = () => import('./typeset.ts');

export function Formula({ tex, display }: { tex: string; display: boolean }) {
  const ref = useRef<HTMLSpanElement>(null);
  const typesetter = useModule(loadTypesetter);
  useLayoutEffect(() => {
    if (!ref.current) return;
    if (typesetter) typesetter.typeset(tex, ref.current, display);
    else ref.current.textContent = tex;
  }, [tex, display, typesetter]);
  return <span ref={ref} className={display ? 'formula formula-display' : 'formula'} />;
}
