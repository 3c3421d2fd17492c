import { useEffect, useState } from 'react';

/** A hook for a heavy module: absent until it has loaded, then there from each component's first draw. */
export function lazyModule<Module>(load: () => Promise<Module>): (wanted?: boolean) => Module | undefined {
  let loaded: Module | undefined;
  return function useModule(wanted = true) {
    const [, setReady] = useState(loaded !== undefined);
    useEffect(() => {
      if (!wanted) return;
      load().then((module) => {
        loaded = module;
        setReady(true);
      }, reportError);
    }, [wanted]);
    return loaded;
  };
}
