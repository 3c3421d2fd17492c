/** The order of files that are to be joined. The model lists them, and tends to keep the order in which it saw them. */
import { parse } from 'node:path/posix';
import { WEEKDAYS } from '../base/text/date-names.ts';
import { foldText } from '../base/text/fold.ts';
import { byName, withoutNumbers } from '../base/text/name-order.ts';
import { numberOf } from '../base/text/numerals.ts';
import { clausesIn, overlap } from '../base/text/passages.ts';
import { daysIn, leadingNumberOf, mentionsOf, titleOf } from '../base/text/serials.ts';
import type { FileFact, Step } from '../contracts/step.ts';
import prompt from './join-order.json' with { type: 'json' };
import { shortened } from './reading.ts';

/** Nobody spells out the order of more files than this: they are numbered. */
const MOST_ORDERED = 6;
const SURE = 0.8;

const ENGLISH_WEEKDAYS = WEEKDAYS.en.map((name) => name.toLowerCase());

function dayOf(start: string): number | undefined {
  const [day] = daysIn(start);
  return day ? Number((/20\d\d/.exec(start)?.[0] ?? '') + day.replace('-', '')) : undefined;
}

function yearOf(start: string): number | undefined {
  const [year] = /(?<!\d)(?:19|20)\d\d(?!\d)|(?:一九|二[〇零])[〇零一二三四五六七八九]{2}/.exec(start) ?? [];
  return year ? numberOf(year) : undefined;
}

/** A week starts on Monday. */
function weekdayOf(start: string): number | undefined {
  const chinese = /(?<=周|星期)[日一二三四五六]/.exec(start)?.[0];
  const day = chinese
    ? WEEKDAYS.zh.indexOf(chinese)
    : ENGLISH_WEEKDAYS.findIndex((name) => start.toLowerCase().includes(name));
  return day < 0 ? undefined : day || 7;
}

/** The first sort of time that tells all the parts apart. */
function timesOf(starts: string[]): (number | undefined)[] {
  const sorts = [dayOf, yearOf, weekdayOf].map((timeOf) => starts.map(timeOf));
  return sorts.find((times) => !times.includes(undefined) && new Set(times).size === starts.length) ?? [undefined];
}

/** Names that differ only in 上, 中 and 下 are a work's volumes. */
function volumesOf(paths: string[]): number[] | undefined {
  const first = paths[0] ?? '';
  const at = [...first].findIndex((sign, place) => paths.some((path) => [...path][place] !== sign));
  const volumes = paths.map((path) => ['上', '中', '下'].indexOf([...path][at] ?? ''));
  return volumes.includes(-1) ? undefined : volumes;
}

async function isLatestFirst(step: Step): Promise<boolean> {
  const ends = ['earliest', 'latest'];
  const [, latest = 0] = await step.choose(
    prompt,
    `${shortened(step.request)}\nWhich is to come first: earliest or latest?`,
    ends,
  );
  return latest > 0.5;
}

/** A list may call one of its parts by other words, as "CV". That is the one clause in it which mentions no other part. */
function withGapFilled(mentions: (number | undefined)[], request: string): (number | undefined)[] {
  const known = mentions.filter((place) => place !== undefined);
  if (known.length !== mentions.length - 1) return mentions;
  const [gap, second] = clausesIn(request)
    .map((clause) => ({ start: foldText(request).indexOf(foldText(clause)), length: clause.length }))
    .filter(({ start, length }) => start > Math.min(...known) && start + length <= Math.max(...known))
    .filter(({ start, length }) => !known.some((place) => place >= start && place < start + length));
  return mentions.map((place) => place ?? (second ? undefined : gap?.start));
}

async function chanceOfSecond(step: Step, names: string[]): Promise<number> {
  const question = `${shortened(step.request)}\nWhich is to come first: ${names.join(' or ')}?`;
  return (await step.choose(prompt, question, names))[1] ?? 0;
}

/** Of two parts the request may say that the one it names first goes after the other. */
async function ofTwo(step: Step, mentioned: string[]): Promise<string[]> {
  // A name such as scan_b says nothing, and the file is then called by how it starts.
  const callOf = async (path: string) => {
    const { name } = parse(path);
    return overlap(name, step.request) > 0
      ? name
      : titleOf(path, await step.peek(path))
          .slice(name.length)
          .trim() || name;
  };
  const names = await Promise.all(mentioned.map(callOf));
  return (await chanceOfSecond(step, names)) > 0.5 ? mentioned.toReversed() : mentioned;
}

/** An opening comes before a closing, though the request gives neither name. */
async function byTheirNames(step: Step, paths: string[]): Promise<string[]> {
  const names = paths.map((path) => parse(path).name);
  return names[0] !== names[1] && (await chanceOfSecond(step, names)) >= SURE ? paths.toReversed() : paths;
}

/**
 * Parts that the request lists go in its order. Those of which it says nothing go by their names' numbers, or by the numbers
 * or dates that they begin with. Failing all of that, the model's order stands.
 */
export async function inOrderOfJoining(step: Step, files: FileFact[]): Promise<string[]> {
  const paths = files.map(({ path }) => path);
  const isNumbered =
    new Set(paths.map(withoutNumbers)).size === 1 && files.filter(({ named }) => named === 1).length < 2;
  if (paths.length > MOST_ORDERED || isNumbered) return paths.sort(byName);
  const texts = await Promise.all(paths.map((path) => step.peek(path)));
  const titles = paths.map((path, at) => titleOf(path, texts[at] ?? ''));
  const mentions = mentionsOf(titles, step.request);
  const isListed = mentions.filter((place) => place !== undefined).length > 1;
  const numbers = texts.map(leadingNumberOf);
  const isDated = !isListed && numbers.includes(undefined);
  const own = isDated
    ? (volumesOf(paths) ?? timesOf(texts.map((text, at) => `${text.slice(0, 40)} ${titles[at]}`)))
    : numbers;
  const keys = isListed ? withGapFilled(mentions, step.request) : own;
  if (keys.includes(undefined) || new Set(keys).size < paths.length)
    return paths.length === 2 ? byTheirNames(step, paths) : paths;
  // The model may have begun with the latest only because it saw that first.
  const direction = isDated && keys.every((key = 0) => key <= (keys[0] ?? 0)) && (await isLatestFirst(step)) ? -1 : 1;
  const sorted = paths.toSorted((a, b) => direction * ((keys[paths.indexOf(a)] ?? 0) - (keys[paths.indexOf(b)] ?? 0)));
  // Where there are only two files, the model has given no order. A request that comes back to a part may be giving one.
  const comesBack = clausesIn(step.request).filter((one) =>
    mentionsOf(titles, one).some((place) => place !== undefined),
  );
  const isAgreed = sorted[0] === paths[0] && step.facts.files.length > 2 && comesBack.length < 2;
  return isListed && paths.length === 2 && !isAgreed ? ofTwo(step, sorted) : sorted;
}
