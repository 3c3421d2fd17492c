/** Moves, renames, copies, deletes and sorts whole files. The model picks the files and the place; code makes the calls. */
import { basename, dirname, extname, join, parse } from 'node:path/posix';
import {
  clausesIn,
  type FileFact,
  foldName,
  keyTerms,
  type Localized,
  overlap,
  type Step,
  type StepEnd,
  withoutNumbers,
} from '@kohana/core';
import { secondLook } from './confirm.ts';
import { linesWrittenIn } from './correct.ts';
import { askWhichFiles, finishJob } from './job.ts';
import { isAboutPart, pickForJob } from './job-files.ts';
import {
  askForPlace,
  chanceOfSource,
  cleanedName,
  foldersNamed,
  freePath,
  isGiven,
  knownFolder,
  readsAsName,
  takenPaths,
  USUAL_EXTENSION,
  withExtension,
  withoutExtension,
} from './names.ts';
import { mayKeepName, nameFromText, nameInRequest, newNameOf } from './new-name.ts';
import { holdsWordOf } from './passages.ts';
import { sayNotFound } from './talk.ts';
import { askAmong, checkedForMove, described } from './wanted.ts';

const SURE = 0.75;
/** Shown the file, the model takes many a renaming for a change of its title, so a reading this sure stands. */
const SURE_OF_RENAMING = 0.7;
const MAY_BE_OTHER = 0.15;
const LEAST_CHANCE = 0.05;
const CONVERTED = /\.(?:docx?|pdf|pptx)$/i;
const LEAST_CHANCE_OF_CONVERSION = 0.02;

const FOLDERS_BY_TYPE: [RegExp, Localized][] = [
  [/\.(?:png|jpe?g|gif|webp|heic|bmp|svg)$/i, { zh: '图片', en: 'Pictures' }],
  [/\.(?:xls[xm]?|csv|tsv|et|ods|numbers)$/i, { zh: '表格', en: 'Sheets' }],
  [/\.(?:pptx?|key|dps|odp)$/i, { zh: '演示', en: 'Slides' }],
  [/\.(?:txt|md|docx?|pdf|wps|rtf|odt|pages|epub)$/i, { zh: '文档', en: 'Documents' }],
  [/\.(?:mp[34]|m4a|wav|flac|mov|mkv|avi)$/i, { zh: '影音', en: 'Media' }],
  [/\.(?:zip|rar|7z|tar|gz)$/i, { zh: '压缩包', en: 'Archives' }],
];

const fileCall = (action: string, path: string, target?: string) => ({
  name: 'file',
  arguments: { action, path, target },
});

/** A new name keeps the file's folder and type. */
function targetOf(path: string, place: string, { request }: Step): string {
  if (place.endsWith('/')) return place + basename(path);
  const isTypeGiven = foldName(request).includes(foldName(basename(place)));
  const named = withExtension(isTypeGiven ? place : withoutExtension(place), extname(path));
  const isMoved = place.includes('/') && foldName(request).includes(foldName(basename(dirname(place))));
  return isMoved ? named : join(dirname(path), basename(named));
}

/** The model may take the name that a copy is to have for a new folder's. */
async function placeOfCopy(step: Step, path: string): Promise<string> {
  const said = await askForPlace(step, `Where does the copy of ${path} go?`);
  const bare = said.replace(/\/$/, '');
  // A copy that keeps its name goes to the folder that is named.
  const [named, second] = foldersNamed(step).filter((folder) => folder !== dirname(path));
  if (named && !second && (withoutExtension(said) === parse(path).name || said === `${named}/${path}`))
    return `${named}/`;
  // The model decorates the old name, though the request gives only a folder, or a whole new name.
  const isDecorated = bare === said && basename(said).startsWith(parse(path).name);
  if (isDecorated && !second && (await chanceOfSource(step, 'Folder')) >= (named ? 0.5 : SURE)) {
    const folder = named ?? cleanedName((await described(step)).folder);
    if (folder.length > 1) return `${folder}/`;
  }
  const rest = said.replace(basename(path), '').replace(/^[\s_-]+/, '');
  if (said.startsWith(basename(path)) && isGiven(step, rest)) return rest;
  if (isDecorated && !isGiven(step, said) && (await chanceOfSource(step, 'Given')) >= 0.5) {
    const start = await nameInRequest(step, path);
    // It stops where the new name parts from the old one.
    const clause = clausesIn(step.request).findLast((one) => one.includes(start)) ?? '';
    const given = clause.slice(clause.indexOf(start));
    const { name } = parse(path);
    if (start && name.startsWith(start) && given.length === name.length && given !== name) return given;
    if (start && given === start && start !== clause && !name.includes(start)) return start;
  }
  const mayBeName = bare !== said && !knownFolder(step, bare);
  return mayBeName && (await readsAsName(step)) ? bare : said;
}

