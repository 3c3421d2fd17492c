/** What files' names say of which of them belong together, and of their order. */
import { basename, dirname, extname, parse } from 'node:path/posix';
import { foldText } from '../base/text/fold.ts';
import { byName, withoutNumbers } from '../base/text/name-order.ts';
import { holdsTerm, keyTerms, overlap } from '../base/text/passages.ts';
import { mentionsOf, serialFit, titleOf } from '../base/text/serials.ts';
import type { FileFact } from '../contracts/step.ts';
import type { Workspace } from './facts.ts';

const LEAD_OF_TWIN = 0.5;

/** How much of their start, or with `orEnd` of either end, two paths share, from 0 to 1. The files of one job are usually named alike. */
export function likeness(one: FileFact, other: FileFact, orEnd = false): number {
  const [a = '', b = ''] = [one, other].map(({ path }) => withoutNumbers(path.replace(/\.\w+$/, '')));
  let [start, end] = [0, 0];
  while (start < a.length && a[start] === b[start]) start++;
  while (orEnd && end < a.length && a.at(-1 - end) === b.at(-1 - end)) end++;
  return Math.max(start, end) / Math.max(a.length, b.length);
}

/** A model leans to the order that it is shown: the best match comes first, and those named like it in the request's order, or their own. */
export async function inOrderOfShowing(page: FileFact[], request: string, workspace: Workspace): Promise<FileFact[]> {
  const series = page.filter((file) => likeness(file, page[0] ?? file) >= 0.5).sort((a, b) => byName(a.path, b.path));
  const titles = series.map(async ({ path }) => titleOf(path, await workspace.textOf(path)));
  const mentioned = mentionsOf(await Promise.all(titles), request).flatMap((place, at) =>
    place === undefined ? [] : { at, place },
  );
  const inRequest = mentioned.length > 1 ? mentioned.sort((a, b) => a.place - b.place) : [];
  return [...new Set([...inRequest.flatMap(({ at }) => series[at] ?? []), ...series, ...page])];
}

export const isInNamedFolder = ({ path }: FileFact, request: string) =>
  path.includes('/') && foldText(request).includes(foldText(basename(dirname(path))));

/** A file that the request does not name joins a change only if it is of the first one's type, and in the folder named. */
export function mayGoWith(file: FileFact, first: FileFact, request: string, isForChange = false): boolean {
  if (!isForChange || file.named >= 0.5) return true;
  const folder = dirname(first.path);
  if (isInNamedFolder(first, request)) return file.path.startsWith(`${folder}/`);
  const typeOf = ({ path }: FileFact) => extname(path).replace('.md', '.txt');
  return file.named > 0 || typeOf(file) === typeOf(first) || first.words === 0;
}

/** Among numbered chapters, one file of another name that the request does not give is their outline or the like. */
export function withoutOutsider(picked: FileFact[]): FileFact[] {
  const seriesOf = ({ path }: FileFact) => withoutNumbers(path);
  const [outsider, second] = picked.filter(
    (file) => picked.filter((one) => seriesOf(one) === seriesOf(file)).length === 1,
  );
  return picked.filter((file) => file !== outsider || second || file.named > 0);
}

/** Of 宿舍水表 and 宿舍电表, the model may take either. A word of the request that is in only one's name decides. */
export function namesakeMeant(chosen: FileFact, page: FileFact[], request: string): FileFact {
  if (foldText(request).includes(foldText(parse(chosen.path).name))) return chosen;
  const terms = keyTerms(request).filter((term) => term.length > 1);
  const isToldFrom = (one: FileFact, other: FileFact) =>
    terms.some((term) => holdsTerm(foldText(one.path), term) && !holdsTerm(foldText(other.path), term));
  const isNamesake = (file: FileFact) =>
    file.words > chosen.words && overlap(parse(chosen.path).name, file.path) >= 0.5;
  return page.find((file) => isNamesake(file) && isToldFrom(file, chosen) && !isToldFrom(chosen, file)) ?? chosen;
}

/** Of "Untitled" and "Untitled (2)" the model takes the first that it is shown. This is one of them whose text fits better. */
export function betterTwinOf(chosen: FileFact, page: FileFact[], request: string): FileFact | undefined {
  const stemOf = ({ path }: FileFact) => path.replace(/\.\w+$/, '').replace(/[\s(（]*\d+[)）]?$/, '');
  const [number] = /\d+(?=\D*$)/.exec(parse(chosen.path).name) ?? [];
  if (number ? request.includes(number) : chosen.named === 1) return undefined;
  return page.find((file) => stemOf(file) === stemOf(chosen) && file.score - chosen.score >= LEAD_OF_TWIN);
}

export function termsInName({ path }: FileFact, request: string): string[] {
  return keyTerms(request).filter((term) => term.length > 1 && holdsTerm(foldText(parse(path).name), term));
}

/** Of 中一班伙食费 and 中二班伙食费, a request that has a word of only one name is not about the other. */
export function namesakesPassedOver(first: FileFact, page: FileFact[], request: string): FileFact[] {
  const own = termsInName(first, request);
  const namesakes = page.filter((file) => file !== first && overlap(parse(first.path).name, file.path) >= 0.5);
  const isLesser = (terms: string[]) => terms.length < own.length && terms.every((term) => own.includes(term));
  // "Since March" names one month and means several.
  const isOfSeries = (file: FileFact) => serialFit(file.path, request) === 'other';
  return namesakes.every((file) => isLesser(termsInName(file, request)) && !isOfSeries(file)) ? namesakes : [];
}

/** Its name is the other's and then more, as in "rates copy", so only the name with its extension tells the two apart. */
export function isCopyOf(file: FileFact, other: FileFact, request: string): boolean {
  const { name, base } = parse(other.path);
  const [, mark = ''] = /^[\s_(（-]+(.+)/.exec(parse(file.path).name.replace(name, '')) ?? [];
  return basename(file.path).startsWith(name) && mark !== '' && !foldText(request).includes(foldText(base));
}
