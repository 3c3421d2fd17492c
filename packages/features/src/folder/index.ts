/**
 * Questions put to a whole folder. Its step shares the labels of everyday questions, and takes them where the folder is
 * too large for the model to pick a file by name. A folder is indexed from its first question on, and never before.
 */
import { join } from 'node:path';
import {
  type ActiveTurn,
  answerOf,
  type Chat,
  clip,
  type Feature,
  type Host,
  isFolder,
  KohanaError,
  type Safety,
  type SlashCommand,
  type Step,
  type StepEnd,
  sharedLabels,
} from '@kohana/core';
import { isTableName } from '@kohana/documents/tables';
import { FolderIndex, type Parts } from './folder-index.ts';

/** Up to so many files, the model is shown a line of most of them and then reads its pick whole. */
const FEW_FILES = 12;
/** The share of a table's name that a question about it holds. */
const NAMES_TABLE = 0.3;
/** The same for a file that has no rival. */
const NAMES_ONLY_MATCH = 0.5;
const LEAST_CHANCE_OF_TALK = 0.25;

/** A file that the message names is read whole, and a table is queried. Among many files, some table matches by chance. */
function isForOneFile({ label, facts: { likely, last } }: Step): boolean {
  const least = likely.length === 1 ? NAMES_ONLY_MATCH : 1;
  const isNamed = likely.some(({ path, named }) => named >= (isTableName(path) ? NAMES_TABLE : least));
  return label === 'ask' && (isNamed || (likely.length === 0 && Boolean(last?.files.some(isTableName))));
}

export function createFolderSearch(
  host: Host,
  { safety, ...parts }: Omit<Parts, 'host'> & { safety: Safety },
): Feature {
  const folderOf = async (chat: Chat) =>
    new FolderIndex({ host, ...parts }, await safety.guardFor(chat), chat.summary.workspace);

  async function resume(chat: () => Chat | undefined): Promise<void> {
    try {
      const latest = isFolder(join(host.home.cache, 'folders')) ? chat() : undefined;
      const folder = latest && (await folderOf(latest));
      if (folder?.index.exists) folder.finishLater();
    } catch {
      // The workspace is gone, which the next question about it will say.
    }
  }

  async function run(step: Step): Promise<StepEnd> {
    if (isForOneFile(step)) return 'pass';
    const { turn, request, facts } = step;
    const earlier = facts.last && {
      asked: clip(facts.last.turn.text, 100),
      answer: clip(answerOf(facts.last.turn), 300),
      files: facts.last.files,
    };
    const leaves = step.probabilityOf('chat') >= LEAST_CHANCE_OF_TALK ? 'unanswered' : 'known';
    const { askFolder } = await import('./ask.ts');
    return (await askFolder(turn, await folderOf(turn.chat), { text: request, earlier, leaves })) ? 'done' : 'chat';
  }

  const ask: SlashCommand = {
    names: ['ask', '查找'],
    usage: { zh: '/ask 问题', en: '/ask QUESTION' },
    about: { zh: '在整个文件夹里找答案，并注明出处', en: 'Answer from the whole folder, with the source' },
    async run(turn, text) {
      if (!text.trim()) throw misuse(ask);
      await (await import('./ask.ts')).askFolder(turn, await folderOf(turn.chat), { text });
      return undefined;
    },
  };

  const index: SlashCommand = {
    names: ['index', '索引'],
    usage: { zh: '/index [删除]', en: '/index [delete]' },
    about: { zh: '建完这个文件夹的索引，或者删掉它', en: "Finish this folder's search index, or delete it" },
    async run(turn, argument) {
      const folder = await folderOf(turn.chat);
      if (!argument.trim()) await (await import('./build.ts')).buildIndex(turn, folder);
      else if (/^(?:delete|删除)$/i.test(argument.trim())) await deleteIndex(turn, folder);
      else throw misuse(index);
      return undefined;
    },
  };

  return {
    slashCommands: [ask, index],
    steps: [
      {
        labels: sharedLabels('ask', 'find'),
        effect: 'words',
        name: { zh: '在文件夹里查找', en: 'Search the folder' },
        isPossible: ({ files }, { attachments }) => files.length > FEW_FILES && attachments.length === 0,
        run,
      },
    ],
    afterTurn: (turn) => resume(() => turn.chat),
    start: () =>
      resume(() => {
        const [latest] = host.chats.list().toSorted((a, b) => b.updatedAt - a.updatedAt);
        return latest && host.chats.get(latest.id);
      }),
  };
}

function misuse({ usage }: SlashCommand): KohanaError {
  return new KohanaError('INVALID_INPUT', { zh: `用法：${usage.zh}`, en: `Usage: ${usage.en}` });
}

async function deleteIndex(turn: ActiveTurn, { index }: FolderIndex): Promise<void> {
  await index.erase();
  turn.reply({ zh: '索引已删除，文件没有动。', en: 'The index is deleted. No file was touched.' }[turn.language]);
}
