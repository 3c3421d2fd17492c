/** Where a file is to go. The model gives a name or a folder; code makes it a path that is valid and not taken. */
import { basename, dirname, extname, join } from 'node:path/posix';
import {
  clausesIn,
  excerptRules,
  FORMAT_NAME,
  foldName,
  formatsNamedIn,
  likeliest,
  type Step,
  shortened,
} from '@kohana/core';
import { foldersOf } from './list.ts';
import { today } from './material.ts';
import prompt from './prompts/name.json' with { type: 'json' };
import sourcePrompt from './prompts/name-source.json' with { type: 'json' };

const SOURCES = ['Given', 'Text', 'Built', 'Folder'] as const;
type Source = (typeof SOURCES)[number];

const MOST_FOLDERS_SHOWN = 12;
const LONGEST_NAME = 80;
/** A dot in "v1.2" or "john.smith" starts no extension. */
const EXTENSION = /\.(?:[a-z][a-z\d]{0,2}|[dxp][a-z]{2}[xm]|html|json|yaml|jpeg|webp|heic|epub|flac|pages)$/i;

/** Any other ending, such as the `.en` of a translation, is an extension only where the request gives it. */
export const USUAL_EXTENSION = /\.(?:txt|md|csv|html|json|py|js|sh|docx|pptx|xlsx|pdf)$/i;

/** The model may stop before the 的 or the question word of a name that ends its clause. */
const REST_OF_NAME = /^(?:的\p{sc=Han}{1,3}|啥|什么)$/u;

export const ONE_LINE = { maxOutput: 60, stopWhen: (said: string) => /\S\s*\n/.test(said) };

/** The request spells out this name, or this path's last part. */
export function isGiven({ request }: Step, place: string): boolean {
  return place !== '' && foldName(request).includes(foldName(basename(withoutExtension(place))));
}

/** The request gives the name whole, or says to take it from the text, or how to build it; or it gives only a folder. */
export async function chanceOfSource(step: Step, source: Source): Promise<number> {
  return (await step.choose(sourcePrompt, shortened(step.request), [...SOURCES]))[SOURCES.indexOf(source)] ?? 0;
}

export const readsAsName = async (step: Step) =>
  (await chanceOfSource(step, 'Given')) > (await chanceOfSource(step, 'Folder'));

