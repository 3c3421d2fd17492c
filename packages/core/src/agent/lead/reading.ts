import { basename, dirname, extname } from 'node:path/posix';
import type { NamedFile } from '../guards/file-names.ts';
import type { Job } from '../guards/job.ts';
import { isScriptName } from '../guards/openings.ts';
import { type Action, type Request, readRequest } from '../guards/request.ts';
import { skillOf } from '../guidance.ts';
import { describedFile, folderIn, inSubfolder } from './described.ts';
import { chooseAction } from './intent.ts';
import { pathsMatching } from './workspace.ts';

/** The lead's reading of a message, which also knows what is in the workspace. */
export interface Reading {
  request: Request;
  /** Where something is to go. */
  folder?: string;
}

const ONLY_READS =
  /\b(?:summar\w+|gist|tl;?dr|main points|total|sum|add up|average|count|read|look|open|show|explain|translate|proofread|review|thanks)\b/i;
const HANDS_OFF = /\b(?:don['’]?t|do not|never|without|leave)\b|不要|不用|别/i;
const AFTERTHOUGHT = /\b(?:also|too|instead|actually|as well|forgot|oops)\b/i;
const WANTS_OUTPUT = /\b(?:results?|output|prints?|answer|comes? out|it (?:says|gives|shows))\b|结果|输出|算出/i;
const ORDERS_A_RUN = /(?:^|[.,;!] |\b(?:you|please|just|and) )(?:run|execute|launch|try)\b/i;
const IS_BROKEN =
  /\b(?:crash\w*|errors?|broken|fails?|working|(?:won|doesn|isn)['’]?t (?:run|work|start)\w*)\b|报错|出错|跑不/i;
const POINTS_TO_NAME = /(?:[-=]?>|→|\b(?:file(?: ?name)?|name):?)\s*$/i;
const BARE_NEW_NAME = /\brename\b.* (?:to|as) ["“']?([\p{L}\p{N}][\p{L}\p{N} _-]*?)["”']?(?: please)?[.!?]?\s*$/iu;

/** The request, read again with the files that lie in subfolders, and one that is described and not named. */
async function withFilesFound(job: Job, paths: string[]): Promise<Request> {
  const { request, said, lastFile, turn } = job;
  const isTarget = (file: NamedFile) => request.targets.some(({ start }) => start === file.start);
  const everyFound: NamedFile[] = [];
  for (const file of request.files)
    everyFound.push(file.exists ? file : inSubfolder(file, await pathsMatching(job, `*${extname(file.name)}`)));
  // "Add it to list.txt" is about the one in a subfolder; "save it as list.txt" is not.
  const isAddition = readRequest(said, everyFound, lastFile).action === 'append';
  const files = request.files.map((file, at) => (isTarget(file) && !isAddition ? file : (everyFound[at] ?? file)));

  const isFirst = !turn.chat.turns.some(({ briefing }) => briefing);
  // Further on in a chat, "the story" is more likely what was said there than story.md.
  const mayDescribe = !files.some(({ exists }) => exists) && (isFirst || request.isAboutFiles || lastFile);
  const described = mayDescribe && turn.attachments.length === 0 ? describedFile(said, paths) : undefined;
  const isApart = described && files.every(({ start, end }) => described.end <= start || described.start >= end);
  const reread = readRequest(said, isApart ? [...files, described].sort((a, b) => a.start - b.start) : files, lastFile);
  const overwrites = reread.action === 'write' && reread.targets.some(({ exists }) => exists);
  // A guess at the file may be read, added to or changed in part. It is never deleted or written over.
  return reread.action === 'delete' || overwrites ? request : reread;
}

/** What a message is for that no pattern knows as an order. */
async function actionOf(job: Job, request: Request, folder: string | undefined): Promise<Action | undefined> {
  const { said, turn } = job;
  const { subject, files, mayChange, asksToBeTold, creative } = request;
  if (job.goesOn || HANDS_OFF.test(said)) return undefined;
  const [newName] = files.filter(({ exists }) => !exists);
  if (newName && POINTS_TO_NAME.test(said.slice(0, newName.start)) && !asksToBeTold && files.length === 1)
    return 'write';
  if (!subject || creative || skillOf(turn)) return undefined;
  const isNamed = files.some(({ exists }) => exists);
  if (isNamed && isScriptName(subject) && (WANTS_OUTPUT.test(said) || ORDERS_A_RUN.test(said))) return 'run';
  if (!mayChange && (asksToBeTold || ONLY_READS.test(said) || !(isNamed || AFTERTHOUGHT.test(said)))) return undefined;
  if (turn.language !== 'en' && (await turn.model()).info.englishOnly) return undefined;

  const action = await chooseAction(job, said.includes(basename(subject)) ? said : `${said} (${subject})`);
  if (action === 'run') return isScriptName(subject) ? action : undefined;
  if (action !== 'edit' && action !== 'move') return action;
  if (newName) return extname(newName.name) === extname(subject) ? 'move' : undefined;
  return action === 'move' && folder && folder !== dirname(subject) ? 'move' : 'edit';
}

/** A new name goes in the folder that was named; a renamed file otherwise stays where it is. */
function placedTargets({ action, subject = '', files, targets }: Request, said: string, folder: string | undefined) {
  const isMove = action === 'move';
  const bareName = isMove && targets.length === 0 && BARE_NEW_NAME.exec(said)?.[1];
  const name = `${bareName}${extname(subject)}`;
  const named = bareName ? [{ name, phrase: name, start: -1, end: -1, exists: false, certain: true }] : targets;
  const place = isMove ? (folder ?? dirname(subject)) : files.length === targets.length ? folder : undefined;
  if (!place || place === '.') return named;
  return named.map((file) => (/[\\/]/.test(file.name) ? file : { ...file, name: `${place}/${file.name}` }));
}

export async function readWithWorkspace(job: Job): Promise<Reading> {
  const { said, turn } = job;
  const mayConcernFiles = job.request.isAboutFiles || job.lastFile || /\b(?:the|my|our)\b|\p{sc=Han}/iu.test(said);
  const paths = mayConcernFiles ? await pathsMatching(job, '*') : [];
  const request = { ...(await withFilesFound(job, paths)) };
  const folder = folderIn(said, paths);
  if (skillOf(turn)?.source?.endsWith('tidy-folder')) request.action = 'organise';
  if (!request.action) {
    request.action = await actionOf(job, request, folder);
    if (request.action === 'move' || request.action === 'write')
      request.targets = request.files.filter(({ exists }) => !exists).slice(0, 1);
  }
  request.targets = placedTargets(request, said, folder);
  const isScript = isScriptName(request.subject ?? '') && !HANDS_OFF.test(said);
  request.runs ||=
    request.action === 'run' ||
    (isScript && request.action === 'edit' && (WANTS_OUTPUT.test(said) || IS_BROKEN.test(said)));
  return { request, folder };
}
