/** "All but week 3" names the one file that is to stay, and its words draw every search to that file. */
import { dirname, parse } from 'node:path/posix';
import {
  type FileFact,
  foldText,
  isSparedLater,
  keyTerms,
  type Step,
  secondOpinionOn,
  shortened,
  termsHeld,
  withoutNumbers,
} from '@kohana/core';
import prompt from './prompts/all-but.json' with { type: 'json' };

const MAY_BE_OTHERS = 0.45;
const SURE = 0.7;
const MOST_COMPARED = 200;

const weigh = secondOpinionOn(
  ['others', 'named'],
  () => import('./prompts/all-but-examples.json', { with: { type: 'json' } }),
  0.5,
);

/** The one of these files whose name has words of the request that no other's has, and those words. */
function singledOut(files: FileFact[], request: string): { file: FileFact; words: string[] } | undefined {
  const terms = keyTerms(request).filter((term) => term.length > 1 || /\d/.test(term));
  const held = files.map(({ path }) => termsHeld(terms, parse(path).name));
  const [one, second] = files.flatMap((file, at) => {
    const words = held[at]?.filter((term) => held.filter((other) => other.includes(term)).length === 1) ?? [];
    return words.length > 0 ? { file, words } : [];
  });
  // A request that also has a word for the others, as "the drafts" is, picks those by that.
  const own = one && held[files.indexOf(one.file)];
  return second || held.flat().some((term) => !own?.includes(term)) ? undefined : one;
}

/** The request with one X for the words of the name, as the second opinion's examples have it. */
function masked(request: string, words: string[]): string {
  const said = foldText(shortened(request));
  const places = words.map((word) => said.indexOf(word));
  const end = Math.max(...words.map((word, at) => (places[at] ?? 0) + word.length));
  return places.includes(-1) ? said : `${said.slice(0, Math.min(...places))} X ${said.slice(end)}`;
}

async function chanceOfStaying(step: Step, { path }: FileFact, words: string[]): Promise<number> {
  const said = masked(step.request, words);
  if (((await weigh(said))[0] ?? 0) >= MAY_BE_OTHERS) {
    const own = await step.choose(prompt, `Request: ${shortened(step.request)}\nFile: ${path}`, ['stays', 'goes']);
    return (await weigh(said, own))[0] ?? 0;
  }
  return (await isSparedLater(step, (clause) => termsHeld(words, clause).length > 0)) ? MAY_BE_OTHERS : 0;
}

/**
 * The files named like it, where the request names a file only to spare it. Where that is unsure, or none is named
 * like it, the user is asked. Undefined where the request is not of this sort.
 */
export async function allButNamed(
  step: Step,
  among: (file: FileFact) => boolean = () => true,
): Promise<FileFact[] | undefined> {
  const files = step.facts.files.filter(among).slice(0, MOST_COMPARED);
  const { file, words = [] } = (!step.chosenFile && step.label !== 'rename' && singledOut(files, step.request)) || {};
  const others = files.filter((one) => file && one !== file && dirname(one.path) === dirname(file.path));
  const chance = file && others.length > 0 ? await chanceOfStaying(step, file, words) : 0;
  if (!file || chance < MAY_BE_OTHERS) return undefined;
  const series = others.filter(({ path }) => withoutNumbers(path) === withoutNumbers(file.path));
  const alike = series.length > 0 ? series : others.filter(({ named }) => named > 0);
  if (alike.length > 0 && chance >= SURE) return alike;
  const rest = alike.length > 0 ? alike : others;
  const [first, ...more] = rest.map(({ path }) => path);
  return step.askWhich([
    { label: step.label, path: first, others: more.length > 0 ? more : undefined },
    { label: step.label, path: file.path },
  ]);
}