export function cleanedName(written: string): string {
  const segments = (written.split('\n')[0] ?? '')
    .replaceAll('YYYY-MM-DD', today())
    .split(/[\\/]/)
    .map((segment) => segment.replace(/[<>:"|?*`“”「」《》\p{Cc}]/gu, '').replace(/^[\s.]+|[\s.。]+$/g, ''));
  const isFolder = segments.length > 1 && segments.at(-1) === '';
  const kept = segments.filter(Boolean).map((segment) => [...segment].slice(-LONGEST_NAME).join(''));
  return kept.join('/') + (isFolder && kept.length > 0 ? '/' : '');
}

/** The folder that is there under this name, at any depth. */
export function knownFolder(step: Step, name: string): string | undefined {
  const folders = foldersOf(step);
  const spells = (other: string) => foldName(other) === foldName(name);
  return folders.find(spells) ?? folders.find((folder) => spells(basename(folder)));
}

export function foldersNamed(step: Step): string[] {
  return foldersOf(step).filter((one) => foldName(step.request).includes(foldName(basename(one))));
}

/** A name, a path, or a folder with a slash at its end. `about` says what is being named. With `isCopied` it is words of the request. */
export async function askForPlace(step: Step, about: string, isCopied = false): Promise<string> {
  const folders = foldersOf(step).slice(0, MOST_FOLDERS_SHOWN);
  const known = folders.length > 0 ? [`Folders: ${folders.map((folder) => `${folder}/`).join(', ')}`] : [];
  const question = [...known, `Request: ${shortened(step.request)}`, about].join('\n');
  const constraint = isCopied ? { grammar: `root ::= excerpt\n${excerptRules(step.request)}` } : undefined;
  const { text } = await step.complete(prompt, question, { ...ONE_LINE, constraint });
  // A comma ends the name, or the colon before the list that it is in, unless the request has them in quotes.
  const isQuoted = /["“「《']/.test(step.request.charAt(step.request.indexOf(text.trim()) - 1));
  const place = cleanedName(isQuoted ? text.trim() : (text.trim().split(/(?:(?:：|: ).*?)?(?:，|, )/)[0] ?? ''));
  const folder = knownFolder(step, place.replace(/\/$/, ''));
  if (folder) return `${folder}/`;
  // The model may make up a folder, though the request names one that is there.
  const [named, second] = foldersNamed(step);
  const isMadeUp = place.endsWith('/') && !foldName(step.request).includes(foldName(basename(place)));
  if (isMadeUp && named && !second) return `${named}/`;
  const parent = dirname(place);
  if (parent === '.') return place;
  // The model likes to nest a folder of its own in the new one.
  const isSpelled = knownFolder(step, parent) || foldName(step.request).includes(foldName(place.slice(0, -1)));
  // A folder that is neither there nor in the request is the model's invention.
  const isMeant = foldName(step.request).includes(foldName(basename(parent)));
  if (place.endsWith('/')) return isSpelled ? place : `${isMeant || isMadeUp ? parent : basename(place)}/`;
  return join(knownFolder(step, parent) ?? (isMeant ? parent : '.'), basename(place));
}

/** The model may put a name into Chinese though nothing that it saw is, and is then held to the request's words. */
async function askForName(step: Step, about: string, seen = ''): Promise<string> {
  const name = await askForPlace(step, about);
  const isTranslated = /\p{sc=Han}/u.test(name) && !/\p{sc=Han}/u.test(step.request + seen);
  return isTranslated ? askForPlace(step, about, true) : name;
}

export function withExtension(path: string, extension: string): string {
  return EXTENSION.test(path) ? path : path + extension;
}

export function withoutExtension(path: string): string {
  return path.replace(EXTENSION, '');
}

/** The path itself, or a numbered one where that is a file already. It is added to `taken`. */
export function freePath(path: string, taken: Set<string>): string {
  let free = path;
  for (let copy = 2; taken.has(foldName(free)); copy++) free = `${withoutExtension(path)} (${copy})${extname(path)}`;
  taken.add(foldName(free));
  return free;
}

export function takenPaths({ facts }: Step): Set<string> {
  return new Set(facts.files.map(({ path }) => foldName(path)));
}

/** A format's name may also be the source's, or an ordinary word, so the model is asked. */
async function formatAskedFor(step: Step, source = ''): Promise<string | undefined> {
  const hasSource = /\.(?:docx?|pptx|pdf)$/i.test(source);
  if (!FORMAT_NAME.test(step.request)) return undefined;
  const formats = ['docx', 'pptx', 'pdf', 'any'];
  // With no source that it could be said of, a format that the request spells out rules out those that it does not.
  const named = hasSource ? [] : formatsNamedIn(step.request);
  const priors = formats.map((one) => {
    if (one === 'any') return hasSource ? 1 : 0.15;
    return named.length === 0 ? 1 : 5 * Number(named.includes(one));
  });
  const question = `Request: ${shortened(step.request)}\nWhich format does it ask for?`;
  const { item } = likeliest(formats, await step.choose(prompt, question, formats), priors);
  return item === 'any' ? undefined : `.${item}`;
}

/** The model prefers the words for what is to be written, where a later clause ends with a shorter form of them. */
async function withoutSubject(step: Step, said: string, question: string): Promise<string> {
  const stem = withoutExtension(said);
  const [rest] = clausesIn(step.request).flatMap((clause) => REST_OF_NAME.exec(clause.split(stem)[1] ?? '') ?? []);
  if (rest && stem) return said.replace(stem, stem + rest);
  const ending = (clause: string) =>
    [...stem].map((_, at) => stem.slice(at)).find((end) => end.length > 1 && clause.endsWith(end));
  const clause = clausesIn(step.request).slice(1).find(ending);
  if (!clause || ending(clause) === stem || !step.request.includes(stem)) return said;
  const given = withoutExtension(await askForPlace({ ...step, request: clause }, question));
  return given === ending(clause) ? said.replace(stem, given) : said;
}

/** Where a new file is to be saved. It is never a file that is there. */
export async function pathForNew(step: Step, taken: Set<string>, source?: string, extension = '.md'): Promise<string> {
  const question = source ? `Name of the new file made from ${source}?` : 'Name of the new file?';
  const said = await withoutSubject(step, await askForName(step, question, source), question);
  // A folder that nobody spoke of, or not as a folder, is the model's name for the file.
  const isOwnFolder =
    said.endsWith('/') &&
    !knownFolder(step, said.slice(0, -1)) &&
    (!foldName(step.request).includes(foldName(basename(said))) || (await readsAsName(step)));
  const place = isOwnFolder ? said.replace(/\/$/, '') : said;
  const fallback = source ? basename(source) : { zh: '未命名', en: 'untitled' }[step.turn.language];
  // What is joined keeps its type.
  const isOwnTable =
    step.label === 'join' &&
    /\.(?:xlsx|csv)$/i.test(place) &&
    !foldName(step.request).includes(extname(place).slice(1));
  const isOwnIdea = isOwnTable || (/\.(?:docx|pptx|pdf)$/i.test(place) && !FORMAT_NAME.test(step.request));
  // The `.en` of a translation goes on its source's name, and not on one that was given.
  const [, stem] = /^(.+)\.[a-z]{2}$/.exec(place) ?? [];
  const isOwnMark =
    stem &&
    source &&
    stem !== withoutExtension(basename(source)) &&
    isGiven(step, stem) &&
    !USUAL_EXTENSION.test(place) &&
    !step.request.includes(place);
  const name = isOwnIdea || isOwnMark ? withoutExtension(place) : place;
  const path = name === '' || name.endsWith('/') ? name + fallback : name;
  // The model may give a deck the ending of the file that it is made from.
  const isInherited = source && extname(path) === extname(source) && /\.(?:docx|xlsx)$/.test(path);
  const asked = isInherited && (await formatAskedFor(step, source));
  if (asked) return freePath(withoutExtension(path) + asked, taken);
  const isTyped =
    USUAL_EXTENSION.test(path) || (EXTENSION.test(path) && foldName(step.request).includes(extname(path)));
  return freePath(isTyped ? path : path + ((await formatAskedFor(step, source)) ?? extension), taken);
}
