import { Image } from 'lucide-react';
import { createContext, type ReactNode, use, useState } from 'react';
import { t } from '../kit/language.ts';

export type LocalImage = (source: string, alt: string) => ReactNode;
export const LocalImages = createContext<LocalImage | undefined>(undefined);

/** Fetching a remote image tells its host whatever the address holds, so it waits for a click on that very address. */
export function Picture({ source, alt }: { source: string; alt: string }) {
  const [allowed, setAllowed] = useState<string>();
  const [failed, setFailed] = useState<string>();
  const drawLocal = use(LocalImages);
  const remote = /^https:/i.test(source) && URL.canParse(source);
  if (failed !== source && (source.startsWith('data:image/') || allowed === source)) {
    return <img src={source} alt={alt} referrerPolicy="no-referrer" onError={() => setFailed(source)} />;
  }
  if (remote && failed !== source) {
    const { host } = new URL(source);
    return (
      <button
        type="button"
        className="picture-stand-in"
        title={source}
        onClick={(event) => {
          // It may sit inside a link.
          event.preventDefault();
          setAllowed(source);
        }}
      >
        <Image />
        {alt && `${alt} · `}
        {t(`从 ${host} 加载图片`, `Load image from ${host}`)}
      </button>
    );
  }
  if (drawLocal && !/^([a-z][\w+.-]+:|\/\/)/i.test(source)) return drawLocal(source, alt);
  return (
    <span className="picture-stand-in" title={source}>
      <Image />
      {alt || source}
      {failed === source && t('（未能加载）', ' (could not be loaded)')}
    </span>
  );
}
