import type { Localized, ToolCall } from '../../protocol/index.ts';
import { asTextName } from '../../text/binary-names.ts';
import { foldName } from '../../text/fold.ts';
import { isCodeName, isNamedBy, lastSegment, type NamedFile } from './file-names.ts';
import type { Request } from './request.ts';

export interface PathFacts {
  request: Request;
  /** The targets that this turn has not saved yet. */
  unsaved: NamedFile[];
  /** Whether a folder's name comes from the user, or from something that code gave the model. */
  isMentioned(folder: string): boolean;
  exists(path: string): Promise<boolean>;
  isInWorkspace(path: string): boolean;
}

export interface MendedCall {
  call: ToolCall;
  correction?: Localized;
  refusal?: string;
}

/** A better path, or the reason why the call must not run. */
type Mending = { path: string } | { refusal: string };

const ROOTED = /^(?:[\\/~]|[a-z]:[\\/])/i;
const PLACEHOLDER =
  /^(?:\.[\\/])?(?:path[\\/]to|your|workspace|current[_ ]?(?:dir|directory|folder)|工作区)(?:[\\/]|$)/i;
/** Where a model imagines that a user keeps things. Any other place outside is PathGuard's to refuse. */
const IMAGINED_HOME =
  /^(?:[a-z]:)?[\\/](?:$|home|users?|path|workspace|documents|desktop|your|current)|^~(?:$|[\\/](?!\.))/i;

/** Takes away folders that the model made up. `isNew` is a path that is to be made, and `orWorkspace` one that may be `.`. */
async function withoutInventedFolders(
  path: string,
  facts: PathFacts,
  { isNew = false, orWorkspace = false },
): Promise<string> {
  const segments = path.split(/[\\/]/).filter((segment) => segment && segment !== '.');
  if (segments.includes('..') || (await facts.exists(path))) return path;
  const folders = orWorkspace ? segments : segments.slice(0, -1);
  const isRooted = ROOTED.test(path) && !facts.isInWorkspace(path);
  if (isRooted && facts.isMentioned(path.replace(/[^\\/]*$/, '').slice(0, -1) || path)) return path;

  const named = facts.request.files.find((file) => isNamedBy(path, file));
  if (
    named?.certain &&
    (isRooted || folders.some((folder) => !facts.isMentioned(folder)) || /[\\/]/.test(named.name))
  ) {
    const keptFolder = folders.findLast(
      (folder) => isNew && !/[\\/]/.test(named.name) && facts.isMentioned(folder) && !IMAGINED_HOME.test(`/${folder}`),
    );
    return keptFolder ? `${keptFolder}/${lastSegment(named.name)}` : named.name;
  }
  const isImagined = (isRooted && IMAGINED_HOME.test(path)) || PLACEHOLDER.test(path);
  if (!isImagined && (isNew || isRooted)) return path;
  for (let start = isRooted ? 0 : 1; start < segments.length; start++) {
    const rest = segments.slice(start);
    const isReal =
      isNew && rest.length > 1 ? facts.isMentioned(rest[0] ?? '') && !IMAGINED_HOME.test(`/${rest[0]}`) : false;
    if (isReal || (await facts.exists(isNew ? (rest[0] ?? '') : rest.join('/')))) return rest.join('/');
  }
  if (orWorkspace) return isImagined || !facts.isMentioned(lastSegment(path)) ? '.' : path;
  return isImagined ? lastSegment(path) : path;
}