/** `placeOf` gives a name, or a folder, which then serves for the remaining files too. */
async function transfer(
  step: Step,
  action: 'move' | 'copy',
  files: FileFact[],
  placeOf: (path: string) => Promise<string> | string,
): Promise<StepEnd> {
  const { turn } = step;
  let place = '';
  const taken = takenPaths(step);
  const used = new Set<string>();
  const calls = [];
  const fits = await Promise.all(
    files.map(async ({ path }) => overlap(step.request, `${path} ${await step.peek(path)}`)),
  );
  const fitOf = (file: FileFact) => fits[files.indexOf(file)] ?? 0;
  for (const [index, { path }] of files.toSorted((a, b) => fitOf(b) - fitOf(a) || b.words - a.words).entries()) {
    if (!place.endsWith('/')) {
      if (files.length > 1) turn.progress({ zh: `正在安排 ${path}`, en: `Placing ${path}` }, index, files.length);
      place = await placeOf(path);
      // A name that the user gave is one file's, which shares most words with the request.
      if (action === 'move' && used.has(place) && isGiven(step, place)) continue;
      used.add(place);
    }
    // A copy of another type is a conversion.
    const isOfOtherType = USUAL_EXTENSION.test(place) && extname(place) !== extname(path) && CONVERTED.test(path);
    if (action === 'copy' && isOfOtherType && step.probabilityOf('convert') >= LEAST_CHANCE_OF_CONVERSION)
      return step.runAs('convert', step.request);
    const target = place ? targetOf(path, place, step) : path;
    if (target === path && action === 'move') continue;
    // A name may differ from the file's own by only its letter case or spaces.
    if (action === 'move') taken.delete(foldName(path));
    calls.push(fileCall(action, path, freePath(target, taken)));
    taken.add(foldName(path));
  }
  return finishJob(step, calls);
}

/** The model may take a word of the condition for a new folder's name. It does so less once it has copied the condition. */
async function folderMeant(step: Step): Promise<string> {
  const said = await askForPlace(step, 'Which folder do the files go to?');
  const named = foldersNamed(step);
  const bare = said.replace(/\/$/, '');
  const isLikeFiles = step.facts.files.some(({ path }) => holdsWordOf(keyTerms(bare), path));
  const isPlain = named.length === 0 && foldName(step.request).includes(foldName(bare)) && !isLikeFiles;
  if (!said || isPlain || knownFolder(step, bare)) return said;
  const { files, folder: copied } = await described(step);
  // It may also add such a word to the name that was given.
  const isMixedUp =
    ((said.includes(copied) || overlap(bare, files) > 0 || /^\d+$/.test(bare)) &&
      !foldName(step.request).includes(foldName(bare))) ||
    (foldName(files).includes(foldName(bare)) && !foldName(files).includes(foldName(copied)));
  if (named.length === 0) return copied.length > 1 && isMixedUp ? `${copied}/` : said;
  // What was copied may be only part of the name, with a word after it.
  const sharesCharacter = (one: string) => copied.match(/\p{sc=Han}/gu)?.some((sign) => one.includes(sign));
  const known = knownFolder(step, copied) ?? (said === `${copied}/` ? undefined : named.find(sharesCharacter));
  return known ? `${known}/` : said;
}

/** After "we now meet in the hall" has been written into a text, the hall is no folder to move it to. */
function isJustWritten(step: Step, name: string): boolean {
  const written = linesWrittenIn(step.turn.chat.turn(step.turn.id));
  return (
    !knownFolder(step, name) && step.request.split(name).length === 2 && written.some((line) => line.includes(name))
  );
}

/** The folder is settled first, since its name would otherwise make the files that are in it look like those meant. */
export async function move(step: Step): Promise<StepEnd> {
  if (step.label === 'rename') return rename(step);
  // A file that was to be copied or joined would be missed.
  const others = ['copy', 'join'].filter((label) => step.probabilityOf(label) >= MAY_BE_OTHER);
  if (!step.isConfirmed && !step.chosenFile && others.length > 0)
    step.askWhich(['move', ...others].map((label) => ({ label })));
  const place = await folderMeant(step);
  const folder = place && `${withoutExtension(place.replace(/(?<=\/)[^/]*\.\w+$/, '').replace(/\/$/, ''))}/`;
  if (folder && isJustWritten(step, folder.slice(0, -1))) return 'done';
  // "Get rid of them" names no folder, and the model then makes one up.
  const isMadeUp = !isGiven(step, folder) && !knownFolder(step, folder.slice(0, -1));
  if (isMadeUp && !step.isConfirmed && step.probabilityOf('delete') >= LEAST_CHANCE)
    step.askWhich([{ label: 'delete' }, { label: 'move' }]);
  const among = ({ path }: FileFact) => !folder || `${dirname(path)}/` !== folder;
  const files = await pickForJob(step, 'moved', { among, inDoubt: (some) => askAmong(step, some) }, (...found) =>
    checkedForMove(step, ...found),
  );
  const [first] = files;
  if (!first) return sayNotFound(step);
  // "It has moved to the fifth floor" names no folder, and is news for the file's text.
  if (!folder && !step.isConfirmed) step.askWhich([{ label: 'edit' }, { label: 'move' }]);
  if (!isGiven(step, folder) && (await isAboutPart(step, first, 'Move'))) return step.runAs('edit', step.request);
  return transfer(step, 'move', files, (path) => folder || askForPlace(step, `Where does ${path} go?`));
}

