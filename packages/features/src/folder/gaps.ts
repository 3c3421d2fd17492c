// Says what a folder's index does not cover, so that "not found" is never taken for more than it is.

import type { Localized } from '@kohana/core';
import type { Coverage } from './folder-index.ts';
import { MOST_DOCUMENTS } from './listing.ts';

export function joined(parts: (Localized | false | undefined)[]): Localized {
  const said = parts.flatMap((part) => part || []);
  return { zh: said.map(({ zh }) => zh).join('\n'), en: said.map(({ en }) => en).join('\n') };
}

export function unfinished({ waiting, files, isCut }: Coverage, embeddedShare = 1): Localized {
  const percent = Math.floor(embeddedShare * 100);
  return joined([
    waiting > 0 && {
      zh: `${files} 个文件里还有 ${waiting} 个没来得及读，这次没有查。`,
      en: `${waiting} of the ${files} files have not been read yet, and were not searched.`,
    },
    percent < 100 && {
      zh: `按意思查找的索引建好了 ${percent}%，其余的只按字面查了。`,
      en: `The index by meaning is ${percent}% built; the rest was searched by its words alone.`,
    },
    (waiting > 0 || percent < 100) && {
      zh: '空闲时会接着建，也可以发 /index 现在建完。',
      en: 'It goes on while Kohana is idle, or send /index to finish it now.',
    },
    isCut && {
      zh: `文件夹太大，只收录了靠近顶层的文件（最多 ${MOST_DOCUMENTS} 个）。`,
      en: `The folder is too large, so only the files nearest its top are searched (${MOST_DOCUMENTS} at most).`,
    },
  ]);
}

export function unreadFiles({ unread }: Coverage, most: number): Localized | undefined {
  if (unread.length === 0) return undefined;
  const rest = unread.length - most;
  return joined([
    { zh: `有 ${unread.length} 个文件没能读全：`, en: `Not read, or only in part (${unread.length}):` },
    ...unread
      .slice(0, most)
      .map(({ source, problem }) => ({ zh: `- ${source}：${problem.zh}`, en: `- ${source}: ${problem.en}` })),
    rest > 0 && { zh: `- 还有 ${rest} 个`, en: `- and ${rest} more` },
  ]);
}