/** A file to be saved must have the name that the user gave. A script that helps with the job may have any. */
async function withRightName(path: string, facts: PathFacts): Promise<Mending> {
  const { request, unsaved } = facts;
  const { files, targets, subject, action, wantsMoreFiles } = request;
  const target = targets.find((file) => isNamedBy(path, file));
  if (target) return { path: request.action === 'write' ? asTextName(path) : path };
  if (unsaved.length === 0 && files.some((file) => isNamedBy(path, file))) return { path };
  const spelling = (name: string) => foldName(lastSegment(name)).replace(/[_-]/g, '');
  const misspelt = files.find(
    (file) => file.certain && !file.exists && !isNamedBy(path, file) && spelling(file.name) === spelling(path),
  );
  if (misspelt) return { path: misspelt.name };
  // A new file that the user named beside the target is no mistake for it; one that is there is the input.
  if (files.some((file) => !file.exists && isNamedBy(path, file) && !targets.some(({ start }) => start === file.start)))
    return { path };
  const sameKind = (name: string) =>
    isCodeName(name) === isCodeName(path) && (!isCodeName(path) || name.split('.').at(-1) === path.split('.').at(-1));
  // Only an addition is led from a new name onto a file that is there: it can lose nothing.
  if (subject && action === 'append') {
    return sameKind(subject) && !wantsMoreFiles && !(await facts.exists(path)) ? { path: subject } : { path };
  }
  const candidates = unsaved.filter(({ name }) => sameKind(name));
  const [only] = candidates;
  if (wantsMoreFiles && targets.length === 1 && candidates.length === 0) return { path };
  if (only?.certain && candidates.length === 1) return { path: only.name };
  if (!targets.some(({ name }) => sameKind(name))) return { path };
  const names = (only ? candidates : targets).map(({ name }) => name).join(' and ');
  const advice = only ? 'Call again with that name.' : 'That is saved already, so tell the user that it is done.';
  return { refusal: `Nothing was written: the user asked for ${names}, not ${path}. ${advice}` };
}

async function mendArgument(call: ToolCall, key: string, path: string, facts: PathFacts): Promise<Mending> {
  const { name, arguments: given } = call;
  const takesAway = key === 'path' && (given.action === 'delete' || given.action === 'move');
  const isOrdered =
    given.action === facts.request.action || (given.action === 'move' && facts.request.action === 'organise');
  // A wrong guess at what to delete must fail, not fall on another file of that name.
  if (takesAway && !isOrdered) return { path };
  const isTarget = name === 'write' || key === 'target';
  const orWorkspace = name === 'ls' || name === 'grep' || name === 'find';
  const isNew = isTarget || given.action === 'mkdir';
  const keepsName = key === 'target' && (!/\.\w+$/.test(path) || lastSegment(path) === lastSegment(String(given.path)));
  // Moving a file into a folder is where a model is meant to think of folders, so only an impossible one is taken away.
  const freeFacts = keepsName ? { ...facts, request: { ...facts.request, files: [] } } : facts;
  // The target of a pattern is a folder, though a model may repeat the pattern after it.
  const typed = key === 'target' ? path.replace(/(?<=.)[\\/]\*[^\\/]*$/, '') : path;
  const real = await withoutInventedFolders(typed, freeFacts, { isNew, orWorkspace });
  if (isTarget && !keepsName) return withRightName(real, facts);
  const { subject } = facts.request;
  const isLookup = name === 'read' || name === 'edit';
  // A name that is neither there nor the user's, while the user is talking about exactly one file.
  const isMadeUp =
    isLookup && !(await facts.exists(real)) && !facts.request.files.some((file) => isNamedBy(real, file));
  return { path: isMadeUp && subject && (facts.request.action || facts.request.files.length > 0) ? subject : real };
}

/** The call with its paths put right, or why it must not run. */
export async function mendPaths(call: ToolCall, facts: PathFacts): Promise<MendedCall> {
  const mended = { ...call.arguments };
  const changes: [string, string][] = [];
  const mend = async (key: string, path: string) => {
    const mending = await mendArgument(call, key, path, facts);
    if ('path' in mending && mending.path !== path) changes.push([path, mending.path]);
    return mending;
  };
  for (const key of ['path', 'target']) {
    const path = mended[key];
    if (typeof path !== 'string') continue;
    const mending = await mend(key, path);
    if ('refusal' in mending) return { call, refusal: mending.refusal };
    mended[key] = mending.path;
  }
  if (Array.isArray(mended.paths)) {
    const mendings = await Promise.all(mended.paths.map((path) => mend('paths', String(path))));
    mended.paths = mendings.flatMap((mending) => ('path' in mending ? [mending.path] : []));
  }
  if (changes.length === 0) return { call };
  const correction = {
    zh: changes.map(([from, to]) => `路径 ${from} 已改正为${to === '.' ? '工作区' : ` ${to}`}。`).join(''),
    en: changes
      .map(([from, to]) => `The path ${from} was corrected to ${to === '.' ? 'the workspace' : to}.`)
      .join(' '),
  };
  return { call: { ...call, arguments: mended }, correction };
}