async function rename(step: Step): Promise<StepEnd> {
  // In "copy it, and call it April" the name is the new file's, which has it already.
  const { changes } = step.turn.chat.turn(step.turn.id);
  const isCopied = changes.every(({ kind }) => kind === 'created');
  if (isCopied && changes.some(({ path }) => isGiven(step, path))) return 'done';
  const picked = await pickForJob(step, 'renamed', { inDoubt: (some) => askWhichFiles(step, some) });
  const [first] = picked;
  if (!first) return sayNotFound(step);
  if (!step.isConfirmed && !step.chosenFile && (await mayKeepName(step)))
    step.askWhich([{ label: 'edit' }, { label: 'rename' }]);
  const isSure = step.probabilityOf('rename') >= SURE_OF_RENAMING;
  if (!isSure && (await isAboutPart(step, first, 'Rename'))) return step.runAs('edit', step.request);
  const { name, namer } = await newNameOf(step, first.path);
  // Of "111 and 222" the model may list one. Only names from their texts can serve both.
  const isTwin = ({ path, named }: FileFact) => named === 1 && withoutNumbers(path) === withoutNumbers(first.path);
  const twins = namer === nameFromText && !step.chosenFile ? step.facts.files.filter(isTwin) : [];
  return transfer(step, 'move', [...new Set([...picked, ...twins])], (path) =>
    path === first.path ? name : namer(step, path),
  );
}

export async function copy(step: Step): Promise<StepEnd> {
  // A copy would look like the translation that was wanted.
  if (!step.isConfirmed && step.probabilityOf('translate') >= MAY_BE_OTHER)
    step.askWhich([{ label: 'translate' }, { label: 'copy' }]);
  // Beside a file that is named, a folder that is named is where it goes.
  const folders = foldersNamed(step);
  const isInNamed = ({ path }: FileFact) => folders.some((folder) => path.startsWith(`${folder}/`));
  const namesOutsider = step.facts.files.some((file) => file.named === 1 && !isInNamed(file));
  const files = await pickForJob(step, 'copied', {
    among: (file) => !namesOutsider || file.named > 0 || !isInNamed(file),
  });
  const [first] = files;
  if (!first) return sayNotFound(step);
  const mayBeEdit = step.probabilityOf('edit') >= LEAST_CHANCE;
  if (mayBeEdit && (await isAboutPart(step, first, 'Copy'))) return step.runAs('edit', step.request);
  return transfer(step, 'copy', files, (path) => placeOfCopy(step, path));
}

export async function remove(step: Step): Promise<StepEnd> {
  if (!step.isConfirmed && step.probabilityOf('move') >= LEAST_CHANCE) {
    const toDelete = await secondLook(step, 'Delete them, or move them somewhere?', ['delete', 'move']);
    if (toDelete < 1 - SURE) return step.runAs('move', step.request);
    if (toDelete < SURE) step.askWhich([{ label: 'move' }, { label: 'delete' }]);
  }
  const files = await pickForJob(step, 'deleted', { alwaysAsk: true });
  const [first] = files;
  if (!first) return sayNotFound(step);
  if (await isAboutPart(step, first, 'Delete')) return step.runAs('remove', step.request);
  return finishJob(
    step,
    files.map(({ path }) => fileCall('delete', path)),
  );
}

/** Only loose files are sorted, and one of no known type stays where it is. */
export async function tidy(step: Step): Promise<StepEnd> {
  // After a change to a file, "it looks a mess" is as a rule the reason for that, and not about the folder.
  const { changes } = step.turn.chat.turn(step.turn.id);
  if (!step.isConfirmed && changes.some(({ kind }) => kind === 'modified')) step.askWhich([{ label: 'tidy' }]);
  const taken = takenPaths(step);
  const calls = step.facts.files.flatMap(({ path }) => {
    const [, folder] = FOLDERS_BY_TYPE.find(([type]) => type.test(path)) ?? [];
    if (!folder || path.includes('/')) return [];
    return fileCall('move', path, freePath(`${folder[step.turn.language]}/${path}`, taken));
  });
  return finishJob(step, calls);
}
