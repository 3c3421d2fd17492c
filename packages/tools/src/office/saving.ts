// What the calls that save a document share: a preview in words, and a save that is all or nothing.
import { type Effect, type GuardedPath, type Localized, type PreparedCall, writeAtomically } from '@kohana/core';

interface Saving {
  files: { path: GuardedPath; bytes(): Uint8Array | Promise<Uint8Array> }[];
  reads?: Effect[];
  summary: Localized;
  caveats?: Localized[];
  diff?: string;
  report: string;
}

export function prepareSaving({ files, reads = [], summary, caveats = [], diff, report }: Saving): PreparedCall {
  const zh = caveats.length > 0 ? `（${caveats.map((caveat) => caveat.zh).join('；')}）` : '';
  const en = caveats.length > 0 ? ` (${caveats.map((caveat) => caveat.en).join('; ')})` : '';
  return {
    effects: [...reads, ...files.map(({ path }): Effect => ({ kind: 'write', path }))],
    preview: { summary: { zh: summary.zh + zh, en: summary.en + en }, diff },
    async run() {
      for (const { path, bytes } of files) writeAtomically(path, await bytes());
      return { text: `${report}${en}.`, display: diff ? { diff } : undefined };
    },
  };
}
