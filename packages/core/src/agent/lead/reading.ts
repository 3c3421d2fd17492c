import { basename, dirname, extname } from 'node:path/posix';
import type { NamedFile } from '../guards/file-names.ts';
import type { Job } from '../guards/job.ts';
import { isScriptName } from '../guards/openings.ts';
import { type Action, type Request, readRequest } from '../guards/request.ts';
import { skillOf } from '../guidance.ts';
import { describedFiles, folderIn, inSubfolder, overlaps } from './described.ts';
import { chooseAction } from './intent.ts';
import { pathsMatching } from './workspace.ts';

/** The lead's reading of a message, which also knows what is in the workspace. */
export interface Reading {
  request: Request;
  /** Where something is to go. */
  folder?: string;
}

const ONLY_READS =
  /\b(?:summar\w+|gist|tl;?dr|main points|total|sum|add up|average|count|read|look|open|show|explain|translate|proofread|review)\b/i;
const HANDS_OFF = /\b(?:don['’]?t|do not|without|leave)\b|(?:^|[.,] )never\b|不要|不用|别/i;
/** The user tells of what they did, or will do, themselves. */
const OWN_DOING =
  /\bi(?:['’]ll| will|['’]m going to|['’]ve| have| might| may)? (?:\w+ )?(?:add|mov|chang|edit|fix|delet|remov|renam|updat|rewr|tid|sort|ran\b|run\b)|\b(?:myself|by hand|fyi)\b/i;
const MAY_WANT_A_TOOL =
  /(?:^|[.,;!] |\b(?:you|please|and) )(?:delete|remove|copy|duplicate|create|make|save)\b|\p{sc=Han}/iu;
const AFTERTHOUGHT = /\b(?:also|too|instead|actually|as well|forgot|oops)\b/i;
const WANTS_OUTPUT = /\b(?:results?|output|prints?|answer|comes? out|it (?:says|gives|shows))\b|结果|输出|算出/i;
const ASKS_WHAT_IT_PRINTS = /\bwhat does [^?]{1,80} (?:print|output)(?: out)?\W*$/i;
const ORDERS_A_RUN = /(?:^|[.,;!] |\b(?:you|please|just|and) )(?:run|execute|launch|try)\b/i;
const IS_BROKEN =
  /\b(?:crash\w*|errors?|broken|fails?|working|(?:won|doesn|isn)['’]?t (?:run|work|start)\w*)\b|报错|出错|跑不/i;
const RENAMES = /\b(?:(?:call|name) it|be (?:called|named))\b/i;
const POINTS_TO_NAME = /(?:[-=]?>|→|\b(?:file(?: ?name)?|name)[:,]?)\s*$/i;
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
  const mayDescribe = (isFirst || request.isAboutFiles || lastFile) && turn.attachments.length === 0;
  const isSettled = files.some(({ exists }) => exists) || request.action === 'search';
  const described = mayDescribe && !isSettled ? describedFiles(said, paths) : [];
  const all = [...files, ...described.filter((one) => !files.some((file) => overlaps(one, file)))];
  const reread = readRequest(
    said,
    all.sort((a, b) => a.start - b.start),
    lastFile,
  );
  const overwrites = reread.action === 'write' && reread.targets.some(({ exists }) => exists);
  // A guess at the file may be read, added to or changed in part. It is never deleted or written over.
  return reread.action === 'delete' || overwrites ? request : reread;
}

/** What a message is for that no pattern knows as an order. */
async function actionOf(job: Job, request: Request, folder: string | undefined): Promise<Action | undefined> {
  const { said, turn } = job;
  const { subject, files, mayChange, asksToBeTold, creative } = request;
  if (job.goesOn || HANDS_OFF.test(said) || OWN_DOING.test(said)) return undefined;
  const [newName] = files.filter(({ exists }) => !exists);
  if (newName && POINTS_TO_NAME.test(said.slice(0, newName.start)) && !asksToBeTold && files.length === 1)
    return 'write';
  if (!subject || creative || skillOf(turn)) return undefined;
  const isNamed = files.some(({ exists }) => exists);
  if (isNamed && isScriptName(subject) && (ASKS_WHAT_IT_PRINTS.test(said) || ORDERS_A_RUN.test(said))) return 'run';
  if (asksToBeTold) return undefined;
  const isSameKind = newName && extname(newName.name) === extname(subject);
  if (isSameKind && RENAMES.test(said)) return 'move';
  if (!mayChange && (ONLY_READS.test(said) || !(isNamed || AFTERTHOUGHT.test(said)))) return undefined;
  if (turn.language !== 'en' && (await turn.model()).info.englishOnly) return undefined;

  const action = await chooseAction(job, said.includes(basename(subject)) ? said : `${said} (${subject})`);
  if (action === 'run') return isScriptName(subject) ? action : undefined;
  if (action !== 'edit' && action !== 'move') return action;
  if (newName) return isSameKind ? 'move' : undefined;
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
    // With one file in view and nothing to do to it, a model that is left with tools finds something.
    if (!request.action && request.subject && !MAY_WANT_A_TOOL.test(said)) request.mayChange = false;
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
