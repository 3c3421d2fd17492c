import { statSync } from 'node:fs';
import type { PathGuard } from '../contracts/tool.ts';
import type { ActiveTurn } from '../contracts/turn.ts';
import { fileNamesIn, type NamedFile } from './wording/file-names.ts';
import { type Request, readRequest } from './wording/request.ts';

const CLAUSE = /(?:[^，。；！？,;.!?\n]|[,;.!?](?=\w))+/g;
const NAMES_A_PLACE = /[^\s.．][.．][a-z][a-z\d]{0,7}(?![a-z\d])|\bworkspace\b|工作区/i;
/** Orders about the user's files that name none. Each is a whole clause, so it has no character as its subject. */
const BARE_ORDER = new RegExp(
  `^(?:请|麻烦|帮我|给我|再|先|然后|顺便|(?:please|now|and|then|can you|could you)\\b|\\s)*(?:${[
    '(?:把(?:它|这一?[段章篇个]|草稿|上面的?))?(?:保存|另存|存)(?:一下|一份|下来|起来|[到为成]一?个?新?文件里?)?',
    '(?:整理|收拾)一?下?(?:这个|当前)?文件夹',
    '把(?:这个|当前)文件夹按.{1,6}(?:整理|归类|分类)(?:一下)?',
    '(?:save|export)(?: (?:it|this|that|the draft))?(?: (?:to|as|in) a (?:new )?file)?',
    '(?:tidy|organi[sz]e)(?: up)? (?:this|my) folder\\b.*',
  ].join('|')})(?:吧| please)?\\s*$`,
  'i',
);

/**
 * A message in a novel, with the clauses that may direct the story blanked: its characters, too, carry out commands and
 * delete letters. Every offset stays as it was.
 */
export function withoutStory(message: string): string {
  return message.replace(CLAUSE, (clause) =>
    NAMES_A_PLACE.test(clause) || BARE_ORDER.test(clause) ? clause : ' '.repeat(clause.length),
  );
}

/** The part of a message that gives the order. In a long one, that is the start or the end: the rest is pasted text. */
export function instructionOf(message: string): string {
  if (message.length <= 300) return message;
  const lines = message.trim().split('\n');
  const ends = [lines[0]?.split(/[:：]/)[0] ?? '', lines.length > 1 ? (lines.at(-1) ?? '') : ''];
  return ends.filter((line) => line.length <= 200).join('\n');
}

/** The real path, where the name is that of a file that may be read. */
async function fileAt(name: string, guard: PathGuard): Promise<string | undefined> {
  try {
    const path = await guard.resolve(name, 'read');
    return statSync(path).isFile() ? path : undefined;
  } catch {
    return undefined;
  }
}

async function requestOf(instruction: string, guard: PathGuard): Promise<Request> {
  const named = await fileNamesIn(instruction, async (name) => Boolean(await fileAt(name, guard)));
  return readRequest(instruction, named, undefined);
}

/** Whether a message asks for something that takes a tool, such as saving the result, and not only for words. */
export async function asksForToolWork({ text, plan }: ActiveTurn, guard: PathGuard): Promise<boolean> {
  const instruction = instructionOf(text);
  const { action } = await requestOf(plan.isFiction ? withoutStory(instruction) : instruction, guard);
  // A search may as well be of the document or the story at hand.
  return action !== undefined && action !== 'search';
}

/**
 * The real paths of the files that a message is about, whether it orders a change to them, and the name that it wants
 * the result saved under.
 */
export async function filesNamedIn(
  instruction: string,
  guard: PathGuard,
): Promise<{ paths: string[]; areToChange: boolean; saveAs?: string }> {
  const { files: named, targets, action } = await requestOf(instruction, guard);
  const isSavedTo = ({ start }: NamedFile) =>
    /([存写放加出][到入进为成]|\b(to|into|as))[\s\p{P}]*$/iu.test(instruction.slice(0, start));
  const subjects = named.filter((file) => file.exists && !targets.includes(file) && !isSavedTo(file));
  const paths = await Promise.all(subjects.map(({ name }) => fileAt(name, guard)));
  // In "summarise a.txt and add it to b.md", a.txt is only read.
  const areToChange =
    action === 'append' ? !named.some(isSavedTo) : ['edit', 'move', 'copy', 'delete'].includes(action ?? '');
  return { paths: [...new Set(paths.filter((path) => path !== undefined))], areToChange, saveAs: targets[0]?.name };
}
