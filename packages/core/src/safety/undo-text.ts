// Puts the result of an undo or a redo into words.

import type { FileChange, Localized, UndoResult } from '../protocol/index.ts';

const MOST_NAMED = 20;

const UNDO = { zh: '撤销', en: 'undo' };
const REDO = { zh: '重做', en: 'redo' };
const NO_CHANGE = {
  zh: '没有改动任何文件：它们已经是那个样子，或者无法放回。',
  en: 'No file was changed: they were already that way, or cannot be put back.',
};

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

const named = (path: string) => (path.includes('`') ? `\`\` ${path} \`\`` : `\`${path}\``);

function listChanges(changes: FileChange[]): Localized {
  return listOf(
    changes.map(({ path, kind }) => ({
      zh: `${VERBS[kind].zh} ${named(path)}`,
      en: `${VERBS[kind].en} ${named(path)}`,
    })),
  );
}

/** What to type next, where the result is shown. */
interface UndoHints {
  force: string;
  keep: string;
  /** Takes this undo or redo back. */
  reverse: string;
}

function describePlan({ conflicts, planned = [] }: UndoResult, redo: boolean, { force, keep }: UndoHints): Localized {
  const [verb, opposite] = redo ? [REDO, UNDO] : [UNDO, REDO];
  const all = listChanges(planned);
  const plan = { zh: `${verb.zh}会这样改：${all.zh}`, en: `With the ${verb.en}, these would be:${all.en}` };
  if (conflicts.length === 0) return planned.length > 0 ? plan : NO_CHANGE;
  const list = listOf(conflicts.map((path) => ({ zh: named(path), en: named(path) })));
  return {
    zh: `没有${verb.zh}，因为这些文件里可能有你自己的改动：${list.zh}\n\n${plan.zh}\n\n要保留它们、只${verb.zh}其余的，请用 \`${keep}\`。要连它们一起，请用 \`${force}\`；它们现在的内容会先存起来，${opposite.zh}就能找回。`,
    en: `Nothing was ${verb.en}ne, because these may hold changes of your own:${list.en}\n\n${plan.en}\n\nTo leave them and ${verb.en} the rest, use \`${keep}\`. To include them, use \`${force}\`. What they hold now is saved first, and ${opposite.en} brings it back.`,
  };
}

/** An undo's result in words, for the chat and the terminal. */
export function describeUndo(result: UndoResult, redo: boolean, hints: UndoHints): Localized {
  if (!result.done) return describePlan(result, redo, hints);
  if (result.changes.length === 0) return NO_CHANGE;
  const list = listChanges(result.changes);
  return {
    zh: `已${redo ? '重做' : '撤销'}：${list.zh}\n\n要回到刚才的样子，请用 \`${hints.reverse}\`。`,
    en: `${redo ? 'Redone' : 'Undone'}:${list.en}\n\nTo take this back, use \`${hints.reverse}\`.`,
  };
}
