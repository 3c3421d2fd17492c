// Puts the result of an undo or a redo into words.

import type { FileChange, Localized, UndoResult } from '../protocol/index.ts';

const MOST_NAMED = 20;

const VERBS: Record<FileChange['kind'], Localized> = {
  created: { zh: '找回', en: 'brought back' },
  modified: { zh: '还原', en: 'restored' },
  deleted: { zh: '移除', en: 'removed' },
};

function listOf(lines: Localized[]): Localized {
  const shown = lines.slice(0, MOST_NAMED);
  const more = lines.length - shown.length;
  if (more > 0) shown.push({ zh: `……还有 ${more} 项`, en: `… and ${more} more` });
  return { zh: shown.map(({ zh }) => `\n- ${zh}`).join(''), en: shown.map(({ en }) => `\n- ${en}`).join('') };
}

/** An undo's result in words, for the chat and the terminal. `forceWith` is what to type to go ahead all the same. */
export function describeUndo({ done, changes, conflicts }: UndoResult, redo: boolean, forceWith: string): Localized {
  const named = (path: string) => (path.includes('`') ? `\`\` ${path} \`\`` : `\`${path}\``);
  if (!done) {
    const list = listOf(conflicts.map((path) => ({ zh: named(path), en: named(path) })));
    return {
      zh: `没有${redo ? '重做' : '撤销'}，因为这些文件后来可能又被改过：${list.zh}\n\n仍要继续，请用 \`${forceWith}\`；它们现在的内容会先存起来，${redo ? '撤销' : '重做'}就能找回。`,
      en: `Nothing was ${redo ? 'redone' : 'undone'}, because these may have been changed since:${list.en}\n\nTo go ahead, use \`${forceWith}\`. What they hold now is saved first, and ${redo ? 'undo' : 'redo'} brings it back.`,
    };
  }
  if (changes.length === 0)
    return {
      zh: '没有改动任何文件：它们已经是那个样子，或者无法放回。',
      en: 'No file was changed: they were already that way, or cannot be put back.',
    };
  const list = listOf(
    changes.map(({ path, kind }) => ({
      zh: `${VERBS[kind].zh} ${named(path)}`,
      en: `${VERBS[kind].en} ${named(path)}`,
    })),
  );
  return { zh: `已${redo ? '重做' : '撤销'}：${list.zh}`, en: `${redo ? 'Redone' : 'Undone'}:${list.en}` };
}
