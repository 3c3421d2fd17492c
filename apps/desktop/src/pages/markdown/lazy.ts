import { useEffect, useState } from 'react';

const loaded = new Map<unknown, unknown>();

/** A heavy module: absent until it has loaded, then there from each component's first draw. */
export function useModule<Module>(load: () => Promise<Module>, wanted = true): Module | undefined {
  const [, setReady] = useState(loaded.has(load));
  useEffect(() => {
    if (!wanted) return;
    load().then((module) => {
      loaded.set(load, module);
      setReady(true);
    }, reportError);
  }, [load, wanted]);
  return loaded.get(load) as Module | undefined;
}
