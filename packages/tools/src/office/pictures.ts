// The pictures that Markdown for a document shows. Only files that may be read are loaded, and nothing is fetched.
import { dirname, resolve } from 'node:path';
import type { Effect, Localized, ToolContext } from '@kohana/core';
import type { Pictures } from '@kohana/documents/rich-text';

export interface Illustrations {
  pictures: Pictures;
  effects: Effect[];
  caveats: Localized[];
}

/** An address counts from the document's folder, or else from the workspace. */
export async function picturesFor(markdown: string, document: string, { guard }: ToolContext): Promise<Illustrations> {
  const found = { pictures: new Map(), effects: [] as Effect[], caveats: [] as Localized[] };
  if (!markdown.includes('![')) return found;
  const { loadPicture, picturesIn } = await import('@kohana/documents/rich-text');
  for (const address of picturesIn(markdown)) {
    const load = async (folder: string) => {
      const path = await guard.resolve(resolve(folder, address), 'read');
      found.pictures.set(address, await loadPicture(path));
      found.effects.push({ kind: 'read', path });
    };
    const name = address.slice(0, 80);
    await load(dirname(document))
      .catch(() => load(guard.workspace))
      .catch(() =>
        found.caveats.push({
          zh: `打不开图片 ${name}，没有放进去`,
          en: `the picture ${name} could not be opened and is left out`,
        }),
      );
  }
  return found;
}
